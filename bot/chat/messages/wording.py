"""Phrases that many messages share."""

import re
import unicodedata

from bot.records import Contest, ContestKind, GameState, SavedGame, Table
from render.words import count

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:/-]")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NAME_LENGTH = 32


def plain(name: str) -> str:
    """A player's name as text that cannot format, link, ping, or turn the rest of its line around."""
    kept = (
        char for char in name[:_NAME_LENGTH] if unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
    )
    text = _MARKUP.sub(r"\\\g<0>", " ".join("".join(kept).split())).replace("@", "@\u200b") or "Someone"
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def when(timestamp: int) -> str:
    """Discord shows this as "in 3 days", in the reader's language."""
    return f"<t:{timestamp}:R>"


def contest_name(contest: Contest) -> str:
    if contest.day:
        return f"Daily of {contest.day.day} {contest.day:%B}"
    return f"{'Duel' if contest.kind == ContestKind.DUEL else 'Challenge'} {contest.id}"


def game_name(table: Table) -> str:
    return dotted(
        contest_name(table.contest) if table.contest else f"Game {table.saved.id}", table.saved.variant.name
    )


def seed_text(table: Table) -> str:
    return "secret deal" if table.is_secret else f"seed {table.saved.seed}"


def result_text(entry: SavedGame) -> str:
    """The figures by which an attempt is ranked, in their order."""
    reached = ["won"] if entry.ever_won else [f"{entry.best_home} home", f"{entry.best_down} face down"]
    return dotted(
        *reached, count(entry.peeks, "peek"), count(entry.help_taken, "hint"), count(entry.best_moves, "move")
    )


def standing_text(table: Table) -> str:
    if table.saved.state != GameState.OPEN:
        return table.saved.state.value
    return "closed" if table.is_sealed else f"{table.game.view.cards_home} home"


def bounded(lines: list[str], length: int) -> str:
    """As many lines as fit, and how many did not."""
    used = 0
    for number, line in enumerate(lines):
        used += len(line) + 1
        if used > length:
            return "\n".join([*lines[:number], f"…and {len(lines) - number:,} more"])
    return "\n".join(lines)
