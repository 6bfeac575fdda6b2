"""Short ways to label one move, and to read a text."""

from engine.combos import Combo
from engine.notation.parser import read_parts
from render.text.actions import combo_label


def button_label(view, move, *, spoken=False):
    return combo_label(Combo.of(view, move), spoken=spoken)


def read_intents(text):
    return [part.intent for part in read_parts(text)]
