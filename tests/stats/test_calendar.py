"""The stars that build up in /stats."""

from tests.support.clock import DAY
from tests.support.dailies import solve_puzzle, win


async def test_each_days_stars_stand_for_five_weeks(world, ann):
    await ann.slash("daily")
    await win(ann)
    await world.skip(DAY)
    await solve_puzzle(ann)
    told = (await ann.slash("stats")).file.description
    assert told.startswith("7 stars in five weeks.")
    assert told.endswith("Stars each day from 9 March: 0, 5, 2.")
    await world.skip(32 * DAY)
    assert "9 March: 0, 5, 2, 0, 0, 0, 0." in (await ann.slash("stats")).file.description
    await world.skip(DAY)
    assert (await ann.slash("stats")).file.description.startswith("0 stars")


async def test_a_day_in_two_servers_counts_once(world, ann):
    await ann.slash("daily")
    await win(ann)
    await ann.in_channel(world.another_server()).slash("daily")
    assert (await ann.slash("stats")).file.description.startswith("5 stars")


async def test_lines_with_nothing_to_say_are_left_out(ann):
    assert "No games yet" in (await ann.slash("stats")).text
    await ann.slash("new", level="quick")
    await win(ann)
    assert (await ann.slash("stats")).text == "**Ann**\nQuick games: 1 won of 1"
