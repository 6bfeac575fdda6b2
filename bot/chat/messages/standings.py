"""Lists of standings as text, and the controls that go with them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.chat.messages.voice import plain, say
from bot.chat.messages.wording import dotted, label_name, result_text
from bot.chat.reply import MENU_LENGTH, Menu, Option, Row
from bot.chat.routes import route
from bot.records import SavedGame
from bot.standings import Page

T = TypeVar("T")


def page_text(page: Page[T], describe: Callable[[T], str]) -> str:
    """The reader's own line is marked, and follows the others if it stands on another page."""
    lines = [*page.lines]
    elsewhere = [page.own] if page.own and not any(line is page.own for line in lines) else []
    texts = [
        f"{'▸ ' if line is page.own else ''}**{line[0]}.** {describe(line[1])}" for line in lines + elsewhere
    ]
    if elsewhere and lines:
        texts.insert(-1, "⋯")
    return "\n".join(texts)


def attempt_text(entry: SavedGame) -> str:
    trophy = "🏆 " if entry.ever_won else ""
    return dotted(
        trophy + plain(entry.player_name),
        result_text(entry),
        None if entry.is_finished else say("unfinished"),
    )


def rival_menu(standings: Iterable[tuple[int, SavedGame]]) -> list[Row]:
    """No row, if there is nobody to look at."""
    options = [
        Option(
            f"{place}. {label_name(entry.player_name)}",
            route("rival", entry.id),
            dotted(entry.variant.name, result_text(entry)),
        )
        for place, entry in standings
    ]
    return [Menu(say("See how they did it…"), options[:MENU_LENGTH])] if options else []
