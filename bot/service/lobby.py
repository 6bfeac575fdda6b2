"""Starting games, finding them again, and a player's settings."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.records import Actor, Contest, Display, Origin, Player, SavedGame, Table
from bot.service import forgetting, history, scoring
from bot.service.context import DOUBLE_TAP_SECONDS as DOUBLE_TAP_SECONDS
from bot.service.context import Context
from bot.service.deals import Deals, random_seed
from bot.service.play import NoGame, NotYours, Play, Ref
from bot.service.secrecy import require_closed
from bot.store import contests, games, names, players
from bot.store.database import Connection
from engine.game import Game
from engine.phrases import phrase
from engine.variants import Variant

MAX_OPEN_GAMES = 5000
_REMEMBERED_NAMES = 10_000
_INVITATIONS = 10


class Lobby:
    """Everything about a player that is not a move."""

    def __init__(self, context: Context, play: Play, deals: Deals) -> None:
        self._context, self._play, self._deals = context, play, deals
        self._greeted: dict[tuple[int, int], str] = {}

    async def new(
        self,
        actor: Actor,
        variant: Variant | None = None,
        seed: int | None = None,
        *,
        any_shuffle: bool = False,
    ) -> Table:
        variant = variant or (await self.player(actor.id)).variant
        proven = None
        if seed is None and not any_shuffle:
            # When the solver is swamped, a deal that is not called proven beats none.
            with suppress(Refusal):
                proven = await self._deals.winnable(variant, secret=False)
        game = Game(variant, seed or proven or random_seed())
        return await self.start(
            actor, game, proven=bool(proven), origin=Origin.CHOSEN if seed else Origin.DEALT
        )

    async def start(
        self,
        actor: Actor,
        game: Game,
        *,
        proven: bool = False,
        analyses: int = 0,
        origin: Origin = Origin.CHOSEN,
    ) -> Table:
        now = self._context.clock()
        saved = SavedGame(
            id=0,
            player_id=actor.id,
            player_name=actor.name,
            variant=game.variant,
            seed=game.seed,
            played_at=int(now),
            proven=proven,
            done=game.done,
            undone=game.undone,
            analyses=analyses,
            origin=origin,
        )
        async with self._context.database.transaction() as connection:
            if await games.count_open(connection, actor.id) >= MAX_OPEN_GAMES:
                raise Refusal(
                    phrase(
                        "You have {most} open games, which is the limit. Resign one from /games first.",
                        most=MAX_OPEN_GAMES,
                    )
                )
            return await seat(connection, history.with_best(saved, game), None, now)

    async def deal_once(self, actor: Actor, variant: Variant, besides: int | None = None) -> Table:
        """A new game for a button, which may be tapped twice. `besides` is the game that it stands under."""
        return await self._just_dealt(actor, variant, besides) or await self.new(actor, variant)

    async def _just_dealt(self, actor: Actor, variant: Variant, besides: int | None) -> Table | None:
        """The game that the first half of a double tap on a dealing button made."""
        with suppress(NoGame):
            table = await self._play.table(actor)
            saved = table.saved
            fresh = (
                not saved.revision and not table.contest and table.now - saved.played_at < DOUBLE_TAP_SECONDS
            )
            if fresh and saved.id != besides and saved.variant == variant:
                return table
        return None

    async def same_deal(self, actor: Actor, game_id: int) -> Table:
        """An ordinary game of the deal on someone else's table, or one that goes on from a contest."""
        try:
            table = await self._play.table(actor, Ref(game_id))
            game = table.game.rewind() if table.game.view.won else table.game
        except NotYours as refusal:
            table = refusal.table
            game = Game(table.game.variant, table.game.seed)
        return await self.branch(actor, table, game)

    async def branch(self, actor: Actor, origin: Table, game: Game, analyses: int = 0) -> Table:
        """Start a game on another table's deal. A double tap starts one."""
        require_closed(origin, phrase("Playing this deal outside its contest"))
        recent = await self._just_dealt(actor, game.variant, origin.saved.id)
        if recent and recent.game == game:
            return recent
        return await self.start(actor, game, proven=origin.saved.proven, analyses=analyses)

    async def resume(self, actor: Actor, game_id: int) -> Table:
        table = await self._play.table(actor, Ref(game_id))
        async with self._context.database.write() as connection:
            return replace(table, player=await players.change(connection, actor.id, current_game=game_id))

    async def tables(self, actor: Actor, offset: int, limit: int) -> list[Table]:
        async with self._context.database.read() as connection:
            return await games.tables_of(connection, actor.id, self._context.clock(), offset, limit)

    async def invitations(self, actor: Actor) -> list[Contest]:
        async with self._context.database.read() as connection:
            return await contests.invitations(connection, actor.id, self._context.clock(), _INVITATIONS)

    async def greet(self, actor: Actor) -> None:
        """Bring this server's boards and cards up to the name that the player has there now."""
        if not actor.guild_id or self._greeted.get((actor.guild_id, actor.id)) == actor.name:
            return
        async with self._context.database.read() as connection:
            is_stale = await names.any_stale(connection, actor)
        if is_stale:
            async with self._context.database.write() as connection:
                await names.renew(connection, actor)
        if len(self._greeted) >= _REMEMBERED_NAMES:
            self._greeted.clear()
        self._greeted[actor.guild_id, actor.id] = actor.name

    async def place_table(self, game_id: int, channel_id: int | None, message_id: int | None) -> None:
        """The released name of `News.place_table`."""
        async with self._context.database.write() as connection:
            await games.place_table(connection, game_id, channel_id, message_id)

    async def player(self, player_id: int) -> Player:
        async with self._context.database.read() as connection:
            return await players.load(connection, player_id)

    async def configure(self, actor: Actor, **settings: bool | Display | None) -> Player:
        chosen = {name: value for name, value in settings.items() if value is not None}
        if not chosen:
            return await self.player(actor.id)
        async with self._context.database.write() as connection:
            return await players.change(connection, actor.id, **chosen)

    async def forget(self, actor: Actor) -> None:
        await forgetting.forget(self._context, actor.id)


async def seat(connection: Connection, saved: SavedGame, contest: Contest | None, now: float) -> Table:
    """Store a new game and make it its player's current one."""
    is_first = (await players.load(connection, saved.player_id)).current_game is None
    saved = await games.add(connection, await scoring.with_earlier_help(connection, saved))
    # Someone else chose a contest's variant, so it does not become the player's default.
    chosen = {} if contest else {"variant": saved.variant}
    player = await players.change(connection, saved.player_id, current_game=saved.id, **chosen)
    return Table(saved, player, contest, now, is_first=is_first)
