"""Phrases that many messages share."""

from collections.abc import Iterable
from itertools import accumulate

from bot.chat.core.markup import say, say_count, voice_for
from bot.i18n import own_name
from bot.i18n.arguments import Name
from bot.model.contest import Contest
from bot.model.game import GameState, SavedGame
from bot.model.names import visible
from bot.model.session import Table
from bot.service.contests.rules import kind_of
from engine.coach.levels import Level
from engine.phrases import phrase

CHANNEL = "#"
ROLE = "@&"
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


def label_name(name: str) -> str:
    """A player's name where Discord reads no markup: in a menu, or in a picture."""
    return visible(name) or say("Someone")


def contest_name(contest: Contest) -> str:
    return voice_for(None).word(kind_of(contest).name(contest))


def game_name(table: Table) -> str:
    variant = table.saved.variant.name
    if table.contest:
        return dotted(contest_name(table.contest), deal_number(table.contest), variant)
    if table.saved.past_day:
        return dotted(say("Daily of {day}", day=table.saved.past_day), variant)
    if table.shared:
        return dotted(say("Shared table"), variant)
    if table.saved.is_puzzle:
        return dotted(say("Puzzle"), variant)
    return variant


def full_name(table: Table) -> str:
    """A game's name, with what tells it from the player's others. It holds markup."""
    if table.contest:
        return dotted(game_name(table), rival_text(table.contest, table.saved.player_id))
    return dotted(game_name(table), seed_text(table))


def rival_text(contest: Contest, reader: int) -> str:
    if contest.challenger_id and reader != contest.challenger_id:
        return say("from {name}", name=Name(contest.challenger_name))
    if not contest.friend_id:
        return ""
    return say("against {name}", name=Name(contest.friend_name))


def deal_number(contest: Contest) -> str:
    if not contest.whole.is_match:
        return ""
    number = contest.whole.deal_ids.index(contest.id) + 1
    return say("deal {number} of {deals}", number=number, deals=contest.deals)


def language_name(code: str) -> str:
    return own_name(code) if code else say("automatic")


def level_text(level: Level | None) -> str:
    return voice_for(None).word(_LEVELS[level]) if level else ""


def seed_text(table: Table) -> str:
    if table.saved.is_puzzle:
        return ""
    if table.is_secret:
        return say("secret deal")
    return say("seed {seed}", seed=str(table.saved.seed))


def result_text(entry: SavedGame, *, among: Iterable[SavedGame] = ()) -> str:
    """The figures by which an attempt is ranked. Its length shows only if that breaks a tie."""
    *figures, length = entry.ranking
    breaks_a_tie = any(other.ranking[:-1] == (*figures,) and other.ranking[-1] != length for other in among)
    home = say_count("{count} home", "{count} home", entry.best_home)
    if not entry.is_puzzle:
        if entry.ever_won:
            reached = say("won")
        else:
            reached = dotted(home, say_count("{count} face down", "{count} face down", entry.best_down))
    elif entry.ever_won:
        reached = say_count("solved in {count} press", "solved in {count} presses", entry.presses)
        breaks_a_tie &= not entry.par
    else:
        reached = dotted(say("not solved"), home)
    if entry.par:
        took = presses_text(length)
    else:
        took = say_count("{count} move", "{count} moves", length)
    return dotted(
        reached,
        peeks_text(entry.peeks) if entry.peeks else None,
        *help_texts(entry),
        took if breaks_a_tie else None,
    )


def help_texts(*games: SavedGame) -> list[str]:
    """Each kind of help that was taken in these games."""
    texts = []
    if hints := sum(game.hints for game in games):
        texts.append(say_count("{count} hint", "{count} hints", hints))
    if analyses := sum(game.analyses for game in games):
        texts.append(say_count("{count} analysis", "{count} analyses", analyses))
    if any(game.help_elsewhere for game in games):
        texts.append(say("help in another game of this deal"))
    return texts


def presses_text(presses: int) -> str:
    return say_count("{count} press", "{count} presses", presses)


def peeks_text(peeks: int) -> str:
    return say_count("{count} peek", "{count} peeks", peeks)


def peek_text() -> str:
    return say("A peek is a turned or drawn card that you take back.")


def standing_text(table: Table) -> str:
    if table.saved.is_puzzle and table.has_ended:
        if table.saved.state == GameState.WON:
            return say("solved")
        return say("not solved")
    if table.saved.is_finished:
        if table.saved.state == GameState.WON:
            return say("won")
        return say("resigned")
    if table.is_sealed:
        return say("closed")
    return say_count("{count} home", "{count} home", table.game.view.cards_home)


def bounded(lines: list[str], length: int, besides: int) -> str:
    """As many lines as fit, and how many did not. `besides` are further ones, which were not even read."""
    ends = accumulate(len(line) + 1 for line in lines)
    shown = [line for line, end in zip(lines, ends, strict=True) if end <= length]
    if left_out := len(lines) - len(shown) + besides:
        shown.append(say_count("…and {count} more", "…and {count} more", left_out))
    return "\n".join(shown)


def allowance_text(hints: int, peeks: int, contest: Contest) -> str:
    hints_text = say_count("{count} hint", "{count} hints", hints)
    if contest.strict or contest.is_puzzle:
        return hints_text
    return say("{hints} and {peeks}", hints=hints_text, peeks=peeks_text(peeks))
