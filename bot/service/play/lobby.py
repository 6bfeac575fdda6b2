"""Starting games, finding them again, and a player's settings."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from bot.errors import StorageError
from bot.model.contest import Contest
from bot.model.game import Origin
from bot.model.player import Actor, Player, Tip
from bot.model.session import Table
from bot.service.account import erasure
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.deals.generate import random_seed
from bot.service.deals.stock import Deals, own_shelf
from bot.service.games import queries as game_queries
from bot.service.games import start
from bot.service.games.permissions import NotYours
from bot.service.games.progress import new_game
from bot.service.games.refs import Ref
from bot.service.games.start import require_one_way_to_deal
from bot.service.games.tips import due_tip
from bot.service.play.modes import company_at
from bot.service.play.service import Play
from bot.service.players.queries import players as player_queries
from engine.coach.levels import Level
from engine.game import Game
from engine.record import read_record
from engine.variants import BATSFORD, Variant

_REMEMBERED_LANGUAGES = 10_000
_LANGUAGE_SECONDS = 60
_INVITATIONS = 10


class Lobby:
    """Everything about a player that is not a move."""

    def __init__(self, context: Context, play: Play, deals: Deals) -> None:
        self._context = context
        self._play = play
        self._deals = deals
        self._languages = TTLCache[int, str](_REMEMBERED_LANGUAGES, _LANGUAGE_SECONDS, context.clock)

    async def new(
        self,
        actor: Actor,
        variant: Variant | None = None,
        seed: int | None = None,
        *,
        any_shuffle: bool = False,
        level: Level | None = None,
    ) -> Table:
        """Deal a game, and remember a level that is given. With none of that level, it is the next best."""
        require_one_way_to_deal(level, seed, any_shuffle)
        player = await self.player(actor.id)
        variant = variant or player.variant
        if seed or any_shuffle:
            game = Game(variant, seed or random_seed())
            return await self.start(actor, game, origin=Origin.CHOSEN if seed else Origin.DEALT)
        table = await self._deal(actor, variant, level or player.level)
        await self.configure(actor, level=level)
        return table

    async def puzzle(self, actor: Actor, variant: Variant | None = None) -> Table:
        return await self._deal(actor, variant or BATSFORD, Level.PUZZLE)

    async def deal_after(self, actor: Actor, old: Table) -> Table:
        """The next of its kind, for the button under a table."""
        if not old.saved.is_puzzle:
            return await self.deal_once(actor, old.saved.variant, old.saved.id)
        recent = await start.just_dealt(self._context, actor, old.saved.variant, old.saved.id)
        if recent and recent.saved.is_puzzle:
            return recent
        return await self.puzzle(actor, old.saved.variant)

    async def _deal(self, actor: Actor, variant: Variant, level: Level) -> Table:
        deal = await self._deals.for_player(actor.id, variant, level)
        game = Game(variant, deal.seed, setup=deal.setup)
        now = self._context.clock()
        saved = new_game(
            actor, game, now, proven=deal.proven, level=deal.level, par=deal.par, origin=Origin.DEALT
        )
        async with self._deals.returned_if_refused(own_shelf(variant, level), [deal]):
            return replace(await start.start(self._context, saved), wanted_level=level)

    async def start(
        self,
        actor: Actor,
        game: Game,
        *,
        proven: bool = False,
        analyses: int = 0,
        origin: Origin = Origin.CHOSEN,
    ) -> Table:
        saved = new_game(actor, game, self._context.clock(), proven=proven, analyses=analyses, origin=origin)
        return await start.start(self._context, saved, keeps_variant=origin == Origin.BROUGHT)

    async def bring(self, actor: Actor, record: str) -> Table:
        """Go on from the end of a record, as a game that counts in no totals."""
        # The longest record takes a tenth of a second to check, which other presses must not wait for.
        return await self.start(actor, await asyncio.to_thread(read_record, record), origin=Origin.BROUGHT)

    async def deal_once(self, actor: Actor, variant: Variant, besides: int | None = None) -> Table:
        """A new game for a button, which may be tapped twice. `besides` is the game that it stands under."""
        recent = await start.just_dealt(self._context, actor, variant, besides)
        if recent and not recent.saved.is_puzzle:
            return recent
        return await self.new(actor, variant)

    async def same_deal(self, actor: Actor, game_id: int) -> Table:
        """An ordinary game of the deal on someone else's table, or one for fun after one's own."""
        try:
            table = await self._play.table(actor, Ref(game_id))
        except NotYours as refusal:
            return await self.branch(actor, refusal.table, refusal.table.saved.with_log(""))
        game = table.game.rewind() if table.game.view.won else table.game
        return await start.branch(self._context, actor, table, game, for_fun=True)

    async def try_again(self, actor: Actor, game_id: int) -> Table:
        table = await self._play.table(actor, Ref(game_id))
        return await self.branch(actor, table, table.saved.with_log(""))

    async def go_on_for_fun(self, actor: Actor, ref: Ref, back_to: int | None) -> Table:
        """End an attempt as it stands, and go on in a game that has no limits."""
        table = await self._play.resign(actor, ref)
        return await self.branch(actor, table, table.game if back_to is None else table.game.rewind(back_to))

    async def branch(
        self, actor: Actor, origin: Table, game: Game, analyses: int = 0, guide: str = ""
    ) -> Table:
        return await start.branch(self._context, actor, origin, game, analyses, guide)

    async def resume(self, actor: Actor, game_id: int) -> Table:
        return await self._play.table(actor, Ref(game_id))

    async def list_waste(self, actor: Actor, ref: Ref, *, shown: bool) -> Table:
        table = await self._play.table(actor, ref)
        async with self._context.database.write() as connection:
            await game_queries.change(connection, table.saved.id, listing=shown)
        return replace(table, saved=replace(table.saved, listing=shown))

    async def tables(self, actor: Actor, offset: int, limit: int) -> list[Table]:
        async with self._context.database.read() as connection:
            found = await game_queries.tables_of(connection, actor.id, self._context.clock(), offset, limit)
            return [await company_at(each).load(connection, each, actor) for each in found]

    async def invitations(self, actor: Actor) -> list[Contest]:
        async with self._context.database.read() as connection:
            return await contest_queries.invitations(
                connection, actor.id, self._context.clock(), _INVITATIONS
            )

    async def player(self, player_id: int) -> Player:
        async with self._context.database.read() as connection:
            return await player_queries.load(connection, player_id)

    async def language(self, player_id: int) -> str:
        """The one that the player chose, if any. Another process's change shows within a minute."""
        if (language := self._languages.get(player_id)) is None:
            language = self._languages[player_id] = (await self.player(player_id)).language
        return language

    async def configure(self, actor: Actor, **settings: bool | str | None) -> Player:
        """Change a player's settings. Turning tips on shows them all again."""
        chosen: dict[str, object] = {name: value for name, value in settings.items() if value is not None}
        if chosen.get("tips"):
            chosen["tips_seen"] = 0
        if not chosen:
            return await self.player(actor.id)
        async with self._context.database.write() as connection:
            player = await player_queries.change(connection, actor.id, **chosen)
        self._languages.pop(actor.id, None)
        return player

    async def take_tip(self, table: Table) -> Tip | None:
        """The tip that this table should show, which is then never due again."""
        if tip := due_tip(table):
            # On a full disk, a tip that shows twice is better than no table.
            with suppress(StorageError):
                async with self._context.database.write() as connection:
                    await player_queries.note_tip(connection, table.player.id, tip)
        return tip

    async def forget(self, actor: Actor) -> None:
        await erasure.forget(self._context, actor.id)
        self._languages.pop(actor.id, None)
