"""The values that the fifth version's migration leaves."""

import pytest
import sqlalchemy as sa

from bot.db.database import Database
from bot.db.migrate import migrate
from tests.db.test_migrations import restore


@pytest.fixture
def upgraded(database_url, tmp_path, monkeypatch):
    """Changes the fourth version's dump, upgrades it, and gives the rows of each query."""

    async def rows(change, *queries):
        await restore(database_url, 4, tmp_path, monkeypatch, change)
        database = Database(database_url)
        try:
            await migrate(database)
            async with database.read() as connection:
                return [(await connection.execute(sa.text(query))).all() for query in queries]
        finally:
            await database.close()

    return rows


async def test_a_match_is_one_challenge_with_the_values_of_its_first_deal(upgraded):
    challenges, contests = await upgraded(
        "UPDATE contests SET version = 8, record = '3 2 1', message_id = 55 WHERE id = 5;",
        "SELECT id, deal_ids, version, record, message_id FROM challenges ORDER BY id",
        "SELECT id, challenge_id FROM contests ORDER BY id",
    )
    assert [row[:2] for row in challenges] == [(1, "1"), (3, "3"), (5, "5 6"), (7, "7")]
    assert challenges[2][2:] == (8, "3 2 1", 55)
    assert contests == [(1, 1), (2, None), (3, 3), (4, None), (5, 5), (6, 5), (7, 7)]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("lead", [0, 10**9])
async def test_ids_count_on_from_where_they_were(upgraded, lead):
    counted, tables = await upgraded(
        f"UPDATE sqlite_sequence SET seq = seq + {lead};",
        "SELECT name, seq FROM sqlite_sequence ORDER BY name",
        "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%' ORDER BY name",
    )
    assert counted == [("contests", 7 + lead), ("games", 10 + lead), ("movers", 3 + lead)]
    assert {("contests",), ("games",)} <= set(tables)


async def test_a_channel_is_no_player(upgraded):
    players, ownerless, tables = await upgraded(
        "",
        "SELECT id FROM players ORDER BY id",
        "SELECT id FROM games WHERE player_id IS NULL",
        "SELECT game_id, channel_id FROM shared_tables",
    )
    assert [id_ for (id_,) in players] == [1, 2, 3, 4, 5, 6]
    assert ownerless == [(9,)]
    assert tables == [(9, 70)]


async def test_a_last_change_that_was_not_known_is_taken_to_be_one_step(upgraded):
    [games] = await upgraded(
        """
        UPDATE games SET came_from = -1, done = '', undone = '' WHERE id = 1;
        UPDATE games SET came_from = -1, done = 'd d,w-f d', undone = '' WHERE id = 2;
        UPDATE games SET came_from = -1, done = 'd d,w-f d', undone = 'd d' WHERE id = 3;
        UPDATE games SET came_from = -1, done = '', undone = 'd d' WHERE id = 4;
        UPDATE games SET came_from = 1, done = 'd d d d', undone = '' WHERE id = 5;
        """,
        "SELECT came_from FROM games ORDER BY id",
    )
    came_from = [actions for (actions,) in games]
    assert came_from[:5] == [0, 2, 4, 1, 1]
    assert min(came_from) == 0


async def test_the_inbox_keeps_only_news_that_was_never_told(upgraded):
    # Quiet news has been pinged, except that of challenge 7, whose notice is still owed.
    [inbox] = await upgraded(
        "UPDATE notices SET is_quiet = 1 WHERE player_id = 2;",
        "SELECT player_id, contest_id FROM notices ORDER BY player_id",
    )
    assert inbox == [(1, 1), (6, 7)]


async def test_points_become_stars_and_a_crowned_week_keeps_its_order(upgraded):
    # In the crowned week 1 and 2 shared the title, 3 was off the boards then, and 4 is off them now.
    [league] = await upgraded(
        """
        DELETE FROM league;
        INSERT INTO league VALUES
            (1, 9, '2026-03-02', 'A', '2 2 2 2 2 2 2', 10), (2, 9, '2026-03-02', 'B', '8 2 0 0 0 0 0', 10),
            (3, 9, '2026-03-02', 'C', '8 8 0 0 0 0 0', 16), (4, 9, '2026-03-02', 'D', '1 0 0 0 0 0 0', 1),
            (5, 9, '2026-03-02', 'E', '3 0 0 0 0 0 0', 3), (1, 9, '2026-03-09', 'A', '2 2 2 2 2 1 0', 10);
        INSERT INTO titles VALUES (1, 9, '2026-03-02'), (2, 9, '2026-03-02');
        INSERT INTO benched VALUES (9, 2, 'B'), (9, 4, 'D');
        """,
        "SELECT name, stars, spare, was_ranked FROM league ORDER BY week, name",
    )
    assert league == [
        ("A", 10, 0, True),
        ("B", 10, 0, True),
        ("C", 16, 0, False),
        ("D", 1, 0, False),
        ("E", 3, 0, True),
        ("A", 10, 1, None),
    ]
