"""Lists of standings as text, and the controls that go with them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.chat.core.context import ChatContext
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import MENU_LENGTH, Button, Menu, Option, Row
from bot.chat.core.routes import route
from bot.chat.core.wording import (
    dotted,
    label_name,
    result_text,
)
from bot.model.game import StoredGame
from bot.model.standings import Page
from bot.service.daily.day_result import is_at_dead_end

T = TypeVar("T")


def page_text(page: Page[T], describe: Callable[[T], str]) -> str:
    """A page as numbered lines. The reader's own is marked, and added if it is on another page."""
    lines = [*page.lines]
    if page.own and not any(line is page.own for line in lines):
        elsewhere = [page.own]
    else:
        elsewhere = []
    texts = [
        f"{'▸ ' if line is page.own else ''}**{line[0]}.** {describe(line[1])}" for line in lines + elsewhere
    ]
    if elsewhere and lines:
        texts.insert(-1, "⋯")
    return "\n".join(filter(None, (*texts, more_text(page.beyond))))


def more_text(others: int) -> str:
    if not others:
        return ""
    return say_count("…and {count} more", "…and {count} more", others)


def stars_text(stars: int) -> str:
    """A day's stars, which are few enough to draw."""
    return "⭐" * stars


def attempts_text(page: Page[StoredGame]) -> str:
    entries = [entry for _, entry in (*page.lines, *filter(None, [page.own]))]

    def describe(entry: StoredGame) -> str:
        trophy = "🏆 " if entry.ever_won else ""
        result = result_text(entry, among=entries)
        return dotted(trophy + plain(entry.owner.name), result, _how_it_was_left(entry))

    return page_text(page, describe)


def _how_it_was_left(entry: StoredGame) -> str:
    if entry.is_finished:
        return ""
    return say("dead end") if is_at_dead_end(entry) else say("unfinished")


def rival_menu(standings: Iterable[tuple[int, StoredGame]]) -> list[Row]:
    """The menu that opens an entrant's game, or no row if there is nobody to look at."""
    options = [
        Option(
            f"{place}. {label_name(entry.owner.name)}",
            route("rival", entry.id),
            dotted(entry.deal.variant.name, result_text(entry)),
        )
        for place, entry in standings
    ]
    if options:
        return [Menu(say("See how they did it…"), options[:MENU_LENGTH])]
    return []


def page_buttons(start: tuple[str, ...], page: int, more: bool) -> list[Button]:
    return [
        Button(say("Previous"), route(*start, page - 1), enabled=page > 0),
        Button(say("Next"), route(*start, page + 1), enabled=more),
    ]


async def tell_if_excluded(ctx: ChatContext) -> None:
    if await ctx.services.admin.is_excluded(ctx.actor):
        await ctx.tell(
            say(
                "A manager has taken you off this server's boards, so you are in none of its standings. "
                "Your results are kept."
            )
        )
