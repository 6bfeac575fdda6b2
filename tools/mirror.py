"""Builds and calls mirror.c."""

import ctypes
import subprocess
import tempfile
from dataclasses import astuple, fields
from pathlib import Path

from engine.coach.planner import MAX_DETOUR, RESCUE_STATES, SEARCH_STATES, TURNS_IN_A_LINE
from engine.coach.solver import CARDS_IN_A_STAGE
from engine.deal import deal
from engine.position import Position
from engine.search.codes import CODES, encode
from engine.search.model import Model, Step
from engine.search.weights import Weights
from engine.variants import Variant


class Mirror:
    def __init__(self) -> None:
        defines = {
            "TERMS": ",".join(field.name for field in fields(Weights)),
            "SEARCH_STATES": SEARCH_STATES,
            "RESCUE_STATES": RESCUE_STATES,
            "MAX_DETOUR": MAX_DETOUR,
            "TURNS_IN_A_LINE": TURNS_IN_A_LINE,
            "CARDS_IN_A_STAGE": CARDS_IN_A_STAGE,
        }
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/mirror.so"
            flags = ["-O3", "-march=native", "-shared", "-fPIC", *(f"-D{k}={v}" for k, v in defines.items())]
            subprocess.run(["cc", *flags, Path(__file__).with_suffix(".c"), "-o", library, "-lm"], check=True)
            self._c = ctypes.CDLL(library)
        self._c.score_after.restype = ctypes.c_double

    def cards_left_by_hints(self, variant: Variant, seed: int, weights: Weights) -> int:
        return int(self._c.cards_left_by_hints(*_game(variant, seed, weights)))

    def states_to_win(self, variant: Variant, seed: int, weights: Weights, limit: int) -> int:
        return int(self._c.states_to_win(*_game(variant, seed, weights), limit))

    def can_win(self, position: Position, weights: Weights, limit: int) -> bool:
        view, terms = position.view, astuple(weights)
        columns, talon, _, reserve, moved, uncovered = Model.of_position(position, weights).start
        cards = talon.waste.cards + talon.stock[::-1]
        state = bytes(
            [
                *cards.ljust(52, b"\0"),
                *(len(cards), len(view.waste), talon.passes_left, len(reserve), *columns.depths),
                *(rank for ranks in view.foundations for rank in ranks),
                *(*reserve.ljust(3, b"\0"), view.cards_home, 0, 0),
                *(moved >> 2 * code & 3 for code in range(53)),
                *uncovered.to_bytes(29, "little"),
            ]
        )
        dealt = b"".join(
            encode(down + up[:1]).ljust(10, b"\0")
            for down, up in zip(position.face_down, view.up, strict=True)
        )
        weighed = (ctypes.c_double * len(terms))(*terms)
        return self._c.states_to_win_from(weighed, state, dealt, view.variant.cards_come_back, limit) < limit

    def score_after(self, variant: Variant, seed: int, weights: Weights, steps: list[Step]) -> float:
        return float(self._c.score_after(*_game(variant, seed, weights), *_flat(steps)))

    def steps_after(self, variant: Variant, seed: int, steps: list[Step]) -> list[Step]:
        out = (ctypes.c_int * 3 * 80)()
        count = self._c.steps_after(*_game(variant, seed, Weights()), *_flat(steps), out)
        return [tuple(step) for step in out[:count]]


def _flat(steps: list[Step]) -> tuple[object, int]:
    return (ctypes.c_int * (3 * len(steps)))(*(number for step in steps for number in step)), len(steps)


def _game(variant: Variant, seed: int, weights: Weights) -> tuple[object, ...]:
    position, terms = deal(variant, seed), astuple(weights)
    columns = [
        card for down, up in zip(position.face_down, position.view.up, strict=True) for card in down + up
    ]
    cards = bytes(CODES[card] for card in (*columns, *reversed(position.stock)))
    return (ctypes.c_double * len(terms))(*terms), cards, variant.passes, variant.cards_come_back
