"""Thousands of weeks of a league among players whose habits differ, by the bot's own rule of stars.

Every game is really played, ahead of time, on the tests' quick games and the whole deals that ship with the
bot. A week draws its deals from those, and each player's game from their style's tries at that deal.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from benchmarks.figures import share
from bot.model.game import Assists, Deal, Origin
from bot.model.parties import Person
from bot.model.stars import STARS_FOR_PUZZLE, stars_of, week_score
from bot.service.deals.queries import DealKind
from bot.service.deals.stock import daily_kind, starters
from bot.service.games.allowance import HINTS, PEEKS
from bot.service.games.progress import new_game, with_best
from engine.autoplay import finishing_moves
from engine.choices import choices
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.game import Game
from engine.moves import DRAW, HOME, Move
from engine.variants import BATSFORD
from tests.support.casual import beginners_habit, casual_game, habitual_moves
from tests.support.stock import quick_games_for

MONDAY = date(2026, 1, 5)
LEVELS = [daily_kind(MONDAY + timedelta(day), BATSFORD).level for day in range(7)]
WEEKDAYS = range(5)
TRIES_AT_A_DEAL = 8

Player = Callable[[Game, random.Random], Game]
# The stars of each try, by style.
Tries = dict[str, list[int]]


class Habit(NamedTuple):
    name: str
    style: str = "casual"
    deal_days: Sequence[int] = range(7)
    solves: float = 0.6  # of the daily puzzles
    puzzle_days: Sequence[int] = range(7)


EVERY_DAY = Habit("Every day, with the weekend's whole deals")
FIVE_MINUTES = Habit("Five minutes a day, as skilled", deal_days=WEEKDAYS)
HABITS = (
    EVERY_DAY,
    FIVE_MINUTES,
    Habit("A beginner", "beginner", WEEKDAYS, solves=0.3),
    Habit("Random buttons", "random", WEEKDAYS, solves=0),
    Habit("Only the puzzle", deal_days=()),
)
# Each meets the five-minute player alone, and is as good at puzzles.
TRICKS = (
    FIVE_MINUTES._replace(name="No trick"),
    Habit("A hint for every move, while they last", "hints", WEEKDAYS),
    Habit("Only Draw and the moves home", "lazy", WEEKDAYS),
    Habit("Random buttons, with Draw last", "thorough", WEEKDAYS),
    Habit("The same, undoing up to ten times", "stubborn", WEEKDAYS),
    Habit("Skilled, undoing up to ten times", "persistent", WEEKDAYS),
    Habit("Only four days", deal_days=range(4), puzzle_days=range(4)),
    Habit("Only the weekend's deals", deal_days=(5, 6)),
)


def at_random(
    game: Game,
    chance: random.Random,
    is_wanted: Callable[[Move], bool] = lambda _: True,
    *,
    draws_last: bool = True,
) -> Game:
    """Press any wanted button that leads somewhere new. Draw is one of them, or else comes last."""
    seen = set()
    while True:
        seen.add(game.position)
        buttons = [*filter(is_wanted, choices(game.view).ordinary)]
        if game.view.can_draw and not draws_last:
            buttons.append(DRAW)
        chance.shuffle(buttons)
        if game.view.can_draw:
            buttons.append(DRAW)
        onward = (game.act([move], automatic=True) for move in buttons)
        if not (step := next((each for each in onward if each.position not in seen), None)):
            return game
        game = step


def beginner_game(game: Game, chance: random.Random) -> Game:
    for move, _ in habitual_moves(game.position, chance, beginners_habit):
        game = game.act([move], automatic=True)
    return game.act(rest) if (rest := finishing_moves(game.view)) else game


def taken_back(game: Game, cards: int) -> Game:
    """As far back as it goes with no more than so many cards hidden again."""
    most_unseen = game.view.cards_unseen + cards
    while game.done and game.undo().view.cards_unseen <= most_unseen:
        game = game.undo()
    return replace(game, undone="")


def stars_for(deal: Deal, ends: Sequence[Game], assists: Assists) -> int:
    stored = new_game(Person(1, ""), deal, deal.game, 0, Origin.DEALT)
    for game in ends:
        stored = with_best(stored, game)
    return stars_of(replace(stored, assists=assists))


def play(player: Player, take_backs: Sequence[int], deal: Deal, chance: random.Random) -> int:
    """At each dead end, the player takes back the next of these numbers of cards, and tries again."""
    ends = [player(deal.game, chance)]
    peeks = 0
    for cards in take_backs:
        if ends[-1].view.won:
            break
        back = taken_back(ends[-1], cards)
        peeks += back.view.cards_unseen - ends[-1].view.cards_unseen
        ends.append(player(back, chance))
    return stars_for(deal, ends, Assists(peeks=peeks))


def by_hints(deal: Deal, _: random.Random) -> int:
    """A hint is free where the table offers one move. Asking past the allowance ends the attempt."""
    line = follow_hints(deal.game)
    game = deal.game
    hints = 0
    while game.action_count < line.action_count:
        hints += len(choices(game.view).ordinary) + game.view.can_draw > 1
        if hints > HINTS:
            break
        game = line.rewind(game.action_count + 1)
    return stars_for(deal, [game], Assists(hints=hints))


_TWICE = (PEEKS // 2,) * 2
# An undo that hides no card is free, and keeps the fifth star.
_FREE_FIRST = (0, 0, 0, 0, PEEKS // 2, 0, 0, PEEKS // 2, 0, 0)
STYLES = {
    "casual": partial(play, casual_game, _TWICE),
    "beginner": partial(play, beginner_game, _TWICE),
    "random": partial(play, partial(at_random, draws_last=False), ()),
    "hints": by_hints,
    "lazy": partial(play, partial(at_random, is_wanted=lambda move: move.target == HOME), ()),
    "thorough": partial(play, at_random, ()),
    "stubborn": partial(play, at_random, _FREE_FIRST),
    "persistent": partial(play, casual_game, _FREE_FIRST),
}


def deals_of(level: Level) -> list[Deal]:
    if level != Level.QUICK:
        return starters()[BATSFORD, level]
    return [deal for secret in (False, True) for deal in quick_games_for(DealKind(BATSFORD, level, secret))]


def tries_at(deal: Deal) -> Tries:
    styles = STYLES if deal.is_quick else ["casual"]
    chance = random.Random(deal.seed)
    return {style: [STYLES[style](deal, chance) for _ in range(TRIES_AT_A_DEAL)] for style in styles}


def week(pool: dict[Level, list[Tries]], habits: Sequence[Habit], chance: random.Random) -> list[tuple]:
    """Each player's score. All of them have the same deals."""
    deals = [chance.choice(pool[level]) for level in LEVELS]
    scores = []
    for habit in habits:
        days = [0] * 7
        for day in habit.deal_days:
            days[day] += chance.choice(deals[day][habit.style])
        for day in habit.puzzle_days:
            days[day] += STARS_FOR_PUZZLE * (chance.random() < habit.solves)
        scores.append(week_score(days))
    return scores


def report(habits: Sequence[Habit], weeks: list[list[tuple]]) -> None:
    """Of the first players of each week."""
    titles = Counter(seat for scores in weeks for seat, own in enumerate(scores) if own == max(scores))
    for seat, habit in enumerate(habits):
        stars = sum(scores[seat][0] for scores in weeks) / len(weeks)
        print(f"{habit.name}: {stars:.1f} stars a week; champion {share(titles[seat], len(weeks))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=4000)
    count = parser.parse_args().weeks
    with ProcessPoolExecutor() as workers:
        pool = {level: [*workers.map(tries_at, deals_of(level))] for level in set(LEVELS)}

    def weeks_of(habits: Sequence[Habit]) -> list[list[tuple]]:
        chance = random.Random(0)
        return [week(pool, habits, chance) for _ in range(count)]

    print("One league of five habits")
    report(HABITS, weeks_of(HABITS))
    print("\nWeeks with a shared title, among five equal players")
    for habit in (EVERY_DAY, FIVE_MINUTES):
        ties = sum(scores.count(max(scores)) > 1 for scores in weeks_of([habit] * 5))
        print(f"{habit.name}: {share(ties, count)}")
    print("\nEach trick against the five-minute player")
    for trick in TRICKS:
        report([trick], weeks_of([trick, FIVE_MINUTES]))


if __name__ == "__main__":
    main()
