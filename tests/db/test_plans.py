import sqlalchemy as sa

from bot.db.database import Database
from bot.model.player import Actor
from bot.model.standings import Wanted
from bot.service.games import queries as game_queries
from bot.service.services import open_services
from engine.variants import AGAIN


async def test_what_players_look_up_is_read_through_indexes(stocked_url, clock):
    queries = [(game_queries._BY_ID.sql, {"game": 1})]

    def note(_connection, _cursor, statement, parameters, *_):
        queries.append((statement, parameters))

    async with open_services(Database(stocked_url), clock=clock) as services:
        await services.daily.play(Actor(1, "Ann", 5), AGAIN)
        sa.event.listen(sa.Engine, "before_cursor_execute", note)
        try:
            await services.stats.stats(1, 2)
            await services.stats.boards(Actor(1, "Ann", 5), "all", 1)
            await services.daily.league(Actor(1, "Ann", 5), 1)
            await services.daily.pages(5, services.context.today(), Wanted.page(1, 1))
            await services.challenges.invitations(Actor(1, "Ann"))
            await services.lobby.tables(Actor(1, "Ann"), 0, 10)
            await services.play.session(Actor(1, "Ann"))
            await services.challenges.close_overdue()
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", note)
        async with services.context.database.read() as connection:
            steps = [
                row[-1]
                for query, values in queries
                for row in await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values)
            ]
    assert len(steps) >= 8
    # Outages are few, and pruned.
    assert [step for step in steps if step.startswith("SCAN")] == ["SCAN outages"]
