"""The panel of a player's settings."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.core.markup import formatter_for, say
from bot.chat.core.reply import GREEN, GREY, MENU_LENGTH, Button, Menu, Option, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.wording import label_name, language_name
from bot.i18n import CODES
from bot.i18n.arguments import Name
from bot.model.player import Display, Player
from bot.service.players.queries.blocks import Block
from engine.phrases import phrase


class Switch(NamedTuple):
    """A setting that is on or off: its name, and what each state means."""

    name: str
    on: str
    off: str


# By the field of `Player` that each sets.
SWITCHES = {
    "autoplay": Switch(
        phrase("Autoplay"),
        phrase("**Autoplay** is on. Cards go home by themselves when that is safe."),
        phrase("**Autoplay** is off. You send every card home yourself."),
    ),
    "private": Switch(
        phrase("Private"),
        phrase("**Private** is on. Only you see your tables."),
        phrase("**Private** is off. Most channels see your tables, except dailies and challenges."),
    ),
    "pings": Switch(
        phrase("Pings"),
        phrase("**Pings** are on. I mention you for your challenges, and for reminders that you ask for."),
        phrase("**Pings** are off. News of your challenges waits until you next play."),
    ),
    "tips": Switch(
        phrase("Tips"),
        phrase("**Tips** are on. Each shows once, when it first matters."),
        phrase("**Tips** are off. Turn them on to see them all again."),
    ),
}
_DISPLAYS = {
    Display.STANDARD: phrase("Standard"),
    Display.FOUR_COLOUR: phrase("Four-colour suits"),
    Display.HIGH_CONTRAST: phrase("High contrast"),
    Display.TEXT: phrase("Text, for screen readers"),
}


def settings_reply(player: Player, blocked: Sequence[Block]) -> Reply:
    lines = [say("### Your settings"), *(_state(player, setting) for setting in SWITCHES)]
    rows: list[Row] = [
        [_switch_button(player, setting) for setting in SWITCHES],
        _display_menu(player),
        _language_menu(player),
    ]
    if shown := blocked[:MENU_LENGTH]:
        lines.append(say("**No duels** from: {names}", names=[Name(name) for _, name in shown]))
        options = [Option(label_name(name), route("unblock", who)) for who, name in shown]
        rows.append(Menu(say("Allow duels again from…"), options))
    lines.append(say("-# Your table changes at your next move."))
    return Reply(rows=rows, details="\n".join(lines))


def pings_reply(player: Player) -> Reply:
    label = say("Stop pinging me") if player.pings else say("Ping me again")
    return Reply(_state(player, "pings"), [[Button(label, route("pings", int(not player.pings)))]])


def _state(player: Player, setting: str) -> str:
    switch = SWITCHES[setting]
    return formatter_for(None).word(switch.on if getattr(player, setting) else switch.off)


def _switch_button(player: Player, setting: str) -> Button:
    """Its route holds the new state, so that a double tap does not switch it back."""
    name = SWITCHES[setting].name
    if getattr(player, setting):
        return Button(say("{setting}: on", setting=name), route("switch", setting, 0), GREEN)
    return Button(say("{setting}: off", setting=name), route("switch", setting, 1), GREY)


def _display_menu(player: Player) -> Menu:
    word = formatter_for(None).word
    options = [Option(word(name), route("display", display)) for display, name in _DISPLAYS.items()]
    return Menu(say("Display: {display}", display=_DISPLAYS[player.display]), options, "displays")


def _language_menu(player: Player) -> Menu:
    options = [Option(language_name(code), route("language", code)) for code in ("", *CODES)]
    return Menu(say("Language: {language}", language=language_name(player.language)), options, "languages")
