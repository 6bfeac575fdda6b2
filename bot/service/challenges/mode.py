"""An attempt at a challenge."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.contest import ContestState
from bot.model.session import GameSession
from bot.service.challenges import queries as challenge_queries
from bot.service.challenges.closing import note_finish
from bot.service.contests import queries as contest_queries
from bot.service.mode import Change, Mode


class ChallengeMode(Mode):
    """Nothing of it shows in any total until the challenge ends."""

    async def with_outcome(self, connection: Connection, session: GameSession) -> GameSession:
        challenge = session.challenge
        if not (challenge and session.has_ended):
            return session
        # Until the close, a table speaks only of its player's other deals, and of a score to beat.
        is_open = challenge.state == ContestState.OPEN
        known = (session.stored.player_id, challenge.challenger.id) if is_open else ()
        return replace(session, entries=await contest_queries.entries(connection, challenge.deal_ids, *known))

    def is_one_write(self, change: Change) -> bool:
        return False

    async def lock(self, connection: Connection, change: Change) -> GameSession:
        return await _with_its_challenge_now(connection, change.after)

    async def record(self, connection: Connection, change: Change) -> GameSession:
        session = change.after
        if not (session.challenge and session.stored.is_finished):
            return session
        await note_finish(
            connection, session.challenge, session.stored.player_id, session.now, change.actor.id
        )
        return await _with_its_challenge_now(connection, session)


async def _with_its_challenge_now(connection: Connection, session: GameSession) -> GameSession:
    assert session.challenge
    assert session.contest
    challenge = await challenge_queries.load(connection, session.challenge.id, lock=True)
    contest = replace(session.contest, state=challenge.state, deadline=challenge.contest.deadline)
    return replace(session, contest=contest, challenge=replace(challenge, contest=contest))
