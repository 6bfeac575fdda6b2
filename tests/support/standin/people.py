"""Players of the stand-in, who see messages and press what is on them."""

import re
from dataclasses import dataclass

from tests.support.standin import payloads
from tests.support.standin.payloads import Json
from tests.support.standin.server import Interaction, StandIn

_COMMAND, _COMPONENT, _SUGGEST, _SUBMIT = 2, 3, 4, 5


@dataclass
class Person:
    discord: StandIn
    id: int
    guild_id: int | None = 500
    shard: int = 0
    channel_id: int | None = None
    installer: int | None = None

    async def command(self, name: str, **options: object) -> Interaction:
        return await self._send(_COMMAND, payloads.command_data(name, options), None)

    async def type(self, command: str, option: str, text: str) -> Interaction:
        """Begin to fill in an option, which asks for suggestions."""
        data = payloads.command_data(command, {option: text})
        data["options"][0]["focused"] = True
        return await self._send(_SUGGEST, data, None)

    async def tap(self, message: Json, route: str) -> Interaction:
        menus = (
            each
            for each in payloads.controls(message)
            if route in [o["value"] for o in each.get("options", ())]
        )
        if menu := next(menus, None):
            data = {"custom_id": menu["custom_id"], "component_type": 3, "values": [route]}
        else:
            data = {"custom_id": route, "component_type": 2}
        return await self._send(_COMPONENT, data, message)

    async def _send(self, kind: int, data: Json, message: Json | None) -> Interaction:
        payload = payloads.interaction(
            kind, data, self.id, self.guild_id, message, self.channel_id, self.installer
        )
        return await self.discord.deliver(payload, self.shard)

    async def submit(self, message: Json, form: Json, text: str) -> Json:
        return await (await self._send(_SUBMIT, payloads.form_data(form, text), message)).message()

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
    """The game's id and revision, which every button of its last row holds."""
    [undo] = (each["custom_id"] for each in payloads.controls(table) if each["custom_id"].startswith("undo:"))
    game_id, revision = re.findall(r"\d+", undo)
    return int(game_id), int(revision)


def stock_shown(table: Json) -> int:
    """How many cards are left to draw, by the picture's description."""
    return int(re.search(r"Stock:? (\d+)", payloads.pictures(table)[0]["description"])[1])
