"""Players of the stand-in, who see messages and press what is on them."""

import re
from dataclasses import dataclass

from testkit.standin import payloads
from testkit.standin.payloads import Json
from testkit.standin.server import Interaction, StandIn

_COMMAND, _COMPONENT, _SUBMIT = 2, 3, 5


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

    async def submit(self, message: Json, form: Json, text: str) -> Json:
        field = {"type": 4, "custom_id": payloads.controls(form)[0]["custom_id"], "value": text}
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": field}]}
        payload = payloads.interaction(_SUBMIT, data, self.id, self.guild_id, message)
        return await (await self.discord.deliver(payload, self.shard)).message()

    async def slash(self, name: str, **options: object) -> Json:
        return await (await self.command(name, **options)).message()

    async def press(self, message: Json, label: str) -> Json:
        return await (await self.tap(message, route_of(message, label))).message()


def route_of(message: Json, label: str) -> str:
    """Of a button, or of an option in a menu."""
    return next(
        control.get("value") or control["custom_id"]
        for each in payloads.controls(message)
        for control in each.get("options") or [each]
        if control.get("label", "").startswith(label)
    )


def game_shown(table: Json) -> tuple[int, int]:
    """The game's id and revision, which every button of the top row holds."""
    game_id, revision = re.findall(r"\d+", route_of(table, "Undo"))
    return int(game_id), int(revision)
