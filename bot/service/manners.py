"""How often one player may bother another, and what someone who comes back is told."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.errors import Refusal
from bot.records import Actor, Contest, Table
from bot.service.calendar import DAY_SECONDS
from bot.service.context import Context
from bot.service.scoreboard import Scoreboard
from bot.store import blocks, claims, contests, games, players
from bot.store.database import Connection
from engine.phrases import phrase

_IGNORED_DUELS = 2
# Longer than from one weekend to the next.
_AWAY_SECONDS = 8 * DAY_SECONDS
_LINES = 5
_REMEMBERED_PLAYERS = 10_000
_REMEMBERED_SECONDS = 3600


class Homecoming(NamedTuple):
    """What has waited for a player, and what was decided while they were away."""

    invitations: list[Contest]
    attempts: list[Table]
    decided: list[Scoreboard]
    waiting: Sequence[Contest] = ()  # the card of each invitation and attempt, once


class Manners:
    """A player's blocks, and their return."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._present = TTLCache[int, None](_REMEMBERED_PLAYERS, _REMEMBERED_SECONDS, context.clock)

    async def blocked(self, actor: Actor) -> list[blocks.Block]:
        async with self._context.database.read() as connection:
            return await blocks.of(connection, actor.id)

    async def block(self, actor: Actor, contest_id: int) -> None:
        """Take no more duels from whoever sent this one."""
        async with self._context.database.transaction() as connection:
            duel = await contests.load(connection, contest_id, lock=True)
            if actor.id != duel.friend_id:
                raise Refusal(phrase("That button is for the friend who was challenged."))
            if not duel.challenger_id:
                raise Refusal(phrase("Your rival no longer plays. Start another with /challenge."))
            await blocks.add(connection, actor.id, duel.challenger_id, duel.challenger_name)

    async def lift(self, actor: Actor, blocked: str) -> None:
        async with self._context.database.write() as connection:
            await blocks.lift(connection, actor.id, blocked)

    async def homecoming(self, actor: Actor) -> Homecoming | None:
        """What someone who has been away is told, once. When they have been, `welcomed` must follow."""
        if actor.id in self._present:
            return None
        self._present[actor.id] = None
        now = self._context.clock()
        async with self._context.database.read() as connection:
            last = await games.last_played(connection, actor.id)
        if not last or now - last < _AWAY_SECONDS:
            return None
        if not await self._context.claim(f"back:{self._context.mark(actor.id)}", _AWAY_SECONDS):
            return None
        async with self._context.database.read() as connection:
            invitations = await contests.invitations(connection, actor.id, now, _LINES)
            tables = await games.tables_of(connection, actor.id, now, 0, _LINES)
            attempts = [table for table in tables if table.in_live_contest and not table.has_ended]
            ended = await contests.ended_unseen(connection, actor.id, _LINES)
            deals = [*invitations, *(table.contest for table in attempts if table.contest)]
            card_ids = [*dict.fromkeys(deal.card_id for deal in deals)][:_LINES]
            return Homecoming(
                invitations,
                attempts,
                decided=[Scoreboard(each, await contests.entries_of(connection, each)) for each in ended],
                waiting=[await contests.load(connection, card_id) for card_id in card_ids],
            )

    async def welcomed(self, actor: Actor, home: Homecoming) -> None:
        """What the welcome listed is no longer news."""
        async with self._context.database.write() as connection:
            for contest in (*home.waiting, *(card.contest for card in home.decided)):
                await contests.drop_notice(connection, actor.id, contest.id)


async def require_welcome(connection: Connection, challenger_id: int, friend_id: int) -> None:
    if await blocks.holds(connection, friend_id, challenger_id):
        raise Refusal(
            phrase("I can't post that duel. /challenge with no friend posts one that anyone may join.")
        )


async def with_pings(connection: Connection, duel: Contest, now: float) -> Contest:
    """A duel pings a friend who does not open it twice at most. One who has drifted off gets one ping.

    A pair's second duel in a day saves its invitation's ping for later. Any more have only a reminder.
    """
    assert duel.challenger_id
    assert duel.friend_id
    first, second = ping_claims(connection, duel.challenger_id, duel.friend_id)
    is_first = await claims.take(connection, first, now, DAY_SECONDS)
    nudges = 2 if not is_first and await claims.take(connection, second, now, DAY_SECONDS) else 1
    ignored = await contests.ignored_lately(connection, duel.friend_id, _IGNORED_DUELS)
    if len(ignored) == _IGNORED_DUELS:
        posted = ignored[0].deadline - ignored[0].days * DAY_SECONDS
        nudges *= await games.last_played(connection, duel.friend_id) > posted
    wants_pings = (await players.load(connection, duel.friend_id)).pings
    return replace(duel, quiet=not (is_first and wants_pings), nudges=nudges)


def ping_claims(connection: Connection, challenger_id: int, friend_id: int) -> tuple[str, str]:
    """They are held until the friend answers, or a day passes."""
    pair = claims.mark_on(connection, challenger_id, friend_id)
    return f"ping:{pair}", f"ping:{pair}:again"
