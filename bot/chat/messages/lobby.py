"""The list of a player's games, and their settings."""

from collections.abc import Sequence

from bot.chat.messages.wording import dotted, game_name, seed_text, standing_text, when
from bot.chat.reply import Button, Menu, Option, Reply, Row
from bot.chat.routes import route
from bot.records import Player, Table

PAGE_LENGTH = 10


def games_reply(tables: Sequence[Table], page: int) -> Reply:
    """`tables` holds one more than a page when another page follows."""
    shown = tables[:PAGE_LENGTH]
    options = [
        Option(
            game_name(table), route("resume", table.saved.id), dotted(standing_text(table), seed_text(table))
        )
        for table in shown
    ]
    rows: list[Row] = [Menu("Open a game…", options)]
    if page or tables[PAGE_LENGTH:]:
        rows.append(page_buttons(("games",), page, bool(tables[PAGE_LENGTH:])))
    return Reply("**Your games**", rows, details="\n".join(map(_line, shown)))


def page_buttons(start: tuple[str, ...], page: int, more: bool) -> list[Button]:
    return [
        Button("Previous", route(*start, page - 1), enabled=page > 0),
        Button("Next", route(*start, page + 1), enabled=more),
    ]


def settings_reply(player: Player) -> Reply:
    autoplay = (
        "on. Cards go home by themselves when that is safe"
        if player.autoplay
        else "off. Nothing moves unasked"
    )
    private = (
        "on. Only you see your tables"
        if player.private
        else "off. The channel sees your tables, except in contests"
    )
    return Reply(
        f"**Autoplay** is {autoplay}.\n**Private** is {private}.\n**Display** is {player.display.value}.\n"
        "-# Change them with the options of `/settings`. They apply from your next move, or `/table`."
    )


def _line(table: Table) -> str:
    saved, contest = table.saved, table.contest
    time = (
        f"closes {when(contest.deadline)}"
        if contest and table.in_live_contest
        else f"played {when(saved.played_at)}"
    )
    current = "**current**" if table.player.current_game == saved.id else None
    return "- " + dotted(game_name(table), seed_text(table), standing_text(table), time, current)
