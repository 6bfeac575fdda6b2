import random
import re

import pytest

from bot.chat.coach.messages import analysis_reply
from bot.chat.core.reply import BLUE, GREY
from bot.model.game import Deal, StoredGame
from bot.model.parties import Person
from bot.model.player import Player
from bot.model.session import GameSession
from bot.service.coach.analysis import Analysis
from bot.workers.searches import Hindsight
from engine.coach.greedy_player import PlainPlayer
from engine.coach.hints import hint
from engine.coach.solver import Verdict
from engine.game import Game
from engine.moves import parse_move
from engine.record import write_record
from engine.search.progress import is_dead_end
from engine.search.realise import realise_all
from engine.variants import AGAIN, BATSFORD
from tests.support.crowd import own_moves
from tests.support.games import STUCK, TANGLED, hinted, won


async def get_stuck(person):
    game = STUCK
    await person.slash("new", seed=str(game.seed))
    return await person.slash("move", move=", ".join(own_moves(game)))


async def lose_a_puzzle(person):
    """By its obvious moves. A puzzle's small searches keep these tests quick."""
    await person.slash("puzzle", daily=False)
    start = (await person.stored()).game
    steps = [step for step, _ in PlainPlayer(start.position, random.Random(start.seed)).play()]
    await person.slash("settings", autoplay=False)
    await person.slash("move", move=" ".join(map(str, realise_all(start.position, steps))))
    return (await person.stored()).game


async def test_a_hint_is_marked_explained_counted_once_and_played_with_one_tap(ann):
    table = await ann.slash("new", seed="2")
    plain, expected = await table.file.read(), hint(Game(BATSFORD, 2).view)
    marked = await ann.press("Hint")
    assert marked.id == table.id
    assert expected.reason in marked.text
    assert await marked.file.read() != plain
    await ann.slash("hint")
    await ann.press("Play hint")
    stored = await ann.stored()
    assert (stored.game.moves[0], stored.stored.assists.hints) == (expected.move, 1)


async def test_players_get_the_hints_that_selfplay_follows(ann):
    game = hinted(AGAIN, 1).rewind(25)
    await ann.slash("new", variant="again", seed=str(game.seed))
    for _ in game.actions:
        await ann.press("Hint")
        await ann.press("Play hint")
    assert (await ann.stored()).game.done == game.done


async def test_a_hint_says_when_nothing_helps(ann):
    await get_stuck(ann)
    table = await ann.press("Hint")
    assert "can't find a useful move" in table.text
    assert "Play hint" not in table.buttons
    assert {"Restart", "Analyze"} <= set(table.buttons)
    assert (await ann.stored()).stored.assists.hints == 0


async def test_a_winning_line_can_be_stepped_through_and_taken_up(ann):
    await ann.slash("new", variant="again", seed="1")
    answer = await ann.slash("analyze")
    assert answer.private
    assert "Yes, this can still be won" in answer.text
    length = re.search(r"in (\d+) more moves", answer.text)[1]
    assert f"Move 1 of {length}:" in (await ann.press("Show me a win")).text
    await ann.press("Next")
    await ann.press("Skip ahead")
    step = await ann.press("Back")
    assert (await ann.stored()).game.done == ""
    await ann.press("Play from here")
    stored = await ann.stored()
    assert (len(stored.game.actions), stored.stored.assists.analyses) == (10, 1)
    assert f"Move {stored.game.move_count + 1} of {length}:" in step.text


async def test_a_lost_game_is_explained_rewound_and_won_on_the_table(world, ann):
    puzzle = await lose_a_puzzle(ann)
    await ann.resign()
    answer = await ann.press("Show the answer")
    assert answer.private
    assert re.search(
        r"can't be won any more.*\n.*\(blue\). You played .+ \(gold\).\nAfter your move it could not",
        answer.text,
    )
    assert "there to find" in answer.text
    assert "This wins:" in answer.file.description
    table = await ann.press("Rewind to here")
    assert (table.private, table.buttons["Redo"].disabled, "· Puzzle ·" in table.text) == (False, False, True)
    assert puzzle.done.startswith((await ann.stored()).game.done)
    assert "Next move" in (await ann.slash("hint")).buttons
    table = ann.last
    while "Next move" in ann.last.buttons:
        await ann.press("Next move")
    end = await ann.press("Finish") if "Finish" in ann.last.buttons else ann.last
    assert ("Solved" in end.text, end.id) == (True, table.id)


async def test_a_line_can_be_entered_any_number_of_times(ann):
    await lose_a_puzzle(ann)
    answer = await ann.slash("analyze")
    await ann.press("Rewind to here")
    line = await ann.press("Show me a win", on=answer)
    for _ in range(2):
        line = await ann.press("Next", on=line)
        assert "To win, play" in (await ann.press("Play from here", on=line)).text
    for _ in range(3):
        line = await ann.press("Back", on=line)
    assert line.text == answer.text


async def test_a_puzzles_answer_counts_each_tap_as_a_move_and_its_last_is_no_won_table(ann):
    await ann.slash("puzzle", daily=False)
    steps = re.search(r"in (\d+) more moves", (await ann.slash("analyze")).text)[1]
    assert f"Move 1 of {steps}:" in (await ann.press("Show me a win")).text
    while not ann.last.buttons["Next"].disabled:
        await ann.press("Skip ahead")
    assert f"Move {steps} of {steps}:" in ann.last.text
    assert not ann.last.file.description.startswith("104 of 104")


async def test_a_line_cannot_take_a_game_past_its_limit(ann, monkeypatch):
    await ann.slash("puzzle", daily=False)
    await ann.slash("analyze")
    await ann.press("Show me a win")
    await ann.press("Next")
    monkeypatch.setattr("engine.game.MAX_MOVES", len((await ann.stored()).game.start_log.split()))
    assert "its limit" in (await ann.press("Play from here")).text


async def test_with_finish_on_offer_the_hint_is_finish_and_is_free(ann):
    await ann.slash("settings", autoplay=False)
    await ann.slash("new", variant="again", seed=str(won(AGAIN).seed))
    await ann.slash("move", move=" ".join(map(str, won(AGAIN).moves[:-8])))
    table = await ann.slash("hint")
    assert ("Finish wins" in table.text, "Play hint" in table.buttons) == (True, False)
    assert "With no help" in (await ann.press("Finish")).text


async def test_a_dead_end_that_takes_a_long_proof_is_announced_and_stays_so(world, ann):
    assert not is_dead_end(TANGLED.view)
    await ann.slash("new", record=write_record(TANGLED))
    assert "Dead end" in world.public[-1].text
    assert "Dead end" in (await ann.slash("move", move="5-r")).text
    assert "Dead end" not in (await ann.slash("undo", steps=60)).text


async def test_a_long_search_that_is_cut_short_announces_nothing(world, ann, monkeypatch):
    monkeypatch.setattr("bot.service.coach.service.PATIENT_STATES", 151)
    await ann.slash("new", record=write_record(TANGLED))
    assert "Dead end" not in world.public[-1].text


@pytest.mark.parametrize(
    ("hinted", "words"),
    [("d", "your move too"), ("9-f", "would have found the winning"), ("2-7", "knowing the hidden cards")],
)
def test_a_verdict_tells_bad_luck_from_a_mistake(hinted, words):
    stored = StoredGame(1, Person(1, "Ann"), Deal(BATSFORD, 1), 0, done="d " * 11 + "d")
    table = GameSession(stored, Player(1), None, 0)
    for verdict, style in ((Verdict.LOST, BLUE), (Verdict.UNKNOWN, GREY)):
        reply = analysis_reply(
            table,
            Analysis(verdict, 0, None, won(BATSFORD).done),
            hindsight=Hindsight(parse_move(hinted), Verdict.UNKNOWN),
        )
        assert (words in reply.text, reply.rows[0][0].style) == (True, style)


async def test_an_analysis_of_a_table_that_has_changed_is_not_applied(ann):
    await ann.slash("new", variant="again", seed="1")
    await ann.slash("analyze")
    await ann.press("Show me a win")
    line = await ann.press("Skip ahead")
    await ann.slash("draw")
    assert "changed nothing" in (await ann.press("Play from here", on=line)).text
    assert len((await ann.stored()).game.actions) == 1
