"""The real bot in simcord, with people who can only do what players can."""

import re
import sqlite3
from contextlib import AsyncExitStack, closing

import discord
import simcord

from bot.chat.app import scheduler
from bot.chat.app.client import Client
from bot.db.database import Database
from bot.model.player import Actor
from bot.service.services import open_services
from bot.settings import Settings
from tests.support.crowd import own_moves
from tests.support.standin.payloads import text_of


class World:
    def __init__(self, database_url, clock):
        self.clock, self._url, self._services = clock, database_url, AsyncExitStack()
        self.names = {}

    async def __aenter__(self):
        self.discord = simcord.Env(await self._boot(), shard_count=1, settle_timeout=600)
        await self.discord.start()
        self.server = self.discord.create_guild()
        self.channel = self.server.create_text_channel("games")
        return self

    async def __aexit__(self, *failure):
        await self.discord.shutdown()
        await self._services.aclose()
        self.discord.raise_errors()

    async def _boot(self):
        self.services = await self._services.enter_async_context(
            open_services(Database(self._url), clock=self.clock)
        )
        # Here they work only when a test waits for them.
        self.services.context.idle_workers._niceness = 0
        self.client = Client(self.services, Settings(shard_count=1))
        return self.client

    async def restart(self, after=0):
        await self._services.aclose()
        self.clock.now += after
        await self.discord.advance_time(after)
        await self.discord.restart_bot(await self._boot())

    async def do_chores(self):
        await scheduler.settle_contests(self.client, self.services)
        await scheduler.turn_the_day(self.client, self.services)

    def person(self, name, channel=None, **membership):
        channel = channel or self.channel
        member = channel.guild.add_member(self.discord.create_user(name), **membership)
        self.names[member.id] = name
        return Person(self, member, channel)

    async def skip(self, seconds):
        self.clock.now += seconds
        await self.do_chores()

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.services.context.database.file)) as database:
            return database.execute(statement, values).fetchall()

    def change(self, statement):
        with closing(sqlite3.connect(self.services.context.database.file)) as database, database:
            database.execute(statement)

    def rows(self, table):
        return self.query(f"SELECT * FROM {table}")

    def another_server(self):
        """Gives its channel."""
        return self.discord.create_guild().create_text_channel("there")

    def manager(self, channel=None):
        server = (channel or self.channel).guild
        role = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        return self.person("Max", channel, roles=[role])

    @property
    def pings(self):
        """The names of those who were notified, for each new message that notified anyone."""
        sent = (request.json or {} for request in self.discord.http_requests if request.method == "POST")
        bodies = (body.get("data") or body for body in sent)
        allowed = ((body, (body.get("allowed_mentions") or {}).get("users", ())) for body in bodies)
        return [
            sorted(self.names[int(id_)] for id_ in users if f"<@{id_}>" in text_of(body))
            for body, users in allowed
            if users
        ]

    @property
    def public(self):
        return [Message(message) for message in self.channel.history() if not message.flags.ephemeral]


def as_read(text):
    return text.replace("\ufe0e", "").replace("\u2060", "").replace("\u00a0", " ")


class Message:
    def __init__(self, message):
        self.raw, self.id, self.private = message, message.id, message.flags.ephemeral
        self.accent, parts = None, message.components
        if parts and isinstance(parts[0], discord.Container):
            self.accent, parts = parts[0].accent_colour.value, parts[0].children
        texts = (part.content for part in parts if isinstance(part, discord.TextDisplay))
        self.text = as_read(message.content or "\n".join(texts))
        self.rows = [part.children for part in parts if isinstance(part, discord.ActionRow)]
        controls = [control for row in self.rows for control in row]
        self.buttons = {as_read(control.label): control for control in controls if hasattr(control, "label")}
        self.options = {
            as_read(option.label): option
            for control in controls
            for option in getattr(control, "options", ())
        }
        self.routes = [button.custom_id for button in self.buttons.values() if not button.disabled]
        self.routes += [option.value for option in self.options.values()]
        self.file = message.attachments[0] if message.attachments else None
        for gallery in (part for part in parts if isinstance(part, discord.MediaGalleryComponent)):
            self.file.description = gallery.items[0].description

    def __repr__(self):
        return f"<{self.text!r} {list(self.buttons)}>"

    @property
    def stock(self):
        """How many cards are left to draw, by the picture's description or the text display."""
        words = as_read(self.file.description) if self.file else self.text
        return int(re.search(r"(?:Stock|Talon|Pioche) ?: (\d+)", words)[1])


class Person:
    """Each action gives the last message that it made or changed."""

    def __init__(self, world, member, channel):
        self.world, self.member, self.channel = world, member, channel
        self.last = self.result = None

    @property
    def screen(self):
        return [Message(message) for message in self.channel.history(viewer=self.member)]

    def in_channel(self, channel):
        """The same person somewhere else."""
        is_here = channel.guild.id == self.channel.guild.id
        return Person(
            self.world, self.member if is_here else channel.guild.add_member(self.member.user), channel
        )

    def fresh(self, message):
        return next((shown for shown in self.screen if shown.id == message.id), None)

    async def stored(self):
        return await self.world.services.play.session(Actor(self.member.id, ""))

    async def slash(self, name, **options):
        return self._see(await self.member.slash(self.channel, name, **options))

    async def press(self, label, on=None):
        on = on or self.last
        [button] = [
            button for text, button in on.buttons.items() if label in (text, re.split(r" \(| · ", text)[0])
        ]
        return self._see(await self.member.click(on.raw, custom_id=button.custom_id), on)

    async def choose(self, label, on=None):
        on = on or self.last
        value = on.options[label].value
        [menu] = [
            row[0] for row in on.rows if value in [each.value for each in getattr(row[0], "options", ())]
        ]
        return self._see(await self.member.select(on.raw, [value], custom_id=menu.custom_id), on)

    async def pick(self, route, *channels_or_roles, on=None):
        on = on or self.last
        return self._see(await self.member.select(on.raw, channels_or_roles, custom_id=route), on)

    async def resign(self):
        await self.slash("resign")
        return await self.press("Resign") if "Resign" in self.last.buttons else self.last

    async def restart(self):
        await self.slash("restart")
        return await self.press("Restart") if "Keep playing" in self.last.buttons else self.last

    async def replay_press(self, message, route):
        """Press what a message once showed, as a phone that has not caught up can."""
        stored = self.world.discord.backend.messages[self.channel.id].get(message.id)
        if stored:
            shown = stored.components
            stored.components = [
                {"type": 1, "components": [{"type": 2, "style": 2, "label": "old", "custom_id": route}]}
            ]
            old = stored.components
            assert (await self.member.click(message.raw, custom_id=route)).acknowledged
            if stored.components is old:
                stored.components = shown

    async def play(self, game):
        """Type a recorded game's moves."""
        return await self.slash("move", move=", ".join(own_moves(game)))

    async def submit(self, text):
        return self._see(await self.member.submit_modal(self.result, {"text": text}), self.last)

    async def suggestions(self, command, option, typed=""):
        return [
            choice["name"] for choice in await self.member.autocomplete(self.channel, command, option, typed)
        ]

    def _see(self, result, pressed=None):
        assert result.acknowledged
        self.result = result
        made = result.followups[-1] if result.followups else result.response
        self.last = Message(made.message) if made else pressed and self.fresh(pressed)
        return self.last
