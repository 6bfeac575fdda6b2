"""Storing a new game and sitting its player down at it."""

from dataclasses import replace

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.contest import Contest
from bot.model.game import Origin, SavedGame
from bot.model.player import Actor
from bot.model.server import Named
from bot.model.session import Table
from bot.service.contests import queries as contest_queries
from bot.service.context import DOUBLE_TAP_SECONDS, Context
from bot.service.games import queries as game_queries
from bot.service.games.progress import new_game
from bot.service.games.secrecy import may_play_on, require_closed
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from engine.coach.levels import Level
from engine.game import Game
from engine.phrases import phrase
from engine.variants import Variant

MAX_OPEN_GAMES = 5000


async def start(context: Context, saved: SavedGame, *, keeps_variant: bool = False) -> Table:
    """Begin a game that is no part of a contest."""
    async with context.database.transaction() as connection:
        if await game_queries.count_open(connection, saved.player_id) >= MAX_OPEN_GAMES:
            raise Refusal(
                phrase(
                    "You have {most} open games, which is the limit. Resign one from /games first.",
                    most=MAX_OPEN_GAMES,
                )
            )
        return await seat(connection, saved, None, context.clock(), keeps_variant=keeps_variant)


async def branch(
    context: Context,
    actor: Actor,
    parent: Table,
    game: Game,
    analyses: int = 0,
    guide: str = "",
    *,
    for_fun: bool = False,
) -> Table:
    """Start a game on another table's deal, which stays as it is. A double tap starts only one."""
    is_own = parent.saved.player_id == actor.id
    if not (is_own and may_play_on(parent)):
        require_closed(parent, phrase("Playing this deal outside its contest"))
    if recent := await just_dealt(context, actor, game.variant, parent.saved.id, game):
        return recent
    # To everyone but the player to whom the bot dealt it, a deal is a known one.
    origin = parent.saved.origin if is_own and not parent.contest else Origin.CHOSEN
    if for_fun or parent.in_live_contest or parent.shared or (is_own and parent.saved.origin == Origin.FUN):
        origin = Origin.FUN
    saved = new_game(
        actor,
        game,
        context.clock(),
        proven=parent.saved.proven,
        level=parent.saved.level,
        par=parent.saved.par,
        origin=origin,
        past_day=parent.saved.past_day if is_own else None,
        secret_until=parent.private_until,
        analyses=analyses,
        guide=guide,
        guided=bool(guide),
    )
    table = await start(context, saved, keeps_variant=not saved.origin.counts)
    return replace(table, has_secret_source=parent.is_secret)


async def just_dealt(
    context: Context, actor: Actor, variant: Variant, besides: int | None, game: Game | None = None
) -> Table | None:
    """The game that the first half of a double tap on a dealing button made."""
    async with context.database.read() as connection:
        table = await game_queries.newest_table(connection, actor.id, context.clock())
    if not table:
        return None
    saved = table.saved
    is_fresh = not saved.revision and not table.contest and table.now - saved.played_at < DOUBLE_TAP_SECONDS
    is_same = saved.id != besides and saved.variant == variant and game in (None, saved.game)
    if is_fresh and is_same:
        return await make_current(context, table)
    return None


async def make_current(context: Context, table: Table) -> Table:
    if table.player.current_game == table.saved.id and not table.player.shared_game:
        return table
    async with context.database.write() as connection:
        await player_queries.choose_game(connection, table.player.id, table.saved.id)
    return replace(table, player=replace(table.player, current_game=table.saved.id, shared_game=None))


async def seat(
    connection: Connection,
    saved: SavedGame,
    contest: Contest | None,
    now: float,
    *,
    keeps_variant: bool = False,
) -> Table:
    """Store a new game and make it its player's current one."""
    is_first = (await player_queries.load(connection, saved.player_id)).current_game is None
    if is_first:
        await server_queries.recognise(connection, Named(saved.player_id, saved.player_name))
    saved = await game_queries.add(connection, await with_earlier_help(connection, saved))
    # The player did not choose a contest's variant, or a puzzle's, so it does not become their default.
    if contest or saved.is_puzzle or keeps_variant:
        chosen = {}
    else:
        chosen = {"variant": saved.variant}
    player = await player_queries.change(
        connection, saved.player_id, current_game=saved.id, shared_game=None, **chosen
    )
    has_news = await contest_queries.has_notices(connection, player.id)
    return Table(saved, player, contest, now, has_news)


def require_one_way_to_deal(level: Level | None, seed: int | None, any_shuffle: bool) -> None:
    if level and (seed or any_shuffle):
        raise Refusal(
            phrase("A level is for deals that I choose. Leave it out, or leave out the seed or shuffle.")
        )


async def with_earlier_help(connection: Connection, new: SavedGame) -> SavedGame:
    return replace(new, help_elsewhere=await game_queries.help_on_deal(connection, new))
