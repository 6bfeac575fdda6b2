"""The presses that the same winning lines take through the real controls, and the lines that those fill.

The lines are the hints' wins of easy deals. A button counts only if it leads to a later position of the line.
"""

import argparse
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

from bot.chat.core.reply import Menu, Row
from bot.chat.table import phone_layout
from bot.chat.table.message import table_reply
from bot.i18n import CODES, in_language
from bot.model.game import Deal, Origin
from bot.model.parties import Person
from bot.model.player import Player
from bot.model.session import GameSession
from bot.service.deals.generate import make_deal
from bot.service.games.progress import new_game
from engine import actions
from engine.autoplay import finishing_moves
from engine.coach.hints import follow_hints
from engine.coach.levels import Level
from engine.game import Game
from engine.moves import parse_move
from engine.variants import VARIANTS, Variant


def controls(game: Game) -> Sequence[Row]:
    deal = Deal(game.variant, game.seed, game.start_log)
    stored = new_game(Person(1, ""), deal, replace(game, undone=""), 0, Origin.CHOSEN)
    return table_reply(GameSession(stored, Player(1), None, 0)).rows


def heights(line: Game, language: str) -> list[int]:
    """The lines of controls on a phone, at each table of a game."""
    with in_language(language):
        return [phone_layout.lines_in(controls(line.rewind(number))) for number in range(line.action_count)]


def outcomes(game: Game, single: bool) -> list[Game]:
    """Of the buttons that play more than one move."""
    rows = controls(game)
    found = []
    for button in (each for row in rows if not isinstance(row, Menu) for each in row if each.enabled):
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


def trial(variant: Variant, _: int) -> tuple[int, int, dict[str, list[int]]]:
    line = follow_hints(make_deal(variant, Level.EASY))
    return (
        presses(line, single=True),
        presses(line, single=False),
        {code: heights(line, code) for code in CODES},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60, help="of each variant")
    deals = parser.parse_args().deals
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS.values():
            singly, combined, tables = zip(*pool.map(partial(trial, variant), range(deals)), strict=True)
            before = statistics.median(singly)
            after = statistics.median(combined)
            print(f"{variant.name}: medians of {before:g} without and {after:g} with, {after / before:.2f}x")
            for code in CODES:
                lines = sorted(height for game in tables for height in game[code])
                median, most = lines[len(lines) // 2], lines[-1]
                print(
                    f"  {code}: lines of controls: median {median}, 95% {lines[len(lines) * 95 // 100]}, "
                    f"most {most}"
                )


if __name__ == "__main__":
    main()
