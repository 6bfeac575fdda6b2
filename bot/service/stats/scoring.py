"""The rules of counting. Every total is written here, in the transaction of the move or the close.

- Nothing counts before a move, and nothing ever for a game that was brought back from a record.
- A deal counts as one game and at most one win, however often it is played.
- A hint or an analysis is help. It follows the player to each unfinished or later game of that deal.
- Resigning a deal that was never won, or leaving an attempt to expire, ends a streak of wins.
- An attempt at a challenge counts only when the challenge ends.
- Boards rank only deals that were secret, each variant apart, in the server where the game began.
- A player's own stats hold every deal.
- A win at a higher level outranks any number at a lower one.
- Puzzles and quick games are counted apart. On a board a quick game is an easy deal, and a puzzle nothing.
"""

from dataclasses import replace
from datetime import date

from bot.db.database import Connection
from bot.model.calendar import week_of
from bot.model.game import Credit, GameState, Origin, StoredGame
from bot.model.stats import BoardLine, Career, ShortCareer
from bot.service.games import queries as game_queries
from bot.service.servers import queries as server_queries
from bot.service.stats import queries as stats_queries
from engine.coach.levels import Level


def periods(day: date) -> dict[str, str]:
    return {"month": f"{day:%Y-%m}", "all": "all"}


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
    if after.deal.start_log:
        wins, helped_wins = await _add_to_short_career(connection, before, after)
    else:
        wins, helped_wins = await _add_to_career(connection, before, after)
    if after.attempt and after.attempt.guild_id and after.origin == Origin.DEALT and not after.is_puzzle:
        line = _board_line(after, wins, helped_wins)
        await stats_queries.add_tally(
            connection,
            after.player_id,
            after.attempt.guild_id,
            periods(day).values(),
            after.deal.variant,
            line,
        )


async def _add_to_career(connection: Connection, before: StoredGame, after: StoredGame) -> tuple[int, int]:
    """Gives how many wins that adds, without help and with."""
    variant = after.deal.variant
    if not is_milestone(before, after):
        await stats_queries.raise_best_home(connection, after.player_id, variant, after.best.home)
        return 0, 0
    old = (await stats_queries.careers_of(connection, after.player_id)).get(variant, Career(variant))
    new = _career_after(old, after, await _credit(connection, after))
    await stats_queries.save_career(connection, after.player_id, new)
    return new.wins - old.wins, new.helped_wins - old.helped_wins


async def _add_to_short_career(
    connection: Connection, before: StoredGame, after: StoredGame
) -> tuple[int, int]:
    """As `_add_to_career`."""
    if not is_milestone(before, after):
        return 0, 0
    credits = await _credit(connection, after)
    is_new_win = after.ever_won and Credit.WON not in credits
    more = ShortCareer(
        int(credits <= {Credit.NONE}), int(is_new_win), int(is_new_win and after.help_taken > 0)
    )
    level = Level.PUZZLE if after.is_puzzle else Level.QUICK
    await stats_queries.add_to_short_career(connection, after.player_id, level, more)
    return more.won - more.helped, more.helped


def _board_line(game: StoredGame, wins: int, helped_wins: int) -> BoardLine:
    # Winning a deal again is no new result.
    is_old_win = game.ever_won and not (wins or helped_wins)
    line = BoardLine(game.owner.name, wins, helped_wins, 0 if is_old_win else game.cards_brought)
    if game.deal.level == Level.HARD:
        return line._replace(hard_wins=wins, hard_helped=helped_wins)
    if game.deal.level == Level.MEDIUM:
        return line._replace(medium_wins=wins)
    return line


async def _credit(connection: Connection, game: StoredGame) -> set[Credit]:
    """Mark a game as counted. Gives what the player's games of its deal had been given before."""
    credits = {each.credit for each in await game_queries.of_same_deal(connection, game)}
    await game_queries.change(connection, game.id, credit=Credit.WON if game.ever_won else Credit.PLAYED)
    return credits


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
