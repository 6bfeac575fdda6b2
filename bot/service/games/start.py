"""Storing a new game and sitting its player down at it."""

from dataclasses import replace

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.game import Assists, CoachState, Origin, StoredGame
from bot.model.player import Actor
from bot.model.server import Named
from bot.model.session import GameSession
from bot.service.context import DOUBLE_TAP_SECONDS, Context
from bot.service.games import queries as game_queries
from bot.service.games.progress import new_game
from bot.service.games.secrecy import may_play_on, require_closed
from bot.service.notifications.queries import inbox as inbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from engine.coach.levels import Level
from engine.game import Game
from engine.phrases import phrase
from engine.variants import Variant

MAX_OPEN_GAMES = 5000


async def start(context: Context, stored: StoredGame) -> GameSession:
    """Begin a game that is no part of a contest."""
    async with context.database.transaction() as connection:
        if await game_queries.count_open(connection, stored.player_id) >= MAX_OPEN_GAMES:
            raise Refusal(
                phrase(
                    "You have {most} open games, which is the limit. Resign one from /games first.",
                    most=MAX_OPEN_GAMES,
                )
            )
        return await create_game(connection, stored, context.clock())


async def branch(
    context: Context,
    actor: Actor,
    parent: GameSession,
    game: Game,
    guide: str = "",
    *,
    for_fun: bool = False,
) -> GameSession:
    """Start a game on another table's deal, which stays as it is. A double tap starts only one."""
    is_own = parent.stored.player_id == actor.id
    if not (is_own and may_play_on(parent)):
        require_closed(parent, phrase("Playing this deal again"))
    if recent := await just_dealt(context, actor, game.variant, parent.stored.id, game):
        return recent
    # To everyone but the player to whom the bot dealt it, a deal is a known one.
    origin = parent.stored.origin if is_own and not parent.contest else Origin.CHOSEN
    if for_fun or parent.in_live_contest or parent.shared or (is_own and parent.stored.origin == Origin.FUN):
        origin = Origin.FUN
    stored = replace(
        new_game(actor.person, parent.stored.deal, game, context.clock(), origin),
        past_day=parent.stored.past_day if is_own else None,
        secret_until=parent.private_until,
        coach=CoachState(guide, guided=bool(guide)),
    )
    session = await start(context, stored)
    return replace(session, has_secret_source=parent.is_secret)


async def just_dealt(
    context: Context, actor: Actor, variant: Variant, besides: int | None, game: Game | None = None
) -> GameSession | None:
    """The game that the first half of a double tap on a dealing button made."""
    async with context.database.read() as connection:
        session = await game_queries.newest_session(connection, actor.id, context.clock())
    if not session:
        return None
    stored = session.stored
    is_fresh = (
        not stored.revision and not session.contest and session.now - stored.played_at < DOUBLE_TAP_SECONDS
    )
    is_same = stored.id != besides and stored.deal.variant == variant and game in (None, stored.game)
    if is_fresh and is_same:
        return await make_current(context, session)
    return None


async def make_current(context: Context, session: GameSession) -> GameSession:
    if session.player.current_game == session.stored.id and not session.player.shared_game:
        return session
    async with context.database.write() as connection:
        await player_queries.choose_game(connection, session.player.id, session.stored.id)
    return replace(session, player=replace(session.player, current_game=session.stored.id, shared_game=None))


async def create_game(connection: Connection, stored: StoredGame, now: float) -> GameSession:
    """Store a player's new game and make it their current one."""
    if (await player_queries.load(connection, stored.player_id)).current_game is None:
        await server_queries.recognise(connection, Named(stored.player_id, stored.owner.name))
    earlier_help = await game_queries.help_on_deal(connection, stored)
    stored = await game_queries.add(connection, replace(stored, assists=Assists(elsewhere=earlier_help)))
    player = await player_queries.change(
        connection, stored.player_id, current_game=stored.id, shared_game=None
    )
    return GameSession(
        stored, player, None, now, has_news=await inbox_queries.has_news(connection, player.id)
    )


def require_one_way_to_deal(level: Level | None, seed: int | None, any_shuffle: bool) -> None:
    if level and (seed or any_shuffle):
        raise Refusal(
            phrase("A level is for deals that I choose. Leave it out, or leave out the seed or shuffle.")
        )
