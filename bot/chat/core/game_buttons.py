"""The buttons that start a game."""

from bot.chat.core.markup import say
from bot.chat.core.reply import BLUE, GREEN, Button
from bot.chat.core.routes import route
from engine.variants import Variant


def daily_button(variant: Variant) -> Button:
    return Button(say("Play today's {variant}", variant=variant.name), route("daily", variant), GREEN)


def puzzle_button() -> Button:
    return Button(say("Today's puzzle"), route("puzzle"), BLUE)


def game_buttons(after: int = 0) -> list[Button]:
    """`after` is the game under whose table they stand."""
    return [
        Button(say("Quick game"), route("quick", after)),
        Button(say("Full game"), route("full", after)),
    ]
