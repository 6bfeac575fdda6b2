"""Colours, and the one palette that all of a theme's sprites share."""

from dataclasses import dataclass, replace
from functools import cached_property

from PIL import Image

from engine.cards import SUITS

Colour = tuple[int, int, int]
_SHADES = 3
_FELT_SHADES = 14


@dataclass(frozen=True, eq=False)
class Theme:
    """The colours of a table."""

    felt: Colour
    rail: Colour
    trim: Colour
    slot: Colour
    label: Colour
    bright: Colour
    gold: Colour
    hint: Colour
    edge: Colour
    back: Colour
    back_line: Colour
    black_face: Colour
    black_ink: Colour
    red_face: Colour
    red_ink: Colour
    # For clubs and diamonds, where each suit has an ink of its own.
    second_inks: tuple[Colour, Colour] | None = None

    def ink(self, suit: int) -> Colour:
        clubs, diamonds = self.second_inks or (self.black_ink, self.red_ink)
        return (clubs, self.black_ink, self.red_ink, diamonds)[suit]

    @cached_property
    def felt_shades(self) -> list[Colour]:
        """From the felt's far edge to where the light falls."""
        return [
            mix(self.rail, self.felt, 0.5 + 0.5 * step / _FELT_SHADES) for step in range(_FELT_SHADES + 1)
        ]

    @cached_property
    def colours(self) -> list[Colour]:
        """Each colour, and the shades between those that meet at a smooth edge."""
        marks = (self.slot, self.label, self.bright, self.gold, self.hint, self.edge)
        meetings = [
            *((ground, mark) for ground in (self.felt, self.rail) for mark in marks),
            (self.black_face, self.black_ink),
            (self.red_face, self.red_ink),
            *zip((self.black_face, self.red_face), self.second_inks or (), strict=False),
            (self.back, self.bright),
            (self.back, self.back_line),
            (self.back, self.edge),
            *((self.gold, self.ink(suit)) for suit in SUITS),
            *((self.edge, paper) for paper in (self.black_face, self.red_face, self.back_line)),
        ]
        shades = (mix(one, other, step / _SHADES) for one, other in meetings for step in range(_SHADES + 1))
        return list(dict.fromkeys((*shades, *self.felt_shades, self.trim)))

    @cached_property
    def _palette(self) -> Image.Image:
        image = Image.new("P", (1, 1))
        image.putpalette([level for colour in self.colours for level in colour])
        return image

    def index(self, colour: Colour) -> int:
        return self.colours.index(colour)

    def on_palette(self, image: Image.Image) -> Image.Image:
        return image.convert("RGB").quantize(palette=self._palette, dither=Image.Dither.NONE)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


# Red cards are tinted, so that they differ from black ones without colour vision.
STANDARD = Theme(
    felt=(24, 120, 84),
    rail=(8, 44, 36),
    trim=(176, 136, 56),
    slot=(76, 148, 120),
    label=(176, 216, 196),
    bright=(255, 255, 255),
    gold=(255, 204, 72),
    hint=(40, 224, 255),
    edge=(48, 60, 60),
    back=(28, 52, 124),
    back_line=(196, 208, 240),
    black_face=(255, 255, 255),
    black_ink=(20, 24, 40),
    red_face=(255, 226, 218),
    red_ink=(192, 16, 44),
)
# The black suits are both cold on white, and the red ones both warm on a tint, so they still read as pairs.
FOUR_COLOUR = replace(STANDARD, second_inks=((0, 84, 214), (206, 96, 0)), red_ink=(190, 0, 60))

# Black cards are light on dark here, and red ones dark on light.
HIGH_CONTRAST = Theme(
    felt=(44, 44, 48),
    rail=(0, 0, 0),
    trim=(168, 168, 168),
    slot=(168, 168, 168),
    label=(255, 255, 255),
    bright=(255, 255, 255),
    gold=(255, 216, 0),
    hint=(0, 232, 255),
    edge=(200, 200, 200),
    back=(0, 56, 184),
    back_line=(255, 255, 255),
    black_face=(0, 0, 0),
    black_ink=(255, 255, 255),
    red_face=(255, 255, 255),
    red_ink=(176, 0, 0),
)


THEMES = {"standard": STANDARD, "four-colour": FOUR_COLOUR, "high-contrast": HIGH_CONTRAST}
