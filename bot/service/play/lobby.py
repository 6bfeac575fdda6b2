"""Starting games, and finding them again."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.errors import StorageError
from bot.model.game import Deal, Origin
from bot.model.player import Actor, Tip
from bot.model.session import GameSession
from bot.service.context import Context
from bot.service.deals.generate import random_seed
from bot.service.deals.stock import Deals, own_kind
from bot.service.games import queries as game_queries
from bot.service.games import start
from bot.service.games.permissions import NotYours
from bot.service.games.progress import new_game
from bot.service.games.refs import CURRENT, NoGame, Ref
from bot.service.games.start import require_one_way_to_deal
from bot.service.games.tips import due_tip
from bot.service.play.modes import mode_of
from bot.service.play.service import Play
from bot.service.players.queries import players as player_queries
from bot.service.players.service import Players
from engine.coach.levels import DEAL_LEVELS, Level
from engine.game import Game
from engine.record import read_record
from engine.variants import BATSFORD, Variant


class Lobby:
    """Everything about a player's own games that is not a move."""

    def __init__(self, context: Context, play: Play, deals: Deals, players: Players) -> None:
        self._players = players
        self._context = context
        self._play = play
        self._deals = deals

    async def new(
        self,
        actor: Actor,
        variant: Variant | None = None,
        seed: int | None = None,
        *,
        any_shuffle: bool = False,
        level: Level | None = None,
    ) -> GameSession:
        """Deal a game, and remember a level or variant that is given. Nothing else changes those."""
        require_one_way_to_deal(level, seed, any_shuffle)
        player = await self._players.player(actor.id)
        if seed or any_shuffle:
            deal = Deal(variant or player.variant, seed or random_seed())
            session = await self._start(actor, deal, deal.game, Origin.CHOSEN if seed else Origin.DEALT)
        else:
            session = await self._deal(actor, variant or player.variant, level or player.level)
        await self._players.configure(actor, level=level, variant=variant)
        return session

    async def puzzle(self, actor: Actor, variant: Variant | None = None) -> GameSession:
        return await self._deal(actor, variant or BATSFORD, Level.PUZZLE)

    async def deal_after(self, actor: Actor, old: GameSession) -> GameSession:
        """The next of its kind, for the button under a table."""
        deal = old.stored.deal
        level = deal.level if deal.start_log else None
        return await self.deal_once(actor, deal.variant, level, old.stored.id)

    async def _deal(self, actor: Actor, variant: Variant, level: Level) -> GameSession:
        """With none of that level, it is the next best."""
        deal = await self._deals.for_player(actor.id, variant, level)
        async with self._deals.returned_if_refused(own_kind(variant, level), [deal]):
            return replace(await self._start(actor, deal, deal.game, Origin.DEALT), wanted_level=level)

    async def _start(self, actor: Actor, deal: Deal, game: Game, origin: Origin) -> GameSession:
        stored = new_game(actor.person, deal, game, self._context.clock(), origin)
        return await start.start(self._context, stored)

    async def bring(self, actor: Actor, record: str) -> GameSession:
        """Go on from the end of a record, as a game that counts in no totals."""
        # The longest record takes a tenth of a second to check, which other presses must not wait for.
        game = await asyncio.to_thread(read_record, record)
        return await self._start(actor, Deal(game.variant, game.seed), game, Origin.BROUGHT)

    async def deal_once(
        self, actor: Actor, variant: Variant | None, level: Level | None, besides: int | None = None
    ) -> GameSession:
        """A new game for a button, which may be tapped twice. `besides` is the game that it stands under.

        With no level it is a whole deal, and with no variant the player's last.
        """
        player = await self._players.player(actor.id)
        variant = variant or player.variant
        if not level:
            level = player.level if player.level in DEAL_LEVELS else Level.EASY
        recent = await start.just_dealt(self._context, actor, variant, besides)
        if recent and _size(recent.stored.deal.level) == _size(level):
            return recent
        return await self._deal(actor, variant, level)

    async def same_deal(self, actor: Actor, game_id: int) -> GameSession:
        """An ordinary game of the deal on someone else's table, or one for fun after one's own."""
        try:
            session = await self._play.session(actor, Ref(game_id))
        except NotYours as refusal:
            return await self.branch(actor, refusal.session, refusal.session.stored.with_log(""))
        game = session.game.rewind() if session.game.view.won else session.game
        return await start.branch(self._context, actor, session, game, for_fun=True)

    async def try_again(self, actor: Actor, game_id: int) -> GameSession:
        session = await self._play.session(actor, Ref(game_id))
        return await self.branch(actor, session, session.stored.with_log(""))

    async def go_on_for_fun(self, actor: Actor, ref: Ref, back_to: int | None) -> GameSession:
        """End an attempt as it stands, and go on in a game that has no limits."""
        session = await self._play.resign(actor, ref)
        return await self.branch(
            actor, session, session.game if back_to is None else session.game.rewind(back_to)
        )

    async def branch(self, actor: Actor, origin: GameSession, game: Game, guide: str = "") -> GameSession:
        return await start.branch(self._context, actor, origin, game, guide)

    async def to_show(self, actor: Actor, live_here: int | None) -> GameSession:
        """The player's current game; or the channel's live one, if they have none, or only a shared one."""
        try:
            session = await self._play.session(actor, CURRENT)
        except NoGame:
            if not live_here:
                raise
        else:
            if not (live_here and session.shared):
                return session
        return await self._play.session(actor, Ref(live_here))

    async def list_waste(self, actor: Actor, ref: Ref, *, shown: bool) -> GameSession:
        session = await self._play.session(actor, ref)
        async with self._context.database.write() as connection:
            await game_queries.change(connection, session.stored.id, listing=shown)
        return replace(
            session, stored=replace(session.stored, shown=session.stored.shown._replace(listing=shown))
        )

    async def tables(self, actor: Actor, offset: int, limit: int) -> list[GameSession]:
        async with self._context.database.read() as connection:
            found = await game_queries.sessions_of(connection, actor.id, self._context.clock(), offset, limit)
            return [await mode_of(each).load(connection, each, actor) for each in found]

    async def take_tip(self, session: GameSession) -> Tip | None:
        """The tip that this table should show, which is then never due again."""
        if tip := due_tip(session):
            # On a full disk, a tip that shows twice is better than no table.
            with suppress(StorageError):
                async with self._context.database.write() as connection:
                    await player_queries.note_tip(connection, session.player.id, tip)
        return tip

    async def place_table(self, game_id: int, channel_id: int | None, message_id: int | None) -> None:
        async with self._context.database.write() as connection:
            await game_queries.change(connection, game_id, channel_id=channel_id, message_id=message_id)

    async def keep_private(self, game_id: int, is_private: bool) -> None:
        async with self._context.database.write() as connection:
            await game_queries.change(connection, game_id, kept_private=is_private)


def _size(level: Level | None) -> Level | None:
    """Whole deals are all of one size."""
    return None if level in DEAL_LEVELS else level
