"""Records: one line that holds a variant, a seed and every move."""

import re
from typing import Any

from engine.cards import SUIT_LETTERS, Cards
from engine.deal import deal, parse_seed
from engine.errors import GameError, Unreadable, quote
from engine.game import MAX_MOVES, Game, write_log
from engine.moves import parse_move
from engine.notation.parser import tidy
from engine.phrases import phrase, reason_of
from engine.position import View
from engine.rules import legal_moves, play
from engine.variants import VARIANTS

MAX_RECORD_LENGTH = 50_000
# The word that opens a code block names a language, unless it is the record's own first word.
_WRAPPING = re.compile(rf"```(?!{'|'.join(VARIANTS)})[a-z]*|^ *>+|[|*\"“”]", re.IGNORECASE | re.MULTILINE)


# Tidying takes time by the square of a word's length, if the word is made of accents.
_ENDLESS_WORD = re.compile(r"(?<!\S)\S{200,}")


def write_record(game: Game) -> str:
    return " ".join([game.variant.key, str(game.seed), *game.start_log.split(), *map(str, game.moves)])


def unwrapped(text: str) -> str:
    """What is left of text copied from Discord without its code block, quotation, spoiler or emphasis."""
    return tidy(_ENDLESS_WORD.sub(lambda word: f"{word[0][:20]}…", _WRAPPING.sub(" ", text))).strip()


def read_record(line: str) -> Game:
    """Replay a record exactly, with one action for each move."""
    if len(line) > MAX_RECORD_LENGTH:
        raise Unreadable(phrase("A record holds at most {most} characters.", most=MAX_RECORD_LENGTH))
    words = unwrapped(line).split()
    if len(words) < 2 or words[0] not in VARIANTS:
        raise Unreadable(
            phrase(
                "{text} is not a record. A record starts with {variants} and a seed, such as: "
                "batsford 1 9-f 8-1 d",
                text=quote(line.strip()),
                variants="/".join(VARIANTS),
            )
        )
    variant = VARIANTS[words[0]]
    seed = parse_seed(words[1])
    codes = words[2:]
    if len(codes) > MAX_MOVES:
        raise Unreadable(
            phrase(
                "A record holds at most {most} moves; this one has {moves}.", most=MAX_MOVES, moves=len(codes)
            )
        )
    position = deal(variant, seed)
    actions = []
    for number, code in enumerate(codes, 1):
        try:
            move = parse_move(code)
            position = play(position, move)
        except GameError as error:
            raise type(error)(
                phrase(
                    "Move {number}, {text}: {reason}",
                    number=number,
                    text=quote(code),
                    reason=reason_of(error),
                )
            ) from None
        actions.append([move])
    return Game(variant, seed, write_log(actions))


def summary(view: View) -> dict[str, Any]:
    """The table as `batsford replay --json` prints it."""
    return {
        "down": list(view.down),
        "up": [_codes(run) for run in view.up],
        "stock": view.stock_size,
        "waste": len(view.waste),
        "waste_top": _codes(view.waste[-1:]) or None,
        "reserve": _codes(view.reserve),
        "foundations": {
            letter: list(ranks) for letter, ranks in zip(SUIT_LETTERS, view.foundations, strict=True)
        },
        "pass": view.pass_number,
        "legal": [str(move) for move in legal_moves(view)],
        "won": view.won,
    }


def _codes(cards: Cards) -> str:
    return " ".join(card.code for card in cards)
