"""Look harder: an analysis goes on from what is known, in time that nothing else wants."""

import time
from collections.abc import Awaitable, Callable
from typing import Any

from bot.errors import Refusal
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.coach.analysis import DEEP_SECONDS, Analysis, is_a_span, look_harder
from bot.service.coach.service import Coach
from bot.service.context import Context
from bot.service.games.allowance import require_hint
from bot.service.games.permissions import Permission, require
from bot.service.games.refs import Ref
from bot.workers.pool import Busy, WorkerFailed
from engine.phrases import phrase

MAX_LOOKS = 4
# By the clock, however busy the machine is. The message can be edited for 15 minutes.
_LONGEST_SECONDS = 14 * 60

# Is told the analysed table, the result so far and the share of the time spent. False stops the look.
Progress = Callable[[GameSession, Analysis, float], Awaitable[bool]]


class DeepAnalysis:
    """Runs them apart from the coach's other searches, so that no hint waits for one."""

    def __init__(self, context: Context, coach: Coach) -> None:
        self._workers = context.idle_workers
        self._coach = coach
        self._lookers: dict[int, int] = {}  # by game

    async def may_tell_more(self, session: GameSession, analysis: Analysis) -> bool:
        line = await self._coach.kept(session) if is_a_span(analysis) else None
        return line is not None and not line.looked_harder

    async def look(self, actor: Actor, ref: Ref, progress: Progress) -> tuple[GameSession, Analysis]:
        """Each gain is stored before it is shown. A look that is cut short can be asked for again."""
        analysed, known = await self._coach.verdict(actor, ref)
        require(Permission.MOVE, analysed, actor)
        if not await self.may_tell_more(analysed, known):
            return analysed, known
        if not known.tells_anything:
            require_hint(analysed)
        if ref.game_id in self._lookers or actor.id in self._lookers.values():
            raise Refusal(phrase("I'm still working on your last request. One at a time, please."))
        if len(self._lookers) >= MAX_LOOKS:
            raise Busy
        end = time.monotonic() + _LONGEST_SECONDS
        is_cut_short = False

        async def keep(found: Analysis, *, is_final: bool = False) -> None:
            nonlocal known
            session, _ = await self._coach.line(actor, ref)
            # One question is one hint, however long I think about it.
            is_help = found.tells_anything and not known.tells_anything
            await self._coach.keep(session, found.as_line(analysed.stored, is_final), is_help=is_help)
            known = found

        async def run(function: Callable[..., object], *arguments: object) -> Any:
            nonlocal is_cut_short
            try:
                return await self._workers.run(end - time.monotonic(), function, *arguments)
            except WorkerFailed:
                is_cut_short = True
                raise TimeoutError from None

        async def report(so_far: Analysis, seconds: float) -> None:
            nonlocal is_cut_short
            if so_far != known:
                await keep(so_far)
            if is_cut_short := not await progress(analysed, so_far, seconds / DEEP_SECONDS):
                raise TimeoutError

        self._lookers[analysed.stored.id] = actor.id
        try:
            found = await look_harder(analysed.game, known, run, report)
            await keep(found, is_final=not is_cut_short)
        finally:
            del self._lookers[analysed.stored.id]
        return analysed, found
