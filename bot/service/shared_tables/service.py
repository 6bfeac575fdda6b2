"""Dealing a channel's shared table, and keeping track of who has seen it. `Play` makes its moves."""

from dataclasses import replace

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import DAY_SECONDS
from bot.model.game import Assists, Deal, GameState, Origin
from bot.model.parties import Channel
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.model.shared import Sharing, Together
from bot.service.context import Context
from bot.service.deals.generate import random_seed
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import Deals
from bot.service.games import queries as game_queries
from bot.service.games.permissions import Excluded
from bot.service.games.progress import new_game
from bot.service.games.refs import NoGame
from bot.service.games.secrecy import require_closed
from bot.service.games.start import require_one_way_to_deal
from bot.service.notifications.outbox import Outbox
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.shared_tables import queries as shared_queries
from bot.service.shared_tables.authors import redrawing
from bot.service.shared_tables.mode import SharedMode
from engine.coach.levels import Level
from engine.game import Game
from engine.phrases import current_language, phrase
from engine.variants import Variant

# After so long with no move, a table gives way to a new one.
_IDLE_SECONDS = 3 * DAY_SECONDS


class HasTable(Refusal):
    """The channel has a live shared table already."""

    def __init__(self, game_id: int) -> None:
        super().__init__(
            phrase("This channel has a shared table already, and it can have only one at a time.")
        )
        self.game_id = game_id


class SharedTables:
    """Deals shared tables, each of which is given by its game's id, and notes what each person was shown."""

    def __init__(self, context: Context, deals: Deals) -> None:
        self._context = context
        self._deals = deals

    async def deal(
        self,
        actor: Actor,
        mode: Together,
        variant: Variant,
        *,
        seed: int | None = None,
        any_shuffle: bool = False,
        level: Level | None = None,
    ) -> int:
        require_one_way_to_deal(level, seed, any_shuffle)
        sharing = _sharing(actor, mode, secret=not seed)
        async with self._context.database.read() as connection:
            await _table_to_replace(connection, sharing.channel_id, self._context.clock())
        if seed or any_shuffle:
            deal = Deal(variant, seed or random_seed(secret=True))
            return await self._begin(actor, sharing, deal, deal.game, Assists())
        deal_kind = DealKind(variant, level or Level.EASY, True)
        deal = await self._deals.for_contest(deal_kind)
        async with self._deals.returned_if_refused(deal_kind, [deal]):
            return await self._begin(actor, sharing, deal, deal.game, Assists())

    async def deal_another(self, actor: Actor, old: GameSession) -> int:
        mode = old.shared.mode if old.shared else Together.ANYONE
        level = None if old.stored.is_puzzle else old.stored.deal.level
        return await self.deal(actor, mode, old.stored.deal.variant, level=level)

    async def open(self, actor: Actor, own: GameSession) -> int:
        """A shared copy of one's own game. Once it has been shown, `Coach.count_the_channel` must follow."""
        require_closed(own, phrase("Opening this game to the channel"))
        sharing = replace(_sharing(actor, Together.ANYONE, secret=False), for_help=True)
        assists = Assists(hints=own.stored.assists.hints, analyses=own.stored.assists.analyses)
        return await self._begin(actor, sharing, own.stored.deal, replace(own.game, undone=""), assists)

    async def withdraw(self, session: GameSession) -> None:
        """For a new table that nobody else can see."""
        async with self._context.database.transaction() as connection:
            await shared_queries.drop(connection, session.stored)

    async def live_here(self, actor: Actor) -> int | None:
        """The id of the game that this channel is playing, if any."""
        async with self._context.database.read() as connection:
            live = await _live_table(connection, actor.channel_id or 0, self._context.clock())
        return live.stored.id if live else None

    async def latest(self, game_id: int) -> GameSession:
        """As everyone sees it."""
        mode = SharedMode()
        async with self._context.database.snapshot() as connection:
            if not (session := await game_queries.session(connection, game_id, self._context.clock())):
                raise NoGame.lost()
            return await mode.with_outcome(connection, await mode.load(connection, session, Actor(0, "")))

    async def note_shown(self, session: GameSession) -> bool:
        """After an edit has landed. False if the game has moved on, so that the message may be behind."""

        async def is_latest(connection: Connection) -> bool:
            stored = await game_queries.load(connection, session.stored.id)
            return not stored or stored.revision == session.stored.revision

        return await Outbox(self._context).note_shown(redrawing(session), is_latest)

    async def note_seen(self, actor: Actor, session: GameSession) -> None:
        seen = {"seen_revision": session.stored.revision, "seen_at": int(self._context.clock())}
        async with self._context.database.write() as connection:
            await shared_queries.note_participant(connection, session.stored.id, actor, **seen)

    async def _begin(self, actor: Actor, sharing: Sharing, deal: Deal, game: Game, assists: Assists) -> int:
        now = self._context.clock()
        stored = replace(
            new_game(Channel(sharing.channel_id), deal, game, now, Origin.SHARED), assists=assists
        )
        async with self._context.database.transaction() as connection:
            if await server_queries.is_excluded(connection, actor.guild_id or 0, actor.id):
                raise Excluded
            await player_queries.lock(connection, actor.id)
            # A channel is locked as a server is.
            await server_queries.lock(connection, [sharing.channel_id])
            if idle := await _table_to_replace(connection, sharing.channel_id, now):
                await _end(connection, idle, actor, self._context.next_revision(idle.stored))
            stored = await game_queries.add(connection, stored)
            await player_queries.change(connection, actor.id, shared_game=stored.id)
            dealer = await shared_queries.note_participant(
                connection, stored.id, actor, has_moved=stored.has_moved
            )
            sharing = replace(sharing, dealer=dealer.id, authors=(dealer.id,) * game.action_count)
            await shared_queries.save(connection, stored.id, sharing)
        return stored.id


def _sharing(actor: Actor, mode: Together, *, secret: bool) -> Sharing:
    assert actor.channel_id
    return Sharing(
        actor.channel_id, mode, secret, current_language().code, actor.bot_can_edit, actor.guild_id
    )


async def _live_table(connection: Connection, channel_id: int, now: float) -> GameSession | None:
    if not (game_id := await shared_queries.latest_in(connection, channel_id)):
        return None
    session = await game_queries.session(connection, game_id, now)
    return session if session and not session.has_ended else None


async def _table_to_replace(connection: Connection, channel_id: int, now: float) -> GameSession | None:
    """The channel's live table, if it has one. One that is still being played refuses a second."""
    live = await _live_table(connection, channel_id, now)
    if live and now - live.stored.played_at < _IDLE_SECONDS:
        raise HasTable(live.stored.id)
    return live


async def _end(connection: Connection, idle: GameSession, actor: Actor, revision: int) -> None:
    """End a table that is being replaced, unless someone moves at this very moment."""
    ended = replace(idle.stored, state=GameState.RESIGNED, revision=revision)
    if not await game_queries.save(connection, ended, idle.stored.revision):
        raise HasTable(ended.id)
    sharing = await shared_queries.load(connection, ended, actor)
    assert sharing
    await shared_queries.save(connection, ended.id, replace(sharing, is_replaced=True))
    if sharing.is_reachable:
        await outbox_queries.add(connection, idle.now, redrawing(idle))
