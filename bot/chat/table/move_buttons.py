"""Which moves get a button. Each gets one at most: alone, or at the head of a combination."""

from itertools import islice
from typing import NamedTuple

from bot.chat.core.reply import BLUE, GREY, LABEL_LENGTH, Button, Option
from bot.chat.core.routes import route
from bot.chat.table import phone_layout
from bot.model.session import GameSession
from bot.service.games.refs import Ref
from engine.autoplay import can_finish
from engine.combos import Combo, combos
from engine.effects import turns_a_card, was_possible
from engine.game import Game
from engine.moves import HOME, Move
from render.text.actions import combo_label

# On a phone: the lines that the moves may take, and those that labels may fill by telling their effects.
_MOST_LINES = 5
_LINES_FOR_EFFECTS = 4
# A combination that has been passed over so often is not wanted.
_PRESSES_ON_OFFER = 5


class MoveButtons(NamedTuple):
    """Rows of buttons, and what is left for the menu."""

    rows: list[list[Button]]
    left_over: list[Move]  # the ordinary moves that no button plays alone
    combinations: list[Option]
    movable: tuple[Move, ...]  # with which the buttons begin


def move_buttons(session: GameSession, ordinary: list[Move], most_rows: int) -> MoveButtons:
    """Every display gets the same moves, though a screen reader's labels are longer."""
    found = _combos(session, ordinary)
    offers = _offers(session, ordinary, found, most_rows)
    written = _written(offers, most_rows)
    shown = (_button(session, offer, label) for offer, label in zip(offers, written, strict=True))
    rows = [[*islice(shown, len(row))] for row in phone_layout.packed(written)]
    alone = [offer.moves[0] for offer in offers if not offer.presses_saved]
    return MoveButtons(
        rows,
        [move for move in ordinary if move not in alone],
        [_option(session, combo) for combo in found if combo not in offers and not combo.then_draws],
        tuple(offer.moves[0] for offer in offers),
    )


def _combos(session: GameSession, ordinary: list[Move]) -> list[Combo]:
    """A puzzle has none, because finding what goes together is the puzzle. Beside Finish, none is needed."""
    game = session.game
    if game.is_puzzle or can_finish(game.view):
        return []
    found = combos(game.view, ordinary, automatic=session.player.autoplay)
    return [combo for combo in found if phone_layout.fits_a_line(combo_label(combo, effect=False))]


def _offers(session: GameSession, ordinary: list[Move], found: list[Combo], most_rows: int) -> list[Combo]:
    """What the buttons play, in the order of the piles."""
    game = session.game
    offers = {move: Combo.of(game.view, move) for move in ordinary}
    fresh = [combo for combo in found if _is_a_pair(combo) and not _has_lingered(game, combo)]
    labels = {offer: combo_label(offer, effect=False) for offer in (*offers.values(), *fresh)}

    def fits(tried: dict[Move, Combo]) -> bool:
        return _fit([labels[offer] for offer in tried.values()], _MOST_LINES, most_rows)

    def claim_to_stay(move: Move) -> tuple[bool, bool]:
        return _is_new(session, offers[move]), turns_a_card(game.view, move)

    # With nothing left to draw, even a move that was passed over may be the only way on.
    for combo in found:
        if combo.replaces_its_first and game.view.can_draw and _has_lingered(game, combo):
            offers.pop(combo.moves[0], None)
    while not fits(offers):
        del offers[min(reversed(offers), key=claim_to_stay)]
    for combo in fresh:
        first = combo.moves[0]
        is_alone = first in offers and not offers[first].presses_saved
        if is_alone and fits(offers | {first: combo}):
            offers[first] = combo
    return [*offers.values()]


def _has_lingered(game: Game, combo: Combo) -> bool:
    if game.action_count < _PRESSES_ON_OFFER:
        return False
    return was_possible(game.undo(_PRESSES_ON_OFFER).view, game.view, combo.moves)


def _is_new(session: GameSession, offer: Combo) -> bool:
    game = session.game
    if not (game.done and session.stored.went_on):
        return False
    return not was_possible(game.undo().view, game.view, offer.moves)


def _is_a_pair(combo: Combo) -> bool:
    """A run of cards for home would too often stand in the way of whoever wants only the first."""
    return combo.presses_saved == 1 and sum(move.target == HOME for _, move in combo.steps) < 2


def _written(offers: list[Combo], most_rows: int) -> list[str]:
    """On a crowded table, the labels leave out what the picture shows: what flips, and what clears."""
    bare = [combo_label(offer, effect=False) for offer in offers]
    whole = [
        label if phone_layout.fits_a_line(label) else short
        for label, short in zip(map(combo_label, offers), bare, strict=True)
    ]
    room = max(_LINES_FOR_EFFECTS, len(phone_layout.wrapped(bare)))
    return whole if _fit(whole, room, most_rows) else bare


def _fit(labels: list[str], most_lines: int, most_rows: int) -> bool:
    return len(phone_layout.wrapped(labels)) <= most_lines and len(phone_layout.packed(labels)) <= most_rows


def _button(session: GameSession, offer: Combo, written: str) -> Button:
    style = BLUE if _is_new(session, offer) else GREY
    return Button(_label(session, offer, written), _route(session, offer), style)


def _option(session: GameSession, combo: Combo) -> Option:
    return Option(_label(session, combo, combo_label(combo)), _route(session, combo))


def _label(session: GameSession, offer: Combo, written: str) -> str:
    """A screen reader gets the fullest words that a button holds."""
    if not session.is_spoken:
        return written
    spoken = (combo_label(offer, spoken=True, effect=effect) for effect in (True, False))
    return next((label for label in spoken if len(label) <= LABEL_LENGTH), written)


def _route(session: GameSession, offer: Combo) -> str:
    ref = Ref(session.stored.id, session.stored.revision)
    if not offer.presses_saved:
        return route("play", ref, offer.moves[0])
    codes = ",".join(map(str, offer.moves))
    if offer.then_draws:
        return route("both", ref, codes, 1)
    return route("both", ref, codes)
