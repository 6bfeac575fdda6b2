"""Many months of leagues among players whose habits differ, through the real services.

A full game is played as `tests.support.casual` does. Games are worked out ahead, for a pool of graded deals.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from functools import partial
from itertools import product
from typing import NamedTuple

from benchmarks.figures import share
from bot.db.database import Database
from bot.model.calendar import Calendar
from bot.model.game import Deal
from bot.model.player import Actor
from bot.service.deals import queries as deal_queries
from bot.service.deals.stock import DAILY_PUZZLE, daily_kind, starters
from bot.service.games.allowance import OverAllowance
from bot.service.games.refs import CURRENT, Ref
from bot.service.services import Services, open_services
from engine.choices import choices
from engine.coach.hints import follow_hints
from engine.coach.levels import DEAL_LEVELS
from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.variants import AGAIN, BATSFORD, VARIANTS
from tests.support.casual import casual_game
from tests.support.stock import puzzles_for
from tests.support.thrifty_sqlite import thrifty_sqlite

MONDAY = date(2026, 1, 5)
# Of the puzzles that anyone tries.
SOLVED = 0.6
GAMES_OF_A_DEAL = 12


class Habit(NamedTuple):
    name: str
    days: range = range(7)
    variants: tuple = (BATSFORD,)
    takes_hints: bool = False
    style: str = "full"  # one of `games_of`
    solves: float = SOLVED


# Each is one league. In the first, two players have the same luck, so any gap between them is the habit's.
LEAGUES = (
    (
        Habit("every day"),
        Habit("both variants", variants=(BATSFORD, AGAIN)),
        Habit("four days a week", days=range(4)),
        Habit("the puzzle only", variants=()),
        Habit("hints for every move", takes_hints=True),
    ),
    (
        Habit("a full game, poor at puzzles", solves=0.3),
        Habit("one tap, good at puzzles", style="tap", solves=0.9),
    ),
    (Habit("a full game"), Habit("40 moves", style="short"), Habit("any button at random", style="random")),
    (
        Habit("a full game"),
        Habit("only Draw and Home buttons", style="lazy"),
        Habit("stops at 20 home", style="first point"),
        Habit("every move at random before each draw", style="thorough"),
    ),
)


def at_random(
    game: Game, chance: random.Random, is_wanted: Callable[[Move], bool], *, draws_last: bool = True
) -> Game:
    """Press any wanted button that leads somewhere new. Draw is one of them, or else comes last."""
    seen = set()
    while True:
        seen.add(game.position)
        buttons = filter(is_wanted, choices(game.view).ordinary)
        onward = [game.act([move], automatic=True) for move in buttons]
        onward = [each for each in onward if each.position not in seen]
        if game.view.can_draw and not (onward and draws_last):
            onward.append(game.act([DRAW], automatic=True))
        if not onward:
            return game
        game = chance.choice(onward)


def until_home(game: Game, cards: int) -> Game:
    positions = (game.rewind(number) for number in range(1, game.action_count))
    return next((each for each in positions if each.view.cards_home >= cards), game)


def games_of(deal: Game) -> tuple[Game, dict[str, list[Game]]]:
    """As the hints play it, and in each style as people might."""
    chances = [random.Random(number) for number in range(GAMES_OF_A_DEAL)]
    full = [casual_game(deal, chance) for chance in chances]
    return follow_hints(deal), {
        "full": full,
        "short": [game.rewind(40) for game in full],
        "first point": [until_home(game, 20) for game in full],
        "tap": [deal.act([DRAW], automatic=True)],
        "random": [at_random(deal, chance, lambda _: True, draws_last=False) for chance in chances[:4]],
        "thorough": [at_random(deal, chance, lambda _: True) for chance in chances[:4]],
        "lazy": [at_random(deal, chances[0], lambda move: move.target == HOME)],
    }


async def follow_the_hints(services: Services, actor: Actor, hinted: Game) -> None:
    """Whoever wants a hint for every move says yes to going on for fun, which ends the attempt."""
    for number in range(1, len(hinted.actions) + 1):
        table = await services.play.in_play(actor, CURRENT)
        try:
            table = await services.coach.count_hint(actor, table)
        except OverAllowance:
            await services.lobby.go_on_for_fun(actor, Ref(table.stored.id), None)
            return
        await services.play.advance(actor, table, [hinted.rewind(number)])


async def month(seed: int, pool: dict, habits: tuple[Habit, ...]) -> list[dict[str, int]]:
    """Each week's points, by habit."""
    chance, now, weeks = random.Random(seed // 2), [0], []
    # Months come in pairs, in which the first two players swap their luck. Any gain is then the habit's.
    order = (seed % 2, 1 - seed % 2, 2, 3, 4)
    luck = {
        habit: random.Random(f"{seed // 2} {number}") for habit, number in zip(habits, order, strict=False)
    }
    actors = {habit: Actor(number, habit.name, 1) for number, habit in enumerate(habits, 1)}
    puzzles = chance.sample(puzzles_for(DAILY_PUZZLE) * 4, 28)
    with tempfile.TemporaryDirectory() as folder:
        async with open_services(Database(f"sqlite:///{folder}/league.db"), clock=lambda: now[0]) as services:
            unused = {key: chance.sample([*games], len(games)) for key, games in pool.items()}
            for day in (MONDAY + timedelta(number) for number in range(28)):
                now[0] = Calendar().time_of(day, 12)
                deal_kinds = [daily_kind(day, variant) for variant in VARIANTS.values()]
                today = {deal_kind.variant: unused[deal_kind[:2]].pop() for deal_kind in deal_kinds}
                async with services.context.database.write() as connection:
                    await deal_queries.put(connection, DAILY_PUZZLE, puzzles.pop())
                    for deal_kind in deal_kinds:
                        seed = today[deal_kind.variant][0].seed
                        deal = Deal(deal_kind.variant, seed, level=deal_kind.level)
                        await deal_queries.put(connection, deal_kind, deal)
                for habit, actor in (
                    (habit, actors[habit]) for habit in habits if day.weekday() in habit.days
                ):
                    for variant in habit.variants:
                        table, (hinted, casual) = await services.daily.play(actor, variant), today[variant]
                        if habit.takes_hints:
                            await follow_the_hints(services, actor, hinted)
                        else:
                            whim = luck[habit] if variant == BATSFORD else random.Random(day.toordinal())
                            await services.play.advance(actor, table, [whim.choice(casual[habit.style])])
                    table = await services.daily.puzzle(actor)
                    if habit.takes_hints:
                        table = await services.coach.count_hint(actor, table)
                    if habit.takes_hints or luck[habit].random() < habit.solves:
                        await services.play.advance(
                            actor, table, [with_line(table.game, short_win(table.game.position))]
                        )
                now[0] = Calendar().final_at(day)
                await services.daily.settle_days()
                if day.weekday() == 6:
                    league = await services.daily.league(Actor(1, "", 1), 0, weeks_ago=1)
                    weeks.append(dict(line for _, line in league.lines))
    return weeks


def run_month(pool: dict, habits: tuple[Habit, ...], seed: int) -> list[dict[str, int]]:
    with thrifty_sqlite():
        return asyncio.run(month(seed, pool, habits))


def report(habits: tuple[Habit, ...], weeks: list[dict[str, int]]) -> None:
    titles = Counter(name for week in weeks for name, points in week.items() if points == max(week.values()))
    for habit in habits:
        points = sum(week.get(habit.name, 0) for week in weeks) / len(weeks)
        print(f"{habit.name}: {points:.1f} points a week; champion {share(titles[habit.name], len(weeks))}")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--months", type=int, default=26)
    months = parser.parse_args().months
    with ProcessPoolExecutor() as workers:
        pool = {
            (variant, level): [
                *workers.map(games_of, (Game(variant, each.seed) for each in starters()[variant, level]))
            ]
            for variant, level in product(VARIANTS.values(), DEAL_LEVELS)
        }
        for habits in LEAGUES:
            each_month = workers.map(partial(run_month, pool, habits), range(months))
            report(habits, [week for weeks in each_month for week in weeks])


if __name__ == "__main__":
    main()
