"""Many months of a league among equally skilled players whose habits differ, through the real services.

All play as `testkit.casual` does. Games are worked out ahead, for a pool of graded deals of each level.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from benchmarks.figures import share
from bot.records import Actor, Deal
from bot.service.allowance import OverAllowance
from bot.service.calendar import Calendar
from bot.service.deals import DAILY_PUZZLE, daily_shelf, starters
from bot.service.play import CURRENT, Ref
from bot.service.services import Services, open_services
from bot.store import deals
from bot.store.database import Database
from engine.coach.hints import follow_hints
from engine.coach.levels import DEAL_LEVELS, Level
from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.game import Game
from engine.variants import AGAIN, BATSFORD, VARIANTS
from testkit.casual import casual_game

MONDAY = date(2026, 1, 5)
# Of the puzzles that anyone tries.
SOLVED = 0.6
GAMES_OF_A_DEAL = 12


class Habit(NamedTuple):
    name: str
    days: range = range(7)
    variants: tuple = (BATSFORD,)
    takes_hints: bool = False


HABITS = (
    Habit("every day"),
    Habit("both variants", variants=(BATSFORD, AGAIN)),
    Habit("weekends only", days=range(5, 7)),
    Habit("the puzzle only", variants=()),
    Habit("hints for every move", takes_hints=True),
)


def games_of(deal: Game) -> tuple[Game, list[Game]]:
    """As the hints play it, and as people might."""
    return follow_hints(deal), [casual_game(deal, random.Random(n)) for n in range(GAMES_OF_A_DEAL)]


async def follow_the_hints(services: Services, actor: Actor, hinted: Game) -> None:
    """Whoever wants a hint for every move says yes to going on for fun, which ends the attempt."""
    for number in range(1, len(hinted.actions) + 1):
        table = await services.play.in_play(actor, CURRENT)
        try:
            table = await services.coach.count_hint(actor, table)
        except OverAllowance:
            await services.lobby.go_on_for_fun(actor, Ref(table.saved.id), None)
            return
        await services.play.advance(actor, table, [hinted.rewind(number)])


async def month(seed: int, pool: dict) -> list[dict[str, int]]:
    """Each week's points, by habit."""
    chance, now, weeks = random.Random(seed // 2), [0], []
    # Months come in pairs, in which the first two players swap their luck. Any gain is then the habit's.
    order = (seed % 2, 1 - seed % 2, 2, 3, 4)
    luck = {
        habit: random.Random(f"{seed // 2} {number}") for habit, number in zip(HABITS, order, strict=True)
    }
    actors = {habit: Actor(number, habit.name, 1) for number, habit in enumerate(HABITS, 1)}
    puzzles = chance.sample([*starters()[BATSFORD, Level.PUZZLE]] * 2, 28)
    with tempfile.TemporaryDirectory() as folder:
        async with open_services(Database(f"sqlite:///{folder}/league.db"), clock=lambda: now[0]) as services:
            unused = {key: chance.sample([*games], len(games)) for key, games in pool.items()}
            for day in (MONDAY + timedelta(number) for number in range(28)):
                now[0] = Calendar().time_of(day, 12)
                shelves = [daily_shelf(day, variant) for variant in VARIANTS.values()]
                today = {shelf.variant: unused[shelf[:2]].pop() for shelf in shelves}
                async with services.context.database.write() as connection:
                    await deals.put(connection, DAILY_PUZZLE, puzzles.pop())
                    for shelf in shelves:
                        await deals.put(connection, shelf, Deal(today[shelf.variant][0].seed, shelf.level))
                for habit, actor in (
                    (habit, actors[habit]) for habit in HABITS if day.weekday() in habit.days
                ):
                    for variant in habit.variants:
                        table, (hinted, casual) = await services.daily.play(actor, variant), today[variant]
                        if habit.takes_hints:
                            await follow_the_hints(services, actor, hinted)
                        else:
                            whim = luck[habit] if variant == BATSFORD else random.Random(day.toordinal())
                            await services.play.advance(actor, table, [whim.choice(casual)])
                    table = await services.daily.puzzle(actor)
                    if habit.takes_hints:
                        table = await services.coach.count_hint(actor, table)
                    if habit.takes_hints or luck[habit].random() < SOLVED:
                        await services.play.advance(
                            actor, table, [with_line(table.game, short_win(table.game.position))]
                        )
                now[0] = Calendar().final_at(day)
                await services.daily.settle_days()
                if day.weekday() == 6:
                    league = await services.lookback.league(Actor(1, "", 1), 0, weeks_ago=1)
                    weeks.append(dict(line for _, line in league.lines))
    return weeks


def run_month(seed: int, pool: dict) -> list[dict[str, int]]:
    return asyncio.run(month(seed, pool))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--months", type=int, default=50)
    months = parser.parse_args().months
    with ProcessPoolExecutor() as workers:
        pool = {
            (variant, level): [
                *workers.map(games_of, (Game(variant, each.seed) for each in starters()[variant, level]))
            ]
            for variant, level in product(VARIANTS.values(), DEAL_LEVELS)
        }
        weeks = [week for each in workers.map(run_month, range(months), [pool] * months) for week in each]
    titles = Counter(name for week in weeks for name, points in week.items() if points == max(week.values()))
    for habit in HABITS:
        points = sum(week.get(habit.name, 0) for week in weeks) / len(weeks)
        print(f"{habit.name}: {points:.1f} points a week; champion {share(titles[habit.name], len(weeks))}")


if __name__ == "__main__":
    main()
