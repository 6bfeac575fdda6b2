"""What a change of position does to a stored game: its state, its peeks and its best."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from bot.errors import Refusal
from bot.model.game import GameState, SavedGame
from bot.model.player import Actor
from bot.model.session import Table
from bot.model.standings import Page, Wanted, paged, ranked
from bot.service.games.allowance import peeks_for
from engine.game import Game, leads_to
from engine.phrases import phrase
from engine.rules import play_all
from engine.search.progress import is_dead_end


def new_game(actor: Actor, game: Game, now: float, **values: Any) -> SavedGame:
    """The one way to make a game to store. `values` are any more of its fields."""
    state = GameState.WON if game.view.won else GameState.OPEN
    values = {"done": game.done, "undone": game.undone, "setup": game.setup, **values}
    saved = SavedGame(0, actor.id, actor.name, game.variant, game.seed, int(now), state=state)
    return with_best(replace(saved, **values), game)


def advanced(table: Table, path: Sequence[Game]) -> SavedGame:
    """The table's game after it has gone through these positions, of which the last stands."""
    saved = table.saved
    game = path[-1]
    if is_barred(table, lambda: game):
        raise Refusal(
            phrase("This challenge has strict undo: a card that has been turned cannot be taken back.")
        )
    for step in path:
        saved = with_best(saved, step)
    if not saved.best_log and not leads_to(saved.done, game.done):
        best = table.game.after_moves(saved.best_moves)
        is_best = (best.view.cards_home, best.view.cards_down) == (saved.best_home, saved.best_down)
        saved = replace(saved, best_log=best.done if is_best and not saved.contest_id else "")
    state = GameState.WON if game.view.won else GameState.OPEN
    # No move leads out of a dead end, but going back does.
    dead_from = saved.dead_from if leads_to(saved.done[: saved.dead_from], game.done) else 0
    peeks = saved.peeks + peeks_for(table, game)
    return replace(saved, done=game.done, undone=game.undone, state=state, peeks=peeks, dead_from=dead_from)


def is_stuck(table: Table) -> bool:
    return not table.has_ended and (table.is_proven_dead or is_dead_end(table.game.view))


def is_barred(table: Table, step: Callable[[], Game]) -> bool:
    """Whether strict undo forbids going to this position. It is worked out only where that could be so."""
    is_strict = table.contest is not None and table.contest.strict
    return is_strict and step().view.cards_unseen > table.game.view.cards_unseen


def with_best(saved: SavedGame, game: Game) -> SavedGame:
    home = game.view.cards_home
    down = game.view.cards_down
    moves = game.move_count
    if (-home, down, moves) >= (-saved.best_home, saved.best_down, saved.best_moves):
        return saved
    log = game.done if saved.contest_id else ""
    return replace(saved, best_home=home, best_down=down, best_moves=moves, best_log=log)


def as_attempt(played: SavedGame, contest_id: int) -> SavedGame:
    """A copy of a game that is over, as a finished attempt at a contest on its deal."""
    game = played.line_played
    if played.undone and game.move_count < played.best_moves:
        # An earlier release kept no log of the best position, which may still be there to redo.
        game = played.with_log(f"{played.done} {played.undone}".strip()).after_moves(played.best_moves)
    entry = new_game(
        Actor(played.player_id, played.player_name),
        replace(game, undone=""),
        played.played_at,
        proven=played.proven,
        contest_id=contest_id,
        level=played.level,
        par=played.par,
        handle=played.handle,
        state=GameState.WON if game.view.won else GameState.RESIGNED,
        peeks=played.peeks,
        hints=played.hints,
        analyses=played.analyses,
        help_elsewhere=played.help_elsewhere,
    )
    return with_best(entry, game.rewind(_best_action(game)))


def _best_action(game: Game) -> int:
    """How many of its actions lead to its best position."""
    positions = accumulate(game.actions, play_all, initial=game.start)
    merits = [(-each.view.cards_home, each.view.cards_down) for each in positions]
    return merits.index(min(merits))


def placed(entries: Sequence[SavedGame]) -> list[tuple[int, SavedGame]]:
    """Those who moved, best first, with places. Ties share one, and a place once awarded stands."""
    played = [entry for entry in entries if entry.has_moved or entry.place]
    order = ranked(played, lambda entry: (entry.place or 0, entry.ranking))
    return [(entry.place or place, entry) for place, _, entry in order]


def page_of(entries: Sequence[SavedGame], number: int, reader: int | None) -> Page[SavedGame]:
    return paged(placed(entries), Wanted.page(number, reader), lambda entry: entry.player_id)
