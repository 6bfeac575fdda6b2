"""Counts help: on the game that it was given for, and on its player's other games of that deal."""

import zlib
from dataclasses import replace
from enum import Enum, auto

from bot.db.database import Connection
from bot.model.session import Table
from bot.service.contests.rules import kind_of
from bot.service.games import queries as game_queries
from engine.choices import choices
from engine.coach.hints import Hint
from engine.moves import DRAW
from engine.position import View

# So many positions are remembered, in which asking again is free.
_HINTS_REMEMBERED = 30


class Help(Enum):
    """A way to learn something that the table does not show."""

    HINT = auto()
    ANALYSIS = auto()
    RIVALS_MOVE = auto()
    THE_CHANNEL = auto()


def is_news(table: Table, hint: Hint) -> bool:
    """Whether a hint tells anything. Not if it was given here before, or names the only move on offer."""
    if table.contest and table.contest.has_older_rules:
        return True
    view = table.game.view
    if _checksum(view) in table.saved.hinted_at:
        return False
    on_offer = choices(view).ordinary
    if view.can_draw:
        on_offer.append(DRAW)
    return table.saved.is_puzzle or on_offer != [hint.move]


async def count_help(connection: Connection, table: Table, what: Help) -> bool:
    """Count it before it is shown. False, with nothing counted, if the game has moved on meanwhile."""
    saved = table.saved
    if not await _count_on_the_game(connection, table, what):
        return False
    await game_queries.spread_help(connection, saved, table.now)
    if table.contest and not table.has_ended:
        counted = await game_queries.load(connection, saved.id) or saved
        await kind_of(table.contest).changed(connection, saved, replace(table, saved=counted), table.contest)
    return True


async def _count_on_the_game(connection: Connection, table: Table, what: Help) -> bool:
    saved = table.saved
    if what == Help.THE_CHANNEL:
        # It is in this game's result, and as late help it follows the player into later ones.
        await game_queries.change(
            connection, saved.id, help_elsewhere=saved.help_elsewhere + 1, late_help=saved.late_help + 1
        )
        return True
    if table.has_ended:
        await game_queries.count_late_help(connection, saved)
        return True
    if what == Help.HINT:
        hinted_at = (*saved.hinted_at, _checksum(table.game.view))[-_HINTS_REMEMBERED:]
        return await game_queries.count_hint(connection, saved, hinted_at=hinted_at)
    return await game_queries.count_analysis(connection, saved, 1)


def _checksum(view: View) -> int:
    return zlib.crc32(repr(view).encode())
