"""Labels name cards, and can be typed back."""

import pytest

from bot.i18n import CODES, in_language, language_for
from engine.errors import IllegalMove, Unreadable
from engine.moves import parse_move
from engine.notation.intents import resolve
from engine.notation.parser import write_intents
from engine.rules import legal_moves
from engine.variants import AGAIN
from render.text.actions import reading_label
from render.text.parse_labels import read_in_any
from tests.support.games import view_of
from tests.support.notation import button_label, read_intents

PLAIN = view_of("9D", "TC 9H 8S", "TS", "KC 6H", "KS", down=[1, 0, 0, 0, 1], home={"H": (5, 0)})
TWINS = view_of(
    *("9D", "TC", "TC", "KS", "AS", "AS", "7C"),
    down=[1] * 7,
    waste="9D",
    reserve="KS",
    home={"H": (6, 0)},
    variant=AGAIN,
)


def intents_in(text):
    return [part.intent for part in read_in_any(text, map(language_for, CODES))]


@pytest.mark.parametrize(
    ("view", "move", "label"),
    [
        (PLAIN, "1-3", "9♦ → 10♠ · flips"),
        (PLAIN, "4-f", "6♥ → home"),
        (PLAIN, "5-r", "K♠ → reserve · flips"),
        (PLAIN, "5-6", "K♠ → empty column · flips"),
        (PLAIN, "5-7", "K♠ → column 7 · flips"),
        (view_of("9D", "TC"), "1-2", "9♦ → 10♣ · clears a column"),
        (view_of("9D", "TC", "TS 9D 8S", home={"D": (8, 0)}, down=[1]), "1-f", "9♦ → home · flips"),
        (TWINS, "w-3", "9♦ (waste) → 10♣ (col 3)"),
        (TWINS, "5-f", "A♠ (col 5) → home · flips"),
        (TWINS, "r-8", "K♠ (reserve) → empty column"),
        (TWINS, "fh-7", "6♥ (home) → 7♣"),
    ],
)
def test_a_label_names_cards_and_a_pile_only_where_they_leave_a_doubt(view, move, label):
    assert button_label(view, parse_move(move)) == label


def test_a_spoken_label_has_no_signs():
    label = button_label(TWINS, parse_move("1-2"), spoken=True)
    assert label == "9 of diamonds (column 1) to 10 of clubs (column 2) · flips a card"


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("spoken", [False, True])
def test_among_twins_each_label_means_its_own_move(code, spoken):
    for move in legal_moves(TWINS):
        with in_language(code):
            label = button_label(TWINS, move, spoken=spoken)
        assert resolve(TWINS, *intents_in(label)) == move, label


OLD_LABELS = {
    "7h 3-8": [
        *(f"7♥ 3→8{effect}" for effect in ("", " · turns", " · empties", " · deckt auf", " · leert")),
        *(f"7♥ 3→8 · {effect}" for effect in ("destapa", "vacía", "retourne", "vide", "vira", "esvazia")),
        "7 of hearts from 3 to 8 · turns a card",
        "7 of hearts from 3 to 8 · empties a column",
        "Herz 7 von 3 nach 8 · deckt eine Karte auf",
        "7 de corazones de 3 a 8 · vacía una columna",
        "7 de cœur de 3 vers 8 · retourne une carte",
        "7 de copas de 3 para 8 · esvazia uma coluna",
    ],
    "6h w-f": [
        "6♥ waste→home",
        "6♥ Ablage→Ziel",
        "6♥ descarte→base",
        "6♥ défausse→fondation",
        "6♥ descarte→fundação",
    ],
    "ks 3-r": ["Park K♠ from 3", "K♠ von 3 parken", "Guardar K♠ de 3", "Garer K♠ de 3"],
    "d": ["Draw (49)", "Ziehen (49)", "Robar (49)", "Piocher (49)", "Comprar (49)"],
    "6s-f; 6h-f": [f"{lead}: 6♠, 6♥" for lead in ("Home", "Ins Ziel", "A las bases", "Monter ", "Subir")],
}


@pytest.mark.parametrize(("notation", "labels"), OLD_LABELS.items(), ids=OLD_LABELS)
def test_the_labels_of_earlier_releases_stay_good_notation(notation, labels):
    for label in labels:
        assert intents_in(label) == read_intents(notation), label


def test_an_empty_column_may_be_asked_for_by_number_and_must_be_there():
    assert read_intents("ks to empty column 7") == read_intents("ks-7")
    intents = read_intents("ks to empty column")
    assert read_intents(write_intents(intents)) == read_intents(reading_label(intents)) == intents
    with pytest.raises(IllegalMove, match="No column is empty"):
        resolve(view_of(*["KS"] + ["2H"] * 9), *intents)


@pytest.mark.parametrize("text", ["9d (3", "9d ()", "9d (tc)", "9d → tc (waste)", "(3)", "empty"])
def test_brackets_hold_one_pile(text):
    with pytest.raises(Unreadable):
        read_intents(text)
