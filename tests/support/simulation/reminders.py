"""The judge's promise on Remind me: a day's first post pings those who asked, and nobody else."""

from collections.abc import Iterator
from datetime import date, timedelta

from tests.support.simulation.news import mentioned
from tests.support.simulation.rows import Rows
from tests.support.simulation.stage import Shown, Turn

_WEEK = timedelta(7)


class ReminderJudge:
    def __init__(self) -> None:
        self._pinged: set[tuple[int, date]] = set()  # each a server and a day

    def reminded(self, turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
        yield from _unasked(turn, before, rows)
        for post in (each for each in turn.shown if each.is_new and "remind" in each.routes):
            day = _day_of(post)
            server = rows.one("servers", daily_channel_id=int(post.message["channel_id"]))
            if not server:
                continue
            wanted = _wanted(rows, server.guild_id, day)
            pinged = mentioned(post) if post in turn.pings else set()
            if pinged - wanted:
                yield f"{pinged - wanted} did not want this: {post.text}"
            if pinged and (server.guild_id, day) in self._pinged and not turn.is_troubled:
                yield f"a second post of {day} pinged: {post.text}"
            old = before.one("server_days", guild_id=server.guild_id, day=day)
            if wanted - pinged and not (old and old.message_id):
                yield f"{wanted - pinged} were not reminded: {post.text}"
            if pinged and not turn.is_troubled:
                self._pinged.add((server.guild_id, day))


def _unasked(turn: Turn, before: Rows, rows: Rows) -> Iterator[str]:
    """Only a press sets a reminder, and only play within its week renews it."""
    for row in rows.reminders:
        old = before.one("reminders", guild_id=row.guild_id, player_id=row.player_id)
        is_asked = turn.name == "remind" and (turn.actor, turn.place.guild_id) == (
            row.player_id,
            row.guild_id,
        )
        has_played = rows.one("server_days", guild_id=row.guild_id, day=row.day, played=True)
        is_renewed = old and has_played and row.day - old.day <= _WEEK
        if row != old and not (is_asked or is_renewed):
            yield f"{row.player_id} did not ask for the reminder of {row.day}"


def _day_of(post: Shown) -> date:
    route = next(route for route in post.routes if route.startswith("day:"))
    return date.fromisoformat(route.rpartition(":")[2])


def _wanted(rows: Rows, guild_id: int, day: date) -> set[int]:
    return {
        row.player_id
        for row in rows.reminders
        if row.guild_id == guild_id
        and day - row.day <= _WEEK
        and rows.one("players", id=row.player_id, pings=True)
        and not rows.one("benched", guild_id=guild_id, player_id=row.player_id)
    }
