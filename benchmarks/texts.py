"""Searches for the dearest text that a player can send, and gives its cost to the real process in presses.

A text is a head, a unit that is repeated up to the limit, and a tail. The search changes those at random and
keeps the dearest, timing the bot's own functions. The best few are then sent to the real process.
"""

import argparse
import asyncio
import random
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import date
from heapq import nlargest
from typing import NamedTuple

from benchmarks.figures import median_ms
from benchmarks.load import Stage, stage
from bot.errors import Refusal
from bot.i18n import CODES, language_for
from bot.service.daily.parse_day import find_day
from bot.service.servers.timezones import zones_like
from engine.actions import play_intents
from engine.deal import parse_seed
from engine.errors import GameError
from engine.game import MAX_MOVES
from engine.notation.parser import MAX_TYPED_LENGTH, tidy
from engine.record import MAX_RECORD_LENGTH, read_record, write_record
from render.names import cut_to_fit, drawable
from render.text.parse_labels import read_in_any
from tests.support.long_games import shuffled_to
from tests.support.standin.people import Person
from tests.support.standin.server import Interaction

_ROUNDS, _KEPT, _SENT = 200, 8, 3
_REPEATS = 20
# As long as a game can be while it still has room for a chain.
_GAME = shuffled_to(4000)
_THERE, _BACK = _GAME.done.split()[-2:]
_ODD = ["ﷺ", "㎯", "ⅾ", "⒑", "\u0301", "\u0316\u0301", "ß", "\n", " ", "`", "*", ">", "-", "=", "·", "("]
_MOVE_WORDS = [
    *("d", "dd", "d 49", "d 2", "3 d", "1", "2", "10", "w", "r", "f", "7h", "7 h", "park", "from", "home:"),
    *(",", ", ", ";", " then ", "→", "draw until playable", "Ablage", "pioche", "de", "as", "a", "und", "x"),
    *(f"{_THERE};{_BACK};", _THERE.replace("-", ";") + ";", f"{_THERE.replace('-', ',')};{_BACK};"),
]


class Recipe(NamedTuple):
    head: tuple[str, ...]
    unit: tuple[str, ...]
    tail: tuple[str, ...]

    def text(self, length: int) -> str:
        head, unit, tail = map("".join, self)
        room = max(length - len(head) - len(tail), 0)
        return (head + unit * (room // max(len(unit), 1)) + tail)[:length] or "x"

    def changed(self, words: Sequence[str], chance: random.Random) -> "Recipe":
        name = chance.choice(self._fields)
        part = [*getattr(self, name)]
        place = chance.randint(0, len(part))
        part[place : place + chance.randint(0, 1)] = chance.choices(words, k=chance.randint(0, 2))
        return self._replace(**{name: (*part,)})


class Way(NamedTuple):
    """A kind of text: its limit, the words to try, the work that it causes, and how it is sent."""

    limit: int
    words: Sequence[str]
    work: Callable[[str], object]
    send: Callable[[Person, str], Awaitable[Interaction]] | None
    starts: Sequence[Recipe] = ()


def _play(text: str) -> None:
    parts = read_in_any(text, map(language_for, CODES))
    deque(play_intents(_GAME, [part.intent for part in parts], automatic=True), 0)


def _draw_name(name: str) -> None:
    cut_to_fit(drawable(name, "ann"), 36, 250)


WAYS = {
    "moves": Way(
        MAX_TYPED_LENGTH,
        _MOVE_WORDS + _ODD,
        _play,
        lambda person, text: person.command("move", move=text),
        [
            Recipe((), ("d 49;",), ("3 d;",) * 5),
            Recipe((), ("1,2,",), ()),
            Recipe((), tuple(f"{chr(0x4E00 + number)};" for number in range(1000)), ()),
            *(Recipe((), (word,), ()) for word in _MOVE_WORDS[-3:]),
        ],
    ),
    "a King's place": Way(
        MAX_TYPED_LENGTH,
        _MOVE_WORDS + _ODD,
        lambda text: read_in_any(text, map(language_for, CODES)),
        lambda person, text: person.command("reserve", source=text),
    ),
    "moves to suggest": Way(
        MAX_TYPED_LENGTH, _MOVE_WORDS + _ODD, tidy, lambda person, text: person.type("move", "move", text)
    ),
    "a record": Way(
        6000,
        ["d ", "```", "batsford ", *_ODD],
        read_record,
        lambda person, text: person.command("new", record=text),
        [Recipe((write_record(_GAME.rewind(3)), " "), (f"{_THERE} {_BACK} ",), ())],
    ),
    "a record's file": Way(
        MAX_RECORD_LENGTH,
        ["d ", "```", "batsford ", *_ODD],
        read_record,
        None,
        [Recipe((write_record(shuffled_to(MAX_MOVES)),), (" ",), ())],
    ),
    "a seed": Way(
        100,
        ["1", "12", "123", ",", ".", "#ms", "x", *_ODD],
        parse_seed,
        lambda person, text: person.command("new", seed=text),
    ),
    "a day": Way(
        100,
        ["1", "th", "Friday", "last", "März", *_ODD],
        lambda text: find_day(text, date(2026, 3, 10)),
        lambda person, text: person.command("daily", day=text),
    ),
    "a zone": Way(
        100,
        ["a", "san", "Europe", "/", "UTC", "+1", *_ODD],
        zones_like,
        lambda person, text: person.type("setup", "timezone", text),
    ),
    "a name in a picture": Way(32, ["W", "i", "😀", "㏂", *_ODD], _draw_name, None),
}


def cost_ms(way: Way, text: str) -> float:
    def work() -> None:
        with suppress(GameError, Refusal):
            way.work(text)

    return median_ms(work, 3)


def dearest(way: Way) -> list[Recipe]:
    chance = random.Random(0)
    starts = [*way.starts, *(Recipe((), (word,), ()) for word in way.words)]
    costs = {recipe: cost_ms(way, recipe.text(way.limit)) for recipe in starts}
    for _ in range(_ROUNDS):
        recipe = chance.choice(nlargest(_KEPT, costs, costs.get)).changed(way.words, chance)
        costs[recipe] = cost_ms(way, recipe.text(way.limit))
    return nlargest(_SENT, costs, costs.get)


async def sent_ms(at: Stage, way: Way, text: str) -> float:
    """Processor time for one text, each sent at the same long game."""
    if not way.send:
        return cost_ms(way, text)
    player = at.players[-1]
    total = 0.0

    async def send() -> None:
        await (await way.send(player.person, text)).message()
        # A chain that stops is answered twice.
        await asyncio.sleep(0.05)

    for _ in range(_REPEATS):
        await at.seat(player, _GAME)
        total += await at.cpu_ms(send(), _REPEATS)
    return total


async def measure(names: Sequence[str]) -> None:
    # The last of these sends the texts, and the others press.
    async with stage(players=17) as at:
        for name in names:
            way = WAYS[name]
            recipes = await asyncio.to_thread(dearest, way)
            press = await at.cost(300)
            costs = {recipe: await sent_ms(at, way, recipe.text(way.limit)) for recipe in recipes}
            worst = max(costs, key=costs.get)
            tenth = await sent_ms(at, way, worst.text(way.limit // 10))
            print(
                f"{name}: {costs[worst] / press:.1f} presses at {way.limit:,} characters, and "
                f"{tenth / press:.1f} at {way.limit // 10:,}; a press is {press:.1f} ms; {worst!r:.120}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=WAYS)
    only = parser.parse_args().only
    asyncio.run(measure([only] if only else [*WAYS]))


if __name__ == "__main__":
    main()
