"""Phrases that many messages share."""

from typing_extensions import deprecated

from bot.chat.messages.voice import plain as plain
from bot.chat.messages.voice import say, say_count, voice_for
from bot.languages import own_name
from bot.phrases import Moment
from bot.records import Contest, GameState, SavedGame, Table
from bot.service.kinds import kind_of
from engine.coach.levels import Level
from engine.phrases import phrase

CHANNEL, ROLE = "#", "@&"
_NAME_LENGTH = 32
_LEVELS = {
    Level.EASY: phrase("easy"),
    Level.MEDIUM: phrase("medium"),
    Level.HARD: phrase("hard"),
    Level.PUZZLE: phrase("puzzle"),
}


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def mention(id_: int, of: str = "@") -> str:
    """Of a player, unless it is of a CHANNEL or a ROLE."""
    return f"<{of}{id_}>"


@deprecated("Pass a Moment to a phrase.")
def when(timestamp: int) -> str:
    """Discord shows this as "in 3 days", in the reader's language."""
    return voice_for(None).argument(Moment(timestamp, relative=True))


def label_name(name: str) -> str:
    """A player's name where Discord reads no markup: in a menu, or in a picture."""
    return " ".join(filter(str.isprintable, name.split()))[:_NAME_LENGTH] or say("Someone")


def contest_name(contest: Contest) -> str:
    return voice_for(None).word(kind_of(contest).name(contest))


def game_name(table: Table) -> str:
    number = str(table.saved.id)
    own = (
        say("Puzzle {number}", number=number)
        if table.saved.is_puzzle
        else say("Game {number}", number=number)
    )
    return dotted(contest_name(table.contest) if table.contest else own, table.saved.variant.name)


def language_name(code: str) -> str:
    return own_name(code) if code else say("automatic")


def level_text(level: Level | None) -> str:
    return voice_for(None).word(_LEVELS[level]) if level else ""


def seed_text(table: Table) -> str:
    if table.saved.is_puzzle:
        return ""
    return say("secret deal") if table.is_secret else say("seed {seed}", seed=str(table.saved.seed))


def result_text(entry: SavedGame) -> str:
    """The figures by which an attempt is ranked, in their order."""
    reached = [say("{cards} home", cards=entry.best_home), say("{cards} face down", cards=entry.best_down)]
    if entry.is_puzzle:
        reached = [say("not solved"), reached[0]]
    return dotted(
        *([say("solved") if entry.is_puzzle else say("won")] if entry.ever_won else reached),
        None if entry.is_puzzle else peeks_text(entry.peeks),
        say_count("{count} hint", "{count} hints", entry.help_taken),
        say_count("{count} move", "{count} moves", entry.best_moves),
    )


def peeks_text(peeks: int) -> str:
    return say_count("{count} peek", "{count} peeks", peeks)


def standing_text(table: Table) -> str:
    if table.saved.is_finished:
        return say("won") if table.saved.state == GameState.WON else say("resigned")
    return say("closed") if table.is_sealed else say("{cards} home", cards=table.game.view.cards_home)


def bounded(lines: list[str], length: int) -> str:
    """As many lines as fit, and how many did not."""
    used = 0
    for number, line in enumerate(lines):
        used += len(line) + 1
        if used > length:
            return "\n".join([*lines[:number], say("…and {others} more", others=len(lines) - number)])
    return "\n".join(lines)
