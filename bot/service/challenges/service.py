"""Challenges, from the card to the result."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.db import leases
from bot.db.batches import each_alone
from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import DAY_SECONDS
from bot.model.contest import Contest, ContestKind, ContestState, Rules, Turnout
from bot.model.game import Deal, SavedGame
from bot.model.outbox import Errand, Task
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.challenges import blocking, matches, pings
from bot.service.challenges.notifications import REMINDER_SECONDS
from bot.service.challenges.scoreboard import Scoreboard
from bot.service.contests import queries as contest_queries
from bot.service.contests.attempts import enter
from bot.service.contests.closing import close
from bot.service.contests.rules import card_changed, kind_of
from bot.service.context import Context
from bot.service.deals.queries import Shelf
from bot.service.deals.stock import Deals
from bot.service.games import progress
from bot.service.games import queries as game_queries
from bot.service.games.refs import Ref
from bot.service.games.secrecy import require_closed
from bot.service.notifications.queries import outbox as outbox_queries
from bot.service.play.service import Play
from bot.service.players.queries import blocks as block_queries
from bot.service.players.queries import players as player_queries
from bot.service.stats import queries as stats_queries
from bot.service.stats import scoring
from bot.workers.pool import Priority
from bot.workers.searches import bot_log
from engine.coach.levels import Level
from engine.phrases import current_language, phrase
from engine.variants import Variant

log = logging.getLogger(__name__)

DEFAULT_DAYS = 3
MAX_DAYS = 14
MAX_OPEN_CHALLENGES = 100
_BOT_SECONDS = 120
# By then the command has posted its card, unless it could not be answered.
_POSTED_WITHIN_SECONDS = 30
_TO_CALL_OFF = 20
_PINGS_WHEN_BEATEN = 3
# More than a card has room for.
_ENTRANTS_NAMED = 100


class Terms(NamedTuple):
    """What a challenger chooses."""

    variant: Variant
    friend: Actor | None = None
    against_bot: bool = False
    seed: int | None = None
    days: int = DEFAULT_DAYS
    strict: bool = False
    level: Level | None = None  # None is the challenger's own
    limited: bool = True  # hints and peeks are, as in a daily
    deals: int = 1
    friend_can_view: bool = True  # the channel, as far as is known


class Challenges:
    """Issues challenges, admits their players, and ends them."""

    def __init__(self, context: Context, deals: Deals) -> None:
        self._context = context
        self._deals = deals

    async def issue(self, actor: Actor, terms: Terms, *, rematch_of: int | None = None) -> Scoreboard:
        """Check the terms, take a deal from the stock for each that is wanted, and store the challenge."""
        if terms.friend and terms.friend.id == actor.id:
            raise Refusal(
                phrase("You can't challenge yourself. Name no friend for a challenge that anyone may join.")
            )
        if terms.seed and terms.level:
            raise Refusal(phrase("A level is for deals that I choose. Leave it out, or leave out the seed."))
        if terms.seed and terms.deals > 1:
            raise Refusal(
                phrase(
                    "A seed names one deal, and a match has several secret ones. Leave one of the two out."
                )
            )
        async with self._context.database.read() as connection:
            level = terms.level or (await player_queries.load(connection, actor.id)).level
            await _check_issuing(connection, actor, terms, self._context.clock())
        if terms.seed:
            return await self._issue(actor, terms, [Deal(terms.seed)])
        parties = [actor.id, terms.friend.id] if terms.friend else []
        shelf = Shelf(terms.variant, level, True)
        deals: list[Deal] = []
        async with self._deals.returned_if_refused(shelf, deals):
            while len(deals) < terms.deals:
                deals.append(await self._deals.for_contest(shelf, players=parties, besides=deals))
            return await self._issue(actor, terms, deals, rematch_of=rematch_of)

    async def dare(self, actor: Actor, ref: Ref) -> Scoreboard:
        """Challenge anyone to the deal of one's own game, which if it has ended is the score to beat."""
        table = await Play(self._context).table(actor, ref)
        require_closed(table, phrase("A new challenge"))
        await self._context.only_once(f"dare:{table.saved.id}")
        to_beat = None
        if table.has_ended and table.saved.has_moved and (table.saved.origin.counts or table.contest):
            to_beat = table.saved
        deal = Deal(table.saved.seed, table.saved.level, table.saved.setup, par=table.saved.par)
        return await self._issue(actor, Terms(table.saved.variant, seed=deal.seed), [deal], to_beat=to_beat)

    async def rematch(self, actor: Actor, contest_id: int) -> Scoreboard:
        contest, entries, _ = await self.read(contest_id)
        _require_no_rematch(contest)
        if actor.id not in {
            contest.challenger_id,
            contest.friend_id,
            *(entry.player_id for entry in entries),
        }:
            raise Refusal(phrase("A rematch is for those who played. Start your own with /challenge."))
        terms = Terms(
            contest.variant,
            kind_of(contest).rival_of(contest, actor.id),
            contest.against_bot,
            days=contest.days,
            strict=contest.strict,
            level=contest.level,
            limited=contest.rules == Rules.LIMITED,
            deals=contest.deals,
            friend_can_view=contest.friend_can_view or actor.id == contest.friend_id,
        )
        return await self.issue(actor, terms, rematch_of=contest_id)

    async def join(self, actor: Actor, contest_id: int) -> Table:
        """Give the player their first unfinished deal of a challenge, begun now if it must be."""
        async with self._context.database.transaction() as connection:
            contest = await contest_queries.load_challenge(connection, contest_id)
            for deal_id in contest.whole.deal_ids:
                deal = await contest_queries.load(connection, deal_id)
                table = await enter(connection, actor, deal, self._context.clock())
                if not table.has_ended:
                    break
            if actor.id == contest.friend_id and contest.challenger_id:
                for claim in pings.ping_claims(connection, contest.challenger_id, actor.id):
                    await leases.release(connection, claim)
            return table

    async def call_off(
        self, actor: Actor, contest_id: int, how: ContestState, *, block: bool = False
    ) -> None:
        """Decline or cancel, which is refused once it could be a way out of losing.

        With `block`, whoever declines takes no more duels from this challenger.
        """
        now = self._context.clock()
        async with self._context.database.transaction() as connection:
            contest, entries = await _may_call_off(connection, actor, contest_id, how, now)
            await close(connection, contest, now=now, how=how, seen_by=actor.id)
            if contest.rematch_of:
                await contest_queries.change(connection, contest.rematch_of, rematched=False)
            if block and contest.challenger_id:
                await block_queries.add(connection, actor.id, contest.challenger_id, contest.challenger_name)
            told = {entry.player_id for entry in entries} - {actor.id, contest.challenger_id}
            await contest_queries.leave_notices(connection, contest.id, told)

    async def check_call_off(self, actor: Actor, contest_id: int, how: ContestState) -> None:
        """Refuse as `call_off` would, so that nobody is asked to confirm what cannot be done."""
        async with self._context.database.transaction() as connection:
            await _may_call_off(connection, actor, contest_id, how, self._context.clock())

    async def to_call_off(self, actor: Actor) -> list[Contest]:
        """The challenges that the player could cancel or decline now, even with no card to press."""
        found = []
        async with self._context.database.read() as connection:
            for each in await contest_queries.unplayed(
                connection, actor.id, self._context.clock(), _TO_CALL_OFF
            ):
                is_played = not each.against_bot and await contest_queries.has_movers(
                    connection, each, actor.id
                )
                if actor.id == each.friend_id or not is_played:
                    found.append(each)
        return found

    async def renew_running_scores(self, contest_id: int) -> None:
        """After a close, for its entrants' open duels. Each is locked alone, so no two closes deadlock."""
        async with self._context.database.read() as connection:
            duel_ids = await contest_queries.open_duels_among(connection, contest_id)
        for duel_id in duel_ids:
            async with self._context.database.transaction() as connection:
                duel = await contest_queries.load(connection, duel_id, lock=True)
                record = await stats_queries.head_to_head(
                    connection, duel.challenger_id or 0, duel.friend_id or 0
                )
                if duel.state == ContestState.OPEN and record != duel.record:
                    await contest_queries.change(connection, duel_id, record=record)
                    await card_changed(connection, duel_id, self._context.clock())

    async def close_early(self, actor: Actor, contest_id: int) -> None:
        now = self._context.clock()
        async with self._context.database.transaction() as connection:
            contest = await _live(connection, contest_id, now)
            if actor.id != contest.challenger_id:
                raise Refusal(phrase("Only the challenger can close it early."))
            if not can_close_early(contest, await contest_queries.entries_of(connection, contest)):
                raise Refusal(phrase("It can close early only once everyone who joined has finished."))
            await close(connection, contest, now=now, seen_by=actor.id)

    async def close_overdue(self) -> None:
        """Close the contests whose time is up, and count the entrants that a close left for later."""
        now = self._context.clock()

        async def waiting(connection: Connection) -> list[int]:
            return await contest_queries.overdue(connection, now) + await contest_queries.uncounted(
                connection
            )

        async def step(connection: Connection, contest_id: int) -> None:
            contest = await contest_queries.load(connection, contest_id, lock=True)
            # Another process may have put its deadline off.
            if contest.is_live(now):
                return
            if contest.state == ContestState.OPEN:
                await close(connection, contest)
                log.info("Closed contest %d at its deadline", contest_id)
            else:
                await scoring.count_some(connection, contest, min(now, contest.deadline))

        await each_alone(self._context.database, waiting, step)

    async def contest(self, contest_id: int) -> Contest:
        """A challenge without its attempts."""
        async with self._context.database.read() as connection:
            return await contest_queries.load_challenge(connection, contest_id)

    async def card(self, contest_id: int) -> Scoreboard:
        """A challenge with every attempt, and with the bot's own score once there is a result."""
        card = await self.read(contest_id)
        if card.contest.whole.is_match:
            return card
        return await self._with_the_bot(card)

    async def public_card(self, contest_id: int) -> tuple[Scoreboard, Turnout | None]:
        """What the channel is shown. While it is open, that needs no attempt but the challenger's."""
        async with self._context.database.snapshot() as connection:
            contest = await contest_queries.load_challenge(connection, contest_id)
            if contest.state == ContestState.OPEN:
                own = await contest_queries.entries_by(connection, contest, contest.challenger_id)
                return Scoreboard(contest, own), await contest_queries.turnout(
                    connection, contest, _ENTRANTS_NAMED
                )
        return await self.card(contest_id), None

    async def one_deal(self, contest_id: int) -> Scoreboard:
        """One deal of a match that has closed, as if it had been a challenge of its own."""
        async with self._context.database.snapshot() as connection:
            contest = await contest_queries.load(connection, contest_id)
            await contest_queries.load_challenge(connection, contest.card_id)
            entries = await contest_queries.entries(connection, contest_id)
        if contest.state != ContestState.CLOSED:
            raise Refusal(phrase("Each other's games can be seen only once there is a result."))
        return await self._with_the_bot(Scoreboard(contest, matches.of_deal(contest_id, entries)))

    async def _with_the_bot(self, card: Scoreboard) -> Scoreboard:
        contest, entries, _ = card
        if contest.state != ContestState.CLOSED or not progress.placed(entries):
            return Scoreboard(contest, entries)
        if contest.bot_log is None:
            played = await self._bot_log(contest.variant, contest.seed, contest.setup)
            async with self._context.database.write() as connection:
                await contest_queries.change(connection, contest.id, bot_log=played)
            contest = replace(contest, bot_log=played)
        return Scoreboard(contest, entries, _bot_entry(contest, Actor(0, "")))

    async def read(self, contest_id: int) -> Scoreboard:
        async with self._context.database.snapshot() as connection:
            contest = await contest_queries.load_challenge(connection, contest_id)
            return Scoreboard(contest, await contest_queries.entries_of(connection, contest))

    async def _issue(
        self,
        actor: Actor,
        terms: Terms,
        deals: Sequence[Deal],
        *,
        rematch_of: int | None = None,
        to_beat: SavedGame | None = None,
    ) -> Scoreboard:
        now = self._context.clock()
        first, *later = [await self._contest(actor, terms, deal, now) for deal in deals]
        first = replace(first, rematch_of=rematch_of)
        if to_beat:
            first = replace(first, carried=True, nudges=_PINGS_WHEN_BEATEN)
        async with self._context.database.transaction() as connection:
            if rematch_of:
                await _note_rematch(connection, rematch_of)
            # The lock makes one player's challenges wait for each other, so that each counts those before it.
            await player_queries.lock(connection, actor.id)
            await _check_issuing(connection, actor, terms, now)
            first = await _with_the_pairs_past(connection, first, now)
            stored = await contest_queries.add_whole(connection, [first, *later])
            card = stored[0]
            await outbox_queries.add(
                connection, Errand(Task.REMINDER, card.deadline - REMINDER_SECONDS, card.id)
            )
            if card.channel_id:
                await outbox_queries.add(
                    connection, Errand(Task.CARD, int(now) + _POSTED_WITHIN_SECONDS, card.id)
                )
            if card.friend_id and not card.friend_can_view:
                await contest_queries.leave_notices(connection, card.id, {card.friend_id})
            entries = []
            if terms.friend and terms.against_bot:
                entries = await _enter_the_bot(connection, terms.friend, stored)
            elif to_beat:
                entries = [await _enter_the_score(connection, actor, to_beat, card)]
            return Scoreboard(card, entries)

    async def _contest(self, actor: Actor, terms: Terms, deal: Deal, now: float) -> Contest:
        variant = terms.variant
        friend = terms.friend
        return Contest(
            id=0,
            kind=ContestKind.DUEL if friend else ContestKind.OPEN,
            variant=variant,
            seed=deal.seed,
            level=deal.level,
            setup=deal.setup,
            secret=terms.seed is None,
            deadline=int(now) + terms.days * DAY_SECONDS,
            strict=terms.strict,
            days=terms.days,
            challenger_id=actor.id,
            challenger_name=actor.name,
            friend_id=friend.id if friend else None,
            friend_name=friend.name if friend else "",
            against_bot=terms.against_bot,
            bot_log=await self._bot_log(variant, deal.seed, deal.setup) if terms.against_bot else None,
            guild_id=actor.guild_id,
            channel_id=actor.channel_id if actor.bot_can_post else None,
            friend_can_view=terms.friend_can_view,
            language=current_language().code,
            rules=Rules.LIMITED if terms.limited else Rules.UNLIMITED,
            par=deal.par,
        )

    async def _bot_log(self, variant: Variant, seed: int, setup: str) -> str:
        return await self._context.slow_workers.run(
            _BOT_SECONDS, bot_log, variant, seed, setup, priority=Priority.EXTRA, shared=True
        )


def can_close_early(contest: Contest, entries: list[SavedGame]) -> bool:
    return is_waiting_for_nobody(contest, matches.turnout(contest, entries))


def is_waiting_for_nobody(contest: Contest, turnout: Turnout) -> bool:
    """Whether someone has played an open challenge, and all who joined it have finished."""
    entered_at_the_start = 1 if contest.carried else 0
    is_done = entered_at_the_start < turnout.entrants == turnout.finishers
    return is_done and not kind_of(contest).is_head_to_head


def binds_its_challenger(contest: Contest) -> bool:
    """Whether their own first move ends their right to cancel. A score to beat was played beforehand."""
    if contest.has_older_rules:
        return contest.against_bot
    return not contest.carried


async def _live(connection: Connection, contest_id: int, now: float) -> Contest:
    contest = await contest_queries.load_challenge(connection, contest_id, lock=True)
    if not contest.is_live(now):
        raise Refusal(phrase("This challenge is over already."))
    return contest


def _require_no_rematch(contest: Contest) -> None:
    if contest.rematched:
        raise Refusal(phrase("The rematch has been posted already. Look for its card below this one."))


async def _note_rematch(connection: Connection, contest_id: int) -> None:
    _require_no_rematch(await contest_queries.load(connection, contest_id, lock=True))
    await contest_queries.change(connection, contest_id, rematched=True)


async def _check_issuing(connection: Connection, actor: Actor, terms: Terms, now: float) -> None:
    if terms.friend:
        await blocking.require_welcome(connection, actor.id, terms.friend.id)
    if await contest_queries.count_open(connection, actor.id) >= MAX_OPEN_CHALLENGES:
        raise Refusal(
            phrase(
                "You have {most} challenges open, which is the limit. Cancel one first.",
                most=MAX_OPEN_CHALLENGES,
            )
        )
    if terms.friend and await contest_queries.has_unanswered(connection, actor.id, terms.friend.id, now):
        raise Refusal(
            phrase(
                "They have not answered your last duel yet. You can post another once they do, or it ends."
            )
        )


async def _with_the_pairs_past(connection: Connection, contest: Contest, now: float) -> Contest:
    """Give a duel its pair's running score, and as many pings as its friend should get."""
    if not (contest.challenger_id and contest.friend_id):
        return contest
    record = await stats_queries.head_to_head(connection, contest.challenger_id, contest.friend_id)
    duel = replace(contest, record=record)
    if duel.against_bot:
        return duel
    return await pings.with_pings(connection, duel, now)


async def _enter_the_bot(connection: Connection, bot: Actor, deals: Sequence[Contest]) -> list[SavedGame]:
    await player_queries.lock(connection, bot.id)
    return [await game_queries.add(connection, _bot_entry(deal, bot)) for deal in deals]


async def _enter_the_score(
    connection: Connection, actor: Actor, played: SavedGame, card: Contest
) -> SavedGame:
    named = replace(played, player_name=actor.name, handle=actor.handle)
    return await game_queries.add(connection, progress.as_attempt(named, card.id))


async def _may_call_off(
    connection: Connection, actor: Actor, contest_id: int, how: ContestState, now: float
) -> tuple[Contest, list[SavedGame]]:
    contest = await _live(connection, contest_id, now)
    entries = await contest_queries.entries_of(connection, contest)
    movers = {entry.player_id for entry in entries if entry.has_moved}
    if how == ContestState.DECLINED:
        _check_declining(actor, contest, movers)
    else:
        _check_cancelling(actor, contest, movers)
    return contest, entries


def _check_declining(actor: Actor, contest: Contest, movers: set[int]) -> None:
    if actor.id != contest.friend_id:
        raise Refusal(phrase("Only the friend who was challenged can decline."))
    if actor.id in movers:
        raise Refusal(
            phrase("You have begun this duel, so it is too late to decline. You can resign your game.")
        )


def _check_cancelling(actor: Actor, contest: Contest, movers: set[int]) -> None:
    if actor.id != contest.challenger_id:
        raise Refusal(phrase("Only the challenger can cancel."))
    if actor.id in movers and binds_its_challenger(contest):
        raise Refusal(phrase("You have made a move, so it is too late to cancel. You can resign your game."))
    if not contest.against_bot and movers - {actor.id}:
        raise Refusal(
            phrase("Your rival has begun playing, so it is too late to cancel. You can resign your game.")
        )


def _bot_entry(contest: Contest, bot: Actor) -> SavedGame:
    game = replace(contest.game, done=contest.bot_log or "")
    return progress.as_attempt(
        progress.new_game(bot, game, 0, proven=contest.secret, par=contest.par), contest.id
    )
