"""Stats and leaderboards."""

from collections.abc import Sequence
from functools import partial

from bot.chat.messages.lobby import PAGE_LENGTH, page_buttons
from bot.chat.messages.wording import dotted, plain
from bot.chat.reply import BLUE, GREY, Button, File, Reply, Row
from bot.chat.routes import route
from bot.records import Career, Tally
from bot.service.lookback import Stats
from render.stats_card import Panel, stats_png
from render.words import count

DAILY = "daily"
TABS = {"today": "Today", "month": "This month", "all": "All time", DAILY: "Daily deal"}


def stats_reply(name: str, stats: Stats, *, as_text: bool) -> Reply:
    panels = [Panel(career.variant.name, _figures(career)) for career in stats.careers]
    footer = [("Daily streak", f"{stats.daily_streak} (best {stats.best_daily_streak})")]
    if stats.against_viewer:
        footer.append(("Against you", "{} won, {} lost, {} tied".format(*stats.against_viewer)))
    lines = [
        f"{title}. " + "; ".join(f"{what}: {value}" for what, value in figures) + "."
        for title, figures in panels
    ]
    text = "\n".join([*lines, *(f"{what}: {value}." for what, value in footer)])
    heading = f"**{plain(name)}**"
    if as_text:
        return Reply(heading, details=text)
    return Reply(heading, file=File("stats.png", partial(stats_png, panels, footer), text))


def leaderboard_reply(period: str, page: int, leaders: Sequence[tuple[int, Tally]]) -> Reply:
    """`leaders` holds one more than a page when another page follows."""
    lines = [f"**{place}.** {_tally(tally)}" for place, tally in leaders[:PAGE_LENGTH]]
    rows = [tabs(period)]
    if page or leaders[PAGE_LENGTH:]:
        rows.append(page_buttons(("leaders", period), page, bool(leaders[PAGE_LENGTH:])))
    return Reply(
        f"### Leaderboard: {TABS[period].lower()}",
        rows,
        details="\n".join(lines) or "Nobody has played here yet. `/new` deals a game.",
    )


def tabs(chosen: str) -> Row:
    return [
        Button(name, route("leaders", key), BLUE if key == chosen else GREY) for key, name in TABS.items()
    ]


def _figures(career: Career) -> list[tuple[str, str]]:
    return [
        ("Wins", f"{career.wins:,}"),
        ("Wins with help", f"{career.helped_wins:,}"),
        ("Games", f"{career.games:,}"),
        ("Streak", f"{career.streak} (best {career.best_streak})"),
        ("Most cards home", str(career.best_home)),
        ("Fewest moves", str(career.fewest_moves or "none")),
    ]


def _tally(tally: Tally) -> str:
    helped = f"{tally.helped_wins:,} with help" if tally.helped_wins else None
    best = None if tally.wins or tally.helped_wins else f"best {tally.best_home} home"
    return dotted(plain(tally.name), count(tally.wins, "win"), helped, best)
