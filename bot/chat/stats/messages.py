"""Stats and leaderboards."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat.core.markup import formatter_for, plain, say, say_count
from bot.chat.core.reply import BLUE, GREY, Button, File, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, page_buttons, page_text
from bot.chat.core.wording import dotted
from bot.chat.table.outcome import running_score
from bot.model.daily import LeagueLine
from bot.model.standings import Page
from bot.model.stats import BoardLine, Career, ShortCareer
from bot.service.daily.service import DailyPages
from bot.service.stats.service import Stats
from engine.phrases import phrase
from engine.variants import Variant
from render.stats_card import Panel, stats_png

T = TypeVar("T")

DAILY = "daily"
LEAGUE = "league"
WINS = "wins"
_TABS = {LEAGUE: phrase("League"), DAILY: phrase("Today"), WINS: phrase("Wins")}
MONTH = "month"
ALL_TIME = "all"
_PERIODS = {MONTH: phrase("This month"), ALL_TIME: phrase("All time")}


def stats_reply(name: str, stats: Stats, *, as_text: bool, viewer: str) -> Reply:
    """It leads with wins, if there are any, and otherwise with the puzzles and the daily streak."""
    games = [Panel(career.variant.name, _figures(career)) for career in stats.careers]
    rest = _other_figures(stats)
    lines = [
        f"{title}. " + "; ".join(f"{what}: {value}" for what, value in figures) + "."
        for title, figures in games
    ]
    more = [f"{what}: {value}." for what, value in rest]

    has_won = any(career.wins or career.helped_wins for career in stats.careers)
    if has_won or not (stats.puzzles.won or stats.best_daily_streak):
        played = [panel for panel, career in zip(games, stats.careers, strict=True) if career.games]
        picture = partial(stats_png, played or games[:1], rest)
        text = "\n".join(lines + more)
    else:
        picture = partial(stats_png, _daily_panels(stats), _games_in_brief(stats))
        text = "\n".join(more + lines)

    heading = f"**{plain(name)}**"
    if stats.against_viewer:
        heading += "\n⚔️ " + running_score((name, viewer), stats.against_viewer)
    if as_text:
        return Reply(heading, details=text)
    return Reply(heading, file=File("stats.png", picture, text, is_slow=True))


def boards_reply(period: str, page: int, boards: Mapping[Variant | None, Page[BoardLine]]) -> Reply:
    sections = {
        variant.name if variant else say("Earlier, in either variant"): board
        for variant, board in boards.items()
    }
    note = say(
        "Only dailies and challenges on a secret deal count here. One win without help outranks any number "
        "with help, and after that one harder win outranks any number of easier ones."
    )
    reply = _tab(WINS, page, sections, partial(page_text, describe=_tally), note, pages_of=period)
    tabs, *paging = reply.rows
    periods = _choice(_PERIODS, period)
    return replace(reply, rows=[tabs, periods, *paging])


def daily_reply(page: int, pages: DailyPages) -> Reply:
    sections = {variant.name: lines for variant, lines in pages.items()}
    return _tab(
        DAILY, page, sections, attempts_text, say("/daily is one attempt at a deal that everyone shares.")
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


def percent_text(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = part / whole
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def _figures(career: Career) -> list[tuple[str, str]]:
    """The first is drawn large, so until there is a win, it is the most cards home."""
    wins = career.wins + career.helped_wins
    figures = [
        (say("Wins"), f"{wins:,}"),
        (say("Of those, with help"), f"{career.helped_wins:,}"),
        (say("Games"), f"{career.games:,}"),
        (say("Win rate"), percent_text(wins, career.games) if career.games else say("none")),
        (say("Streak"), _with_best(career.streak, career.best_streak)),
        (say("Fewest moves, no help"), str(career.fewest_moves or say("none"))),
    ]
    figures.insert(-1 if wins else 0, (say("Most cards home"), str(career.best_home)))
    return figures


def _other_figures(stats: Stats) -> list[tuple[str, str]]:
    return [
        (say("Quick games"), _short_career(stats.quick_games)),
        (say("Daily streak"), _with_best(stats.daily_streak, stats.best_daily_streak)),
        (say("League titles"), str(stats.titles)),
        (say("Puzzles"), _short_career(stats.puzzles)),
        (say("Games won together"), str(stats.wins_together)),
    ]


def _short_career(career: ShortCareer) -> str:
    return say_count(
        "{count} won of {played} ({helped})",
        "{count} won of {played} ({helped})",
        career.won,
        played=career.played,
        helped=say_count("{count} with help", "{count} with help", career.helped),
    )


def _daily_panels(stats: Stats) -> list[Panel]:
    played, solved, helped = stats.puzzles
    panels = []
    if solved:
        figures = [
            (say("Solved"), f"{solved:,}"),
            (say("Of those, with help"), f"{helped:,}"),
            (say("Games"), f"{played:,}"),
        ]
        panels.append(Panel(say("Puzzles"), figures))
    if stats.best_daily_streak:
        figures = [
            (say("Longest"), str(stats.best_daily_streak)),
            (say("Now"), str(stats.daily_streak)),
            (say("League titles"), str(stats.titles)),
        ]
        panels.append(Panel(say("Daily streak"), figures))
    return panels


def _games_in_brief(stats: Stats) -> list[tuple[str, str]]:
    figures = []
    if stats.quick_games.played:
        figures.append((say("Quick games"), _short_career(stats.quick_games)))
    for career in stats.careers:
        if career.games:
            games = say_count("{count} game", "{count} games", career.games)
            best = say_count("best {count} home", "best {count} home", career.best_home)
            figures.append((career.variant.name, dotted(games, best)))
    if stats.wins_together:
        figures.append((say("Games won together"), str(stats.wins_together)))
    return figures


def _with_best(streak: int, best: int) -> str:
    return say("{streak} (best {best})", streak=streak, best=best)


def _league_line(line: LeagueLine) -> str:
    stars = say_count("{count} star", "{count} stars", line.stars)
    spare = say_count("+{count} spare", "+{count} spare", line.spare) if line.spare else None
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
