"""The presses that the same winning lines take through the real controls, with and without combinations.

The lines are the hints' wins of easy deals. A button counts only if it leads to a later position of the line.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.chat.messages.table import table_reply
from bot.chat.reply import Menu
from bot.records import Actor, Player, Table
from bot.service.history import new_game
from bot.service.making import make_deal
from engine import actions
from engine.autoplay import finishing_moves
from engine.coach.endgame import sure_win
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.game import Game
from engine.moves import parse_move
from engine.variants import VARIANTS, Variant


def outcomes(game: Game, single: bool) -> list[Game]:
    """Of the buttons that play more than one move."""
    rows = table_reply(Table(new_game(Actor(1, ""), game, 0), Player(1), None, 0)).rows
    found = []
    for button in (each for row in rows if not isinstance(row, Menu) for each in row if each.enabled):
        name, _, *rest = button.route.split(":")
        if name == "dig":
            found.append(actions.draw_until_playable(game, automatic=True))
        elif name == "finish" and (not single or finishing_moves(game.view)):
            found.append(game.act(sure_win(game)))
        elif name == "both" and not single:
            moves = [*map(parse_move, rest[0].split(","))]
            dig = partial(actions.draw_until_playable, game, after=moves)
            found.append(dig(automatic=True) if rest[1:] else game.act(moves, automatic=True))
    return found


def presses(line: Game, single: bool) -> int:
    games = [line.rewind(number) for number in range(len(line.actions) + 1)]
    place, left = {game.position: number for number, game in enumerate(games)}, [0] * len(games)
    for number in reversed(range(len(games) - 1)):
        reached = (
            len(games) - 1 if each.view.won else place.get(each.position, 0)
            for each in outcomes(games[number], single)
        )
        left[number] = 1 + min(left[later] for later in (number + 1, *reached) if later > number)
    return left[0]


def trial(variant: Variant, _: int) -> tuple[int, int]:
    line = follow_hints(make_deal(variant, Level.EASY))
    return presses(line, single=True), presses(line, single=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each variant")
    deals = parser.parse_args().deals
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            before, after = map(
                statistics.median, zip(*pool.map(partial(trial, variant), range(deals)), strict=True)
            )
            print(f"{variant.name}: medians of {before:g} without and {after:g} with, {after / before:.2f}x")


if __name__ == "__main__":
    main()
