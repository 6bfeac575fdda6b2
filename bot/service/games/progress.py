"""What a change of position does to a stored game: its state, its peeks and its best."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate

from bot.errors import Refusal
from bot.model.game import Attempt, Best, Deal, GameState, Origin, StoredGame
from bot.model.parties import Channel, Person
from bot.model.session import GameSession
from bot.model.standings import Page, Wanted, paged, ranked
from bot.service.games.allowance import peeks_for
from engine.game import Game, leads_to
from engine.phrases import phrase
from engine.rules import play_all
from engine.search.progress import is_dead_end


def new_game(owner: Person | Channel, deal: Deal, game: Game, now: float, origin: Origin) -> StoredGame:
    """The one way to make a game to store. `game` is where on its deal it stands."""
    # Its last change is taken to be one step: back, if there is something to redo.
    came_from = game.action_count + 1 if game.undone else max(game.action_count - 1, 0)
    state = GameState.WON if game.view.won else GameState.OPEN
    stored = StoredGame(0, owner, deal, int(now), origin, game.done, game.undone, came_from, state=state)
    return with_best(stored, game)


def advanced(session: GameSession, path: Sequence[Game]) -> StoredGame:
    """The table's game after it has gone through these positions, of which the last stands."""
    stored = session.stored
    game = path[-1]
    if is_barred(session, lambda: game):
        raise Refusal(phrase("This challenge has strict undo, so you can't undo a flip or a draw."))
    for step in path:
        stored = with_best(stored, step)
    if not (stored.best.log or stored.attempt or leads_to(stored.done, game.done)):
        stored = _with_the_best_log(stored)
    # No move leads out of a dead end, but going back does.
    if not leads_to(stored.done[: stored.coach.dead_from], game.done):
        stored = replace(stored, coach=stored.coach._replace(dead_from=0))
    if peeks := peeks_for(session, game):
        stored = replace(stored, assists=stored.assists._replace(peeks=stored.assists.peeks + peeks))
    state = GameState.WON if game.view.won else GameState.OPEN
    return replace(stored, done=game.done, undone=game.undone, state=state)


def _with_the_best_log(stored: StoredGame) -> StoredGame:
    """For a game that is about to go back, perhaps past its best position."""
    best = stored.game.after_moves(stored.best.moves)
    if (best.view.cards_home, best.view.cards_down) != (stored.best.home, stored.best.down):
        return stored
    return replace(stored, best=stored.best._replace(log=best.done))


def is_stuck(session: GameSession) -> bool:
    return not session.has_ended and (session.is_proven_dead or is_dead_end(session.game.view))


def is_barred(session: GameSession, step: Callable[[], Game]) -> bool:
    """Whether strict undo forbids going to this position. It is worked out only where that could be so."""
    is_strict = session.contest is not None and session.contest.strict
    return is_strict and step().view.cards_unseen > session.game.view.cards_unseen


def with_best(stored: StoredGame, game: Game) -> StoredGame:
    home = game.view.cards_home
    down = game.view.cards_down
    moves = game.move_count
    if (-home, down, moves) >= (-stored.best.home, stored.best.down, stored.best.moves):
        return stored
    log = game.done if stored.contest_id else ""
    return replace(stored, best=Best(home, down, moves, log))


def finished_attempt(person: Person, deal: Deal, game: Game, now: float, attempt: Attempt) -> StoredGame:
    """An attempt that was played beforehand: the bot's, or a score to beat."""
    entry = new_game(person, deal, replace(game, undone=""), now, Origin.CHOSEN)
    state = GameState.WON if game.view.won else GameState.RESIGNED
    entry = replace(entry, state=state, attempt=attempt, best=Best())
    return with_best(entry, game.rewind(_best_action(game)))


def best_line(played: StoredGame) -> Game:
    """The game through its best position."""
    game = played.line_played
    if played.undone and game.move_count < played.best.moves:
        # Version 1 kept no log of the best position, which may still be there to redo.
        return played.with_log(f"{played.done} {played.undone}".strip()).after_moves(played.best.moves)
    return game


def _best_action(game: Game) -> int:
    """How many of its actions lead to its best position."""
    positions = accumulate(game.actions, play_all, initial=game.start)
    merits = [(-each.view.cards_home, each.view.cards_down) for each in positions]
    return merits.index(min(merits))


def placed(entries: Sequence[StoredGame]) -> list[tuple[int, StoredGame]]:
    """Those who moved, best first, with places. Ties share one, and a place once awarded stands."""
    played = [entry for entry in entries if entry.has_moved or entry.place]
    order = ranked(played, lambda entry: (entry.place or 0, entry.ranking))
    return [(entry.place or place, entry) for place, _, entry in order]


def page_of(entries: Sequence[StoredGame], number: int, reader: int | None) -> Page[StoredGame]:
    return paged(placed(entries), Wanted.page(number, reader), lambda entry: entry.player_id)
