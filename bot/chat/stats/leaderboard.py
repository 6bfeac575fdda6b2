"""The three tabs of /leaderboard."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat.core.markup import formatter_for, plain, say, say_count
from bot.chat.core.reply import BLUE, GREY, Button, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, page_buttons, page_text
from bot.chat.core.wording import dotted
from bot.model.daily import LeagueLine
from bot.model.standings import Page
from bot.model.stats import BoardLine
from bot.service.daily.service import DailyPages
from engine.phrases import phrase
from engine.variants import Variant

T = TypeVar("T")

DAILY = "daily"
LEAGUE = "league"
WINS = "wins"
_TABS = {LEAGUE: phrase("League"), DAILY: phrase("Today"), WINS: phrase("Wins")}
MONTH = "month"
ALL_TIME = "all"
_PERIODS = {MONTH: phrase("This month"), ALL_TIME: phrase("All time")}


def boards_reply(period: str, page: int, boards: Mapping[Variant | None, Page[BoardLine]]) -> Reply:
    sections = {
        variant.name if variant else say("Earlier, in either variant"): board
        for variant, board in boards.items()
    }
    note = say(
        "Dailies and challenges on a secret deal count here. Wins without help rank first, and harder "
        "wins before easier ones."
    )
    reply = _tab(WINS, page, sections, partial(page_text, describe=_tally), note, pages_of=period)
    tabs, *paging = reply.rows
    periods = _choice(_PERIODS, period)
    return replace(reply, rows=[tabs, periods, *paging])


def daily_reply(page: int, pages: DailyPages) -> Reply:
    sections = {variant.name: lines for variant, lines in pages.items()}
    return _tab(
        DAILY, page, sections, attempts_text, say("/daily is one try at a deal that everyone shares.")
    )


def league_reply(page: int, league: Page[LeagueLine], *, last_week: Page[LeagueLine]) -> Reply:
    rule = say("Your best five days from Monday to Sunday count, and the other two break a tie.")
    sections = {say("This week"): league, say("Last week"): last_week}
    return _tab(LEAGUE, page, sections, partial(page_text, describe=_league_line), rule)


def _choice(names: Mapping[str, str], chosen: str) -> Row:
    return [
        Button(formatter_for(None).word(name), route("leaders", key), BLUE if key == chosen else GREY)
        for key, name in names.items()
    ]


def _tab(
    tab: str,
    page: int,
    sections: Mapping[str, Page[T]],
    write: Callable[[Page[T]], str],
    note: str,
    pages_of: str = "",
) -> Reply:
    texts = [
        (f"**{title}**\n" if title else "") + write(section)
        for title, section in sections.items()
        if section.lines
    ]
    rows = [_choice(_TABS, tab)]
    more = any(section.more for section in sections.values())
    if page or more:
        rows.append(page_buttons(("leaders", pages_of or tab), page, more))
    body = "\n\n".join(texts) or say("Nobody is on this list yet.")
    return Reply(
        say("### Leaderboard: {tab}", tab=_TABS[tab]), rows, details=f"{body}\n-# {note}" if note else body
    )


def _league_line(line: LeagueLine) -> str:
    stars = say_count("{count} star", "{count} stars", line.stars)
    spare = say_count("+{count} on other days", "+{count} on other days", line.spare) if line.spare else None
    return dotted(plain(line.name), stars, spare)


def _tally(line: BoardLine) -> str:
    name, wins, helped, best_home, hard, medium, hard_helped = line
    unhelped = say_count("{count} win without help", "{count} wins without help", wins) + _levels(
        hard, medium
    )
    with_help = say_count("{count} win with help", "{count} wins with help", helped) + _levels(hard_helped, 0)
    return dotted(
        plain(name),
        unhelped if wins else None,
        with_help if helped else None,
        None if wins or helped else say_count("best {count} home", "best {count} home", best_home),
    )


def _levels(hard: int, medium: int) -> str:
    counts = (
        say_count("{count} hard", "{count} hard", hard) if hard else "",
        say_count("{count} medium", "{count} medium", medium) if medium else "",
    )
    if hard or medium:
        return f" ({', '.join(filter(None, counts))})"
    return ""
