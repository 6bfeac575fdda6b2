"""The coach claims no more than it has found."""

import pytest

from bot.chat.coach.messages import hindsight_text
from bot.service.deals.stock import starters
from bot.workers.searches import open_hint, play_the_hints
from engine.autoplay import can_finish
from engine.coach.levels import Level
from engine.game import Game
from engine.position import Position
from engine.record import write_record
from engine.rules import legal_moves
from engine.variants import AGAIN, BATSFORD
from tests.support.games import RECORDED, STUCK, view_of
from tests.support.reasons import is_true_in_hindsight, verdicts

HINTS_WIN = "Following the hints from there wins."
HINTS_LOSE = "Hints alone would not have won from there."


@pytest.mark.parametrize(
    ("game", "words", "other"),
    [(RECORDED["winnable-by-hints"], HINTS_WIN, HINTS_LOSE), (STUCK.rewind(40), HINTS_LOSE, HINTS_WIN)],
)
def test_an_analysis_plays_the_hints_and_says_what_happened(game, words, other):
    played, *_, wins = legal_moves(game.view)
    text = hindsight_text(game.view, played, wins, play_the_hints(game, 2))
    assert text.endswith(words)
    assert is_true_in_hindsight(game, played, wins, text)
    assert not is_true_in_hindsight(game, played, wins, text.replace(words, other))


def open_game(*columns, **more):
    game = Game(BATSFORD, 1)
    vars(game)["position"] = Position(view_of(*columns, **more), ((),) * 10, ())
    return game


def test_with_every_card_seen_a_hint_says_that_the_game_is_lost():
    home = {"C": (13, 13), "S": (13, 10), "H": (13, 12), "D": (13, 13)}
    _, found = open_hint(open_game("KH", waste="JS QS KS", reserve="", home=home | {"S": (13, 9)}), 2)
    assert found.reason.startswith("It can't be won from here")


async def test_with_every_card_seen_hints_come_from_the_solver_in_any_game(world, ann):
    endings = (Game(AGAIN, deal.seed, deal.start_log) for deal in starters()[AGAIN, Level.PUZZLE])
    game = next(each for each in endings if not can_finish(each.view))
    await ann.slash("new", record=write_record(game))
    while "Hint" in ann.last.buttons:
        assert "It leads to a win" in (await ann.press("Hint")).text
        await ann.press("Play hint")
    end = (await ann.stored()).game
    assert end.view.won or can_finish(end.view)


def test_no_reason_names_a_way_that_is_open_already():
    judged = [*verdicts(Game(BATSFORD, 40), automatic=True), *verdicts(Game(BATSFORD, 40), automatic=False)]
    assert [reason for reason, holds in judged if not holds] == []
    assert any("the way to" in reason for reason, _ in judged)


async def test_an_analysis_names_and_marks_the_part_of_a_press_that_lost(ann):
    await ann.slash("new", record=write_record(RECORDED["before-a-losing-pair"]))
    [pair] = [label for label in ann.last.buttons if "K♣" in label and "Q♥" in label]
    await ann.press(pair)
    verdict = await ann.slash("analyze")
    assert "After move 145, it could still be won with" in verdict.text
    assert "You played **Q♥ (col 6) → K♣** (gold)" in verdict.text
    assert "K♣ →" not in verdict.text
    assert "Rewinding takes that back too" in verdict.text
