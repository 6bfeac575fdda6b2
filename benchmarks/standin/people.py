"""Players of the stand-in, who see messages and press what is on them."""

import re
from dataclasses import dataclass

from benchmarks.standin import payloads
from benchmarks.standin.payloads import Json
from benchmarks.standin.server import Interaction, StandIn

_COMMAND, _COMPONENT = 2, 3


@dataclass
class Person:
    discord: StandIn
    id: int
    guild_id: int | None = 500
    shard: int = 0

    async def command(self, name: str, **options: object) -> Interaction:
        data = payloads.command_data(name, options)
        return await self.discord.deliver(
            payloads.interaction(_COMMAND, data, self.id, self.guild_id, None), self.shard
        )

    async def tap(self, message: Json, route: str) -> Interaction:
        data = {"custom_id": route, "component_type": 2}
        return await self.discord.deliver(
            payloads.interaction(_COMPONENT, data, self.id, self.guild_id, message), self.shard
        )

    async def slash(self, name: str, **options: object) -> Json:
        return await (await self.command(name, **options)).message()

    async def press(self, message: Json, label: str) -> Json:
        return await (await self.tap(message, route_of(message, label))).message()


def route_of(message: Json, label: str) -> str:
    return next(
        control["custom_id"]
        for control in payloads.controls(message)
        if control.get("label", "").startswith(label)
    )


def game_shown(table: Json) -> tuple[int, int]:
    """The game's id and revision, which every button of the top row holds."""
    game_id, revision = re.findall(r"\d+", route_of(table, "Undo"))
    return int(game_id), int(revision)
