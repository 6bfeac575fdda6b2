"""A player's settings."""

from collections.abc import Sequence

from bot.chat.core.markup import say
from bot.chat.core.reply import MENU_LENGTH, Button, Menu, Option, Reply
from bot.chat.core.routes import route
from bot.chat.core.wording import (
    label_name,
    language_name,
)
from bot.i18n.arguments import Name
from bot.model.player import Display, Player
from bot.service.players.queries.blocks import Block
from engine.phrases import phrase

_DISPLAYS = {
    Display.STANDARD: phrase("standard"),
    Display.HIGH_CONTRAST: phrase("high-contrast"),
    Display.TEXT: phrase("text"),
    Display.FOUR_COLOUR: phrase("four-colour"),
}


def settings_reply(player: Player, blocked: Sequence[Block]) -> Reply:
    lines = [
        say("**Autoplay** is on. Cards go home by themselves when that is safe.")
        if player.autoplay
        else say("**Autoplay** is off. Nothing moves unasked."),
        say("**Private** is on. Only you see your tables.")
        if player.private
        else say("**Private** is off. The channel sees your tables, except in contests."),
        say("**Display** is {display}.", display=_DISPLAYS[player.display]),
        say("**Language:** {language}.", language=language_name(player.language)),
        _pings(player),
        say("**Tips** are on. Each shows once, and again if you set `tips` to true.")
        if player.tips
        else say("**Tips** are off."),
        say("-# Change them with the options of /settings. They apply from your next move, or /table."),
    ]
    shown = blocked[:MENU_LENGTH]
    if not shown:
        return Reply("\n".join(lines))
    lines.insert(-1, say("**No duels** from: {names}", names=[Name(name) for _, name in shown]))
    options = [Option(label_name(name), route("unblock", who)) for who, name in shown]
    return Reply(rows=[Menu(say("Allow duels again from…"), options)], details="\n".join(lines))


def pings_reply(player: Player) -> Reply:
    label = say("Stop pinging me") if player.pings else say("Ping me again")
    return Reply(_pings(player), [[Button(label, route("pings", int(not player.pings)))]])


def _pings(player: Player) -> str:
    if player.pings:
        return say("**Pings** are on. I mention you when a challenge needs you, and with its result.")
    return say("**Pings** are off. News of your challenges waits until you next play.")
