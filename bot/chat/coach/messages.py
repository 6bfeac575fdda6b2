"""The coach's answer to "Can this still be won?", and the steps of a winning line."""

from dataclasses import replace

from bot.chat.core.markup import formatter_for, say, say_count
from bot.chat.core.reply import BLUE, GREY, Button, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.wording import dotted, full_name
from bot.chat.table.controls import ref_of
from bot.chat.table.message import scene_reply
from bot.model.session import GameSession
from bot.service.coach.analysis import Analysis
from bot.service.coach.service import Step
from bot.service.games.refs import Ref
from bot.service.games.secrecy import may_play_on
from bot.workers.searches import Hindsight
from engine.autoplay import is_automatic
from engine.coach.solver import Verdict
from engine.game import Action, Game
from engine.moves import DRAW, Move
from engine.position import View
from render.scene import Scene
from render.text.moves import action_text

# Moves. Beyond this, a rewind that may be needless is not the button to lead with.
_LONG_REWIND = 10


def progress_reply(session: GameSession, searches: int) -> Reply:
    if searches:
        doing = say_count(
            "Looking back through your game: {count} position done…",
            "Looking back through your game: {count} positions done…",
            searches,
        )
    else:
        doing = say("Looking for a win from here…")
    return Reply(f"-# {full_name(session)}\n🔎 {doing}")


def narrowing_reply(session: GameSession, so_far: Analysis, percent: int) -> Reply:
    """The verdict so far. It has no buttons, since the next report would overwrite what they opened."""
    reply = analysis_reply(session, so_far)
    doing = say("Looking harder: {percent}% done. You can keep playing.", percent=str(percent))
    return replace(reply, text=f"{reply.text}\n🔎 {doing}", rows=[])


def analysis_reply(
    session: GameSession,
    analysis: Analysis,
    *,
    may_tell_more: bool = False,
    hindsight: Hindsight | None = None,
) -> Reply:
    """The verdict in words. `hindsight` is what the hints would have done."""
    verdict, last_won, first_lost, winning_log = analysis
    game = session.game
    heading = f"-# {full_name(session)}\n"
    if verdict == Verdict.LOST:
        answer = say("**No, this can't be won any more.**")
    else:
        answer = say("**I can't tell whether this can be won.**")
    harder: list[Row] = []
    if may_tell_more:
        harder.append([Button(say("Look harder"), route("harder", ref_of(session)))])
    if last_won is None:
        return Reply(f"{heading}{answer} {_without_a_win(game, first_lost)}", harder)

    line = replace(game, done=winning_log, undone="")
    walk = Button(say("Show me a win"), route("step", ref_of(session), 0))
    if verdict == Verdict.WINNABLE:
        yes = say_count(
            "**Yes, this can still be won.** I found a win in {count} more move.",
            "**Yes, this can still be won.** I found a win in {count} more moves.",
            line.move_number - line.rewind(last_won).move_number,
        )
        follow = _entry(session, say("Follow it on my table"), ref_of(session), 0)
        return Reply(heading + yes + _why_not(session, follow), [[walk, follow]])

    there, played, wins = analysis.parting(game)
    choice = formatter_for(session).say(
        "{Place}, it could still be won with **{wins}** (blue). You played **{played}** (gold).",
        place=_place(there),
        wins=action_text(there.view, wins, spoken=session.is_spoken),
        played=_own_moves(there, played, spoken=session.is_spoken),
    )
    lines = (
        answer,
        choice,
        _extent(game, there, last_won, first_lost),
        say("That button began with a harmless move. Rewinding takes that back too.")
        if there.action_count > last_won
        else "",
        hindsight_text(there.view, played[0], wins[0], hindsight or Hindsight(None, Verdict.UNKNOWN)),
    )
    is_doubtful = verdict == Verdict.UNKNOWN and game.move_count - there.move_count > _LONG_REWIND
    rewind = _entry(session, say("Rewind to here"), ref_of(session), 0)._replace(
        style=GREY if is_doubtful else BLUE
    )
    scene = Scene.still(there)._replace(marked=wins[0], marked_as=say("This wins"), played=played[0])
    return scene_reply(
        session,
        scene,
        heading + "\n".join(filter(None, lines)) + _why_not(session, rewind),
        [[rewind, walk], *harder],
    )


def step_reply(step: Step) -> Reply:
    session, line, game, number, steps = step
    ref = Ref(session.stored.id, line.revision)
    action = game.redo().last_action
    is_last = number + 1 == steps
    move = action_text(game.view, action, spoken=session.is_spoken)
    text = formatter_for(session).say(
        "Move {number} of {moves}: **{move}**",
        number=game.move_number + 1,
        moves=session.stored.with_log(line.log).move_number,
        move=move,
    )
    if is_last:
        text = dotted(text, say("and then every card goes home"))
    buttons = [
        Button(
            say("Back"),
            route("step", ref, number - 1) if number else route("verdict", ref),
            enabled=bool(number or line.verdict),
        ),
        Button(say("Next"), route("step", ref, number + 1), BLUE, not is_last),
        Button(say("Skip ahead"), route("step", ref, number + 10), enabled=not is_last),
        _entry(session, say("Play from here"), ref, number),
    ]
    heading = dotted(full_name(session), say("a way to win"))
    scene = Scene.still(game)._replace(marked=action[0], marked_as=say("Next"))
    return scene_reply(session, scene, f"-# {heading}\n{text}{_why_not(session, buttons[-1])}", [buttons])


def hindsight_text(view: View, played: Move, wins: Move, hints: Hindsight) -> str:
    """Whether the win could have been found from this view, as far as playing the hints shows."""
    if not view.cards_unseen:
        return say("You had seen every card by then, so the win was there to find.")
    sentences = []
    if hints.first == played:
        sentences.append(say("My hint would have been your move too."))
    elif hints.first == wins:
        sentences.append(say("A hint would have found the winning move."))
    else:
        sentences.append(say("I found that win by knowing the hidden cards."))
    if hints.verdict == Verdict.WINNABLE:
        sentences.append(say("Following the hints from there wins."))
    elif hints.verdict == Verdict.LOST:
        sentences.append(say("Hints alone would not have won from there."))
    return " ".join(sentences)


def _entry(session: GameSession, label: str, ref: Ref, number: int) -> Button:
    """In a live contest, a line can only take one's own unfinished attempt back."""
    return Button(
        label, route("go", ref, number), enabled=may_play_on(session) or not (number or session.is_sealed)
    )


def _why_not(session: GameSession, entry: Button) -> str:
    if entry.enabled:
        return ""
    if session.is_sealed:
        return "\n" + say("-# Your try is over. You can play on from here once the challenge has closed.")
    return "\n" + say("-# In a challenge you play each move yourself.")


def _extent(game: Game, there: Game, last_won: int, first_lost: int | None) -> str:
    if first_lost == last_won + 1:
        return say("After your move it could not.")
    if first_lost is None:
        return say("I can't tell what happened after that, so your move may be fine too.")
    return say(
        "The game slipped away between moves {first} and {last}.",
        first=there.move_number + 1,
        last=game.rewind(first_lost).move_number,
    )


def _without_a_win(game: Game, first_lost: int | None) -> str:
    if first_lost is None:
        return say("I ran out of time before I found a win, or ruled one out.")
    if first_lost == 0:
        return say("This deal could never be won, so it was nothing you did.")
    return say(
        "It was already lost {place}, and I found no win before that.",
        place=_place(game.rewind(first_lost)),
    )


def _own_moves(game: Game, action: Action, *, spoken: bool) -> list[str]:
    """All that the player chose in one press, since any of it may be what lost."""
    texts: list[str] = []
    for number, move in enumerate(action):
        if not texts or not is_automatic(game.view, move):
            texts.append(action_text(game.view, action[number:], spoken=spoken))
        if move == DRAW:
            # Draws end a press, and are told as one.
            break
        game = game.act([move])
    return texts


def _place(game: Game) -> str:
    if game.done:
        return say("after move {move}", move=game.move_number)
    return say("at the start")
