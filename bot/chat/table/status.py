"""The lines above a table: which game it is, and how it stands."""

from collections.abc import Callable

from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.wording import (
    allowance_text,
    dotted,
    full_name,
    game_name,
    help_texts,
    home_text,
    level_text,
    peeks_text,
    quick_text,
    result_text,
    seed_text,
)
from bot.chat.table import shared_text
from bot.chat.table.day_status import day_outcome, star_progress
from bot.chat.table.outcome import against_the_score, outcome_text
from bot.chat.table.win import result_line, still_to_play
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar
from bot.model.contest import Contest, ContestState
from bot.model.game import GameState, Origin, StoredGame
from bot.model.session import GameSession
from bot.service.daily.day_result import is_for_fun, scoring_instead
from bot.service.games import allowance
from engine.game import Game, read_log
from engine.rules import play_all
from engine.search.progress import is_dead_end
from render.text.actions import choices_in, short_story_of, story_of

_MOVES_NAMED = 8
# In characters: two lines on a phone, less the move's number. A longer story leaves its cards to the picture.
_STORY_LENGTH = 66


def heading(session: GameSession) -> str:
    """The small line that says which game this is. Once play has begun, it leaves out how it was dealt."""
    stored = session.stored
    is_brief = bool(session.game.done) and not session.has_ended and not session.is_spoken
    difficulty = "" if is_brief and not stored.deal.par else _difficulty(stored)
    if contest := session.contest:
        terms = [*_daily_terms(session, contest), _time_left(session, contest)]
        strict = say("strict undo") if contest.strict else None
        seed = "" if is_brief and session.is_secret else seed_text(session)
        return "-# " + dotted(full_name(session), seed, difficulty, strict, *terms)
    parts = [game_name(session), seed_text(session), difficulty]
    if stored.deal.proven and not (stored.is_puzzle or is_brief or session.game.view.won):
        parts.append(say("can be won"))
    if stored.origin == Origin.BROUGHT:
        parts.append(say("from a record, not in your stats"))
    if stored.origin == Origin.FUN:
        parts.append(say("for fun"))
    if not session.shared:
        parts.insert(0, plain(stored.owner.name))
    elif not session.has_ended:
        parts.append(shared_text.terms_text(session))
    return "-# " + dotted(*parts)


def _daily_terms(session: GameSession, contest: Contest) -> list[str]:
    terms = []
    if days := session.stored.streak:
        terms.append(say_count("{count}-day streak", "{count}-day streak", days))
    if (scoring := scoring_instead(session)) and not contest.is_puzzle:
        terms.append(say("for fun: here only {variant} scores", variant=scoring.name))
    elif is_for_fun(session):
        terms.append(say("for fun"))
    return terms


def _time_left(session: GameSession, contest: Contest) -> str:
    if contest.day and session.has_ended:
        end = Calendar(contest.daily.zone).end_of(contest.day)
        return say("next deal {when}", when=Moment(end, style="R")) if session.now < end else ""
    if session.in_live_contest:
        return say("closes {when}", when=Moment(contest.deadline, style="R"))
    return ""


def _difficulty(stored: StoredGame) -> str:
    if stored.deal.par:
        return say("par {par}", par=stored.deal.par)
    return "" if stored.deal.start_log else level_text(stored.deal.level)


def has_restarted(session: GameSession) -> bool:
    """Whether the last change went back to the deal in one leap."""
    return not session.game.done and session.stored.came_from > 1


def status(session: GameSession, stuck: bool) -> str:
    if session.shared and session.has_ended:
        help_taken = _help(session.stored) if session.stored.ever_won else ""
        return f"{shared_text.ending_text(session)} {help_taken}".strip()
    if session.shared:
        story = shared_text.last_moves(session) or _opening(session)
        if stuck:
            story += "\n" + say("**Dead end:** no move helps from here. Anyone can tap Analyze and rewind.")
        return story
    if session.has_ended:
        lines = (_ending(session), _outcome(session), day_outcome(session))
        return "\n".join(filter(None, lines))
    story = dotted(_dead_end(session) if stuck else _last_step(session), _help_so_far(session))
    return "\n".join(filter(None, (story, star_progress(session))))


def _outcome(session: GameSession) -> str:
    if not (challenge := session.challenge) or not session.entries:
        return ""
    if challenge.state == ContestState.OPEN:
        return against_the_score(challenge, session.entries, session.stored) or still_to_play(session)
    outcome = outcome_text(challenge, session.entries)
    if challenge.is_match:
        return say("The match: {outcome}", outcome=outcome)
    return outcome


def _help_so_far(session: GameSession) -> str:
    stored = session.stored
    contest = session.contest
    if contest and allowance.is_limited(session) and (stored.assists.peeks or stored.help_taken):
        return say("{allowance} left", allowance=allowance_text(*allowance.left(session), contest))
    if contest and stored.assists.peeks:
        return peeks_text(stored.assists.peeks)
    return ""


def _last_step(session: GameSession) -> str:
    game = session.game
    if game.undone and has_restarted(session):
        return say("Back at the start. **Redo all** brings your game back, until you play a different move.")
    if game.undone and not session.stored.went_on:
        return _taken_back(session)
    return _played(session) if game.done else _opening(session)


def _taken_back(session: GameSession) -> str:
    game = session.game
    before = game.redo(session.stored.came_from - game.action_count)
    steps, moves = _listed(session, before, game.action_count, choices_in)
    if game.done:
        place = say("Back at move {number}", number=game.move_number)
    else:
        place = say("Back at the start")
    return dotted(
        place, say_count("took back {moves}", "took back {count} moves: {moves}", steps, moves=moves)
    )


def _played(session: GameSession) -> str:
    game = session.game
    steps, moves = _listed(session, game, min(session.stored.came_from, game.action_count - 1), story_of)
    if steps == 1 and len(dotted(moves, _help_so_far(session))) > _STORY_LENGTH and not session.is_spoken:
        moves = short_story_of(game.undo().position, game.last_action)
    place = say("Move {number}", number=game.move_number)
    return dotted(place, say_count("{moves}", "{count} moves: {moves}", steps, moves=moves))


def _listed(session: GameSession, game: Game, start: int, tell: Callable[..., str]) -> tuple[int, str]:
    """How many actions follow this one, and the last few of them."""
    steps = game.action_count - start
    before = game.rewind(start + max(steps - _MOVES_NAMED, 0))
    told = ["…"] if steps > _MOVES_NAMED else []
    position = before.position
    for action in read_log(game.done.removeprefix(before.done)):
        told.append(tell(position, action, spoken=session.is_spoken))
        position = play_all(position, action) if steps > 1 else position
    return steps, "; ".join(told)


def _opening(session: GameSession) -> str:
    stored = session.stored
    wanted = session.wanted_level
    if stored.deal.par:
        return say("Par {par}: can you match it? The obvious moves lose.", par=stored.deal.par)
    if stored.is_puzzle:
        return say("Every card is in view. This can be won, but not by the obvious moves.")
    if stored.deal.is_quick:
        return quick_text(stored.deal)
    if wanted in (None, stored.deal.level):
        return say("Your move.")
    if stored.deal.level:
        return say(
            "I have no {wanted} deal ready, so this one is {level}.",
            wanted=level_text(wanted),
            level=level_text(stored.deal.level),
        )
    if stored.deal.proven:
        return say("I have no {wanted} deal ready, so this one has no level.", wanted=level_text(wanted))
    return say("I have no checked deal ready, so this is a plain shuffle. It may be impossible.")


def _ending(session: GameSession) -> str:
    stored = session.stored
    if stored.state == GameState.WON:
        won = f"🎉 **{result_line(session)}**"
        peeked = (
            say("You used {peeks}.", peeks=peeks_text(stored.assists.peeks)) if stored.assists.peeks else ""
        )
        return f"{won}\n{_help(stored)} {peeked}".strip()
    if stored.is_finished and (session.is_proven_dead or is_dead_end(session.game.view)):
        return say("**Ended at a dead end.** Your best: {score}", score=result_text(stored))
    if not session.is_sealed:
        return say("**Resigned** with {home}.", home=home_text(stored.deal, session.game.view.cards_home))
    if not stored.has_moved:
        return say("**Ended** before a move, so it does not count.")
    if stored.is_finished and allowance.is_limited(session):
        return say("**Your try is over.** Your best: {score}", score=result_text(stored))
    if stored.is_finished:
        return say("**Resigned.** Your best: {score}", score=result_text(stored))
    return say("**Time is up.** Your best: {score}", score=result_text(stored))


def _help(stored: StoredGame) -> str:
    if not stored.help_taken:
        return say("With no help.")
    return say("With {help}.", help=help_texts(stored))


def _dead_end(session: GameSession) -> str:
    if not session.contest:
        return say("**Dead end:** no move helps from here. Undo, restart, or take a new deal.")
    if session.stored.is_puzzle:
        return say("**Dead end:** no move helps from here. Restart and Undo cost nothing.")
    if session.challenge and session.challenge.is_duel:
        return say("**Dead end:** no move helps from here. End your try, so that the duel can finish?")
    return say("**Dead end:** no move helps from here. End your try, and keep your best score?")
