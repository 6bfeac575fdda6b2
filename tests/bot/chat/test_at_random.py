"""Several players press anything that they were ever shown, while the clock moves."""

import json
import random
from collections import defaultdict

import pytest

from bot.service.context import Context
from engine.coach.levels import Level
from engine.coach.solver import Solution, Verdict
from testkit.stock import deal_next
from tests.support.clock import DAY, HOUR
from tests.support.games import WON_SECRET

STEPS = 150
COMMANDS = ["new", "daily", "draw", "draw", "resign", "games", "leaderboard", "export", "restart", "table"]
# Replays are slow to make, and their secrecy has tests of its own.
SLOW = ("replay", "watch")


class Crowd:
    def __init__(self, world, people, chance):
        self.world, self.people, self.chance = world, people, chance
        self.shown = defaultdict(dict)
        self.checked = 0

    async def step(self):
        person, roll = self.chance.choice(self.people), self.chance.random()
        if roll < 0.06:
            await self.world.skip(self.chance.choice([60, 7 * HOUR, DAY]))
        elif roll < 0.075:
            question = await person.slash("forget")
            await person.replay_press(question, f"forget:{person.member.id}")
        elif roll < 0.15:
            friends = [{"friend": other.member} for other in self.people if other is not person]
            await person.slash(
                "challenge",
                variant="again",
                days=1,
                deals=self.chance.choice([1, 1, 2, 3]),
                **self.chance.choice([{}, *friends]),
            )
        elif roll < 0.2:
            await person.play(WON_SECRET)
        elif roll < 0.4 or not self.shown[person]:
            await person.slash(self.chance.choice(COMMANDS))
        else:
            routes = list(self.shown[person])
            route = self.chance.choice(routes[-self.chance.choice([6, 20, len(routes)]) :])
            await person.replay_press(self.shown[person][route], route)
        for each in self.people:
            self.shown[each] |= {
                route: message
                for message in each.screen
                for route in message.routes
                if not route.startswith(SLOW)
            }

    def check_secrets(self):
        live = "state = 'open' AND secret AND deadline > ?"
        seeds = self.world.query(f"SELECT seed FROM contests WHERE {live}", self.world.clock.now)
        requests, self.checked = (
            self.world.discord.http_requests[self.checked :],
            len(self.world.discord.http_requests),
        )
        sent = json.dumps([request.json for request in requests], default=str)
        assert [seed for (seed,) in seeds if seed in sent] == []

    def check_totals(self):
        """Worked out afresh from the games, with none of the bot's own counting."""
        counted = """
            SELECT player_id, games.variant, count(DISTINCT games.seed),
                count(DISTINCT CASE WHEN best_home = 104 THEN games.seed END), max(best_home)
            FROM games LEFT JOIN contests ON contests.id = contest_id
            WHERE player_id > 0 AND done || undone <> '' AND (revision > 0 OR credit <> 'none')
                AND games.setup = '' AND origin NOT IN ('fun', 'shared')
                AND coalesce(kind = 'daily' OR contests.state <> 'open', 1)
            GROUP BY 1, 2"""
        stored = "SELECT player_id, variant, games, wins + helped_wins, best_home FROM careers"
        assert sorted(self.world.query(counted)) == sorted(self.world.query(stored))
        ranked = "SELECT coalesce(sum(wins + helped_wins), 0) FROM tallies WHERE period LIKE 'all:%'"
        assert self.world.query(ranked) <= self.world.query(
            "SELECT coalesce(sum(wins + helped_wins), 0) FROM careers"
        )


@pytest.mark.parametrize("seed", [1, 2])
async def test_totals_match_the_games_and_no_secret_leaks(world, ann, bob, cy, seed, monkeypatch):
    async def give_up(*_):
        return Solution(Verdict.UNKNOWN)

    monkeypatch.setattr(Context, "solve", give_up)
    # At one level alone, or a later contest would have a seed that this one reveals.
    await deal_next(world.services, WON_SECRET, [Level.EASY])
    await world.manager().slash("daily-channel", channel=world.channel)
    for person in (ann, bob, cy):
        await person.slash("daily", variant="again")
    await ann.play(WON_SECRET)
    crowd = Crowd(world, [ann, bob, cy], random.Random(seed))
    for _ in range(STEPS):
        await crowd.step()
        crowd.check_secrets()
        crowd.check_totals()
    assert len(world.query("SELECT * FROM contests WHERE state = 'closed' AND day IS NULL")) >= 3
