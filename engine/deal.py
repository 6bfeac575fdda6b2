"""Seeds and the deals that they name. Seed N is PySolFC's game N, for ever."""

import random
import re
import unicodedata
from collections.abc import Iterator

from engine.cards import DECK, Card
from engine.errors import Unreadable, quote
from engine.moves import COLUMNS
from engine.phrases import phrase
from engine.position import Position, View
from engine.variants import VARIANTS, Variant

SEED_DIGITS = 20
MAX_SEED = 10**SEED_DIGITS - 1
_FIRST_LONG_SEED = 32000
# A grouping ends in at least three digits, so that "1,5" or "1 2" is never taken for a seed.
_SEED = re.compile(
    r"#? ?(ms ?)?([0-9]+|[0-9]{1,5}(?:[,. '’_٬][0-9]{2,5})*[,. '’_٬][0-9]{3,5})", re.IGNORECASE
)
# Such as "seed:", in any language. A variant's name is no mere label, so it is not passed over.
_LABEL = re.compile(rf"^(?!(?:ms|{'|'.join(VARIANTS)})\b)[^\W\d_]{{2,}}(?: ?[:=] ?| )", re.IGNORECASE)


def _as_seen(text: str) -> str:
    """Without the invisible marks that pasting brings along, and with any script's digits as 0 to 9."""
    seen = (char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    plain = "".join(str(unicodedata.decimal(char, char)) for char in seen)
    return " ".join(plain.replace("`", " ").split())


def parse_seed(text: str) -> int:
    match = _SEED.fullmatch(_LABEL.sub("", _as_seen(text)))
    digits = re.sub(r"\D", "", match[2]).lstrip("0") if match else ""
    if not 0 < len(digits) <= SEED_DIGITS:
        raise Unreadable(
            phrase(
                "{text} is not a seed. A seed is a whole number from 1 up, of at most {digits} digits, "
                "such as 12345.",
                text=quote(text),
                digits=SEED_DIGITS,
            )
        )
    if match and match[1] and int(digits) >= _FIRST_LONG_SEED:
        raise Unreadable(
            phrase(
                "From {first} up, “ms” names another of PySolFC's shuffles, which I don't deal. "
                "Without it, {seed} is a different deal.",
                first=str(_FIRST_LONG_SEED),
                seed=digits,
            )
        )
    return int(digits)


def deal(variant: Variant, seed: int) -> Position:
    if not 1 <= seed <= MAX_SEED:
        raise ValueError(f"a seed lies between 1 and {MAX_SEED}")
    pack = list(DECK * 2)
    for place, other in _swaps(seed, len(pack)):
        pack[place], pack[other] = pack[other], pack[place]

    face_down: list[list[Card]] = [[] for _ in COLUMNS]
    for first in COLUMNS[1:]:
        for column in reversed(COLUMNS[first:]):
            face_down[column].append(pack.pop())
    up = [(pack.pop(),) for _ in COLUMNS][::-1]
    view = View(variant, tuple(map(len, face_down)), tuple(up), len(pack))
    return Position(view, tuple(map(tuple, face_down)), tuple(pack))


def _swaps(seed: int, size: int) -> Iterator[tuple[int, int]]:
    places = range(size - 1, 0, -1)
    if seed < _FIRST_LONG_SEED:
        state = seed
        for place in places:
            state = (state * 214013 + 2531011) % 2**32
            yield place, (state >> 16 & 0x7FFF) % (place + 1)
    else:
        # Python promises that random() stays the same across versions; shuffle() may change.
        fraction = random.Random(seed).random
        for place in places:
            yield place, int(fraction() * (place + 1))
