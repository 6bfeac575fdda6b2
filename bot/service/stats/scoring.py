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

from bot.db.database import Connection
from bot.model.calendar import week_of
from bot.model.game import Credit, GameState, Origin, StoredGame
from bot.model.stats import BoardLine, Career, PuzzleCareer
from bot.service.games import queries as game_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from engine.coach.levels import Level


def periods(day: date) -> dict[str, str]:
    return {"today": day.isoformat(), "month": f"{day:%Y-%m}", "all": "all"}


def is_milestone(before: StoredGame, after: StoredGame) -> bool:
    return before.credit == Credit.NONE or after.state != GameState.OPEN


def is_scored(before: StoredGame, after: StoredGame) -> bool:
    if not after.has_moved or not after.origin.counts:
        return False
    return is_milestone(before, after) or after.best.home > before.best.home


async def score(
    connection: Connection, guild_id: int | None, before: StoredGame, after: StoredGame, day: date
) -> None:
    """Add a change in a game to its player's totals, and to their server's boards."""
    if guild_id and before.credit == Credit.NONE:
        await server_queries.count_game(connection, guild_id, week_of(day), after.player_id)
    if after.is_puzzle:
        await _score_puzzle(connection, before, after)
        return
    wins = helped_wins = 0
    if is_milestone(before, after):
        old = (await stats_queries.careers_of(connection, after.player_id)).get(
            after.deal.variant, Career(after.deal.variant)
        )
        new = _career_after(old, after, await _credit(connection, after))
        await stats_queries.save_career(connection, after.player_id, new)
        wins = new.wins - old.wins
        helped_wins = new.helped_wins - old.helped_wins
    else:
        await stats_queries.raise_best_home(connection, after.player_id, after.deal.variant, after.best.home)
    if after.attempt and after.attempt.guild_id and after.origin == Origin.DEALT:
        # Winning a deal again is no new result.
        best = after.best.home if wins or helped_wins or not after.ever_won else 0
        line = BoardLine(after.owner.name, wins, helped_wins, best)
        if after.deal.level == Level.HARD:
            line = line._replace(hard_wins=wins, hard_helped=helped_wins)
        elif after.deal.level == Level.MEDIUM:
            line = line._replace(medium_wins=wins)
        await stats_queries.add_tally(
            connection,
            after.player_id,
            after.attempt.guild_id,
            periods(day).values(),
            after.deal.variant,
            line,
        )


async def _credit(connection: Connection, game: StoredGame) -> set[Credit]:
    """Mark a game as counted. Gives what the player's games of its deal had been given before."""
    credits = {each.credit for each in await game_queries.of_same_deal(connection, game)}
    await game_queries.change(connection, game.id, credit=Credit.WON if game.ever_won else Credit.PLAYED)
    return credits


async def _score_puzzle(connection: Connection, before: StoredGame, after: StoredGame) -> None:
    if is_milestone(before, after):
        credits = await _credit(connection, after)
        solved = after.ever_won and Credit.WON not in credits
        more = PuzzleCareer(int(credits <= {Credit.NONE}), int(solved), int(solved and after.help_taken > 0))
        await stats_queries.add_puzzles(connection, after.player_id, more)


def _career_after(career: Career, game: StoredGame, credits: set[Credit]) -> Career:
    """`credits` are what the player's games of this deal have been given so far."""
    is_new_deal = credits <= {Credit.NONE}
    career = replace(
        career, games=career.games + is_new_deal, best_home=max(career.best_home, game.best.home)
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
    fewest = min(game.best.moves, career.fewest_moves or game.best.moves)
    return replace(career, wins=career.wins + 1, fewest_moves=fewest)
