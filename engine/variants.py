"""The variants, as parameters of one game."""

from typing import NamedTuple


class Variant(NamedTuple):
    """The rules that differ between the games."""

    key: str
    name: str
    passes: int
    cards_come_back: bool


BATSFORD = Variant("batsford", "Batsford", passes=1, cards_come_back=False)
AGAIN = Variant("again", "Batsford Again", passes=2, cards_come_back=True)
VARIANTS = {variant.key: variant for variant in (BATSFORD, AGAIN)}
