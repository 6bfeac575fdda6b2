"""The judge's fifth promise: whatever is owed is told once, and nothing is told as news twice."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.i18n import CATALOGUES
from tests.support.simulation.recount import attempts_at, has_moved, rank
from tests.support.simulation.rows import Rows
from tests.support.simulation.stage import Shown, Stage, Turn
from tests.support.simulation.steps import PEOPLE
from tools import catalogues

_ASKING = ("result", "mine", "standings")
_MOST_TOLD_OF_A_SCORE = 3


def says(text: str, start: str) -> bool:
    """Whether a text holds, in any language, the sentence that starts so."""
    return any(words in text for words in _wordings(start))


def newly_ended(before: Rows, rows: Rows) -> list:
    """The challenges, each by its card."""
    ended = (
        each for each in rows.contests if each.state != "open" and each.day is None and not each.match_id
    )
    return [
        each for each in ended if each.id not in before.contest or before.contest[each.id].state == "open"
    ]


class NewsJudge:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        # Each is a set of pairs of a player and a challenge that has ended.
        self._owed: set[tuple[int, int]] = set()
        self._ended_unseen: set[tuple[int, int]] = set()  # since the player's last interaction
        self._told: set[tuple[int, int]] = set()
        self._notices = Counter[tuple[str, int]]()

    def told_once(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        for contest in newly_ended(before, rows):
            attempts = attempts_at(rows, contest)
            parties = {contest.challenger_id, contest.friend_id, *(game.player_id for game in attempts)}
            self._ended_unseen |= {(player, contest.id) for player in parties}
            self._owed |= {(player, contest.id) for player in _concerned(contest, attempts) - {turn.actor}}
        for shown in turn.shown:
            if shown.reader:
                yield from self._private(turn, shown, rows)
            elif shown.is_new:
                yield from self._public(shown, rows)
        yield from self._beaten(turn, before, rows)
        if turn.actor and not turn.is_troubled and turn.name != "type":
            self._ended_unseen -= {pair for pair in self._ended_unseen if pair[0] == turn.actor}
        if turn.route == f"forget:{turn.actor}":
            self._owed -= {pair for pair in self._owed if pair[0] == turn.actor}

    def posted(self, turn: Turn, _: Rows, rows: Rows) -> Iterator[str]:
        """Once its hour has come, a server's channel has the day's post."""
        for server in (each for each in rows.servers if each.daily_channel_id):
            moment = datetime.fromtimestamp(turn.now, ZoneInfo(server.zone))
            day = rows.one("server_days", guild_id=server.guild_id, day=moment.date())
            is_held = server.held_day and moment.date() <= server.held_day + timedelta(1)
            is_due = moment.hour >= server.hour and not is_held and not (day and day.refused)
            post = day and self._stage.latest.get(str(day.message_id))
            if is_due and not (post and post.message["channel_id"] == str(server.daily_channel_id)):
                yield f"channel {server.daily_channel_id} has no post for {moment.date()}"

    def still_owed(self) -> Iterator[str]:
        return (f"{player} was never told of contest {contest}" for player, contest in self._owed)

    def _public(self, shown: Shown, rows: Rows) -> Iterator[str]:
        for contest in _linked(shown, rows) if "pings:0" in shown.routes else ():
            kind = next((each for each in ("🎯", "⏳") if each in shown.text), contest.state)
            self._notices[kind, contest.id] += 1
            if self._notices[kind, contest.id] > (_MOST_TOLD_OF_A_SCORE if kind == "🎯" else 1):
                yield f"this was posted twice: {shown.text}"
            for player in map(int, re.findall(r"<@(\d+)>", shown.text)) if contest.state != "open" else ():
                self._owed.discard((player, contest.id))
                self._told.add((player, contest.id))
        days = {route.rpartition(":")[2] for route in shown.routes if route.startswith("day:")}
        if days and not rows.one("servers", daily_channel_id=int(shown.message["channel_id"])):
            yield f"a post went to a channel that is not chosen: {shown.text}"

    def _private(self, turn: Turn, shown: Shown, rows: Rows) -> Iterator[str]:
        reader = shown.reader
        if says(shown.text, "👋 **Welcome back.** "):
            yield from self._welcome(shown, rows)
            return
        for contest_id in shown.ids("rematch"):
            if (reader, contest_id) in self._told and turn.name not in _ASKING:
                yield f"this was told twice: {shown.text}"
            self._told.add((reader, contest_id))
        about = shown.ids("rematch", "result", "mine")
        if says(shown.text, "**{name}** declined the duel.") or says(shown.text, "**It was declined.**"):
            about |= {each.id for each in rows.contests if each.state == "declined"}
        self._owed -= {(reader, contest_id) for contest_id in about}

    def _welcome(self, shown: Shown, rows: Rows) -> Iterator[str]:
        decided = next(
            (words for words in _wordings("**Decided while you were away**") if words in shown.text), None
        )
        lines = shown.text.partition(decided)[2].count("\n- ") if decided else 0
        news = sorted(pair for pair in self._owed | self._ended_unseen if pair[0] == shown.reader)
        if lines > len(news):
            yield f"old results were told as news: {shown.text}"
        # A card in a DM has no link, so its line is known only by being there.
        linked = {contest.id for contest in _linked(shown, rows)}
        unlinked = [pair for pair in news if not rows.contest[pair[1]].message_id] if lines else []
        self._owed -= {*unlinked, *((shown.reader, contest_id) for contest_id in linked)}

    def _beaten(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        """Whoever set a score is pinged, or about to be, for each of the first few who beat it."""
        for game in rows.games:
            contest = rows.contest.get(game.contest_id)
            was_open = game.id in before.game and before.game[game.id].state == "open"
            if not (was_open and game.state != "open" and game.player_id > 0 and contest and contest.carried):
                continue
            target = rows.one("games", contest_id=contest.id, player_id=contest.challenger_id)
            is_reachable = contest.message_id and target and rows.one("players", id=target.player_id).pings
            is_calm = not turn.is_troubled and not any(each.tries for each in before.errands)
            if is_reachable and is_calm and contest.state == "open" and rank(game) < rank(target):
                is_told = any("🎯" in shown.text and "pings:0" in shown.routes for shown in turn.shown)
                is_queued = rows.one("errands", task="beaten", game_id=game.id)
                if not (is_told or is_queued) and self._notices["🎯", contest.id] < _MOST_TOLD_OF_A_SCORE:
                    yield f"nobody was told that {game.player_id} beat the score in contest {contest.id}"


def _concerned(contest, attempts: list) -> set[int]:
    people = {who.id for who in PEOPLE.values()}
    if contest.state == "declined":
        return people & {contest.challenger_id}
    return people & {game.player_id for game in attempts if has_moved(game) and contest.state == "closed"}


def _linked(shown: Shown, rows: Rows) -> list:
    return [each for each in rows.contests if each.message_id and f"/{each.message_id}" in shown.text]


@cache
def _wordings(start: str) -> list[str]:
    """The longest fixed words of a sentence, in each language."""
    wordings = []
    for code in CATALOGUES:
        fitting = (each for each in _catalogue(code) if _first(each.id).startswith(start))
        message = min(fitting, key=lambda each: len(_first(each.id)))
        for text in (message.id, message.string):
            wordings.append(max(re.split(r"\{\w+\}|/[a-z-]+", _first(text)), key=len))
    return wordings


def _first(forms: str | tuple[str, ...]) -> str:
    return forms if isinstance(forms, str) else forms[0]


_catalogue = cache(catalogues.load)
