"""A backup is restored, or the token reset, and play goes on."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError, StorageError
from bot.records import ContestState
from bot.service.challenges import Terms
from bot.service.services import open_services
from bot.store.database import Database
from bot.store.restoring import restore_sqlite
from engine.variants import AGAIN
from testkit.standin.people import game_shown
from tests.support.friends import ANN, BOB, CY
from tests.support.processes import batsford

pytestmark = pytest.mark.slow


def secret_stock(file):
    with closing(sqlite3.connect(file)) as database:
        return {
            seed
            for (seed,) in database.execute("SELECT seed FROM ready_deals WHERE secret AND level != 'puzzle'")
        }


async def test_after_a_restore_the_lost_times_buttons_and_deals_are_not_used_again(
    discord, tmp_path, bot, ann, bob
):
    kept = await ann.slash("new", seed="1")
    assert (await batsford(discord, tmp_path, "backup", "copy.db")).status == 0
    lost = await ann.slash("new", seed="2")
    card = await bob.slash("challenge")
    assert "The bot is running" in (await batsford(discord, tmp_path, "restore", "copy.db")).output
    await bot.kill()
    assert (tmp_path / "batsford.db-wal").stat().st_size

    status, output = await batsford(discord, tmp_path, "restore", "copy.db")
    with closing(sqlite3.connect(tmp_path / output.split()[-1].removesuffix("."))) as replaced:
        assert (status, replaced.execute("SELECT count(*) FROM games").fetchone()) == (0, (2,))
    await bot.start()
    await ann.slash("new", seed="3")
    await ann.slash("challenge", seed="4")
    assert "a backup was restored" in (await ann.press(lost, "Draw"))["content"]
    assert "a backup was restored" in (await bob.press(card, "Play"))["content"]
    assert game_shown(await ann.press(kept, "Draw")) == (game_shown(kept)[0], 1)
    assert (
        secret_stock(tmp_path / "copy.db") - secret_stock(tmp_path / "batsford.db")
        == secret_stock(tmp_path / "copy.db")
        != set()
    )


@pytest.mark.parametrize(
    ("content", "words"), [(None, "no backup"), (b"", "is empty"), (b"not a database" * 99, "not a database")]
)
def test_a_bad_backup_replaces_nothing(tmp_path, stocked_url, content, words):
    file = tmp_path / "batsford.db"
    before = file.read_bytes()
    if content is not None:
        (tmp_path / "copy.db").write_bytes(content)
    with pytest.raises((SetupError, StorageError), match=words):
        restore_sqlite(tmp_path / "copy.db", file)
    assert file.read_bytes() == before
    assert {each.name for each in tmp_path.iterdir()} <= {"batsford.db", "copy.db"}


async def test_any_start_after_a_gap_skips_ids_and_drops_secret_deals_as_after_pg_dump(services, clock):
    async def start_and_deal():
        await services.begin_serving()
        table = await services.lobby.new(ANN, seed=1)
        card = await services.challenges.issue(ANN, Terms(AGAIN, seed=1))
        secret = sum(number for shelf, number in (await services.deals.in_stock()).items() if shelf.secret)
        return table.saved.id, card.contest.id, secret

    game, contest, stock = await start_and_deal()
    next_game, next_contest, next_stock = await start_and_deal()
    assert (next_game - game < 10, next_contest - contest < 10, next_stock) == (True, True, stock)
    clock.now += 600
    later_game, later_contest, later_stock = await start_and_deal()
    assert (later_game - game > 100_000, later_contest - contest > 100_000) == (True, True)
    assert (stock > 0, later_stock) == (True, 0)


async def test_after_a_token_reset_no_block_is_listed_that_has_lapsed(services, database_url, clock):
    await services.begin_serving()
    for challenger in (BOB, CY):
        card = await services.challenges.issue(challenger, Terms(AGAIN, ANN))
        await services.challenges.call_off(ANN, card.contest.id, ContestState.DECLINED, block=True)
    await services.lobby.forget(BOB)
    for token, names in (("a token", ["", "Cy"]), ("a new token", ["Cy"])):
        async with open_services(Database(database_url), clock=clock, key=token) as restarted:
            await restarted.begin_serving()
            assert [block.name for block in await restarted.blocking.blocked(ANN)] == names
