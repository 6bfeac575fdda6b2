"""A message as a plain value, and its translation into discord.py's arguments."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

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
TEXT_LENGTH = 4000  # of a message's text, details and footer together
_PLAIN_LENGTH = 2000
_PLAIN_ROWS = 5
_PICTURES = (".png", ".gif")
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
_Json = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    """All that a message shows. From the top: text, details, file, rows, footer."""

    text: str = ""
    rows: Sequence[Row] = ()
    file: File | None = None
    details: str = ""  # follows the text, and loses its last lines if the message would be too long
    accent: int | None = None  # a colour, which puts it all in a box, and so leaves a picture less width
    footer: str = ""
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
        """The arguments of a new message. A short one is plain text, which a notification can quote."""
        text = self._text()
        is_laid_out = self.file or self.footer or self.accent is not None
        parts: dict[str, Any]
        if is_laid_out or len(text) > _PLAIN_LENGTH or len(self.rows) > _PLAIN_ROWS:
            parts = {"view": self._layout(), "files": self._files()}
        else:
            parts = {"content": text, "view": _Components([*map(_row, self.rows)], is_layout=False)}
        users = [discord.Object(id_) for id_ in self.mentions]
        if users or self.role:
            roles = [discord.Object(self.role)] if self.role else False
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=roles)
        return parts

    def to_edit(self) -> dict[str, Any]:
        """The arguments of an edit. Every part is given, so that nothing of the old message stays.

        It is always a layout, since a message that has been one can never be plain again.
        """
        return {"content": None, "embeds": [], "attachments": self._files(), "view": self._layout()}

    def _text(self) -> str:
        text = _legible("\n".join(filter(None, (self.text, self.details))))
        return _shortened(text, TEXT_LENGTH - len(_legible(self.footer)))

    def _files(self) -> list[discord.File]:
        if not self.file:
            return []
        data = self.file.data
        return [discord.File(BytesIO(data() if callable(data) else data), self.file.name)]

    def _layout(self) -> "_Components":
        parts = []
        if text := self._text():
            parts.append(_component(ComponentType.text_display, content=text))
        if self.file:
            parts.append(_attached(self.file))
        parts += map(_row, self.rows)
        if self.footer:
            parts.append(_component(ComponentType.text_display, content=_legible(self.footer)))
        if self.accent is not None:
            parts = [_component(ComponentType.container, accent_color=self.accent, components=parts)]
        return _Components(parts, is_layout=True)


class _Components(discord.ui.LayoutView):
    """Components as Discord takes them. discord.py's own items are dear to build at every press."""

    def __init__(self, components: list[_Json], *, is_layout: bool) -> None:
        super().__init__(timeout=None)
        self._ready_made = components
        self._needs_flag = is_layout
        # discord.py keeps every view that has not been stopped. Presses are routed by their ids instead.
        self.stop()

    def to_components(self) -> list[_Json]:
        return self._ready_made

    def has_components_v2(self) -> bool:
        return self._needs_flag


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


def _shortened(text: str, length: int) -> str:
    """Cut after a whole line, where there is one that fits."""
    if len(text) <= length:
        return text
    return text[: length - 2].rsplit("\n", 1)[0] + "\n…"


def _component(kind: ComponentType, **fields: object) -> _Json:
    return {"type": kind.value, **fields}


def _attached(file: File) -> _Json:
    """A picture goes in a gallery, which the sensitive-media filter does not blur as it does a bare file."""
    source = {"url": f"attachment://{file.name}"}
    if not file.name.endswith(_PICTURES):
        return _component(ComponentType.file, file=source)
    item: _Json = {"media": source}
    if file.alt_text:
        item["description"] = _shortened(file.alt_text, ALT_TEXT_LENGTH)
    return _component(ComponentType.media_gallery, items=[item])


def _row(row: Row) -> _Json:
    if isinstance(row, Picker):
        controls = [_picker(row)]
    elif isinstance(row, Menu):
        controls = [_menu(row)]
    else:
        controls = [*map(_button, row)]
    return _component(ComponentType.action_row, components=controls)


def _button(button: Button) -> _Json:
    return _component(
        ComponentType.button,
        label=_legible(button.label),
        custom_id=button.route,
        style=button.style.value,
        disabled=not button.enabled,
    )


def _menu(menu: Menu) -> _Json:
    options = []
    for label, route, description in menu.options:
        option = {"label": _legible(label), "value": route}
        if description:
            option["description"] = description
        options.append(option)
    return _component(
        ComponentType.string_select, custom_id=menu.name, placeholder=menu.placeholder, options=options
    )


def _picker(picker: Picker) -> _Json:
    fields: _Json = {
        "custom_id": picker.route,
        "placeholder": picker.placeholder,
        "min_values": 0,
        "max_values": picker.most,
    }
    if picker.chosen:
        kind = "role" if picker.of_roles else "channel"
        fields["default_values"] = [{"id": id_, "type": kind} for id_ in picker.chosen]
    if picker.of_roles:
        return _component(ComponentType.role_select, **fields)
    channels = POSTING_CHANNELS if picker.for_posts else _TABLE_CHANNELS
    return _component(ComponentType.channel_select, channel_types=[each.value for each in channels], **fields)
