"""The buttons that lead to today's deal and today's puzzle."""

from bot.chat.core.markup import say
from bot.chat.core.reply import BLUE, GREEN, Button
from bot.chat.core.routes import route
from engine.variants import Variant


def daily_button(variant: Variant) -> Button:
    return Button(say("Play today's {variant}", variant=variant.name), route("daily", variant), GREEN)


def puzzle_button() -> Button:
    return Button(say("Today's puzzle"), route("puzzle"), BLUE)
