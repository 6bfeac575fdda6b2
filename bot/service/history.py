"""What a change of position does to a stored game: its state, its peeks and its best."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.records import GameState, SavedGame, Table
from engine.game import Game


def advanced(table: Table, path: Sequence[Game]) -> SavedGame:
    """The table's game after it has gone through these positions, of which the last stands."""
    saved, game = table.saved, path[-1]
    peeked = game.view.cards_unseen > saved.game.view.cards_unseen
    if peeked and table.contest and table.contest.strict:
        raise Refusal("This challenge has strict undo: a card that has been turned cannot be taken back.")
    for step in path:
        saved = with_best(saved, step)
    state = GameState.WON if game.view.won else GameState.OPEN
    return replace(saved, done=game.done, undone=game.undone, state=state, peeks=saved.peeks + peeked)


def with_best(saved: SavedGame, game: Game) -> SavedGame:
    home, down, moves = game.view.cards_home, game.view.cards_down, game.move_count
    if (-home, down, moves) >= (-saved.best_home, saved.best_down, saved.best_moves):
        return saved
    log = game.done if saved.contest_id else ""
    return replace(saved, best_home=home, best_down=down, best_moves=moves, best_log=log)


def placed(entries: Sequence[SavedGame]) -> list[tuple[int, SavedGame]]:
    """Best first, with places. Ties share one, and a place once awarded stands."""
    standings: list[tuple[int, SavedGame]] = []
    for position, entry in enumerate(sorted(entries, key=lambda entry: (entry.place or 0, entry.ranking)), 1):
        tied = standings and standings[-1][1].ranking == entry.ranking
        standings.append((entry.place or (standings[-1][0] if tied else position), entry))
    return standings
