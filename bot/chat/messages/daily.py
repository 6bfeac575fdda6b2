"""The daily deal's public messages. None of them shows a card or a seed."""

from collections.abc import Iterable, Mapping
from datetime import date

import discord

from bot.chat.messages.standings import attempt_text, page_text, rival_menu
from bot.chat.messages.voice import plain, say, say_count
from bot.chat.messages.wording import ROLE, dotted, game_name, level_text, mention, result_text
from bot.chat.reply import BLUE, GREEN, Button, Reply
from bot.chat.routes import route
from bot.phrases import Moment, Name
from bot.records import SavedGame, Table
from bot.servers import Server
from bot.service.calendar import Calendar
from bot.service.daily import DailyPages, Recap, Standings
from bot.standings import Page
from engine.cards import CARDS_IN_PLAY
from engine.coach.levels import Level
from engine.variants import Variant

_BAR_LENGTH = 8
_LEAGUE_LINES = 3
_DEFAULTS, _UTC = Server(0), Calendar()
_GOLD = 0xFFCC48


def daily_post(
    day: date,
    yesterday: Standings,
    today: DailyPages | None = None,
    *,
    now: float = 0,
    levels: Mapping[Variant, Level | None] | None = None,
    server: Server = _DEFAULTS,
    calendar: Calendar = _UTC,
) -> Reply:
    """It shows yesterday's standings until it has any of its own."""
    is_final = now >= calendar.final_at(day)
    parts = [
        say("This day is over.")
        if is_final
        else say(
            "One deal for everyone, proven winnable, and one attempt. Next deal: {when}.",
            when=Moment(calendar.end_of(day), relative=True),
        )
    ]
    graded = [
        f"{variant.name}: **{level_text(level)}**"
        for variant, level in (levels or {}).items()
        if level and variant in server.variants
    ]
    if graded:
        parts[0] += f"\n{dotted(*graded)}"
    for variant, page in (today or {}).items():
        if page.lines:
            more = "\n" + say("…and more in /leaderboard") if page.more else ""
            parts.append(
                f"**{variant.name}**\n{page_text(page, attempt_text if is_final else _so_far)}{more}"
            )
    if played := {variant: lines for variant, lines in yesterday.items() if lines}:
        parts.append(standings_text(played, say("Yesterday:")))
    embed = discord.Embed(title=say("The daily deal for {day}", day=day), description="\n\n".join(parts))
    return Reply(
        mention(server.role_id, ROLE) if server.role_id else "",
        [[*_play_buttons(server.variants), _puzzle_button()]],
        embed=embed,
        role=server.role_id,
    )


def standings_text(standings: Standings, whose: str) -> str:
    return "\n\n".join(
        f"**{whose} {variant.name}**\n" + (page_text(Page(lines), attempt_text) or say("Nobody played it."))
        for variant, lines in standings.items()
    )


def recap_reply(recap: Recap) -> Reply:
    parts = [_winners(variant, page) for variant, page in recap.pages.items() if page.lines]
    if recap.streak:
        parts.append(
            say_count(
                "🔥 This server's streak: {count} day.",
                "🔥 This server's streak: {count} days.",
                recap.streak,
            )
        )
    if recap.ends_the_week and (first := [line for place, line in recap.league.lines if place == 1]):
        crown = say_count(
            "👑 **{names}** is the champion of the week, with {points} points!",
            "👑 **{names}** share the week's title, with {points} points each!",
            len(first),
            names=[Name(line.name) for line in first],
            points=first[0].points,
        )
        parts.insert(0, crown + "\n")
    leaders = [
        f"{place}. {plain(line.name)} {line.points}" for place, line in recap.league.lines[:_LEAGUE_LINES]
    ]
    if leaders:
        parts.append(say("League: {leaders}", leaders=dotted(*leaders)))
    embed = discord.Embed(
        title=say("Recap of {day}", day=recap.day), description="\n".join(parts), colour=_GOLD
    )
    contested = (line for page in recap.pages.values() if page.lines[1:] for line in page.lines)
    return Reply(rows=rival_menu(contested), embed=embed)


def share_reply(table: Table, name: str, streak: int) -> Reply:
    saved = table.saved
    if saved.is_puzzle:
        figures = dotted(result_text(saved), None if table.has_ended else say("still playing"))
        return Reply(
            f"**{plain(name)}** · {game_name(table)}\n{'🧩✅' if saved.ever_won else '🧩'} {figures}",
            [[_puzzle_button()]],
        )
    filled = _BAR_LENGTH * saved.best_home // CARDS_IN_PLAY
    bar = "🟩" * filled + "⬛" * (_BAR_LENGTH - filled) + (" 🏆" if saved.ever_won else "")
    figures = dotted(
        result_text(saved),
        None if table.has_ended else say("still playing"),
        say("🔥 {days}-day streak", days=streak) if streak else None,
    )
    return Reply(
        f"**{plain(name)}** · {game_name(table)}\n{bar}\n{figures}", [_play_buttons([saved.variant])]
    )


def _so_far(entry: SavedGame) -> str:
    """The post is not edited for each move, so it gives no figures that a move could outdate."""
    return attempt_text(entry) if entry.is_finished else dotted(plain(entry.player_name), say("playing"))


def _winners(variant: Variant, page: Page[SavedGame]) -> str:
    winners = [entry for place, entry in page.lines if place == 1]
    return say_count(
        "🥇 **{names}** came first in {variant}: {score}",
        "🥇 **{names}** tied for first in {variant}: {score}",
        len(winners),
        names=[Name(entry.player_name) for entry in winners],
        variant=variant.name,
        score=result_text(winners[0]),
    )


def _puzzle_button() -> Button:
    return Button(say("Today's puzzle"), route("puzzle"), BLUE)


def _play_buttons(variants: Iterable[Variant]) -> list[Button]:
    return [
        Button(say("Play today's {variant}", variant=variant.name), route("daily", variant), GREEN)
        for variant in variants
    ]
