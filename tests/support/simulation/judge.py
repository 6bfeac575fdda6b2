"""Holds the manual's promises against what Discord was sent and what is stored. It uses no service."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile
from operator import eq

from tests.support.simulation import recount
from tests.support.simulation.news import NewsJudge, newly_ended, says
from tests.support.simulation.pings import PingJudge
from tests.support.simulation.reminders import ReminderJudge
from tests.support.simulation.rows import Rows
from tests.support.simulation.stage import Shown, Stage, Turn
from tests.support.simulation.steps import PEOPLE, Outage, Wait

DAY_SECONDS = 86_400
_APOLOGIES = ("Sorry, something went wrong on my side. ", "I couldn't do that, because {cause}. ")


class Broken(AssertionError):
    """A promise, by its name, and how it was broken."""


class Judge:
    """Each promise is a method that yields what is wrong. `settled` ones wait until no job is left."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._news = NewsJudge(stage)
        self._pings = PingJudge()
        self._reminders = ReminderJudge()
        self._benched: dict[int, set[int]] = defaultdict(set)
        self._blocks: set[tuple[int, int]] = set()
        self._began_in: dict[int, int | None] = {}
        self._attempts: dict[tuple[int, int], int] = {}

    def check(self, turn: Turn, before: Rows, after: Rows) -> None:
        self._note_choices(turn, before, after)
        promises = [
            self.answered,
            self.secret,
            self.counted,
            self.crowned,
            self.swept,
            self.fair,
            self.makers,
            self.spared,
            self.forgotten,
            self._news.told_once,
            self._pings.rationed,
            self._reminders.reminded,
        ]
        if not turn.is_troubled and isinstance(turn.step, Wait) and not _has_jobs(after):
            promises += [self.shown, self._news.posted]
        for promise in promises:
            for fault in promise(turn, before, after):
                raise Broken(promise.__name__, fault)

    def check_the_end(self) -> None:
        for fault in self._news.still_owed():
            raise Broken("told_once", fault)

    def answered(self, turn: Turn, *_: Rows) -> Iterator[str]:
        yield from self._stage.discord.complaints
        for record in turn.errors:
            is_a_fault_of_ours = record.exc_info and not record.name.startswith("discord")
            if is_a_fault_of_ours or not turn.is_troubled:
                yield logging.Formatter().format(record)
        if turn.is_troubled:
            return
        if any(each.answered_after is None or each.is_loading for each in turn.interactions):
            yield "an interaction was not answered"
        yield from (shown.text for shown in turn.shown if any(says(shown.text, each) for each in _APOLOGIES))

    def secret(self, turn: Turn, _: Rows, rows: Rows) -> Iterator[str]:
        live = [each for each in rows.contests if each.state == "open" and each.deadline > turn.now]
        secrets = {each.seed for each in live if each.secret and not recount.is_puzzle(each)}
        for table in rows.shared_tables:
            if table.secret and (game := rows.game[table.game_id]).state == "open":
                secrets.add(game.seed)
        for shown in turn.shown:
            sent = json.dumps(shown.message) + shown.text
            yield from (f"the secret seed {seed} was sent: {shown.text}" for seed in secrets if seed in sent)
            for game in filter(None, map(rows.game.get, shown.ids("draw", "new"))):
                if game.contest_id and shown.reader != game.player_id:
                    yield f"an attempt was shown to others: {shown.text}"
                is_hidden = any((each.seed, each.deadline) == (game.seed, game.secret_until) for each in live)
                if is_hidden and shown.reader != game.player_id:
                    yield f"a game that goes on from a live contest was shown to others: {shown.text}"
                if not game.setup and game.seed not in secrets and game.seed not in shown.text:
                    yield f"a public seed is still hidden: {shown.text}"
            if says(shown.text, "Only those who have finished see this. "):
                finished = (
                    game.contest_id
                    for game in rows.games
                    if game.player_id == shown.reader and game.state != "open"
                )
                if not {*finished} & {each.id for each in live}:
                    yield f"scores were shown to someone who has not finished: {shown.text}"
            for contest in filter(None, map(rows.challenge.get, shown.ids("join"))):
                if not contest.has_target_score and says(shown.text, "{count} face down"):
                    yield f"a live card shows a score: {shown.text}"

    def counted(self, _: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        if all(each.counted_to is None for each in rows.contests):
            stored = {
                (row.player_id, row.variant): (row.games, row.wins + row.helped_wins, row.best_home)
                for row in rows.careers
            }
            if stored != (counted := recount.careers(rows)):
                yield f"totals differ from a recount: {stored.items() ^ counted.items()}"
            stored = {(row.player_id, row.level): (row.played, row.won) for row in rows.short_careers}
            if stored != (counted := recount.short_careers(rows)):
                yield f"short games differ from a recount: {stored.items() ^ counted.items()}"
            stored = {
                (row.guild_id, row.player_id, row.variant): (row.wins, row.helped_wins, row.best_home)
                for row in rows.tallies
                if row.period == "all" and row.variant
            }
            if stored != (counted := recount.boards(rows, self._began_in)):
                yield f"the boards differ from a recount: {stored.items() ^ counted.items()}"
        sundays = (day for day in before.server_days if day.final and day.day.weekday() == 6)
        crowned = {(day.guild_id, day.day - timedelta(6)) for day in sundays}
        crowned |= {(day.guild_id, day.day - timedelta(day.day.weekday())) for day in _pruned(before, rows)}
        yield from recount.wrong_standings(rows, crowned)
        for player in rows.players:
            if player.daily_streak != (streak := recount.streak(rows, player.id)):
                yield f"{player.id} has a streak of {player.daily_streak}, and a recount gives {streak}"
        closed = [each for each in newly_ended(before, rows) if each.state == "closed"]
        for contest in closed:
            attempts = recount.attempts_at(rows, contest)
            stored = {game.player_id: game.place for game in attempts if game.place}
            if stored != (placed := recount.places(rows, contest)):
                yield f"contest {contest.id} has the places {stored}, and a recount gives {placed}"
            if len(closed) == 1 and contest.challenger_id and contest.friend_id:
                score = recount.running_score(rows, contest.challenger_id, contest.friend_id)
                if contest.record != score:
                    yield f"duel {contest.id} gives the score as {contest.record}, and a recount as {score}"
        for contest in rows.contests:
            if contest.challenge_id and contest.state != rows.challenge[contest.challenge_id].state:
                yield f"deal {contest.id} is {contest.state}, and its match is not"

    def crowned(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        """A title goes to the best who are on the boards, and that week's standings never change."""
        earlier = {(row.guild_id, row.week) for row in before.league if row.was_ranked is not None}
        for guild_id, monday in {(row.guild_id, row.week) for row in rows.league} | earlier:
            lines = [row for row in rows.league if (row.guild_id, row.week) == (guild_id, monday)]
            if (guild_id, monday) in earlier:
                was, now = (recount.crowned_lines(each, guild_id, monday) for each in (before, rows))
                is_pruned = not lines and turn.now > recount.midnight(monday + timedelta(weeks=6), "UTC")
                if was != now and not is_pruned:
                    yield f"the week of {monday} in {guild_id} was crowned as {was}, and is now {now}"
            elif rows.one("server_days", guild_id=guild_id, day=monday + timedelta(6), final=True):
                on = [row for row in lines if row.player_id not in self._benched[guild_id]]
                best = max(((row.stars, row.spare) for row in on), default=None)
                champions = {row.player_id for row in on if (row.stars, row.spare) == best}
                titled = {
                    row.player_id for row in rows.titles if (row.guild_id, row.week) == (guild_id, monday)
                }
                if titled != champions or on != [row for row in lines if row.was_ranked]:
                    yield f"the week of {monday} in {guild_id} crowned {titled}, among {lines}"

    def swept(self, _: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        were_open = {each.id for each in before.contests if each.state == "open"}
        closed = {each.id for each in rows.contests if each.state == "closed"} & were_open
        for game in rows.games:
            if game.contest_id in closed and recount.shows_finish(game):
                yield f"contest {game.contest_id} closed with Finish showing on game {game.id}"

    def fair(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        for contest in newly_ended(before, rows):
            played = any(
                game.player_id == contest.challenger_id and recount.has_moved(game)
                for game in recount.attempts_at(rows, contest)
            )
            if contest.state == "cancelled" and played and not contest.has_target_score:
                yield f"contest {contest.id} was cancelled after its challenger had moved"
        for contest in rows.contests:
            if contest.kind == "puzzle" and contest.par > 14:
                yield f"the puzzle of {contest.day} has a par of {contest.par}"
        for game in rows.games:
            contest = rows.contest.get(game.contest_id)
            old = before.game.get(game.id)
            if not (contest and old):
                continue
            if contest.rules == "limited" and game.revision and (game.hints > 3 or game.peeks > 10):
                yield f"game {game.id} is past its allowance"
            is_first_hint = game.hints and not recount.help_in(old)
            if contest.kind == "puzzle" and is_first_hint and turn.route.count(":") < 2:
                yield f"game {game.id} lost its stars to a hint with no question"

    def spared(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        if isinstance(turn.step, Outage):
            began = turn.now - turn.step.seconds
            for old in before.contests:
                left = min(old.deadline - began, DAY_SECONDS)
                is_owed = old.state == "open" and not old.day and left > 0
                if is_owed and rows.contest[old.id].deadline < turn.now + left:
                    yield f"an outage took time from contest {old.id}"

    def makers(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        for table in rows.shared_tables:
            if not (old := before.one("shared_tables", game_id=table.game_id)):
                continue
            was, now = before.game[table.game_id].done.split(), rows.game[table.game_id].done.split()
            kept = sum(takewhile(bool, map(eq, was, now)))
            hands = old.hands.split()[: len(now)]
            if turn.name not in ("redo", "/redo") and now[kept:]:
                mover = rows.one("movers", game_id=table.game_id, player_id=turn.actor)
                hands[kept:] = [str(mover.id)] * len(now[kept:])
            if table.hands.split()[: len(now)] != hands:
                yield f"the makers are {table.hands}, and should be {hands}"

    def forgotten(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        if turn.route == f"forget:{turn.actor}":
            name = next(name for name, who in PEOPLE.items() if who.id == turn.actor)
            for table in rows.tables:
                if re.search(f"{turn.actor}|{name}", str(getattr(rows, table)), re.IGNORECASE):
                    yield f"{table} still names {name}"
        for contest in rows.challenges:
            if (
                contest.id not in before.contest
                and (contest.friend_id, contest.challenger_id) in self._blocks
            ):
                yield f"duel {contest.id} was posted past a block"
        for game in rows.games:
            if (
                game.contest_id
                and self._attempts.setdefault((game.player_id, game.contest_id), game.id) != game.id
            ):
                yield f"{game.player_id} has a second attempt at contest {game.contest_id}"
        for guild_id, people in self._benched.items():
            ranked = {row.player_id for row in (*rows.league, *rows.tallies) if row.guild_id == guild_id}
            for player in people & ranked:
                if not rows.one("benched", guild_id=guild_id, player_id=player):
                    yield f"{player} is back on the boards of {guild_id}"

    def shown(self, _: Turn, __: Rows, rows: Rows) -> Iterator[str]:
        for contest in rows.challenges:
            is_owed = contest.state == "open" and contest.channel_id
            if is_owed and not contest.message_id:
                yield f"contest {contest.id} has no card"
            if contest.state == "open" and contest.record and contest.challenger_id and contest.friend_id:
                score = recount.running_score(rows, contest.challenger_id, contest.friend_id)
                if contest.record != score:
                    yield f"open duel {contest.id} gives the score as {contest.record}, and not {score}"
            if card := self._public(contest.message_id):
                state = "open" if card.ids("join") else "closed" if card.ids("rematch") else "called off"
                if card.ids("join", "rematch") - {contest.id}:
                    yield f"the card of contest {contest.id} shows another: {card.text}"
                if state != contest.state and (state, contest.state) not in _CALLED_OFF:
                    yield f"contest {contest.id} is {contest.state}, and its card says: {card.text}"
        for table in rows.shared_tables:
            game = rows.game[table.game_id]
            if table.is_reachable and (message := self._public(game.message_id)):
                route = f"draw:{game.id}.{game.revision}" if game.state == "open" else f"another:{game.id}"
                if route not in message.routes:
                    yield f"shared game {game.id} is at revision {game.revision}: {[*message.routes]}"
                if not message.files:
                    yield f"shared game {game.id} has lost its picture"

    def _public(self, message_id: object) -> Shown | None:
        is_there = str(message_id) in self._stage.discord.messages
        shown = self._stage.latest[str(message_id)] if is_there else None
        return shown if shown and not shown.reader else None

    def _note_choices(self, turn: Turn, before: Rows, rows: Rows) -> None:
        """Follow benches and blocks by what people pressed, since nothing stored may name the forgotten."""
        for game in rows.games:
            # A daily that was for fun begins anew where it comes to count.
            if game.id not in before.game or game.origin != before.game[game.id].origin:
                self._began_in[game.id] = turn.place and turn.place.guild_id
        for row in rows.benched:
            if row.player_id > 0:
                self._benched[row.guild_id].add(row.player_id)
        self._blocks |= {(row.player_id, int(row.blocked)) for row in rows.blocks if row.name}
        if turn.name == "bench" and len(rows.benched) < len(before.benched):
            here = turn.place.guild_id
            self._benched[here] &= {row.player_id for row in rows.benched if row.guild_id == here}
        if turn.name == "unblock" or turn.route == f"forget:{turn.actor}":
            named = {int(row.blocked) for row in rows.blocks if row.player_id == turn.actor and row.name}
            self._blocks -= {pair for pair in self._blocks if pair[0] == turn.actor and pair[1] not in named}


_CALLED_OFF = {("called off", "declined"), ("called off", "cancelled")}


def _has_jobs(rows: Rows) -> bool:
    return any(job.tries or job.task in ("card", "table") for job in rows.errands)


def _pruned(before: Rows, rows: Rows) -> list:
    """The days of weeks so old that their rows are being deleted."""
    return [
        day for day in before.server_days if not rows.one("server_days", guild_id=day.guild_id, day=day.day)
    ]
