"""The lines above a table: which game it is, and how it stands."""

from collections.abc import Callable
from enum import Enum, auto

from bot.chat.core.markup import plain, say, say_count, voice_for
from bot.chat.core.wording import (
    allowance_text,
    dotted,
    full_name,
    game_name,
    help_texts,
    level_text,
    peeks_text,
    presses_text,
    result_text,
    seed_text,
)
from bot.chat.table import shared_text
from bot.chat.table.outcome import against_the_score, outcome_text
from bot.model.contest import ContestState
from bot.model.game import GameState, Origin, SavedGame
from bot.model.session import Table
from bot.service.contests.rules import kind_of
from bot.service.daily.day_result import has_just_scored
from bot.service.games import allowance
from engine.game import Game, read_log
from engine.rules import play_all
from engine.search.progress import is_dead_end
from render.text.actions import choices_in, story_of

_MOVES_NAMED = 8
# In characters: two lines on a phone, less the move's number. A longer story is left to the picture.
_STORY_LENGTH = 66


class Event(Enum):
    """What the player has just done, as far as the line that says so depends on it."""

    LOOKED = auto()
    MOVED = auto()
    RESTARTED = auto()


def heading(table: Table) -> str:
    """The small line that says which game this is. Once play has begun, it leaves out how it was dealt."""
    saved = table.saved
    is_brief = bool(table.game.done) and not table.has_ended and not table.is_spoken
    difficulty = "" if is_brief and not saved.par else _difficulty(saved)
    if contest := table.contest:
        terms = map(voice_for(table).word, kind_of(contest).terms(table, contest))
        strict = say("strict undo") if contest.strict else None
        seed = "" if is_brief and table.is_secret else seed_text(table)
        return "-# " + dotted(full_name(table), seed, difficulty, strict, *terms)
    parts = [game_name(table), seed_text(table), difficulty]
    if saved.proven and not saved.is_puzzle and not is_brief:
        parts.append(say("proven winnable"))
    if saved.origin == Origin.BROUGHT:
        parts.append(say("from a record, so it counts in no totals"))
    if saved.origin == Origin.FUN:
        parts.append(say("for fun"))
    if not table.shared:
        parts.insert(0, plain(saved.player_name))
    elif not table.has_ended:
        parts.append(shared_text.terms_text(table))
    return "-# " + dotted(*parts)


def _difficulty(saved: SavedGame) -> str:
    if saved.par:
        return say("par {par}", par=saved.par)
    return "" if saved.is_puzzle else level_text(saved.level)


def has_restarted(table: Table, event: Event) -> bool:
    """Whether the last change went back to the deal in one leap."""
    return not table.game.done and (event == Event.RESTARTED or table.saved.came_from > 1)


def status(table: Table, event: Event, stuck: bool) -> str:
    if table.shared and table.has_ended:
        return (
            f"{shared_text.ending_text(table)} {_help(table.saved) if table.saved.ever_won else ''}".strip()
        )
    if table.shared:
        story = shared_text.last_moves(table) or _opening(table)
        if stuck:
            story += "\n" + say(
                "**Dead end:** no move can make progress. Anyone can ask for the analysis, and rewind."
            )
        return story
    if table.has_ended:
        lines = (_ending(table), _outcome(table), _day_outcome(table))
        return "\n".join(filter(None, lines))
    story = dotted(_dead_end(table) if stuck else _last_step(table, event), _help_so_far(table))
    if table.day and table.day.place and has_just_scored(table):
        story += "\n" + say_count(
            "⭐ **You scored**, with {home}: {count} point today.",
            "⭐ **You scored**, with {home}: {count} points today.",
            table.day.points,
            home=say_count("{count} home", "{count} home", table.saved.best_home),
        )
    return story


def _outcome(table: Table) -> str:
    if not (contest := table.contest) or not table.entries:
        return ""
    if contest.state == ContestState.OPEN:
        return against_the_score(contest, table.entries, table.saved)
    outcome = outcome_text(table.entries, contest=contest)
    if contest.whole.is_match:
        return say("The match: {outcome}", outcome=outcome)
    return outcome


def _help_so_far(table: Table) -> str:
    saved = table.saved
    contest = table.contest
    if contest and allowance.is_limited(table) and (saved.peeks or saved.help_taken):
        return say("left: {allowance}", allowance=allowance_text(*allowance.left(table), contest))
    if contest and saved.peeks:
        return peeks_text(saved.peeks)
    return ""


def _day_outcome(table: Table) -> str:
    if not table.day or not table.day.place:
        return ""
    place, finished, points, *_ = table.day
    if finished > 1:
        standing = say_count(
            "Your place here: **{place}** of the {count} who has finished.",
            "Your place here: **{place}** of the {count} who have finished.",
            finished,
            place=place,
        )
    else:
        standing = say("Nobody else here has finished it.")
    if not table.in_live_contest:
        return f"{standing} " + say_count(
            "That day earned you **{count} point**.", "That day earned you **{count} points**.", points
        )
    return f"{standing} " + say_count(
        "This day has earned you **{count} point** so far.",
        "This day has earned you **{count} points** so far.",
        points,
    )


def _last_step(table: Table, event: Event) -> str:
    game = table.game
    came_from = table.saved.came_from
    length = table.game.action_count
    if game.undone and has_restarted(table, event):
        lead = say("Restarted.") if event == Event.RESTARTED else say("Back at the deal") + "."
        return f"{lead} " + say("**Redo all** brings your game back, until you play a different move.")
    if game.undone and not table.saved.went_on and event != Event.MOVED:
        redone = game.redo(max(came_from - length, 1))
        if game.done:
            place = say("Back at move {number}", number=game.move_count)
        else:
            place = say("Back at the deal")
        steps, moves = _listed(table, redone, length, choices_in)
        taken = say_count("took back {moves}", "took back {count} moves: {moves}", steps, moves=moves)
        return dotted(_place(table) if game.is_puzzle and game.done else place, taken)
    if not game.done:
        return _opening(table)
    steps, moves = _listed(table, game, came_from if 0 <= came_from < length else length - 1, story_of)
    if steps == 1 and len(dotted(moves, _help_so_far(table))) > _STORY_LENGTH and not table.is_spoken:
        moves = choices_in(game.undo().position, game.last_action)
    return dotted(_place(table), say_count("{moves}", "{count} moves: {moves}", steps, moves=moves))


def _listed(table: Table, game: Game, start: int, tell: Callable[..., str]) -> tuple[int, str]:
    """How many actions follow this one, and the last few of them."""
    steps = game.action_count - start
    before = game.rewind(start + max(steps - _MOVES_NAMED, 0))
    told = ["…"] if steps > _MOVES_NAMED else []
    position = before.position
    for action in read_log(game.done.removeprefix(before.done)):
        told.append(tell(position, action, spoken=table.is_spoken))
        position = play_all(position, action) if steps > 1 else position
    return steps, "; ".join(told)


def _place(table: Table) -> str:
    """A puzzle is counted in presses, as its par is."""
    game = table.game
    if game.is_puzzle:
        return presses_text(game.action_count)
    return say("Move {number}", number=game.move_count)


def _opening(table: Table) -> str:
    saved = table.saved
    wanted = table.wanted_level
    if saved.is_puzzle:
        return say("Every card is in view. This can be won, but not by the obvious moves.")
    if wanted in (None, saved.level):
        return say("Your move.")
    if saved.level:
        return say(
            "I have no {wanted} deal ready, so this one is {level}.",
            wanted=level_text(wanted),
            level=level_text(saved.level),
        )
    if saved.proven:
        return say("I have no {wanted} deal ready, so this one has no level.", wanted=level_text(wanted))
    return say("I have no proven deal ready, so this is any shuffle, which may be impossible.")


def _ending(table: Table) -> str:
    saved = table.saved
    if saved.state == GameState.WON:
        won = say_count(
            "🎉 **You won in {count} move!**", "🎉 **You won in {count} moves!**", table.game.move_count
        )
        if saved.is_puzzle:
            won = say_count(
                "🎉 **Solved in {count} press!**",
                "🎉 **Solved in {count} presses!**",
                table.game.action_count,
            )
        peeked = say("You took {peeks}.", peeks=peeks_text(saved.peeks)) if saved.peeks else ""
        return f"{won} {_help(saved)} {peeked}".strip()
    if saved.is_finished and (table.is_proven_dead or is_dead_end(table.game.view)):
        return say("**Ended at a dead end.** Your best: {score}", score=result_text(saved))
    if not table.is_sealed:
        return say_count(
            "**Resigned** with {count} card home.",
            "**Resigned** with {count} cards home.",
            table.game.view.cards_home,
        )
    if not saved.has_moved:
        return say("**Ended** before a move, so it does not count.")
    if saved.is_finished and allowance.is_limited(table):
        return say("**Attempt ended.** Your best: {score}", score=result_text(saved))
    if saved.is_finished:
        return say("**Resigned.** Your best: {score}", score=result_text(saved))
    return say("**Closed.** Your best: {score}", score=result_text(saved))


def _help(saved: SavedGame) -> str:
    if not saved.help_taken:
        return say("With no help.")
    return say("With {help}.", help=help_texts(saved))


def _dead_end(table: Table) -> str:
    if not table.contest:
        return say("**Dead end:** no move can make progress. Undo, restart, or take a new deal.")
    if table.saved.is_puzzle:
        return say("**Dead end:** no move can make progress. Restart and Undo cost nothing here.")
    if kind_of(table.contest).is_head_to_head:
        return say("**Dead end:** no move can make progress. End your attempt, so that the duel can close?")
    return say("**Dead end:** no move can make progress. End your attempt, and keep your best position?")
