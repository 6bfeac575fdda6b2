import re
from dataclasses import replace

import pytest
from hypothesis import given, strategies

from bot.chat.table import controls, phone_layout
from bot.chat.table.message import table_reply
from bot.i18n import CODES, in_language
from bot.model.game import Deal, Shown, StoredGame
from bot.model.parties import Person
from bot.model.player import Display, Player
from bot.model.session import GameSession
from engine.actions import play_intents
from engine.choices import choices, distinct
from engine.coach.hints import hint
from engine.errors import GameError
from engine.game import Game
from engine.moves import DRAW, parse_move
from engine.position import Position
from engine.rules import legal_moves
from engine.variants import AGAIN, BATSFORD
from render.text.moves import move_label
from tests.support.games import random_games, reshuffled, view_of, won
from tests.support.notation import read_intents
from tests.support.standin.limits import broken_limits


def table_of(game, position, display):
    stored = StoredGame(
        1, Person(1, "Ann"), Deal(game.variant, game.seed), 0, done=game.done, shown=Shown(listing=True)
    )
    vars(stored.game)["position"] = position
    return GameSession(stored, Player(1, display=display), None, 0)


def refusal_of(game, text):
    try:
        next(play_intents(game, read_intents(text), automatic=False))
    except GameError as error:
        return str(error)


def all_that_is_shown(table):
    reply = table_reply(table, hint=hint(table.game.view))
    attempts = ("3-7", "w-f", "kh", "r", "fh-2", "10 r")
    refusals = [refusal_of(table.game, text) for text in attempts]
    return (
        reply.text,
        reply.details,
        reply.rows,
        reply.file and (reply.file.data(), reply.file.alt_text),
        refusals,
    )


@given(random_games, strategies.sampled_from(Display), strategies.integers())
def test_nothing_shown_depends_on_an_unseen_card(game, display, seed):
    real, other = (
        table_of(game, position, display) for position in (game.position, reshuffled(game.position, seed))
    )
    assert all_that_is_shown(real) == all_that_is_shown(other)


@given(random_games, strategies.sampled_from(Display))
async def test_every_legal_move_or_its_equal_is_on_offer_within_discords_limits(game, display):
    table, offered = table_of(game, game.position, display), set()
    for page in range(8):
        parts = table_reply(table, page=page).to_edit()
        body = {"content": parts["content"], "components": parts["view"].to_components()}
        assert [*broken_limits(body)] == []
        offered |= set(re.findall(r"play:1\.0:([\w-]+)", str(body)))
    assert offered <= {*map(str, legal_moves(game.view))}
    assert distinct(game.view, legal_moves(game.view), [DRAW, *map(parse_move, offered)]) == []


def test_on_a_crowded_table_the_labels_are_bare_and_the_menu_takes_the_rest():
    home = {"C": (0, 0), "S": (8, 6), "H": (7, 5), "D": (12, 7)}
    view = view_of(
        *["TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"],
        down=[1] * 10,
        waste="8D",
        reserve="KD",
        home=home,
        variant=AGAIN,
    )
    ordinary = choices(view).ordinary
    rows = table_reply(table_of(Game(AGAIN, 1), Position(view, (), ()), Display.STANDARD)).rows
    assert len(ordinary) > 15
    *moves, menu, _ = rows
    labels = [button.label for row in moves for button in row] + [option.label for option in menu.options]
    assert {move_label(view, move) for move in ordinary} <= set(labels)
    assert phone_layout.lines_in(rows) <= 9


@pytest.mark.parametrize("language", CODES)
@pytest.mark.slow
def test_the_controls_fit_a_phone_and_the_steady_ones_take_one_line(language):
    heights = []
    for game in (won(BATSFORD), won(AGAIN)):
        for number in range(game.action_count):
            there = replace(game.rewind(number), undone="")
            with in_language(language):
                rows = controls.playing(
                    table_of(there, there.position, Display.STANDARD), None, False, 0, controls.Extras()
                ).rows
            heights.append(phone_layout.lines_in(rows))
            assert (phone_layout.lines_in(rows[-1:]), rows[-1][0].route[:5]) == (1, "draw:")
    assert sorted(heights)[len(heights) * 95 // 100] <= 7
    assert max(heights) <= 10
