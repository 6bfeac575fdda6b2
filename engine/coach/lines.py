"""Winning lines: adding one to a game, finding one's place on it, and carrying it to a nearby position."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.autoplay import autoplay, finishing_moves, is_automatic
from engine.cards import CARDS_IN_PLAY
from engine.drawing import draws_until_playable
from engine.game import Action, Game, write_log
from engine.moves import COLUMNS, DRAW, FOUNDATIONS, HOME, STOCK, WASTE, Move
from engine.position import Position
from engine.rules import carried, play, play_all
from engine.search.codes import CODES
from engine.search.model import TABLE, TALON_AT, Model, State, Step
from engine.search.realise import realise_all
from engine.search.weights import Weights


def as_presses(position: Position, line: Sequence[Move]) -> list[list[Move]]:
    """A winning line as a player presses it: safe moves join the one before, and Finish is one press."""
    presses: list[list[Move]] = []
    for move in line:
        if presses and (rest := _autoplay_to_a_win(position, presses[-1])):
            return [*presses[:-1], presses[-1] + rest]
        if presses and is_automatic(position.view, move):
            presses[-1].append(move)
        elif rest := finishing_moves(position.view):
            return [*presses, rest]
        else:
            presses.append([move])
        position = play(position, move)
    return presses


def _autoplay_to_a_win(position: Position, press: list[Move]) -> list[Move]:
    """The automatic moves after a press, if they leave nothing for Finish to do."""
    if position.view.cards_unseen or press[-1].source in FOUNDATIONS:
        return []
    end, moves = autoplay(position)
    return moves if end.view.won else []


def with_line(game: Game, line: Sequence[Move]) -> Game:
    """The game played on along a line, with one action for each press."""
    presses = as_presses(game.position, line)
    log = write_log(_with_draws_joined(game, presses) if game.is_puzzle else presses)
    return replace(game, done=f"{game.done} {log}".strip(), undone="")


def _with_draws_joined(game: Game, presses: list[list[Move]]) -> Iterator[list[Move]]:
    """Draw until playable is one press, which a puzzle's par must count as one."""
    while presses:
        press = presses[0]
        taken = 1
        if press[0] == DRAW:
            dug = draws_until_playable(game.position, automatic=True)
            joined = [move for each in presses[: dug.count(DRAW)] for move in each]
            if joined[: len(dug)] == dug:
                press = joined
                taken = dug.count(DRAW)
        game = game.act(press)
        presses = presses[taken:]
        yield press


def next_on_line(game: Game, log: str) -> Action:
    """What a log does from this game's position, however that was reached; nothing if it never gets there."""
    if log:
        return _actions_by_position(replace(game, done=log, undone="")).get(game.position, ())
    return ()


@lru_cache(maxsize=32)
def _actions_by_position(line: Game) -> dict[Position, Action]:
    """Positions inside an action are there too, for a player who sends the safe cards home by hand."""
    position = line.start
    following = {}
    for action in line.actions:
        for number, move in enumerate(action):
            following[position] = action[number:]
            position = play(position, move)
    return following


def carry_over(start: Position, line: Sequence[Move], played: Sequence[Move]) -> list[Move] | None:
    """A line that wins from `start`, made to fit after other moves were played there. None proves nothing."""
    moves = imitate(start, line, played)
    reached = play_all(start, [*played, *moves]).view
    rest = finishing_moves(reached)
    return moves + rest if rest or reached.won else None


def imitate(
    start: Position, line: Sequence[Move], played: Sequence[Move], most: int | None = None
) -> list[Move]:
    """What can be made of a line's first steps, or all of them, after other moves were played at its start.

    The steps that were played drop out. The rest are tried in order, and one that cannot be made yet waits.
    """
    steps = _steps_of(start, line)
    other = play_all(start, played)
    for done in _steps_of(start, played):
        if done in steps:
            steps.remove(done)
    model = Model.of_position(other, Weights())
    state = model.start
    made = []
    waiting: list[Step] = []
    for wanted in steps[:most]:
        waiting.append(wanted)
        while found := next(((each, step) for each in waiting if (step := _match(model, state, each))), None):
            waiting.remove(found[0])
            state = model.apply(state, found[1])
            made.append(found[1])
    return realise_all(other, made)


def _steps_of(position: Position, line: Sequence[Move]) -> list[Step]:
    """Sideways moves are left out, and a draw holds the number that will then be left to make."""
    steps: list[Step] = []
    for move in line:
        view = position.view
        position = play(position, move)
        source, target = move
        if move == DRAW:
            steps.append(
                (
                    STOCK,
                    _draws_left(position.view.stock_size, view.variant.passes - position.view.pass_number),
                    WASTE,
                )
            )
            continue
        run = carried(view, move)
        if source in COLUMNS and (len(run) < len(view.up[source]) or view.is_rooted(source)):
            source = TABLE
        if (source, target in COLUMNS) != (TABLE, True):
            steps.append(
                (
                    HOME if source in FOUNDATIONS else source,
                    CODES[run[0]],
                    TABLE if target in COLUMNS else target,
                )
            )
    return steps


def _match(model: Model, state: State, wanted: Step) -> Step | None:
    source, code, target = wanted
    if source == STOCK:
        talon = state[TALON_AT]
        is_due = _draws_left(len(talon.stock), talon.passes_left) > code and model.can_draw(state)
        return (STOCK, 1, WASTE) if is_due else None
    steps = model.steps(state)
    # A card that the player has moved since is on the table now, wherever the line found it.
    return next((step for step in (wanted, (TABLE, code, target)) if step in steps), None)


def _draws_left(stock: int, passes_left: int) -> int:
    return stock + CARDS_IN_PLAY * passes_left
