"""The rules of counting. Every total is written here, in the transaction of the move or the close.

- Nothing counts before a move, and nothing ever for a game that was brought back from a record.
- A deal counts as one game and at most one win, however often it is played.
- A hint or an analysis is help. It follows the player to each unfinished or later game of that deal.
- Resigning a deal that was never won, or leaving an attempt to expire, ends a streak of wins.
- An attempt at a challenge counts only when the challenge ends.
- Boards rank only deals that were secret, each variant apart, in the server where the game began.
- A player's own stats hold every deal.
- A win at a higher level outranks any number at a lower one.
- Puzzles are counted apart, and are on no board.
"""

from dataclasses import replace
from datetime import date

from bot.db import uptime
from bot.db.database import Connection
from bot.model.calendar import Calendar, week_of
from bot.model.contest import Contest, ContestState
from bot.model.game import Credit, GameState, Origin, SavedGame
from bot.model.player import Actor
from bot.model.stats import BoardLine, Career, PuzzleCareer
from bot.service.contests import queries as contest_queries
from bot.service.games import queries as game_queries
from bot.service.players.queries import players as player_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from engine.coach.levels import Level

_ENTRANTS_A_STEP = 10


def periods(day: date) -> dict[str, str]:
    return {"today": day.isoformat(), "month": f"{day:%Y-%m}", "all": "all"}


def is_milestone(before: SavedGame, after: SavedGame) -> bool:
    return before.credit == Credit.NONE or after.state != GameState.OPEN


def is_scored(before: SavedGame, after: SavedGame) -> bool:
    if not after.has_moved or not after.origin.counts:
        return False
    return is_milestone(before, after) or after.best_home > before.best_home


async def score(connection: Connection, actor: Actor, before: SavedGame, after: SavedGame, day: date) -> None:
    """Add a change in a game to its player's totals, and to their server's boards."""
    if actor.guild_id and before.credit == Credit.NONE:
        await server_queries.count_game(connection, actor.guild_id, week_of(day), actor.id)
    if after.is_puzzle:
        await _score_puzzle(connection, before, after)
        return
    wins = helped_wins = 0
    if is_milestone(before, after):
        old = (await stats_queries.careers_of(connection, actor.id)).get(after.variant, Career(after.variant))
        new = _career_after(old, after, await _credit(connection, after))
        await stats_queries.save_career(connection, actor.id, new)
        wins = new.wins - old.wins
        helped_wins = new.helped_wins - old.helped_wins
    else:
        await stats_queries.raise_best_home(connection, actor.id, after.variant, after.best_home)
    if after.guild_id and after.contest_id and after.origin == Origin.DEALT:
        # Winning a deal again is no new result.
        best = after.best_home if wins or helped_wins or not after.ever_won else 0
        line = BoardLine(actor.name, wins, helped_wins, best)
        if after.level == Level.HARD:
            line = line._replace(hard_wins=wins, hard_helped=helped_wins)
        elif after.level == Level.MEDIUM:
            line = line._replace(medium_wins=wins)
        await stats_queries.add_tally(
            connection, actor.id, after.guild_id, periods(day).values(), after.variant, line
        )


async def count_some(connection: Connection, challenge: Contest, now: float) -> None:
    """Count the next few attempts at a challenge that has ended. A crowd takes many such short steps."""
    if challenge.counted_to is None:
        return
    entries = await contest_queries.entries_after(
        connection, challenge.id, challenge.counted_to, _ENTRANTS_A_STEP
    )
    day = Calendar.of(await server_queries.load(connection, challenge.guild_id or 0)).day_of(now)
    # Players are locked in one order, so that two challenges that close at once cannot deadlock.
    for entry in entries:
        if challenge.is_a_person(entry.player_id):
            await player_queries.lock(connection, entry.player_id)
            await settle(connection, challenge, entry, day)
    reached = entries[-1].player_id if len(entries) == _ENTRANTS_A_STEP else None
    await contest_queries.change(connection, challenge.id, counted_to=reached)


async def settle(connection: Connection, challenge: Contest, entry: SavedGame, day: date) -> None:
    """Count an attempt at a challenge that has ended. Only a rival's declining excuses an unfinished one."""
    expired = not entry.is_finished and challenge.state != ContestState.DECLINED
    after = replace(entry, state=GameState.RESIGNED) if expired else entry
    is_carried = challenge.carried and entry.player_id == challenge.challenger_id
    if is_scored(entry, after) and not is_carried:
        await score(
            connection, Actor(entry.player_id, entry.player_name, challenge.guild_id), entry, after, day
        )


async def expire_attempts(connection: Connection, daily: Contest) -> None:
    if not await uptime.was_down(connection, daily.deadline):
        await stats_queries.end_streaks(connection, daily.variant, game_queries.players_unfinished(daily.id))


async def _credit(connection: Connection, game: SavedGame) -> set[Credit]:
    """Mark a game as counted. Gives what the player's games of its deal had been given before."""
    credits = {each.credit for each in await game_queries.of_same_deal(connection, game)}
    await game_queries.change(connection, game.id, credit=Credit.WON if game.ever_won else Credit.PLAYED)
    return credits


async def _score_puzzle(connection: Connection, before: SavedGame, after: SavedGame) -> None:
    if is_milestone(before, after):
        credits = await _credit(connection, after)
        solved = after.ever_won and Credit.WON not in credits
        more = PuzzleCareer(int(credits <= {Credit.NONE}), int(solved), int(solved and after.help_taken > 0))
        await stats_queries.add_puzzles(connection, after.player_id, more)


def _career_after(career: Career, game: SavedGame, credits: set[Credit]) -> Career:
    """`credits` are what the player's games of this deal have been given so far."""
    is_new_deal = credits <= {Credit.NONE}
    career = replace(
        career, games=career.games + is_new_deal, best_home=max(career.best_home, game.best_home)
    )
    if Credit.WON in credits:
        return career
    if game.state == GameState.RESIGNED:
        return replace(career, streak=0)
    if not game.ever_won:
        return career
    career = replace(career, streak=career.streak + 1, best_streak=max(career.best_streak, career.streak + 1))
    if game.help_taken:
        return replace(career, helped_wins=career.helped_wins + 1)
    fewest = min(game.best_moves, career.fewest_moves or game.best_moves)
    return replace(career, wins=career.wins + 1, fewest_moves=fewest)
