"""What a move adds to a player's totals. It is written in the move's own transaction."""

from dataclasses import replace
from datetime import date

from bot.records import Actor, Career, GameState, Player, SavedGame, Tally
from bot.store import games, players, results
from bot.store.database import Connection
from engine.cards import CARDS_IN_PLAY


def periods(day: date) -> dict[str, str]:
    return {"today": day.isoformat(), "month": f"{day:%Y-%m}", "all": "all"}


def is_milestone(before: SavedGame, after: SavedGame) -> bool:
    return not before.revision or after.state != GameState.OPEN


def is_scored(before: SavedGame, after: SavedGame) -> bool:
    return is_milestone(before, after) or after.best_home > before.best_home


async def score(connection: Connection, actor: Actor, before: SavedGame, after: SavedGame, day: date) -> None:
    wins = helped_wins = 0
    if is_milestone(before, after):
        old = (await results.careers_of(connection, actor.id)).get(after.variant, Career(after.variant))
        others = [other for other in await games.of_same_deal(connection, after) if other.id != after.id]
        new = _career_after(old, before, after, others)
        await results.save_career(connection, actor.id, new)
        wins, helped_wins = new.wins - old.wins, new.helped_wins - old.helped_wins
    else:
        await results.raise_best_home(connection, actor.id, after.variant, after.best_home)
    if actor.guild_id:
        # Winning a deal again is no new result.
        best = after.best_home if wins or helped_wins or not after.ever_won else 0
        tally = Tally(actor.name, wins, helped_wins, best)
        await results.add_tally(connection, actor.id, actor.guild_id, [*periods(day).values()], tally)


async def extend_streak(connection: Connection, player: Player, day: date) -> Player:
    if player.last_daily and player.last_daily >= day:
        return player
    streak = player.streak_on(day) + 1
    best = max(streak, player.best_daily_streak)
    return await players.change(
        connection, player.id, last_daily=day, daily_streak=streak, best_daily_streak=best
    )


def _career_after(career: Career, before: SavedGame, after: SavedGame, others: list[SavedGame]) -> Career:
    """`others` are the player's other games of the same deal."""
    is_new_deal = not any(game.revision for game in (before, *others))
    career = replace(
        career, games=career.games + is_new_deal, best_home=max(career.best_home, after.best_home)
    )
    if any(game.ever_won for game in (before, *others)):
        return career
    if after.state == GameState.RESIGNED:
        return replace(career, streak=0)
    if after.best_home < CARDS_IN_PLAY:
        return career
    career = replace(career, streak=career.streak + 1, best_streak=max(career.best_streak, career.streak + 1))
    if any(game.help_taken for game in (after, *others)):
        return replace(career, helped_wins=career.helped_wins + 1)
    fewest = min(after.best_moves, career.fewest_moves or after.best_moves)
    return replace(career, wins=career.wins + 1, fewest_moves=fewest)
