"""The buttons that lead to today's deal and today's puzzle."""

from bot.chat.messages.voice import say
from bot.chat.reply import BLUE, GREEN, Button
from bot.chat.routes import route
from engine.variants import Variant


def daily_button(variant: Variant) -> Button:
    return Button(say("Play today's {variant}", variant=variant.name), route("daily", variant), GREEN)


def puzzle_button() -> Button:
    return Button(say("Today's puzzle"), route("puzzle"), BLUE)
