"""Takes steps: the real client and database in this process, against the loopback stand-in."""

import asyncio
import logging
import math
import random
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from types import SimpleNamespace
from unittest.mock import patch

import discord
import yarl

from bot.chat.app import scheduler
from bot.chat.app.client import Client
from bot.db import uptime
from bot.db.database import Database
from bot.db.migrate import migrate
from bot.service.context import Context
from bot.service.services import Services
from bot.settings import Settings
from engine.game import Game
from engine.variants import VARIANTS
from tests.support.simulation.rows import Rows, reading
from tests.support.simulation.shortcuts import HastyPainter, HastyWorkers, line_from, stock
from tests.support.simulation.steps import (
    BOT,
    PEOPLE,
    PLACES,
    ROLE_ID,
    Delete,
    Outage,
    Place,
    PlayWell,
    Press,
    Restart,
    Slash,
    Step,
    Trouble,
    Wait,
)
from tests.support.standin import payloads
from tests.support.standin.payloads import EPHEMERAL, Json
from tests.support.standin.server import TOKEN, Fault, Interaction, StandIn
from tests.support.thrifty_sqlite import thrifty_sqlite

# A Friday, so that a week ends soon.
_START = datetime(2026, 3, 6, 9, tzinfo=UTC).timestamp()
_STEP_SECONDS = 4
_COMMAND, _COMPONENT, _SUGGEST, _SUBMIT = 2, 3, 4, 5
_MAY_POST = discord.Permissions(send_messages=True, use_external_apps=True).value
_MANAGE = discord.Permissions(manage_guild=True).value


@dataclass
class Shown:
    """A message as one request left it."""

    message: Json
    reader: int | None  # of a private one
    is_new: bool
    files: list[str]

    @cached_property
    def text(self) -> str:
        return "\n".join([payloads.text_of(self.message), *self.files])

    @cached_property
    def routes(self) -> dict[str, Json]:
        """Each with its button or menu."""
        found = {}
        for control in payloads.controls(self.message):
            for route in [each["value"] for each in control.get("options", ())] or [control["custom_id"]]:
                found[route] = control
        return found

    def ids(self, *names: str) -> set[int]:
        """The first number of each route with one of these names."""
        found = (re.match(r"(\w+):(\d+)", route) for route in self.routes)
        return {int(each[2]) for each in found if each and each[1] in names}


@dataclass
class Turn:
    """What came of one step."""

    step: Step
    now: float
    actor: int | None = None
    place: Place | None = None
    route: str = ""  # or a command, with its slash
    interactions: list[Interaction] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    pings: list[Shown] = field(default_factory=list)  # the new messages that notified anyone
    errors: list[logging.LogRecord] = field(default_factory=list)
    is_troubled: bool = False

    @property
    def name(self) -> str:
        return self.route.partition(":")[0]


class Stage(logging.Handler):
    def __init__(self, discord: StandIn, url: str) -> None:
        super().__init__(logging.ERROR)
        self.discord = discord
        self.now = _START
        self.rows: Rows
        self.latest: dict[str, Shown] = {}  # by message
        self.seen: dict[str, dict[str, str]] = {name: {} for name in PEOPLE}  # each route's message
        self._earlier: dict[str, Shown] = {}
        self._url = url
        self._turn = Turn(Restart(), self.now)

    async def start(self) -> None:
        workers = HastyWorkers()
        self._database = Database(self._url)
        await migrate(self._database)
        self.services = Services(Context(self._database, lambda: self.now, workers, workers, workers))
        self.client = Client(self.services, Settings(shard_count=1))
        await self.client.login(TOKEN)

    async def stop(self) -> None:
        await self.client.close()
        await self._database.close()

    async def take(self, step: Step) -> Turn:
        self.now += _STEP_SECONDS
        self._turn = Turn(step, self.now)
        faults = len(self.discord.faults)
        self.discord.pings.clear()
        match step:
            case Slash():
                await self._slash(step)
            case Press():
                await self._press(step)
            case PlayWell():
                await self._play_well(step)
            case Wait(seconds):
                self.now = self._turn.now = self.now + seconds
                await scheduler.settle_contests(self.client, self.services)
                await scheduler.turn_the_day(self.client, self.services)
            case Trouble(request, status, code, times, hangs_up):
                self.discord.faults += [Fault(request, status, code, hangs_up=hangs_up) for _ in range(times)]
            case Delete(back):
                public = [id_ for id_ in self.discord.messages if not self.latest[id_].reader]
                if back < len(public):
                    del self.discord.messages[public[-1 - back]]
            case Restart():
                await self.stop()
                await self.start()
            case Outage(seconds):
                await self._go_down(seconds)
        self._turn.is_troubled = len(self.discord.faults) < faults
        pinging = {message["id"] for message in self.discord.pings}
        self._turn.pings = [
            each for each in self._turn.shown if each.is_new and each.message["id"] in pinging
        ]
        return self._turn

    def emit(self, record: logging.LogRecord) -> None:
        self._turn.errors.append(record)

    def note_write(self, message: Json) -> None:
        id_ = message["id"]
        reader = self.discord.readers[id_] if message["flags"] & EPHEMERAL else None
        files = [file["filename"] for file in self.discord.uploads.get(id_, ())]
        earlier = self.latest.get(id_)
        # A loading state is no message yet.
        shown = Shown(dict(message), reader, not earlier or not earlier.text, files)
        self.latest[id_] = shown
        if earlier and (earlier.text, earlier.routes) == (shown.text, shown.routes):
            return
        self._earlier[id_] = earlier or shown
        self._turn.shown.append(shown)
        enabled = [route for route, control in shown.routes.items() if not control.get("disabled")]
        for name, who in PEOPLE.items():
            for route in enabled if reader in (None, who.id) else ():
                self.seen[name].pop(route, None)
                self.seen[name][route] = id_

    async def _go_down(self, seconds: int) -> None:
        async with self._database.write() as connection:
            await uptime.note_served(connection, self.now)
        await self.stop()
        self.now = self._turn.now = self.now + seconds
        await self.start()
        await self.services.uptime.note()

    async def _slash(self, step: Slash) -> None:
        self._turn.route = f"/{step.command}"
        place = PLACES[step.where]
        options = {name: _object(value) for name, value in step.options.items()}
        definition = self.client.tree.get_command(step.command)
        for parameter in definition.parameters:
            if parameter.autocomplete and parameter.name in options:
                data = payloads.command_data(step.command, {parameter.name: options[parameter.name]})
                data["options"][0]["focused"] = True
                await self._send(step.who, place, _SUGGEST, data)
        await self._send(step.who, place, _COMMAND, payloads.command_data(step.command, options))

    async def _press(self, step: Press) -> None:
        seen = self.seen[step.who]
        routes = [route for route in reversed(seen) if f"{route}:".startswith(f"{step.route}:")]
        if not routes:
            return
        route = routes[step.back % len(routes)]
        shown = (self._earlier if step.is_late else self.latest)[seen[route]]
        place = next(each for each in PLACES.values() if str(each.channel_id) == shown.message["channel_id"])
        control = shown.routes.get(route, {"type": 2})
        if step.changed:
            route = _changed(route, *step.changed)
        self._turn.route = route
        data = {"component_type": control["type"], "custom_id": route}
        if "options" in control:
            data |= {"custom_id": control["custom_id"], "values": [route]}
        elif control["type"] != discord.ComponentType.button.value:
            data["values"] = _picked(step.value, place, control)
        interaction = await self._send(step.who, place, _COMPONENT, data, shown.message)
        if not interaction.shown.empty() and "title" in (form := interaction.shown.get_nowait()):
            await self._send(
                step.who, place, _SUBMIT, payloads.form_data(form, step.value or "d"), shown.message
            )

    async def _play_well(self, step: PlayWell) -> None:
        player = self.rows.one("players", id=PEOPLE[step.who].id)
        channel_id = PLACES[step.where].channel_id
        stored = player and self.rows.game.get(player.shared_game)
        if not (stored and self.rows.one("shared_tables", game_id=stored.id, channel_id=channel_id)):
            stored = player and self.rows.game.get(player.current_game)
        line = []
        if stored:
            line = line_from(
                Game(VARIANTS[stored.variant], int(stored.seed), stored.done, start_log=stored.setup)
            )
        typed = ";".join(map(str, line[: step.moves])) or "d"
        self._turn.route = "/move"
        await self._send(
            step.who, PLACES[step.where], _COMMAND, payloads.command_data("move", {"move": typed})
        )

    async def _send(
        self, name: str, place: Place, kind: int, data: Json, message: Json | None = None
    ) -> Interaction:
        who = PEOPLE[name]
        payload = payloads.interaction(kind, data, who.id, place.guild_id, message, place.channel_id)
        payload["locale"] = who.locale
        payload.get("member", payload)["user"] = _object(name)
        if place.guild_id:
            payload["member"]["permissions"] = str(_MAY_POST | _MANAGE * (who.manages == place.guild_id))
        interaction = self.discord.begin(payload)
        self._turn.actor = who.id
        self._turn.place = place
        self._turn.interactions.append(interaction)
        # As the gateway would, but so that the end of the work can be waited for.
        running = asyncio.all_tasks()
        self.client._connection.parsers["INTERACTION_CREATE"](payload)
        await asyncio.gather(*asyncio.all_tasks() - running)
        return interaction


@asynccontextmanager
async def staged(url: str, seed: int) -> AsyncIterator[tuple[Stage, Callable[[], Awaitable[Rows]]]]:
    """A stage on an empty database, and the means to read that."""
    async with StandIn() as stand_in, AsyncExitStack() as stack:
        stage = Stage(stand_in, url)
        stand_in.clock = lambda: stage.now
        stand_in.on_write = stage.note_write
        stand_in.roles = [{"id": str(ROLE_ID), "mentionable": True}]
        # Real time plays no part, so that a busy machine takes the same steps.
        stand_in.deadline_seconds = math.inf
        random.seed(seed)
        for name, value in {
            "discord.http.Route.BASE": stand_in.api_url,
            "discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY": yarl.URL(stand_in.gateway.url),
            "bot.chat.core.context.DEFER_SECONDS": 3600,
            "bot.chat.app.dispatch._SUGGEST_SECONDS": 3600,
            "bot.chat.core.context.time": SimpleNamespace(monotonic=stand_in.clock),
            # So that six people fill more than a page.
            "bot.model.standings.PAGE_LENGTH": 2,
            "bot.chat.core.reply._PAINTER": HastyPainter(),
            "bot.chat.core.reply._SLOW_PAINTER": HastyPainter(),
            "bot.service.deals.generate.secrets": SimpleNamespace(randbelow=random.randrange),
        }.items():
            stack.enter_context(patch(name, value))
        stack.enter_context(thrifty_sqlite())
        logging.root.addHandler(stage)
        stack.callback(logging.root.removeHandler, stage)
        await stage.start()
        stack.push_async_callback(stage.stop)
        await stock(stage.services)
        yield stage, await stack.enter_async_context(reading(url))


def _object(value: object) -> object:
    """What Discord sends for an option that names a person or a place."""
    if value == BOT:
        return payloads.BOT_USER
    if value in PEOPLE:
        return payloads.user(PEOPLE[value].id) | {"username": value.lower(), "global_name": value}
    if value in PLACES:
        return payloads.channel(PLACES[value].channel_id)
    return value


def _picked(value: str, place: Place, control: Json) -> list[str]:
    if not value:
        return []
    if control["type"] == discord.ComponentType.role_select.value:
        return [str(ROLE_ID)]
    chosen = PLACES.get(value, place)
    return [str((chosen if chosen.guild_id == place.guild_id else place).channel_id)]


def _changed(route: str, which: int, change: str) -> str:
    """With one number replaced, or if the change has a sign, moved by so much."""
    numbers = [*re.finditer(r"\d{4}-\d\d-\d\d|\d+", route)]
    if not numbers:
        return route
    number = numbers[which % len(numbers)]
    if change[0] in "+-" and number[0].isdecimal():
        change = str(int(number[0]) + int(change))
    return route[: number.start()] + change + route[number.end() :]
