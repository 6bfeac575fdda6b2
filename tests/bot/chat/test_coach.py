from engine.coach.hints import hint
from engine.game import Game
from engine.variants import AGAIN, BATSFORD
from testkit.crowd import own_moves
from tests.support.games import STUCK, hinted


async def get_stuck(person):
    game = STUCK
    await person.slash("new", seed=str(game.seed))
    return await person.slash("move", move=", ".join(own_moves(game)))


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
    assert (stored.game.moves[0], stored.saved.hints) == (expected.move, 1)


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
    assert "Nothing that I can find makes progress" in table.text
    assert "Play hint" not in table.buttons


async def test_a_winning_line_can_be_stepped_through_and_taken_up(ann):
    await ann.slash("new", variant="again", seed="1")
    answer = await ann.slash("analyze")
    assert answer.private
    assert "Yes, this can still be won" in answer.text
    assert "Step 1 of" in (await ann.press("Step through a win")).text
    await ann.press("Next")
    await ann.press("Skip 10")
    assert "Step 11 of" in (await ann.press("Back")).text
    assert (await ann.stored()).game.done == ""
    await ann.press("Play from here")
    stored = await ann.stored()
    assert (len(stored.game.actions), stored.saved.analyses) == (10, 1)


async def test_a_lost_game_is_rewound_to_where_it_could_be_won(ann):
    await get_stuck(ann)
    await ann.resign()
    answer = await ann.press("Analyze")
    assert answer.private
    assert "can't be won any more" in answer.text
    assert "You played" in answer.text
    assert answer.file
    table = await ann.press("Rewind to here")
    assert not table.private
    assert not table.buttons["Redo"].disabled
    assert "Game 2" in table.text
    assert STUCK.done.startswith((await ann.stored()).game.done)


async def test_an_analysis_of_a_table_that_has_changed_is_not_applied(ann):
    await ann.slash("new", variant="again", seed="1")
    await ann.slash("analyze")
    await ann.press("Step through a win")
    line = await ann.press("Skip 10")
    await ann.slash("draw")
    assert "changed nothing" in (await ann.press("Play from here", on=line)).text
    assert len((await ann.stored()).game.actions) == 1
