"""`batsford analyze`: where each record's game was lost."""

import asyncio
import json
from dataclasses import replace

from bot.cli.record_files import print_each
from bot.service.coach.analysis import analyse, is_a_span, look_harder
from bot.workers.searches import solve_briefly
from engine.coach.solver import Solution
from engine.game import Game
from engine.position import Position


def main(file: str, as_json: bool, deep: bool = False) -> int:
    def describe(game: Game) -> str:
        # A record has one action for each move, so its positions are numbered by moves.
        analysis = asyncio.run(analyse(game, _solve))
        if deep and is_a_span(analysis):
            analysis = asyncio.run(look_harder(game, analysis))
        verdict, last_won, first_lost, log = analysis
        line = [str(move) for move in replace(game, done=log).moves[last_won or 0 :]]
        if as_json:
            return json.dumps(
                {"verdict": verdict, "last_winnable": last_won, "line": line, "first_lost": first_lost}
            )
        lost = [] if first_lost is None else [f"lost by move {first_lost}"]
        if last_won is None:
            won = []
        else:
            won = [f"winnable after move {last_won} by: {' '.join(line)}"]
        return "; ".join([verdict, *lost, *won])

    return print_each(file, describe, as_json=as_json)


async def _solve(position: Position, seconds: float) -> Solution:
    return solve_briefly(position, seconds)
