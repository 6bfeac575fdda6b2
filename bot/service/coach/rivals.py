"""Seeing how a rival played, once the contest has closed."""

from typing import NamedTuple

from bot.errors import Refusal
from bot.model.contest import ContestState
from bot.model.game import StoredGame
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.context import Context
from bot.service.games import queries as game_queries
from bot.service.play.assists import Help, count_help
from bot.service.play.lobby import Lobby
from engine.fork import Fork, first_fork
from engine.phrases import PLAIN, phrase
from render.names import drawable

_FORK_SECONDS = 20


class Rivalry(NamedTuple):
    """The reader's own attempt at a contest, and someone else's."""

    own: GameSession
    rival: StoredGame


def winner_of(rivalry: Rivalry) -> str:
    """Whom a picture of the rival's win names. Nobody, if it is the reader's own."""
    own, rival = rivalry
    if own.stored.id == rival.id:
        return ""
    return drawable(rival.owner.name, rival.handle) or PLAIN.say("Someone")


class Rivals:
    """Opens one entrant's attempt to another."""

    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._context = context
        self._lobby = lobby

    async def rivalry(self, actor: Actor, game_id: int) -> Rivalry:
        now = self._context.clock()
        async with self._context.database.read() as connection:
            rival = await game_queries.load(connection, game_id)
            if not rival or not rival.contest_id:
                raise Refusal(
                    phrase(
                        "I have no record of that game. It was deleted, or lost when a backup was restored."
                    )
                )
            own = await game_queries.attempt(connection, actor.id, rival.contest_id, now)
        if not own or not own.contest:
            raise Refusal(phrase("Only those who played this deal can look at each other's games."))
        if own.contest.state != ContestState.CLOSED:
            raise Refusal(phrase("Each other's games can be seen only once there is a result."))
        return Rivalry(own, rival)

    async def fork(self, actor: Actor, game_id: int) -> tuple[Rivalry, Fork]:
        """The first position in which the two chose differently."""
        own, rival = rivalry = await self.rivalry(actor, game_id)
        workers = self._context.hint_workers
        fork = await workers.run(_FORK_SECONDS, first_fork, own.stored.line_played, rival.line_played)
        if not fork:
            raise Refusal(phrase("You both made the same moves, until one of you stopped."))
        return rivalry, fork

    async def try_from_fork(self, actor: Actor, game_id: int) -> GameSession:
        """A new game from that position. Having seen the rival's move there is help."""
        (own, _), fork = await self.fork(actor, game_id)
        if not own.stored.assists.late:
            async with self._context.database.transaction() as connection:
                await count_help(connection, own, Help.RIVALS_MOVE)
        return await self._lobby.branch(actor, own, fork.game)
