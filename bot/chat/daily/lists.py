"""The lists of a daily post, worded for a phone. Each names `most` players, and counts the rest."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.standings import more_text, stars_text
from bot.chat.core.wording import dotted, help_texts, home_text, peeks_text, presses_text
from bot.model.daily import LeagueLine
from bot.model.game import StoredGame
from bot.model.standings import PAGE_LENGTH, Page
from bot.model.stars import stars_of
from bot.service.daily.day_result import is_at_dead_end

T = TypeVar("T")


def players_text(page: Page[StoredGame], most: int, *, is_live: bool, with_stars: bool) -> str:
    """A line for each. One who is still playing gets no figure that their next move could outdate."""
    stopped = [entry for _, entry in page.lines if not is_live or entry.is_finished or is_at_dead_end(entry)]

    def describe(entry: StoredGame) -> str:
        stars = stars_text(stars_of(entry)) if with_stars else ""
        result = _result(entry, stopped) if entry in stopped else say("playing")
        return f"{plain(entry.owner.name)} {stars or '·'} {result}"

    return "\n".join(_placed(page, most, describe))


def places_text(page: Page[StoredGame], most: int) -> str:
    return _run_on(_placed(page, most, lambda entry: _with_stars(entry.owner.name, stars_of(entry))))


def league_text(league: Page[LeagueLine], most: int = PAGE_LENGTH) -> str:
    return _run_on(_placed(league, most, lambda line: _with_stars(line.name, line.stars)))


def solvers_text(page: Page[StoredGame], most: int, *, with_presses: bool) -> str:
    solvers = [entry for _, entry in page.lines if entry.ever_won]
    named = [_solver(entry, with_presses) for entry in solvers[:most]]
    others = len(page.lines) + page.beyond - len(named)
    # Of those beyond the page, it is not known who solved it.
    if others and (solvers[most:] or len(solvers) == len(page.lines)):
        named.append(say_count("…and {count} more tried it", "…and {count} more tried it", others))
    return _run_on(named)


def _placed(page: Page[T], most: int, describe: Callable[[T], str]) -> list[str]:
    named = [f"**{place}.** {describe(line)}" for place, line in page.lines[:most]]
    if others := len(page.lines) + page.beyond - len(named):
        named.append(more_text(others))
    return named


def _run_on(entries: Iterable[str]) -> str:
    """Several to a line, which breaks only between two of them."""
    return "\u00a0· ".join(entry.replace(" ", "\u00a0") for entry in entries)


def _with_stars(name: str, stars: int) -> str:
    return f"{plain(name)} {stars}⭐"


def _solver(entry: StoredGame, with_presses: bool) -> str:
    text = plain(entry.owner.name)
    if with_presses:
        text += f": {presses_text(entry.presses)}"
    if entry.help_taken:
        return say("{result} (with help)", result=text)
    return text


def _result(entry: StoredGame, among: Sequence[StoredGame]) -> str:
    """How far it got, and whatever sets it apart from others that got as far."""
    reached = say("won") if entry.ever_won else home_text(entry.deal, entry.best.home)
    # In the order of `StoredGame.ranking`.
    figures = (
        reached,
        say_count("{count} face down", "{count} face down", entry.best.down),
        peeks_text(entry.assists.peeks) if entry.assists.peeks else "",
        dotted(*help_texts(entry)),
        say_count("{count} move", "{count} moves", entry.best.moves),
    )
    deciding = {_first_difference(entry, other) for other in among}
    dead_end = say("dead end") if is_at_dead_end(entry) else None
    return dotted(*(figures[each] for each in sorted({0, *deciding})), dead_end)


def _first_difference(one: StoredGame, other: StoredGame) -> int:
    pairs = enumerate(zip(one.ranking, other.ranking, strict=True))
    return next((number for number, (own, theirs) in pairs if own != theirs), 0)
