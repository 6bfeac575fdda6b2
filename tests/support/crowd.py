"""Many people playing real games against a bot process, one press after another."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from engine.coach.hints import follow_hints
from engine.game import Game
from engine.moves import DRAW
from engine.rules import carried
from engine.variants import VARIANTS
from tests.support.standin.payloads import Json, controls
from tests.support.standin.people import Person, game_shown
from tests.support.standin.server import Interaction

SCRIPTS = 24
_UNDO_SHARE = 0.05


@cache
def scripts() -> list[Game]:
    """Games as the hints play them, won and lost, in both variants."""
    variants = list(VARIANTS.values())
    return [follow_hints(Game(variants[seed % 2], seed)) for seed in range(1, SCRIPTS + 1)]


@cache
def own_moves(game: Game) -> list[str]:
    """What a player would type with autoplay on. Each card is named, to tell it from autoplay's."""
    typed = []
    for number, (move, *_) in enumerate(game.actions):
        card = "" if move == DRAW else carried(game.rewind(number).view, move)[0].code
        typed.append(f"{card} {move}".strip())
    return typed


@dataclass
class Player:
    """Follows one script after another, with an undo now and then."""

    person: Person
    chance: random.Random
    games: Sequence[Game] = field(default_factory=scripts)
    table: Json = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    played: int = 0

    async def deal(self, part_way: bool = False) -> None:
        game = self.chance.choice(self.games)
        # The last move is left out, so that the table always keeps its Draw button.
        self.moves, self.played = [str(action[0]) for action in game.actions[:-1]], 0
        await self._see(await self.person.command("new", variant=game.variant.key, seed=str(game.seed)))
        if part_way:
            self.played = self.chance.randrange(1, len(self.moves))
            await self._see(await self.person.command("move", move=",".join(own_moves(game)[: self.played])))

    async def press(self, route: str = "") -> Interaction:
        if not route and self.played == len(self.moves):
            await self.deal()
        interaction = await self.person.tap(self.table, route or self._next_route())
        await self._see(interaction)
        return interaction

    def ref(self) -> str:
        return "{}.{}".format(*game_shown(self.table))

    def _next_route(self) -> str:
        if self.played and self.chance.random() < _UNDO_SHARE:
            self.played -= 1
            return f"undo:{self.ref()}"
        move = self.moves[self.played]
        self.played += 1
        return f"draw:{self.ref()}" if move == str(DRAW) else f"play:{self.ref()}:{move}"

    async def _see(self, interaction: Interaction) -> None:
        if not controls(message := await interaction.message()):
            raise RuntimeError(f"the bot said: {message['content']}")
        self.table = message
        interaction.payload.pop("message", None)


async def saturate(players: list[Player], presses: int) -> float:
    """Everyone presses as soon as they are answered. Gives presses a second."""
    left, start = presses, time.perf_counter()

    async def play(player: Player) -> None:
        nonlocal left
        while left > 0:
            left -= 1
            await player.press()

    await asyncio.gather(*map(play, players))
    return presses / (time.perf_counter() - start)
