"""Which moves get a button: each single one, and then the combinations that there is room for."""

from itertools import islice
from typing import NamedTuple

from bot.chat.core.reply import LABEL_LENGTH, Button
from bot.chat.core.routes import route
from bot.chat.table import phone_layout
from bot.model.session import GameSession
from bot.service.games.refs import Ref
from engine.autoplay import can_finish
from engine.combos import Combo, combos
from engine.moves import HOME, Move
from render.text.actions import combo_label
from render.text.moves import button_label, move_label

# On a phone: the lines that single moves may take, and those that combinations may fill up.
_MOST_LINES = 7
_LINES_TO_FILL = 4
# In pixels. Anything wider cannot be taken in at a glance.
_WIDEST_LABEL = 250

_Offer = Move | Combo


class MoveButtons(NamedTuple):
    """Rows of buttons, and the ordinary moves that are left for the menu."""

    rows: list[list[Button]]
    left_over: list[Move]
    movable: tuple[Move, ...]  # with which the buttons begin


def move_buttons(session: GameSession, ordinary: list[Move], most_rows: int) -> MoveButtons:
    """Every display gets the same moves, though a screen reader's labels are longer."""
    found = _combos(session, ordinary)
    instead = {combo.moves[0]: combo for combo in reversed(found) if combo.replaces_its_first}
    offers: list[_Offer] = [instead.get(move, move) for move in ordinary]
    written = {offer: _button(session, offer, spoken=False) for offer in (*offers, *found)}

    def fits(tried: list[_Offer], most_lines: int) -> bool:
        buttons = [written[offer] for offer in tried]
        return (
            len(phone_layout.wrapped(buttons)) <= most_lines
            and len(phone_layout.packed(buttons)) <= most_rows
        )

    if not fits(offers, _LINES_TO_FILL + 1):
        # On a crowded table, the labels leave out what the picture shows: what turns, and what empties.
        for move in ordinary:
            if move in written:
                written[move] = written[move]._replace(label=move_label(session.game.view, move))
    while not fits(offers, _MOST_LINES):
        offers.pop()
    for combo in sorted(found, key=_worth, reverse=True):
        with_it = sorted([*offers, combo], key=lambda offer: ordinary.index(_first_move(offer)))
        if combo not in offers and fits(with_it, _LINES_TO_FILL):
            offers = with_it

    shown = (_button(session, each, spoken=True) if session.is_spoken else written[each] for each in offers)
    rows = [[*islice(shown, len(row))] for row in phone_layout.packed([written[offer] for offer in offers])]
    movable = tuple(dict.fromkeys(map(_first_move, offers)))
    return MoveButtons(rows, [move for move in ordinary if move not in offers], movable)


def _combos(session: GameSession, ordinary: list[Move]) -> list[Combo]:
    """A puzzle has none, because finding what goes together is the puzzle. Beside Finish, none is needed."""
    game = session.game
    if game.is_puzzle or can_finish(game.view):
        return []
    found = combos(game.view, ordinary, automatic=session.player.autoplay)
    return [combo for combo in found if phone_layout.width_of(combo_label(combo)) <= _WIDEST_LABEL]


def _worth(combo: Combo) -> tuple[bool, int]:
    """The one that sends all home comes first."""
    return all(move.target == HOME for _, move in combo.steps) and not combo.then_draws, combo.presses_saved


def _first_move(offer: _Offer) -> Move:
    return offer.moves[0] if isinstance(offer, Combo) else offer


def _button(session: GameSession, offer: _Offer, *, spoken: bool) -> Button:
    ref = Ref(session.stored.id, session.stored.revision)
    if isinstance(offer, Move):
        return Button(button_label(session.game.view, offer, spoken=spoken), route("play", ref, offer))
    label = combo_label(offer, spoken=spoken)
    if len(label) > LABEL_LENGTH:
        label = combo_label(offer)
    codes = ",".join(map(str, offer.moves))
    if offer.then_draws:
        return Button(label, route("both", ref, codes, 1))
    return Button(label, route("both", ref, codes))
