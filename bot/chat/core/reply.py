"""A message as a plain value, and its translation into discord.py's arguments."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

ROW_WIDTH = 5
MENU_LENGTH = 25
ROUTE_LENGTH = 100
ALT_TEXT_LENGTH = 1024
# Discord allows 80, and each black suit's sign is sent as two.
LABEL_LENGTH = 70
_TEXT_CHANNELS = [discord.ChannelType.text, discord.ChannelType.news]
POSTING_CHANNELS = [*_TEXT_CHANNELS, discord.ChannelType.public_thread, discord.ChannelType.news_thread]
# A forum stands for its posts, as a text channel does for its threads.
_TABLE_CHANNELS = [
    *_TEXT_CHANNELS,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
    discord.ChannelType.media,
]
_CONTENT_LENGTH = 2000
# More threads would only contend for the interpreter. The second keeps tables from waiting behind a chart.
_PAINTER = ThreadPoolExecutor(1, "painter")
_SLOW_PAINTER = ThreadPoolExecutor(1, "slow painter")

GREY = ButtonStyle.secondary
BLUE = ButtonStyle.primary
GREEN = ButtonStyle.success
RED = ButtonStyle.danger


class Button(NamedTuple):
    """A label, and the route that a press on it takes."""

    label: str
    route: str
    style: ButtonStyle = GREY
    enabled: bool = True


class Option(NamedTuple):
    """One line of a menu."""

    label: str
    route: str
    description: str | None = None


class Menu(NamedTuple):
    """A row that holds one list of options."""

    placeholder: str
    options: Sequence[Option]
    name: str = "menu"  # must differ between the menus of one message


class Picker(NamedTuple):
    """A row in which Discord itself offers the server's channels, or its roles."""

    placeholder: str
    route: str
    chosen: Sequence[int]
    most: int = 1
    of_roles: bool = False
    for_posts: bool = False  # it offers where the bot can post, and not where people can play


class File(NamedTuple):
    """An attachment. Its data may be a function, which is called when it is sent."""

    name: str
    data: bytes | Callable[[], bytes]
    alt_text: str | None = None
    is_slow: bool = False  # to draw


Row = Sequence[Button] | Menu | Picker


@dataclass(frozen=True)
class Reply:
    """All that a message shows."""

    text: str = ""
    rows: Sequence[Row] = ()
    file: File | None = None
    details: str = ""  # follows the text, in an embed if the two are too long together
    embed: discord.Embed | None = None
    mentions: Sequence[int] = ()  # players to ping
    role: int | None = None  # to ping

    async def drawn(self) -> "Reply":
        """Make the file in a thread, so that a slow picture cannot keep the loop from deferring.

        The thread is given this task's context, which holds the reader's language.
        """
        if self.file and callable(self.file.data):
            data = await asyncio.get_running_loop().run_in_executor(
                _SLOW_PAINTER if self.file.is_slow else _PAINTER, copy_context().run, self.file.data
            )
            return replace(self, file=self.file._replace(data=data))
        return self

    def to_send(self) -> dict[str, Any]:
        parts = self.to_edit()
        parts["files"] = parts.pop("attachments")
        parts["view"] = parts["view"] or discord.utils.MISSING
        users = [discord.Object(id_) for id_ in self.mentions]
        if users or self.role:
            roles = [discord.Object(self.role)] if self.role else False
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return parts

    def to_edit(self) -> dict[str, Any]:
        """The arguments of an edit. Every part is given, so that nothing of the old message stays."""
        content = _legible("\n".join(filter(None, (self.text, self.details))))
        embed = self.embed
        if len(content) > _CONTENT_LENGTH:
            content = self.text
            embed = discord.Embed(description=self.details)
        files = []
        if self.file:
            name, data, alt_text, _ = self.file
            files.append(
                discord.File(BytesIO(data() if callable(data) else data), name, description=alt_text)
            )
        view = _view(self.rows) if self.rows else None
        return {"content": content, "embeds": [embed] if embed else [], "attachments": files, "view": view}


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH)]


def text_form(title: str, route: str, label: str, example: str, max_length: int) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=route)
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text", placeholder=example, max_length=max_length
    )
    form.add_item(discord.ui.Label(text=label, component=field))
    form.stop()
    return form


def _legible(text: str) -> str:
    """Ask for the black suits as letters. As emoji they are dark grey on Discord's dark grey."""
    return text.replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


def _items(row: Row, number: int) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Picker):
        select: Any = discord.ui.RoleSelect
        if not row.of_roles:
            kinds = POSTING_CHANNELS if row.for_posts else _TABLE_CHANNELS
            select = partial(discord.ui.ChannelSelect, channel_types=kinds)
        chosen = [discord.Object(id_) for id_ in row.chosen]
        return [
            select(
                custom_id=row.route,
                placeholder=row.placeholder,
                min_values=0,
                max_values=row.most,
                default_values=chosen,
                row=number,
            )
        ]
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(label=_legible(label), value=route, description=more)
            for label, route, more in row.options
        ]
        return [
            discord.ui.Select(custom_id=row.name, placeholder=row.placeholder, options=options, row=number)
        ]
    return [
        discord.ui.Button(
            label=_legible(label), custom_id=route, style=style, disabled=not enabled, row=number
        )
        for label, route, style, enabled in row
    ]


def _view(rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row, number):
            view.add_item(item)
    # discord.py keeps every view that has not been stopped. Presses are routed by their ids instead.
    view.stop()
    return view
