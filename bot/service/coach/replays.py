"""An ended game as an animation."""

from bot.errors import Refusal
from bot.i18n import call_in
from bot.model.game import StoredGame
from bot.model.player import Actor, Display
from bot.model.session import GameSession
from bot.service.coach.rivals import Rivalry, winner_of
from bot.service.coach.service import Coach
from bot.service.context import Context
from bot.service.games.secrecy import require_unlocked
from bot.workers.pool import Priority
from engine.phrases import current_language, phrase
from render.animation import replay_gif

_REPLAY_SECONDS = 120


class Replays:
    """Has a worker draw them, one at a time for a player."""

    def __init__(self, context: Context, coach: Coach) -> None:
        self._context = context
        self._coach = coach

    def require_replayable(self, session: GameSession) -> None:
        require_unlocked(session, phrase("The replay"))
        if not session.has_ended:
            raise Refusal(
                phrase(
                    "A replay is for a game that has ended. "
                    "Win or resign this one, or pick another in /games."
                )
            )
        if not session.stored.has_moved:
            raise Refusal(phrase("No move was played in this game, so there is nothing to replay."))

    async def replay(self, actor: Actor, session: GameSession) -> bytes:
        self.require_replayable(session)
        return await self._animate(actor, session, session.stored)

    async def rivals_replay(self, actor: Actor, rivalry: Rivalry) -> bytes:
        own, rival = rivalry
        return await self._animate(actor, own, rival, winner_of(rivalry))

    async def _animate(self, actor: Actor, own: GameSession, shown: StoredGame, winner: str = "") -> bytes:
        with self._coach.searching(actor):
            display = own.player.display
            return await self._context.slow_workers.run(
                _REPLAY_SECONDS,
                call_in,
                current_language().code,
                replay_gif,
                shown.line_played,
                display == Display.HIGH_CONTRAST,
                winner,
                display == Display.FOUR_COLOUR,
                priority=Priority.EXTRA,
                shared=True,
            )
