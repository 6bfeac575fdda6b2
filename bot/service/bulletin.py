"""All that a server's daily post shows."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records import Contest, SavedGame
from bot.servers import Server
from bot.service.calendar import week_of
from bot.service.league import scores_in_league
from bot.standings import PAGE_LENGTH, LeagueLine, Page, ServerDay
from bot.store import dailies, league
from bot.store.database import Connection


class Listing(NamedTuple):
    """One deal or puzzle, with the server's first few players in it."""

    contest: Contest
    page: Page[SavedGame]
    scores: bool


class Bulletin(NamedTuple):
    """Yesterday and the league are there only while the day is live, and once yesterday is final."""

    server: Server
    day: ServerDay
    today: Sequence[Listing]
    yesterday: Sequence[Listing] = ()
    streak: int = 0
    league: Page[LeagueLine] = Page()


async def compose(
    connection: Connection, server: Server, day: ServerDay, before: ServerDay, contests: Sequence[Contest]
) -> Bulletin:
    """`contests` are those of the day and of the one before."""
    looks_back = not day.final and (before.final or not before.played)
    wanted = [contest for contest in contests if contest.day == day.day or looks_back]
    pages = await dailies.leaders(
        connection, server.guild_id, [contest.id for contest in wanted], PAGE_LENGTH
    )
    today = []
    yesterday = []
    for contest in wanted:
        page = pages.get(contest.id, Page())
        is_todays = contest.day == day.day
        listing = Listing(contest, page, scores_in_league(contest, (day if is_todays else before).variant))
        if is_todays and (contest.is_puzzle or contest.variant in (*server.variants, day.variant)):
            today.append(listing)
        elif not is_todays and listing.scores and page.lines and not contest.is_puzzle:
            yesterday.append(listing)
    today.sort(key=lambda each: (each.contest.is_puzzle, not each.scores, each.contest.variant.name))
    if not looks_back:
        return Bulletin(server, day, today)
    standings = await league.leaders(connection, server.guild_id, week_of(day.day), PAGE_LENGTH)
    return Bulletin(server, day, today, yesterday, before.streak, standings)
