"""`batsford solve`: a verdict on each record."""

import json

from bot.cli.record_files import print_each
from bot.workers.searches import solve_within
from engine.coach.solver import Verdict
from engine.game import Game


def main(file: str, seconds: float, as_json: bool) -> int:
    def describe(game: Game) -> str:
        solution = solve_within(game.position, seconds)
        moves = [str(move) for move in solution.moves]
        if as_json:
            line = {"moves": moves} if solution.verdict == Verdict.WINNABLE else {}
            return json.dumps({"verdict": solution.verdict, **line})
        return " ".join([solution.verdict, *moves])

    return print_each(file, describe, as_json=as_json)
