"""Everyone has a name that can be seen, and that is theirs alone."""

import pytest

from bot.chat.core.markup import plain
from bot.chat.core.wording import label_name
from bot.model.names import told_apart
from render.names import drawable
from tests.challenges.test_matches import duel
from tests.support.dailies import attempt, forget

BOTH = ("Alex (ash)", "Alex (birch)")


@pytest.fixture
def ash(world):
    return world.person("ash", nick="Alex")


@pytest.fixture
def birch(world):
    return world.person("birch", nick="Alex")


async def test_a_duel_tells_namesakes_apart_from_its_post_to_its_running_score(ash, birch):
    post, result = await duel(ash, birch)
    assert "**Alex (ash)** challenges" in post
    assert "**Alex (ash)** wins!" in result
    assert all(name in result for name in BOTH)
    assert "Alex (ash) leads" in (await birch.slash("challenge", friend=ash.member)).text


async def test_a_namesake_who_comes_later_renames_the_first_in_that_server_alone(world, ash, birch):
    elsewhere = world.person("cedar", world.another_server(), nick="Alex")
    for person in (ash, elsewhere):
        await attempt(person)
    assert world.query("SELECT name FROM seats") == [("Alex",), ("Alex",)]
    await attempt(birch)
    assert sorted(name for (name,) in world.query("SELECT name FROM seats")) == ["Alex", *BOTH]
    boss = world.manager()
    await boss.slash("setup")
    assert (*(await boss.press("Leaderboards")).options,) == BOTH


async def test_a_shared_table_tells_namesakes_apart(world, ash, birch):
    table = await ash.slash("new", together="anyone", seed="1")
    await ash.press("Draw")
    table = await birch.press("Draw", on=birch.fresh(table))
    assert all(name in table.text for name in BOTH)


async def test_someone_who_is_forgotten_is_nobodys_namesake(world, ash):
    await ash.slash("new")
    assert len(world.rows("nicknames")) == 1
    await forget(ash)
    assert world.rows("nicknames") == []


def test_neither_a_long_name_nor_a_picture_cuts_off_the_accounts_name():
    assert told_apart("Alexander the Great of Macedon", "birch") == "birch"
    assert drawable(told_apart("Alexander", "birch"), "birch") == "birch"


@pytest.mark.parametrize("name", ["Sam🏳️\u200d🌈", "علی\u200cرضا"])
def test_a_name_keeps_its_joiners(name):
    assert label_name(name) == name
    assert name in plain(name)


@pytest.mark.parametrize("nick", ["\u3164", "\u2800\u200d", "\u200b \ufe0f"])
async def test_a_name_that_shows_nothing_gives_way_to_the_accounts(world, nick):
    assert "**ash** challenges" in (await world.person("ash", nick=nick).slash("challenge")).text
