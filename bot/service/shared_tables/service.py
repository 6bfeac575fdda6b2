"""Dealing a channel's shared table, and keeping track of who has seen it. `Play` makes its moves."""

from dataclasses import replace

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import DAY_SECONDS
from bot.model.game import GameState, Origin, SavedGame
from bot.model.player import Actor
from bot.model.session import Table
from bot.model.shared import Sharing, Together
from bot.service.context import Context
from bot.service.deals.generate import random_seed
from bot.service.deals.queries import Shelf
from bot.service.deals.stock import Deals
from bot.service.games import queries as game_queries
from bot.service.games import start
from bot.service.games.permissions import Right, require
from bot.service.games.progress import new_game
from bot.service.games.refs import CURRENT, NoGame, Ref
from bot.service.games.secrecy import require_closed
from bot.service.games.start import require_one_way_to_deal
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.play.assists import Help, count_help
from bot.service.play.service import Play, with_outcome
from bot.service.players.queries import players as player_queries
from bot.service.shared_tables import queries as shared_queries
from bot.service.shared_tables.authors import redrawing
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
    """Deals shared tables, and notes what each person was last shown.

    Everywhere, `is_reachable` says whether the bot can edit its messages where the table is dealt.
    """

    def __init__(self, context: Context, play: Play, deals: Deals) -> None:
        self._context = context
        self._play = play
        self._deals = deals

    async def deal(
        self,
        actor: Actor,
        mode: Together,
        variant: Variant,
        *,
        is_reachable: bool,
        seed: int | None = None,
        any_shuffle: bool = False,
        level: Level | None = None,
    ) -> Table:
        require_one_way_to_deal(level, seed, any_shuffle)
        channel = _channel_of(actor)
        now = self._context.clock()
        async with self._context.database.read() as connection:
            await _table_to_replace(connection, channel, now)
        sharing = Sharing(mode, not seed, "", is_reachable)
        if seed or any_shuffle:
            saved = new_game(channel, Game(variant, seed or random_seed(secret=True)), now)
            return await self._begin(actor, saved, sharing)
        shelf = Shelf(variant, level or Level.EASY, True)
        deal = await self._deals.for_contest(shelf)
        async with self._deals.returned_if_refused(shelf, [deal]):
            saved = new_game(channel, Game(variant, deal.seed), now, proven=True, level=deal.level)
            return await self._begin(actor, saved, sharing)

    async def deal_another(self, actor: Actor, game_id: int, *, is_reachable: bool) -> Table:
        old = await self._play.table(actor, Ref(game_id))
        mode = old.shared.mode if old.shared else Together.ANYONE
        level = None if old.saved.is_puzzle else old.saved.level
        return await self.deal(actor, mode, old.saved.variant, is_reachable=is_reachable, level=level)

    async def open(self, actor: Actor, ref: Ref, *, is_reachable: bool) -> Table:
        """A shared copy of one's own game. Once it has been shown, `count_as_help` must follow."""
        own = await self._play.in_play(actor, ref)
        require_closed(own, phrase("Opening this game to the channel"))
        mine = own.saved
        game = replace(own.game, undone="")
        saved = new_game(
            _channel_of(actor), game, own.now, proven=mine.proven, level=mine.level, hints=mine.hints
        )
        saved = replace(saved, analyses=mine.analyses, par=mine.par)
        return await self._begin(
            actor, saved, Sharing(Together.ANYONE, False, "", is_reachable, for_help=True)
        )

    async def count_as_help(self, game_id: int) -> None:
        """Whatever the channel finds is help, in this game and in its player's others of the deal."""
        async with self._context.database.transaction() as connection:
            if own := await game_queries.table(connection, game_id, self._context.clock()):
                await count_help(connection, own, Help.THE_CHANNEL)

    async def withdraw(self, table: Table) -> None:
        """For a new table that nobody else can see."""
        async with self._context.database.transaction() as connection:
            await shared_queries.drop(connection, table.saved)

    async def to_show(self, actor: Actor) -> Table:
        """The player's current game; or the channel's, if they have none, or only an older shared one."""
        async with self._context.database.read() as connection:
            live = await _live_table(connection, actor.channel_id or 0, self._context.clock())
        try:
            table = await self._play.table(actor, CURRENT)
        except NoGame:
            if not live:
                raise
            return await self._play.table(actor, Ref(live.saved.id))
        if live and table.shared:
            return await self._play.table(actor, Ref(live.saved.id))
        return table

    async def live_here(self, actor: Actor) -> int | None:
        """The id of the game that this channel is playing, if any."""
        async with self._context.database.read() as connection:
            live = await _live_table(connection, actor.channel_id or 0, self._context.clock())
        return live.saved.id if live else None

    async def latest(self, game_id: int) -> Table:
        """As everyone sees it."""
        async with self._context.database.snapshot() as connection:
            if not (table := await game_queries.table(connection, game_id, self._context.clock())):
                raise NoGame(
                    phrase(
                        "I have no record of that game. It was deleted, or lost when a backup was restored."
                    )
                )
            sharing = await shared_queries.load(connection, table.saved, Actor(0, ""))
            return await with_outcome(connection, replace(table, shared=sharing))

    async def note_shown(self, table: Table) -> bool:
        """After an edit has landed. False if the game has moved on, so that the message may be behind."""
        saved = table.saved
        errand = redrawing(saved.id, saved.shared_in or 0, self._context.clock())
        async with self._context.database.write() as connection:
            stored = await game_queries.load(connection, saved.id)
            is_latest = not stored or stored.revision == saved.revision
            if is_latest:
                await outbox_queries.cancel(connection, errand)
            elif table.shared and table.shared.is_reachable:
                await outbox_queries.add(connection, replace(errand, due=errand.due + 2))
        return is_latest

    async def note_seen(self, actor: Actor, table: Table) -> None:
        now = int(self._context.clock())
        async with self._context.database.write() as connection:
            await shared_queries.note_mover(
                connection, table.saved.id, actor, seen_revision=table.saved.revision, seen_at=now
            )

    async def _begin(self, actor: Actor, saved: SavedGame, sharing: Sharing) -> Table:
        async with self._context.database.transaction() as connection:
            game_id = await self._store(connection, actor, saved, sharing)
        return await self._play.table(actor, Ref(game_id))

    async def _store(self, connection: Connection, actor: Actor, saved: SavedGame, sharing: Sharing) -> int:
        channel = _channel_of(actor)
        now = self._context.clock()
        await player_queries.lock(connection, channel.id)
        await player_queries.lock(connection, actor.id)
        if idle := await _table_to_replace(connection, channel, now):
            await _end(connection, idle, actor, self._context.next_revision(idle.saved))
        table = await start.seat(connection, replace(saved, origin=Origin.SHARED), None, now)
        await player_queries.change(connection, actor.id, shared_game=table.saved.id)
        dealer = await shared_queries.note_mover(connection, table.saved.id, actor, has_moved=saved.has_moved)
        hands = (dealer.id,) * table.game.action_count
        sharing = replace(
            sharing, language=current_language().code, guild_id=actor.guild_id, dealer=dealer.id, hands=hands
        )
        await shared_queries.save(connection, table.saved.id, sharing)
        require(
            Right.MOVE,
            replace(table, shared=await shared_queries.load(connection, table.saved, actor)),
            actor,
        )
        return table.saved.id


def _channel_of(actor: Actor) -> Actor:
    assert actor.channel_id
    return Actor(actor.channel_id, "")


async def _live_table(connection: Connection, channel_id: int, now: float) -> Table | None:
    table = await game_queries.current_table(connection, channel_id, now)
    if table and table.saved.shared_in and not table.has_ended:
        return table
    return None


async def _table_to_replace(connection: Connection, channel: Actor, now: float) -> Table | None:
    """The channel's live table, if it has one. One that is still being played refuses a second."""
    live = await _live_table(connection, channel.id, now)
    if live and now - live.saved.played_at < _IDLE_SECONDS:
        raise HasTable(live.saved.id)
    return live


async def _end(connection: Connection, idle: Table, actor: Actor, revision: int) -> None:
    """End a table that is being replaced, unless someone moves at this very moment."""
    ended = replace(idle.saved, state=GameState.RESIGNED, revision=revision)
    if not await game_queries.save(connection, ended, idle.saved.revision):
        raise HasTable(ended.id)
    sharing = await shared_queries.load(connection, ended, actor)
    assert sharing
    await shared_queries.save(connection, ended.id, replace(sharing, is_replaced=True))
    if sharing.is_reachable:
        await outbox_queries.add(connection, redrawing(ended.id, ended.player_id, idle.now))
