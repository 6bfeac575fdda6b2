"""All that a server's daily post shows."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.db.database import Connection
from bot.model.calendar import week_of
from bot.model.contest import Contest
from bot.model.daily import LeagueLine, ServerDay
from bot.model.game import StoredGame
from bot.model.server import Server
from bot.model.standings import PAGE_LENGTH, Page
from bot.service.daily.league import scores_in_league
from bot.service.daily.queries import dailies as daily_queries
from bot.service.daily.queries import league as league_queries
from bot.service.daily.queries import reminders as reminder_queries


class Listing(NamedTuple):
    """One deal or puzzle, with the server's first few players in it."""

    contest: Contest
    page: Page[StoredGame]
    scores: bool


class DailyPost(NamedTuple):
    """A day's post. Yesterday and the league are in it only while it is live, and yesterday is final."""

    server: Server
    day: ServerDay
    today: Sequence[Listing]
    yesterday: Sequence[Listing] = ()
    streak: int = 0
    league: Page[LeagueLine] = Page()
    reminded: Sequence[int] = ()


async def compose(
    connection: Connection, server: Server, day: ServerDay, before: ServerDay, contests: Sequence[Contest]
) -> DailyPost:
    """Read the standings for a day's post. `contests` are those of the day and of the one before."""
    looks_back = not day.final and (before.final or not before.played)
    wanted = [contest.id for contest in contests if contest.day == day.day or looks_back]
    pages = await daily_queries.leaders(connection, server.guild_id, wanted, PAGE_LENGTH)

    today = [each for each in _listings(day, contests, pages) if _is_posted(each, server)]
    if day.final:
        return DailyPost(server, day, today)
    reminded = await reminder_queries.to_mention(connection, server.guild_id, day.day)
    if not looks_back:
        return DailyPost(server, day, today, reminded=reminded)
    yesterday = [each for each in _listings(before, contests, pages) if _is_a_result(each)]
    standings = await league_queries.leaders(connection, server.guild_id, week_of(day.day), PAGE_LENGTH)
    return DailyPost(server, day, today, yesterday, before.streak, standings, reminded)


def _listings(
    day: ServerDay, contests: Sequence[Contest], pages: dict[int, Page[StoredGame]]
) -> list[Listing]:
    """The deal that scores comes first, and the puzzle last."""
    listings = [
        Listing(contest, pages.get(contest.id, Page()), scores_in_league(contest, day.variant))
        for contest in contests
        if contest.day == day.day
    ]
    return sorted(
        listings, key=lambda each: (each.contest.is_puzzle, not each.scores, each.contest.deal.variant.name)
    )


def _is_posted(listing: Listing, server: Server) -> bool:
    return listing.scores or listing.contest.is_puzzle or listing.contest.deal.variant in server.variants


def _is_a_result(listing: Listing) -> bool:
    return listing.scores and bool(listing.page.lines)
