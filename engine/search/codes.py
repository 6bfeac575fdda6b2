"""Cards as numbers, and counts of them packed into integers so that one operation acts on all.

A card is a code from 0 to 51, and a *kind* is a rank and a colour: all that a column cares about.
Counts by kind take a byte each, so the remainder by 255 is their sum. Counts by card take two bits.
"""

from engine.cards import Card, Cards

CARDS = tuple(Card(code // 4 + 1, code % 4) for code in range(52))
CODES = {card: code for code, card in enumerate(CARDS)}
UNSEEN = 52  # a card that fits nowhere and takes nothing; it also tops an empty pile
FIRST_KING = 48

# An empty column counts as a 27th kind, the one on which Kings fit.
EMPTY_SHIFT = 8 * 26
EMPTY = 1 << EMPTY_SHIFT
KIND = (*(1 << 8 * (code >> 1) for code in range(52)), 0)
PARENT = (*(KIND[(code ^ 2) + 4] for code in range(FIRST_KING)), *[EMPTY] * 4, 0)
EVERY_KIND = sum(1 << 8 * kind for kind in range(27))
# `(counts + ABOVE_0) >> 7 & EVERY_KIND` is 1 for each kind whose count is above 0.
ABOVE_0, ABOVE_1 = 0x7F * EVERY_KIND, 0x7E * EVERY_KIND

ONE = (*(1 << 2 * code for code in range(52)), 0)
ANY = tuple(3 * one for one in ONE)


def encode(cards: Cards) -> bytes:
    return bytes(CODES[card] for card in cards)
