"""Counts help: on the game that it was given for, and on its player's other games of that deal."""

import zlib
from enum import Enum, auto

from bot.db.database import Connection
from bot.model.session import GameSession
from bot.service.games import queries as game_queries
from bot.service.play.modes import mode_of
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


def is_news(session: GameSession, hint: Hint) -> bool:
    """Whether a hint tells anything. Not if it was given here before, or names the only move on offer."""
    view = session.game.view
    if _checksum(view) in session.stored.coach.hinted_at:
        return False
    on_offer = choices(view).ordinary
    if view.can_draw:
        on_offer.append(DRAW)
    return session.stored.is_puzzle or on_offer != [hint.move]


async def count_help(connection: Connection, session: GameSession, what: Help) -> bool:
    """Count it before it is shown. False, with nothing counted, if the game has moved on meanwhile."""
    stored = session.stored
    if not await _count_on_the_game(connection, session, what):
        return False
    await game_queries.spread_help(connection, stored, session.now)
    if not session.has_ended:
        await mode_of(session).note_help(connection, session)
    return True


async def _count_on_the_game(connection: Connection, session: GameSession, what: Help) -> bool:
    stored = session.stored
    if what == Help.THE_CHANNEL:
        # It is in this game's result, and as late help it follows the player into later ones.
        await game_queries.change(
            connection,
            stored.id,
            help_elsewhere=stored.assists.elsewhere + 1,
            late_help=stored.assists.late + 1,
        )
        return True
    if session.has_ended:
        await game_queries.count_late_help(connection, stored)
        return True
    if what == Help.HINT:
        hinted_at = (*stored.coach.hinted_at, _checksum(session.game.view))[-_HINTS_REMEMBERED:]
        return await game_queries.count_hint(connection, stored, hinted_at=hinted_at)
    return await game_queries.count_analysis(connection, stored, 1)


def _checksum(view: View) -> int:
    return zlib.crc32(repr(view).encode())
