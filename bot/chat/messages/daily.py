"""The daily deal's public messages. None of them shows a card or a seed."""

from collections.abc import Iterable
from datetime import date

import discord

from bot.chat.messages.wording import bounded, dotted, game_name, plain, result_text, when
from bot.chat.reply import GREEN, Button, Reply
from bot.chat.routes import route
from bot.records import GameState, Table
from bot.service.daily import Standings, day_end
from engine.cards import CARDS_IN_PLAY
from engine.variants import VARIANTS, Variant

_BAR_LENGTH = 8
_LIST_LENGTH = 850


def daily_post(day: date, yesterday: Standings) -> Reply:
    text = (
        f"One deal for everyone, proven winnable, and one attempt. The next comes {when(day_end(day))}.\n\n"
    )
    embed = discord.Embed(
        title=f"The daily deal for {day.day} {day:%B}",
        description=text + standings_text(yesterday, "Yesterday's"),
    )
    return Reply(rows=[_play_buttons(VARIANTS.values())], embed=embed)


def standings_text(standings: Standings, whose: str) -> str:
    sections = []
    for variant, entries in standings.items():
        lines = [
            f"**{place}.** "
            + dotted(
                plain(entry.player_name),
                result_text(entry),
                "unfinished" if entry.state == GameState.OPEN else None,
            )
            for place, entry in entries
        ]
        sections.append(
            f"**{whose} {variant.name}**\n{bounded(lines, _LIST_LENGTH) or 'Nobody here has played it.'}"
        )
    return "\n\n".join(sections)


def share_reply(table: Table, name: str, streak: int) -> Reply:
    saved = table.saved
    filled = _BAR_LENGTH * saved.best_home // CARDS_IN_PLAY
    bar = "🟩" * filled + "⬛" * (_BAR_LENGTH - filled) + (" 🏆" if saved.ever_won else "")
    figures = dotted(
        result_text(saved),
        None if table.has_ended else "still playing",
        f"🔥 {streak}-day streak" if streak else None,
    )
    return Reply(
        f"**{plain(name)}** · {game_name(table)}\n{bar}\n{figures}", [_play_buttons([saved.variant])]
    )


def _play_buttons(variants: Iterable[Variant]) -> list[Button]:
    return [Button(f"Play today's {variant.name}", route("daily", variant), GREEN) for variant in variants]
