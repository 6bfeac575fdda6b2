"""A backup is restored, or the token reset, and play goes on."""

import sqlite3
from contextlib import closing

import pytest

from bot.db.database import Database
from bot.db.restore import restore_sqlite
from bot.errors import Refusal, SetupError, StorageError
from bot.model.contest import ContestState
from bot.service.challenges.issuing import Terms
from bot.service.services import open_services
from engine.variants import AGAIN, BATSFORD
from tests.support.friends import ANN, BOB, Friends
from tests.support.processes import batsford
from tests.support.standin.payloads import text_of
from tests.support.standin.people import stock_shown
from tests.support.standin.server import TOKEN
from tests.support.stock import fill_stock

pytestmark = pytest.mark.slow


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
    assert "a backup was restored" in text_of(await ann.press(lost, "Draw"))
    assert "a backup was restored" in text_of(await bob.press(card, "Play"))
    assert stock_shown(await ann.press(kept, "Draw")) == 48


@pytest.mark.parametrize(
    ("content", "words"), [(None, "no backup"), (b"", "is empty"), (b"not a database" * 99, "is no database")]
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


async def test_every_start_skips_ids_and_drops_the_secret_deals(services, clock):
    async def start_and_deal():
        await fill_stock(services)
        await services.begin_serving(TOKEN)
        table = await services.lobby.new(ANN, seed=1)
        card = await services.issuing.issue(ANN, Terms(AGAIN, seed=1))
        assert {deal_kind.secret for deal_kind in await services.deals.in_stock()} == {False}
        return table.stored.id, card.challenge.id

    game, contest = await start_and_deal()
    clock.now += 2
    next_game, next_contest = await start_and_deal()
    assert next_game - game > 100
    assert next_contest - contest > 100


async def test_a_button_from_the_lost_time_never_fits_its_game_again(discord, tmp_path, bot, ann):
    kept = await ann.slash("new", seed="1")
    assert (await batsford(discord, tmp_path, "backup", "copy.db")).status == 0
    await ann.press(kept, "Draw")
    lost_question = await ann.slash("resign")
    await bot.kill()
    assert (await batsford(discord, tmp_path, "restore", "copy.db")).status == 0
    await bot.start()
    await ann.slash("move", move="9-f")
    assert "nothing was played" in text_of(await ann.press(lost_question, "Resign"))


async def test_a_new_token_lifts_nothing_from_someone_who_was_forgotten(services, database_url, clock):
    await services.begin_serving(TOKEN)
    await fill_stock(services)
    card = await services.issuing.issue(BOB, Terms(AGAIN, ANN.person))
    await services.challenges.call_off(ANN, card.challenge.id, ContestState.DECLINED, block=True)
    await services.daily.play(BOB, BATSFORD)
    await Friends(services).draw(BOB)
    await services.admin.exclude(ANN._replace(is_manager=True), BOB.id, off=True)
    await services.erasure.forget(BOB)

    async with open_services(Database(database_url), clock=clock) as restarted:
        await restarted.begin_serving("a new token")
        assert await restarted.admin.is_excluded(BOB)
        with pytest.raises(Refusal, match="can't post that duel"):
            await restarted.issuing.issue(BOB, Terms(AGAIN, ANN.person))
        with pytest.raises(Refusal, match="your one try"):
            await restarted.daily.play(BOB, BATSFORD)
