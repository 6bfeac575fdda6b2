"""A challenge, from its post to its result."""

import logging
from dataclasses import replace

from bot.db.batches import each_alone
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.challenge import Challenge, Scoreboard, Turnout
from bot.model.contest import ChallengeDeal, ContestState
from bot.model.game import Origin
from bot.model.outbox import ChallengeJob, Task
from bot.model.parties import Bot, Person
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.challenges import closing, matches
from bot.service.challenges import queries as challenge_queries
from bot.service.challenges.issuing import bots_attempt, play_as_the_bot
from bot.service.challenges.mode import ChallengeMode
from bot.service.contests import attempts
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.games.progress import placed
from bot.service.notifications.outbox import Outbox
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import blocks as block_queries
from engine.phrases import phrase

log = logging.getLogger(__name__)

# More than a post has room for.
_ENTRANTS_NAMED = 100
_LISTED = 10


class Challenges:
    """Admits a challenge's players, ends it, and reads how it stands."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database

    async def join(self, actor: Actor, challenge_id: int) -> GameSession:
        """Give the player their first unfinished deal of a challenge, begun now if it must be."""
        now = self._context.clock()
        async with self._database.transaction() as connection:
            challenge = await challenge_queries.load(connection, challenge_id, lock=True)
            for deal_id in challenge.deal_ids:
                session = await attempts.resume(connection, actor, deal_id, now)
                session = session or await _begin(connection, actor, challenge, deal_id, now)
                if not session.has_ended:
                    break
            assert session
            return await ChallengeMode().with_outcome(connection, session)

    async def call_off(
        self, actor: Actor, challenge_id: int, how: ContestState, *, block: bool = False
    ) -> None:
        """Decline or cancel, which is refused once it could be a way out of losing.

        With `block`, whoever declines takes no more duels from this challenger.
        """
        now = self._context.clock()
        async with self._database.transaction() as connection:
            challenge = await _may_call_off(connection, actor, challenge_id, how, now)
            await closing.end(connection, challenge, how, now, actor.id)
            if challenge.rematch_of:
                await challenge_queries.change(connection, challenge.rematch_of, rematched=False)
            if block and challenge.challenger.id:
                await block_queries.add(
                    connection, actor.id, challenge.challenger.id, challenge.challenger.name
                )

    async def check_call_off(self, actor: Actor, challenge_id: int, how: ContestState) -> None:
        """Refuse as `call_off` would, so that nobody is asked to confirm what cannot be done."""
        async with self._database.transaction() as connection:
            await _may_call_off(connection, actor, challenge_id, how, self._context.clock())

    async def close_early(self, actor: Actor, challenge_id: int) -> None:
        now = self._context.clock()
        async with self._database.transaction() as connection:
            challenge = await _live(connection, challenge_id, now)
            if actor.id != challenge.challenger.id:
                raise Refusal(phrase("Only the challenger can close it early."))
            if not can_close_early(challenge, await challenge_queries.turnout(connection, challenge, 1)):
                raise Refusal(phrase("It can close early only once everyone who joined has finished."))
            await closing.end(connection, challenge, ContestState.CLOSED, now, actor.id)

    async def close_overdue(self) -> None:
        """Close the challenges whose time is up, and count the entrants that a close left for later."""
        now = self._context.clock()

        async def waiting(connection: Connection) -> list[int]:
            return await challenge_queries.overdue(connection, now) + await challenge_queries.uncounted(
                connection
            )

        async def step(connection: Connection, challenge_id: int) -> None:
            challenge = await challenge_queries.load(connection, challenge_id, lock=True)
            deadline = challenge.contest.deadline
            if challenge.state != ContestState.OPEN:
                await closing.count_some(connection, challenge, min(now, deadline))
            # Another process may have put its deadline off.
            elif deadline <= now:
                await closing.end(connection, challenge, ContestState.CLOSED, deadline, 0)
                log.info("Closed contest %d at its deadline", challenge_id)

        await each_alone(self._database, waiting, step)

    async def renew_running_scores(self, challenge_id: int) -> None:
        """After a close, for its entrants' open duels. Each is locked alone, so no two closes deadlock."""
        async with self._database.read() as connection:
            duel_ids = await challenge_queries.open_duels_among(connection, challenge_id)
        for duel_id in duel_ids:
            async with self._database.transaction() as connection:
                duel = await challenge_queries.load(connection, duel_id, lock=True)
                if duel.state == ContestState.OPEN and await closing.note_running_score(connection, duel):
                    await closing.post_changed(connection, duel_id, self._context.clock())

    async def invitations(self, actor: Actor) -> list[Challenge]:
        async with self._database.read() as connection:
            return await challenge_queries.invitations(connection, actor.id, self._context.clock(), _LISTED)

    async def to_call_off(self, actor: Actor) -> list[Challenge]:
        async with self._database.read() as connection:
            return await challenge_queries.to_call_off(
                connection, actor.id, self._context.clock(), 2 * _LISTED
            )

    async def load(self, challenge_id: int) -> Challenge:
        async with self._database.read() as connection:
            return await challenge_queries.load(connection, challenge_id)

    async def read(self, challenge_id: int) -> Scoreboard:
        """A challenge with every attempt."""
        async with self._database.snapshot() as connection:
            challenge = await challenge_queries.load(connection, challenge_id)
            return Scoreboard(challenge, await contest_queries.entries(connection, challenge.deal_ids))

    async def scoreboard(self, challenge_id: int) -> Scoreboard:
        """As `read`, and with the bot's own score once a single deal has a result."""
        board = await self.read(challenge_id)
        return board if board.challenge.is_match else await self._with_the_bot(board)

    async def for_the_post(self, challenge_id: int) -> tuple[Scoreboard, Turnout]:
        """What the channel is shown. While it is open, that needs no attempt but the challenger's."""
        async with self._database.snapshot() as connection:
            challenge = await challenge_queries.load(connection, challenge_id)
            if challenge.state == ContestState.OPEN:
                own = await contest_queries.entries(connection, challenge.deal_ids, challenge.challenger.id)
                turnout = await challenge_queries.turnout(connection, challenge, _ENTRANTS_NAMED)
                return Scoreboard(challenge, own), turnout
        return await self.scoreboard(challenge_id), Turnout()

    async def one_deal(self, contest_id: int) -> Scoreboard:
        """One deal of a match that has closed, as if it had been a challenge of its own."""
        async with self._database.snapshot() as connection:
            contest = await contest_queries.load(connection, contest_id)
            if not isinstance(contest.host, ChallengeDeal):
                raise contest_queries.NoSuchContest
            challenge = await challenge_queries.load(connection, contest.host.challenge_id)
            entries = await contest_queries.entries(connection, [contest_id])
        if contest.state != ContestState.CLOSED:
            raise Refusal(phrase("Each other's games can be seen only once there is a result."))
        deal = Scoreboard(replace(challenge, contest=contest), matches.of_deal(contest_id, entries))
        return await self._with_the_bot(deal)

    async def place_post(self, challenge_id: int, **place: int | None) -> None:
        """Note where its post is, by the fields of `Post`."""
        async with self._database.write() as connection:
            await challenge_queries.change(connection, challenge_id, **place)

    async def repost_open(self) -> None:
        """Queue a new post for each open challenge, when every message is known to be gone."""
        async with self._database.transaction() as connection:
            for challenge_id in await challenge_queries.open_ids(connection):
                await challenge_queries.change(connection, challenge_id, message_id=None)
                job = ChallengeJob(Task.CHALLENGE_POST, challenge_id)
                await outbox_queries.add(connection, self._context.clock(), job)

    async def note_shown(self, challenge: Challenge) -> bool:
        """After an edit has landed, or never can. False if there is a later version."""

        async def is_latest(connection: Connection) -> bool:
            return (
                await challenge_queries.load(connection, challenge.id)
            ).post.version == challenge.post.version

        return await Outbox(self._context).note_shown(
            ChallengeJob(Task.CHALLENGE_POST, challenge.id), is_latest
        )

    async def _with_the_bot(self, board: Scoreboard) -> Scoreboard:
        contest = board.challenge.contest
        if contest.state != ContestState.CLOSED or not placed(board.entries):
            return board
        if contest.bot_log is None:
            contest = replace(contest, bot_log=await play_as_the_bot(self._context, contest.deal))
            async with self._database.write() as connection:
                await contest_queries.change(connection, [contest.id], bot_log=contest.bot_log)
        return board._replace(bot=bots_attempt(Person(0, ""), contest))


def can_close_early(challenge: Challenge, turnout: Turnout) -> bool:
    """Whether someone has played an open challenge, and all who joined it have finished."""
    entered_at_the_start = 1 if challenge.has_target_score else 0
    return not challenge.is_duel and entered_at_the_start < turnout.entrants == turnout.finishers


async def _begin(
    connection: Connection, actor: Actor, challenge: Challenge, deal_id: int, now: float
) -> GameSession:
    is_shut_out = challenge.is_duel and actor.id not in challenge.invited and challenge.contest.is_live(now)
    # Someone who has been forgotten is no party to it any more, but gets the truer refusal.
    if is_shut_out and not await attempts.is_spent(connection, actor.id, deal_id, now):
        raise Refusal(phrase("This duel is between two other players. Start your own with /challenge."))
    contest = await contest_queries.load(connection, deal_id)
    origin = Origin.DEALT if contest.secret else Origin.CHOSEN
    session = await attempts.begin(
        connection, actor._replace(guild_id=challenge.post.guild_id), contest, now, origin
    )
    if deal_id == challenge.id:
        await closing.post_changed(connection, challenge.id, now)
    return replace(session, challenge=replace(challenge, contest=contest))


async def _live(connection: Connection, challenge_id: int, now: float) -> Challenge:
    challenge = await challenge_queries.load(connection, challenge_id, lock=True)
    if not challenge.contest.is_live(now):
        raise Refusal(phrase("This challenge is over already."))
    return challenge


async def _may_call_off(
    connection: Connection, actor: Actor, challenge_id: int, how: ContestState, now: float
) -> Challenge:
    challenge = await _live(connection, challenge_id, now)
    entries = await contest_queries.entries(connection, challenge.deal_ids)
    movers = {entry.player_id for entry in entries if entry.has_moved}
    if how == ContestState.DECLINED:
        _check_declining(actor, challenge, movers)
    else:
        _check_cancelling(actor, challenge, movers)
    return challenge


def _check_declining(actor: Actor, challenge: Challenge, movers: set[int]) -> None:
    if actor.id != challenge.opponent.id:
        raise Refusal(phrase("Only the friend who was challenged can decline."))
    if actor.id in movers:
        raise Refusal(
            phrase("You have begun this duel, so it is too late to decline. You can resign your game.")
        )


def _check_cancelling(actor: Actor, challenge: Challenge, movers: set[int]) -> None:
    if actor.id != challenge.challenger.id:
        raise Refusal(phrase("Only the challenger can cancel."))
    # A score to beat was played beforehand.
    if actor.id in movers and not challenge.has_target_score:
        raise Refusal(phrase("You have made a move, so it is too late to cancel. You can resign your game."))
    if not isinstance(challenge.opponent, Bot) and movers - {actor.id}:
        raise Refusal(
            phrase("Your rival has begun playing, so it is too late to cancel. You can resign your game.")
        )
