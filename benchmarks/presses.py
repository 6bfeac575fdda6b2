"""The presses that the same winning lines take through the real controls, and the lines that those fill.

The lines are the hints' wins of easy deals and of quick games. A button counts only if it leads to a later
position of the line.
"""

import argparse
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from bot.chat.core.reply import Button, Menu, Picker, Row
from bot.chat.table import phone_layout
from bot.chat.table.controls import Extras, playing
from bot.i18n import CODES, in_language
from bot.model.game import Deal, Origin
from bot.model.parties import Person
from bot.model.player import Player
from bot.model.session import GameSession
from bot.service.deals.generate import make_deal
from bot.service.deals.stock import starters
from bot.service.games.progress import new_game
from engine import actions
from engine.autoplay import finishing_moves
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.game import Game
from engine.moves import DRAW, Move, parse_move
from engine.variants import VARIANTS, Variant


def controls(game: Game) -> Sequence[Row]:
    deal = Deal(game.variant, game.seed, game.start_log)
    stored = new_game(Person(1, ""), deal, replace(game, undone=""), 0, Origin.CHOSEN)
    return playing(GameSession(stored, Player(1), None, 0), None, False, 0, Extras()).rows


def heights(line: Game, language: str) -> list[int]:
    """The lines of controls on a phone, at each table of a game."""
    with in_language(language):
        return [phone_layout.lines_in(controls(line.rewind(number))) for number in range(line.action_count)]


def buttons(game: Game) -> list[Button]:
    return [
        each for row in controls(game) if not isinstance(row, Menu | Picker) for each in row if each.enabled
    ]


def has_a_button(move: Move, offered: list[Button]) -> bool:
    return move == DRAW or any(each.route.split(":")[::2] == ["play", str(move)] for each in offered)


def outcomes(game: Game, offered: list[Button], single: bool) -> list[Game]:
    """Of the buttons that play more than one move."""
    found = []
    for button in offered:
        name, _, *rest = button.route.split(":")
        if name == "dig":
            found.append(actions.draw_until_playable(game, automatic=True))
        elif name == "finish":
            found.append(game.act(finishing_moves(game.view)))
        elif name == "both" and not single:
            moves = [*map(parse_move, rest[0].split(","))]
            dig = partial(actions.draw_until_playable, game, after=moves)
            found.append(dig(automatic=True) if rest[1:] else game.act(moves, automatic=True))
    return found


def presses(line: Game, single: bool, *, menu: int = 1) -> int:
    """`menu` is what a move costs that has no button of its own."""
    games = [line.rewind(number) for number in range(len(line.actions) + 1)]
    place = {game.position: number for number, game in enumerate(games)}
    left = [0] * len(games)
    for number in reversed(range(len(games) - 1)):
        offered = buttons(games[number])
        reached = (
            len(games) - 1 if each.view.won else place.get(each.position, 0)
            for each in outcomes(games[number], offered, single)
        )
        step = 1 if has_a_button(games[number + 1].last_action[0], offered) else menu
        left[number] = min(
            [step + left[number + 1], *(1 + left[later] for later in reached if later > number)]
        )
    return left[0]


class Trial(NamedTuple):
    singly: int
    combined: int
    taps: int  # where a choice from the menu takes two
    heights: dict[str, list[int]]


def trial(variant: Variant, level: Level, shipped: bool, number: int) -> Trial:
    line = follow_hints(starters()[variant, level][number].game if shipped else make_deal(variant, level))
    return Trial(
        presses(line, single=True),
        presses(line, single=False),
        presses(line, single=False, menu=2),
        {code: heights(line, code) for code in CODES},
    )


def report(trials: list[Trial]) -> None:
    singly = statistics.median(each.singly for each in trials)
    combined = statistics.median(each.combined for each in trials)
    taps = statistics.median(each.taps for each in trials)
    print(f"  medians of {singly:g} without and {combined:g} with; {taps:g} if the menu takes two")
    for code in CODES:
        lines = sorted(height for each in trials for height in each.heights[code])
        usual = lines[len(lines) * 95 // 100]
        print(f"  {code}: lines of controls: median {lines[len(lines) // 2]}, 95% {usual}, most {lines[-1]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each kind")
    parser.add_argument("--shipped", action="store_true", help="play the deals that ship with the bot")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for level, variant in product((Level.EASY, Level.QUICK), VARIANTS.values()):
            deals = len(starters()[variant, level]) if options.shipped else options.deals
            print(f"{variant.name}, {level.value}", flush=True)
            report([*pool.map(partial(trial, variant, level, options.shipped), range(deals))])


if __name__ == "__main__":
    main()
