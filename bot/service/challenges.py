"""Challenges, from the card to the result."""

import logging
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.records import Actor, Contest, ContestKind, ContestState, GameState, SavedGame, Table
from bot.service import history
from bot.service.closing import close
from bot.service.context import Context
from bot.service.deals import Deals
from bot.service.lobby import seat
from bot.service.searches import bot_log
from bot.store import contests, games, players
from bot.store.database import Connection
from engine.game import Game
from engine.variants import Variant

log = logging.getLogger(__name__)

DAY_SECONDS = 86_400
DEFAULT_DAYS, MAX_DAYS = 3, 14
MAX_OPEN_CHALLENGES = 100
_BOT_SECONDS = 120


class Terms(NamedTuple):
    variant: Variant
    friend: Actor | None = None
    against_bot: bool = False
    seed: int | None = None
    days: int = DEFAULT_DAYS
    strict: bool = False


class Card(NamedTuple):
    contest: Contest
    entries: list[SavedGame]
    bot: SavedGame | None = None  # how the bot did, once the challenge has closed


class Challenges:
    def __init__(self, context: Context, deals: Deals) -> None:
        self._context, self._deals = context, deals

    async def issue(self, actor: Actor, terms: Terms, *, rematch_of: int | None = None) -> Card:
        variant, friend, now = terms.variant, terms.friend, self._context.clock()
        if friend and friend.id == actor.id:
            raise Refusal(
                "You can't challenge yourself. Leave `friend` out for a challenge that anyone may join."
            )
        seed = terms.seed or await self._deals.winnable(variant, secret=True)
        contest = Contest(
            id=0,
            kind=ContestKind.DUEL if friend else ContestKind.OPEN,
            variant=variant,
            seed=seed,
            secret=terms.seed is None,
            deadline=int(now) + terms.days * DAY_SECONDS,
            strict=terms.strict,
            days=terms.days,
            challenger_id=actor.id,
            challenger_name=actor.name,
            friend_id=friend.id if friend else None,
            friend_name=friend.name if friend else "",
            against_bot=terms.against_bot,
            bot_log=await self._bot_log(variant, seed) if terms.against_bot else None,
        )
        async with self._context.database.transaction() as connection:
            if rematch_of:
                if (await contests.load(connection, rematch_of, lock=True)).rematched:
                    raise Refusal("The rematch has been posted already. Look for its card below this one.")
                await contests.change(connection, rematch_of, rematched=True)
            if await contests.count_open(connection, actor.id) >= MAX_OPEN_CHALLENGES:
                raise Refusal(
                    f"You have {MAX_OPEN_CHALLENGES} challenges open, which is the limit. Cancel one first."
                )
            contest = await contests.add(connection, contest) or contest
            if friend and terms.against_bot:
                await players.lock(connection, friend.id)
                return Card(contest, [await games.add(connection, _bot_entry(contest, friend))])
        return Card(contest, [])

    async def rematch(self, actor: Actor, contest_id: int) -> Card:
        contest, entries, _ = await self._read(contest_id)
        parties = {contest.challenger_id: contest.challenger_name, contest.friend_id: contest.friend_name}
        if actor.id not in {*parties, *(entry.player_id for entry in entries)}:
            raise Refusal("A rematch is for those who played. Start your own with `/challenge`.")
        rival = next((Actor(id_, name) for id_, name in parties.items() if id_ and id_ != actor.id), None)
        if contest.kind == ContestKind.DUEL and not rival:
            raise Refusal("Your rival no longer plays. Start another with `/challenge`.")
        friend = rival if contest.kind == ContestKind.DUEL else None
        terms = Terms(contest.variant, friend, contest.against_bot, days=contest.days, strict=contest.strict)
        return await self.issue(actor, terms, rematch_of=contest_id)

    async def join(self, actor: Actor, contest_id: int) -> Table:
        async with self._context.database.transaction() as connection:
            contest = await contests.load(connection, contest_id, lock=True)
            if contest.kind == ContestKind.DUEL and actor.id not in (
                contest.challenger_id,
                contest.friend_id,
            ):
                raise Refusal("This duel is between two other players. Start your own with `/challenge`.")
            return await enter(connection, actor, contest, self._context.clock())

    async def call_off(self, actor: Actor, contest_id: int, how: ContestState) -> None:
        """Decline or cancel, which is refused once it could be a way out of losing."""
        async with self._context.database.transaction() as connection:
            contest = await contests.load(connection, contest_id, lock=True)
            declining = how == ContestState.DECLINED
            if not contest.is_live(self._context.clock()):
                raise Refusal("This challenge is over already.")
            if actor.id != (contest.friend_id if declining else contest.challenger_id):
                who = (
                    "the friend who was challenged can decline" if declining else "the challenger can cancel"
                )
                raise Refusal(f"Only {who}.")
            movers = {
                entry.player_id for entry in await contests.entries(connection, contest_id) if entry.revision
            }
            if declining and actor.id in movers:
                raise Refusal(
                    "You have begun this duel, so it is too late to decline. You can resign your game."
                )
            if not declining and movers - {actor.id}:
                raise Refusal(
                    "Someone else has begun playing, so it is too late to cancel. You can resign your game."
                )
            await contests.change(connection, contest_id, unshown=1, state=how)

    async def close_overdue(self) -> None:
        async with self._context.database.read() as connection:
            overdue = await contests.overdue(connection, self._context.clock())
        for contest_id in overdue:
            async with self._context.database.transaction() as connection:
                contest = await contests.load(connection, contest_id, lock=True)
                if contest.state == ContestState.OPEN:
                    await close(connection, contest)
                    log.info("Closed contest %d at its deadline", contest_id)

    async def card(self, contest_id: int) -> Card:
        contest, entries, _ = await self._read(contest_id)
        if contest.state != ContestState.CLOSED:
            return Card(contest, entries)
        if contest.bot_log is None:
            played = await self._bot_log(contest.variant, contest.seed)
            async with self._context.database.write() as connection:
                await contests.change(connection, contest_id, bot_log=played)
            contest = replace(contest, bot_log=played)
        return Card(contest, entries, _bot_entry(contest, Actor(0, "")))

    async def _read(self, contest_id: int) -> Card:
        async with self._context.database.snapshot() as connection:
            return Card(
                await contests.load(connection, contest_id), await contests.entries(connection, contest_id)
            )

    async def _bot_log(self, variant: Variant, seed: int) -> str:
        return await self._context.slow_workers.run(_BOT_SECONDS, bot_log, variant, seed)


async def enter(connection: Connection, actor: Actor, contest: Contest, now: float) -> Table:
    """The player's one attempt at a contest, begun now if it must be."""
    # Locking the player first keeps two processes from both finding no attempt.
    await players.lock(connection, actor.id)
    if table := await games.attempt(connection, actor.id, contest.id, now):
        return replace(table, player=await players.change(connection, actor.id, current_game=table.saved.id))
    if not contest.is_live(now):
        raise Refusal("This challenge is over. Start another with `/challenge`.")
    if not contest.day:
        contest = await contests.change(connection, contest.id, unshown=1)
    saved = SavedGame(
        0, actor.id, actor.name, contest.variant, contest.seed, int(now), contest.secret, contest.id
    )
    return await seat(connection, saved, contest, now)


def _bot_entry(contest: Contest, bot: Actor) -> SavedGame:
    game = Game(contest.variant, contest.seed, contest.bot_log or "")
    state = GameState.WON if game.view.won else GameState.RESIGNED
    entry = SavedGame(
        0, bot.id, bot.name, game.variant, game.seed, 0, contest.secret, contest.id, game.done, state=state
    )
    for number in range(1, len(game.actions) + 1):
        entry = history.with_best(entry, game.rewind(number))
    return entry
