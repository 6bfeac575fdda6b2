"""The judge's promise on pings: each kind of notice comes once for a challenge, and only if it is true."""

from collections.abc import Iterator

from tests.support.simulation.news import mentioned, noticed, says
from tests.support.simulation.recount import attempts_at, deals_of, has_moved, rank
from tests.support.simulation.rows import Rows
from tests.support.simulation.stage import Shown, Turn

_DAY_SECONDS = 86_400


class PingJudge:
    def __init__(self) -> None:
        self._notices: set[tuple[str, int]] = set()  # each a kind and a challenge
        self._issued_at: dict[int, float] = {}
        self._invited: dict[tuple[int, int], int] = {}  # the last duel that pinged, by challenger and friend
        self._beaten: set[int] = set()

    def rationed(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        self._issued_at |= dict.fromkeys(rows.challenge.keys() - before.challenge.keys(), turn.now)
        for shown in turn.shown:
            if shown.is_new and not shown.reader:
                yield from self._notice(shown, rows)
        for shown in turn.pings:
            yield from self._invitation(shown, rows)
            for player in mentioned(shown) if "pings:0" in shown.routes else ():
                if all(each.one("players", id=player, pings=False) for each in (before, rows)):
                    yield f"{player} has pings off: {shown.text}"
        yield from self._first_beating(turn, before, rows)

    def _notice(self, shown: Shown, rows: Rows) -> Iterator[str]:
        for challenge in noticed(shown, rows):
            kind = _kind(shown)
            if (kind, challenge.id) in self._notices:
                yield f"this was posted twice: {shown.text}"
            self._notices.add((kind, challenge.id))
            if not _is_true(kind, mentioned(shown), challenge, rows):
                yield f"this is not true: {shown.text}"

    def _invitation(self, shown: Shown, rows: Rows) -> Iterator[str]:
        for duel in map(rows.challenge.get, shown.ids("join")):
            pair = (duel.challenger_id, duel.friend_id)
            last = self._invited.get(pair)
            if last and self._issued_at[duel.id] - self._issued_at[last] < _DAY_SECONDS:
                yield f"a second invitation in a day pinged: {shown.text}"
            self._invited[pair] = duel.id

    def _first_beating(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        """Whoever set a score is pinged, or about to be, when it is first beaten. Leaving pings nobody."""
        for challenge in rows.challenges:
            if challenge.id in self._beaten or not _is_beaten(challenge, rows):
                continue
            self._beaten.add(challenge.id)
            if turn.name == "forget":
                continue
            wants_pings = rows.one("players", id=challenge.challenger_id, pings=True)
            is_reachable = challenge.guild_id and challenge.message_id and wants_pings
            is_calm = not turn.is_troubled and not any(each.tries for each in before.errands)
            is_told = ("beaten", challenge.id) in self._notices
            is_queued = rows.one("errands", task="beaten", contest_id=challenge.id)
            if is_reachable and is_calm and challenge.state == "open" and not (is_told or is_queued):
                yield f"nobody was told that the score in challenge {challenge.id} is beaten"


def _kind(shown: Shown) -> str:
    if "🎯" in shown.text:
        return "beaten"
    if "⏳" in shown.text:
        return "reminder"
    return "your go" if says(shown.text, "It's your go: ") else "result"


def _is_true(kind: str, pinged: set[int], challenge, rows: Rows) -> bool:
    if kind == "result":
        return challenge.state != "open"
    if kind == "beaten":
        return _is_beaten(challenge, rows) and pinged == {challenge.challenger_id}
    attempts = attempts_at(rows, challenge)
    ended = [game.player_id for game in attempts if game.state != "open"]
    finishers = {player for player in ended if ended.count(player) == len(deals_of(challenge))}
    if challenge.state != "open" or pinged & finishers:
        return False
    return kind == "reminder" or any(game.player_id in finishers and has_moved(game) for game in attempts)


def _is_beaten(challenge, rows: Rows) -> bool:
    if not challenge.has_target_score:
        return False
    attempts = attempts_at(rows, challenge)
    target = next((game for game in attempts if game.player_id == challenge.challenger_id), None)
    return bool(target) and any(game.state != "open" and rank(game) < rank(target) for game in attempts)
