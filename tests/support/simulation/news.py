"""The judge's fifth promise: whatever is owed is told once, and nothing is told as news twice."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from bot.i18n import CATALOGUES
from tests.support.simulation.recount import attempts_at, has_moved
from tests.support.simulation.rows import Rows
from tests.support.simulation.stage import Shown, Stage, Turn
from tests.support.simulation.steps import PEOPLE
from tools import catalogues

_ASKING = ("result", "mine", "standings")
_MOST_LINES = 5


def says(text: str, start: str) -> bool:
    """Whether a text holds, in any language, the sentence that starts so."""
    return any(words in text for words in _wordings(start))


def newly_ended(before: Rows, rows: Rows) -> list:
    ended = (each for each in rows.challenges if each.state != "open")
    return [
        each for each in ended if each.id not in before.contest or before.contest[each.id].state == "open"
    ]


class NewsJudge:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        # Each is a set of pairs of a player and a challenge that has ended.
        self._owed: set[tuple[int, int]] = set()
        self._told: set[tuple[int, int]] = set()

    def told_once(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        # News of these may have come and gone within the step.
        fresh = set()
        for challenge in newly_ended(before, rows):
            fresh.add(challenge.id)
            concerned = _concerned(challenge, attempts_at(rows, challenge)) - {turn.actor}
            self._owed |= {(player, challenge.id) for player in concerned}
        for shown in turn.shown:
            if says(shown.text, "📬 **While you were away**"):
                yield from self._list(turn, shown, before, rows, fresh)
            elif shown.reader:
                yield from self._private(turn, shown, rows)
            elif shown.is_new:
                yield from self._public(shown, rows)
        yield from _unannounced(turn, before, rows)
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
        for challenge in noticed(shown, rows):
            for player in mentioned(shown) if challenge.state != "open" else ():
                if (player, challenge.id) in self._told:
                    yield f"{player} was pinged with what they had been shown: {shown.text}"
                if rows.one("notices", player_id=player, contest_id=challenge.id):
                    yield f"this is still in the inbox of {player}: {shown.text}"
                self._owed.discard((player, challenge.id))
                self._told.add((player, challenge.id))
        days = {route.rpartition(":")[2] for route in shown.routes if route.startswith("day:")}
        if days and not rows.one("servers", daily_channel_id=int(shown.message["channel_id"])):
            yield f"a post went to a channel that is not chosen: {shown.text}"

    def _private(self, turn: Turn, shown: Shown, rows: Rows) -> Iterator[str]:
        reader = shown.reader
        for contest_id in shown.ids("rematch"):
            if (reader, contest_id) in self._told and turn.name not in _ASKING:
                yield f"this was told twice: {shown.text}"
            self._told.add((reader, contest_id))
        about = shown.ids("rematch", "result", "mine")
        if says(shown.text, "**{name}** declined the duel.") or says(shown.text, "**It was declined.**"):
            about |= {each.id for each in rows.contests if each.state == "declined"}
        self._owed -= {(reader, contest_id) for contest_id in about}

    def _list(self, turn: Turn, shown: Shown, before: Rows, rows: Rows, fresh: set[int]) -> Iterator[str]:
        """Several pieces of news in one message."""
        reader = shown.reader
        listed = shown.ids("mine")
        left = _inbox(rows, reader)
        if reader != turn.actor:
            yield f"someone's news was shown to others: {shown.text}"
        if not len(listed) == len(re.findall(r"^\d\. ", shown.text, re.MULTILINE)) <= _MOST_LINES:
            yield f"this has the wrong number of lines: {shown.text}"
        if listed - _inbox(before, reader) - fresh or listed & left:
            yield f"this is not what left the inbox: {shown.text}"
        last_line = shown.text.splitlines()[-1]
        more = int(re.search(r"\d+", last_line)[0]) if last_line.startswith("…") else 0
        if more != len(left):
            yield f"{len(left)} more are waiting, and this says {more}: {shown.text}"
        ended = {(reader, id_) for id_ in listed if rows.challenge[id_].state != "open"}
        if ended & self._told:
            yield f"old results were told as news: {shown.text}"
        self._told |= ended
        self._owed -= ended


def noticed(shown: Shown, rows: Rows) -> list:
    """The challenges of which a public message is a notice."""
    if "pings:0" not in shown.routes:
        return []
    named = shown.ids("mine", "result")
    return [each for each in rows.challenges if each.id in named or f"/{each.message_id}>" in shown.text]


def mentioned(shown: Shown) -> set[int]:
    return {*map(int, re.findall(r"<@(\d+)>", shown.text))}


def _inbox(rows: Rows, player: int) -> set[int]:
    return {row.contest_id for row in rows.notices if row.player_id == player}


def _unannounced(turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
    """An invitation either pings or waits in the inbox."""
    for duel in rows.challenges:
        is_new = duel.id not in before.challenge and duel.friend_id and not duel.against_bot
        if is_new and not turn.is_troubled:
            is_pinged = any(duel.id in shown.ids("join") for shown in turn.pings)
            if is_pinged == (duel.id in _inbox(rows, duel.friend_id)):
                yield f"the friend in duel {duel.id} is told {'twice' if is_pinged else 'nothing'}"


def _concerned(contest, attempts: list) -> set[int]:
    people = {who.id for who in PEOPLE.values()}
    if contest.state == "declined":
        return people & {contest.challenger_id}
    return people & {game.player_id for game in attempts if has_moved(game) and contest.state == "closed"}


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
