"""Writes the dump of the current version: python -m tests.db.save. Never do so for a released one."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.db import schema
from bot.db.database import Database
from bot.model.contest import ContestState
from bot.model.player import Actor
from bot.model.shared import Together
from bot.service.challenges.issuing import Terms
from bot.service.games.refs import Ref
from bot.service.services import open_services
from engine.moves import DRAW
from engine.variants import AGAIN
from tests.db.test_migrations import dump
from tests.support.clock import Clock
from tests.support.friends import SERVER, Friends
from tests.support.stock import fill_stock

FOLDER = Path(__file__).with_name("saved")
CY, DEE = Actor(3, "Cy", SERVER + 1), Actor(4, "Dee", SERVER + 1)
EVE, FAY = Actor(5, "Eve", SERVER + 2, 70), Actor(6, "Fay", SERVER + 2, 70)


async def play_on(file):
    """From the first version's players, with four more who use what is new."""
    async with open_services(Database(f"sqlite:///{file}"), clock=Clock()) as services:
        await fill_stock(services)
        friends = Friends(services)
        await services.players.configure(CY, pings=False, language="de")
        await services.admin.change(
            CY._replace(is_manager=True), public_channels=(7, 8), hour=18, language="fr", league_variant=AGAIN
        )
        await services.daily.set_channel(CY.guild_id, 7)
        await services.daily.toggle_reminder(CY)
        await services.daily.play(CY, AGAIN)
        await friends.score(CY)
        await friends.resign(CY)
        await services.challenges.join(
            DEE, (await services.issuing.issue(CY, Terms(AGAIN, DEE.person))).challenge.id
        )
        await friends.lose(DEE)
        await services.admin.exclude(CY._replace(is_manager=True), DEE.id, off=True)
        await services.daily.puzzle(CY)
        await friends.hint(CY)
        await services.admin.choose_zone(EVE._replace(is_manager=True), "America/Los_Angeles")
        game_id = await services.shared_tables.deal(
            EVE._replace(bot_can_edit=True), Together.RELAY, AGAIN, seed=1
        )
        table = await services.play.session(EVE, Ref(game_id))
        for actor in (EVE, FAY):
            table = await services.play.move(actor, Ref(table.stored.id, table.stored.revision), DRAW)
        match = await services.issuing.issue(EVE, Terms(AGAIN, FAY.person, deals=2))
        await services.challenges.join(FAY, match.challenge.id)
        await friends.lose(FAY)
        unwanted = await services.issuing.issue(FAY, Terms(AGAIN, EVE.person))
        await services.challenges.call_off(EVE, unwanted.challenge.id, ContestState.DECLINED, block=True)


def main():
    with tempfile.TemporaryDirectory() as folder, closing(sqlite3.connect(f"{folder}/saved.db")) as database:
        database.executescript(dump(1))
        asyncio.run(play_on(f"{folder}/saved.db"))
        database.execute("DELETE FROM ready_deals WHERE id > 6")
        heading = dump(1).partition("\n")[0].replace("version 1", f"version {schema.VERSION}")
        (FOLDER / f"v{schema.VERSION}.sql").write_text("\n".join([heading, *database.iterdump(), ""]))


if __name__ == "__main__":
    main()
