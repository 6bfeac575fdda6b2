"""Making a new challenge."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.db import leases, pseudonyms
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import DAY_SECONDS
from bot.model.challenge import Challenge, Post, Scoreboard
from bot.model.contest import ChallengeDeal, Contest, ContestKind, Rules
from bot.model.game import Attempt, Deal, StoredGame
from bot.model.outbox import ChallengeJob, Task
from bot.model.parties import Anyone, Bot, Erased, Person
from bot.model.player import Actor
from bot.model.session import GameSession
from bot.service.challenges import queries as challenge_queries
from bot.service.challenges.blocking import require_welcome
from bot.service.contests import queries as contest_queries
from bot.service.context import Context
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import Deals
from bot.service.games import queries as game_queries
from bot.service.games.progress import best_line, finished_attempt
from bot.service.games.secrecy import require_closed
from bot.service.notifications.queries import inbox as inbox_queries
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.players.queries import players as player_queries
from bot.service.stats import queries as stats_queries
from bot.workers.pool import Priority
from bot.workers.searches import bot_log
from engine.coach.levels import Level
from engine.phrases import current_language, phrase
from engine.variants import Variant

DEFAULT_DAYS = 3
MAX_DAYS = 14
MAX_OPEN_CHALLENGES = 100
REMINDER_SECONDS = 6 * 3600
_BOT_SECONDS = 120
# By then the command has posted it, unless it could not be answered.
_POSTED_WITHIN_SECONDS = 30


class Terms(NamedTuple):
    """What a challenger chooses."""

    variant: Variant
    opponent: Person | Bot | Anyone = Anyone()
    seed: int | None = None
    days: int = DEFAULT_DAYS
    strict: bool = False
    level: Level | None = None  # None is a quick game, unless there is a seed
    limited: bool = True  # hints and peeks are, as in a daily
    deals: int = 1
    friend_can_view: bool = True  # the channel, as far as is known


class Issuing:
    """A challenge that is refused spends nothing."""

    def __init__(self, context: Context, deals: Deals) -> None:
        self._context = context
        self._deals = deals

    async def issue(self, actor: Actor, terms: Terms, *, rematch_of: int | None = None) -> Scoreboard:
        """Check the terms, take a deal from the stock for each that is wanted, and store the challenge."""
        _check_terms(actor, terms)
        async with self._context.database.read() as connection:
            await _check_issuing(connection, actor, terms, self._context.clock())
        if terms.seed:
            return await self._store(actor, terms, [Deal(terms.variant, terms.seed)])
        parties = [actor.id, terms.opponent.id] if terms.opponent.id else []
        deal_kind = DealKind(terms.variant, terms.level or Level.QUICK, True)
        deals: list[Deal] = []
        async with self._deals.returned_if_refused(deal_kind, deals):
            while len(deals) < terms.deals:
                deals.append(await self._deals.for_contest(deal_kind, players=parties, besides=deals))
            return await self._store(actor, terms, deals, rematch_of=rematch_of)

    async def dare(self, actor: Actor, session: GameSession) -> Scoreboard:
        """Challenge anyone to the deal of one's own game, which if it has ended is the score to beat."""
        require_closed(session, phrase("A new challenge"))
        stored = session.stored
        await self._context.only_once(f"dare:{stored.id}")
        is_a_score = session.has_ended and stored.has_moved and (stored.origin.counts or session.contest)
        terms = Terms(stored.deal.variant, seed=stored.deal.seed)
        return await self._store(actor, terms, [stored.deal], target=stored if is_a_score else None)

    async def rematch(self, actor: Actor, challenge_id: int) -> Scoreboard:
        async with self._context.database.read() as connection:
            old = await challenge_queries.load(connection, challenge_id)
            has_entered = await contest_queries.entries(connection, old.deal_ids, actor.id)
        _require_no_rematch(old)
        if not has_entered and actor.id not in (old.challenger.id, old.opponent.id):
            raise Refusal(phrase("A rematch is for those who played. Start your own with /challenge."))
        is_the_friend = actor.id == old.opponent.id
        opponent = old.challenger if is_the_friend else old.opponent
        if isinstance(opponent, Erased):
            raise Refusal(phrase("Your rival no longer plays. Start another with /challenge."))
        terms = Terms(
            old.contest.deal.variant,
            opponent,
            days=old.days,
            strict=old.contest.strict,
            level=old.contest.deal.level or Level.EASY,
            limited=old.contest.rules == Rules.LIMITED,
            deals=old.deals,
            friend_can_view=old.friend_can_view or is_the_friend,
        )
        return await self.issue(actor, terms, rematch_of=challenge_id)

    async def _store(
        self,
        actor: Actor,
        terms: Terms,
        deals: Sequence[Deal],
        *,
        rematch_of: int | None = None,
        target: StoredGame | None = None,
    ) -> Scoreboard:
        now = self._context.clock()
        contests = [await self._contest(terms, deal, now) for deal in deals]
        # Where the bot can post, the post is owed from the start.
        channel_id = actor.channel_id if actor.bot_can_post else None
        post = Post(actor.guild_id, channel_id, None, current_language().code, actor.bot_can_post)
        challenge = Challenge(
            0,
            contests[0],
            actor.person,
            terms.opponent,
            post,
            terms.days,
            has_target_score=target is not None,
            friend_can_view=terms.friend_can_view,
            rematch_of=rematch_of,
        )
        async with self._context.database.transaction() as connection:
            if rematch_of:
                _require_no_rematch(await challenge_queries.load(connection, rematch_of, lock=True))
                await challenge_queries.change(connection, rematch_of, rematched=True)
            # The lock makes one player's challenges wait for each other, so that each counts those before it.
            await player_queries.lock(connection, actor.id)
            await _check_issuing(connection, actor, terms, now)
            challenge = await _with_the_pairs_past(connection, challenge, now)
            challenge = await challenge_queries.add(connection, challenge, contests)
            await _announce(connection, challenge, now)
            entries = _played_beforehand(challenge, contests, actor, target)
            return Scoreboard(challenge, [await game_queries.add(connection, each) for each in entries])

    async def _contest(self, terms: Terms, deal: Deal, now: float) -> Contest:
        return Contest(
            0,
            ChallengeDeal(0),
            deal,
            kind=ContestKind.OPEN if isinstance(terms.opponent, Anyone) else ContestKind.DUEL,
            secret=terms.seed is None,
            deadline=int(now) + terms.days * DAY_SECONDS,
            rules=Rules.LIMITED if terms.limited else Rules.UNLIMITED,
            strict=terms.strict,
            bot_log=await play_as_the_bot(self._context, deal) if isinstance(terms.opponent, Bot) else None,
        )


async def play_as_the_bot(context: Context, deal: Deal) -> str:
    return await context.slow_workers.run(
        _BOT_SECONDS, bot_log, deal.variant, deal.seed, deal.start_log, priority=Priority.EXTRA, shared=True
    )


def bots_attempt(bot: Person, contest: Contest) -> StoredGame:
    game = replace(contest.deal.game, done=contest.bot_log or "")
    return finished_attempt(bot, contest.deal, game, 0, Attempt(contest.id))


def _played_beforehand(
    challenge: Challenge, contests: Sequence[Contest], actor: Actor, target: StoredGame | None
) -> list[StoredGame]:
    if target:
        entry = finished_attempt(
            actor.person, target.deal, best_line(target), target.played_at, Attempt(challenge.id)
        )
        return [replace(entry, assists=target.assists._replace(late=0))]
    if not isinstance(challenge.opponent, Bot):
        return []
    bot = Person(challenge.opponent.id, challenge.opponent.name)
    return [
        bots_attempt(bot, replace(each, id=id_))
        for each, id_ in zip(contests, challenge.deal_ids, strict=True)
    ]


def _check_terms(actor: Actor, terms: Terms) -> None:
    if terms.opponent.id == actor.id:
        raise Refusal(
            phrase("You can't challenge yourself. Name no friend for a challenge that anyone may join.")
        )
    if terms.seed and terms.level:
        raise Refusal(phrase("A level is for deals that I choose. Leave it out, or leave out the seed."))
    if terms.seed and terms.deals > 1:
        raise Refusal(
            phrase("A seed names one deal, and a match has several secret ones. Leave one of the two out.")
        )


async def _check_issuing(connection: Connection, actor: Actor, terms: Terms, now: float) -> None:
    if await challenge_queries.count_open(connection, actor.id) >= MAX_OPEN_CHALLENGES:
        raise Refusal(
            phrase(
                "You have {most} challenges open, which is the limit. Cancel one first.",
                most=MAX_OPEN_CHALLENGES,
            )
        )
    if not isinstance(terms.opponent, Person):
        return
    await require_welcome(connection, actor.id, terms.opponent.id)
    if await challenge_queries.has_unanswered(connection, actor.id, terms.opponent.id, now):
        raise Refusal(phrase("They have not answered your last duel yet. You can find it in /games."))


def _require_no_rematch(challenge: Challenge) -> None:
    if challenge.rematched:
        raise Refusal(phrase("The rematch is already posted. Look further down."))


async def _with_the_pairs_past(connection: Connection, challenge: Challenge, now: float) -> Challenge:
    """Give a duel its running score. Only a pair's first invitation of the day pings."""
    if not challenge.is_duel:
        return challenge
    pair = (challenge.challenger.id, challenge.opponent.id)
    duel = replace(challenge, record=await stats_queries.head_to_head(connection, *pair))
    if not (
        duel.friend and duel.friend_can_view and (await player_queries.load(connection, duel.friend.id)).pings
    ):
        return duel
    is_first = await leases.take(
        connection, f"ping:{pseudonyms.pseudonym_of(connection, *pair)}", now, DAY_SECONDS
    )
    return replace(duel, invitation_pings=is_first)


async def _announce(connection: Connection, challenge: Challenge, now: float) -> None:
    remind_at = challenge.contest.deadline - REMINDER_SECONDS
    await outbox_queries.add(connection, remind_at, ChallengeJob(Task.REMINDER, challenge.id))
    if challenge.post.channel_id:
        await outbox_queries.add(
            connection, now + _POSTED_WITHIN_SECONDS, ChallengeJob(Task.CHALLENGE_POST, challenge.id)
        )
    if challenge.friend and not challenge.invitation_pings:
        await inbox_queries.add(connection, challenge.id, [challenge.friend.id])
