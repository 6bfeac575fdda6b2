"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.core.markup import formatter_for, say, say_count
from bot.chat.core.reply import BLUE, RED, Button, File, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.wording import peeks_text, result_text
from bot.chat.table import controls
from bot.chat.table.shared_text import with_credits
from bot.chat.table.status import has_restarted, heading, status
from bot.chat.table.tips import tip_text
from bot.chat.table.win import win_of, win_text
from bot.i18n.arguments import Name
from bot.model.player import Tip
from bot.model.session import GameSession
from bot.service.games.allowance import HINTS, left
from bot.service.games.progress import is_stuck
from bot.service.games.refs import Ref
from engine.autoplay import can_finish
from engine.coach.hints import Hint
from engine.coach.lines import next_on_line
from engine.moves import Move
from render.flight import flight_gif
from render.scene import Scene
from render.table import table_png
from render.text.actions import story_of
from render.text.moves import action_text, move_label
from render.text.table import alt_text, table_text, unseen_text, waste_text
from render.theme import THEMES


class _Advice(NamedTuple):
    text: str = ""
    move: Move | None = None  # to mark
    is_guided: bool = False  # it is the next step of a winning line


def table_reply(
    session: GameSession,
    *,
    note: str = "",
    hint: Hint | None = None,
    page: int = 0,
    tip: Tip | None = None,
    asker: str | None = None,
) -> Reply:
    """The whole message of a table. `asker` is the name of whoever asked a shared one for the hint."""
    stuck = is_stuck(session)
    scene = _with_the_last_change(session)
    lines = [heading(session), status(session, stuck), note]
    if session.has_ended:
        return _last_reply(session, scene, lines)

    advice = _advice(session, hint)
    lines.append(advice.text)
    if hint and asker is not None:
        lines.append(say("-# {name} asked for it.", name=Name(asker)))
    if tip:
        lines.append(tip_text(session, tip))

    is_at_a_loss = stuck or (hint is not None and not hint.move)
    extras = controls.Extras(has_restarted(session), advice.is_guided, tipped=tip is not None)
    rows, movable = controls.playing(session, advice.move, is_at_a_loss, page, extras)
    scene = scene._replace(marked=advice.move, marked_as=say("Hint"), movable=movable)
    reply = scene_reply(session, scene, "\n".join(filter(None, lines)), rows)
    return _with_lists(session, _with_the_whole_story(session, reply))


def resign_question(session: GameSession) -> Reply:
    if session.contest:
        question = say("**Resign?** That ends your one attempt; your best position counts.")
    elif session.shared:
        question = say("**Resign?** That ends this game for the whole channel.")
    else:
        question = say(
            "**Resign?** That ends this game, and any streak of wins. You can still play the deal anew."
        )
    return _question(session, question, Button(say("Resign"), route("resign", controls.ref_of(session)), RED))


def restart_question(session: GameSession) -> Reply:
    if session.shared:
        question = say("**Restart?** That takes back everyone's moves.")
    else:
        question = say("**Restart?** That takes back all your moves.")
    yes = Button(say("Restart"), route("rewind", controls.ref_of(session)), RED)
    return _question(session, question, yes)


def _question(session: GameSession, question: str, yes: Button) -> Reply:
    no = Button(say("Keep playing"), route("table", Ref(session.stored.id)), BLUE)
    return scene_reply(session, Scene.of(session.game), f"{heading(session)}\n{question}", [[no, yes]])


def allowance_question(session: GameSession, back_to: int | None) -> Reply:
    if back_to is None:
        why = say("**This attempt has had its {hints} hints.**", hints=HINTS)
    else:
        cost = session.game.rewind(back_to).view.cards_unseen - session.game.view.cards_unseen
        why = say_count(
            "**That would cost {peeks}, and you have {count} left.**",
            "**That would cost {peeks}, and you have {count} left.**",
            left(session)[1],
            peeks=peeks_text(cost),
        )
    then = say(
        "If you go on, your score stays at {score}, and you play on for fun.",
        score=result_text(session.stored),
    )
    return scene_reply(
        session,
        Scene.still(session.game),
        f"{heading(session)}\n{why} {then}",
        controls.passing(session, back_to),
    )


def stars_question(session: GameSession) -> Reply:
    question = say(
        "**Take a hint?** This puzzle then earns no stars in the league. Restart and Undo cost nothing."
    )
    keep = Button(say("Keep trying"), route("table", Ref(session.stored.id)), BLUE)
    take = Button(say("Take the hint"), route("hint", controls.ref_of(session), 1), RED)
    return scene_reply(
        session, Scene.still(session.game), f"{heading(session)}\n{question}", [[take], [keep]]
    )


def scene_reply(session: GameSession, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if session.is_spoken:
        return Reply(text, rows, details=table_text(scene.view, scene.start_home))
    theme = THEMES[session.player.display]
    if scene.marked:
        marked = f" {scene.marked_as}: {move_label(scene.view, scene.marked, spoken=True)}."
    else:
        marked = ""
    described = alt_text(scene.view, scene.start_home) + marked
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), described))


def _with_the_last_change(session: GameSession) -> Scene:
    if session.stored.went_on:
        return Scene.of(session.game)
    return Scene.still(session.game)


def _with_the_whole_story(session: GameSession, reply: Reply) -> Reply:
    """A screen reader cannot see what the picture marks, so the picture's description ends with it."""
    game = session.game
    if not (reply.file and game.done and session.stored.went_on):
        return reply
    story = story_of(game.undo().position, game.last_action, spoken=True)
    described = f"{reply.file.alt_text} {story}."
    return replace(reply, file=reply.file._replace(alt_text=described))


def _last_reply(session: GameSession, scene: Scene, lines: Sequence[str]) -> Reply:
    scene = scene._replace(win=win_of(session))
    reply = scene_reply(session, scene, "\n".join(filter(None, lines)), controls.ended(session))
    if session.shared and session.stored.ever_won:
        return with_credits(session, reply)
    if not (reply.file and scene.view.won):
        return reply
    file = reply.file._replace(alt_text=f"{reply.file.alt_text} {win_text(scene.win)}")
    if session.has_just_changed:
        flight = partial(flight_gif, session.game, scene.win, THEMES[session.player.display])
        file = File("win.gif", flight, file.alt_text, is_slow=True)
    return replace(reply, file=file)


def _with_lists(session: GameSession, reply: Reply) -> Reply:
    if not session.stored.shown.listing:
        return reply
    waste = waste_text(session.game.view, spoken=session.is_spoken)
    unseen = unseen_text(session.game.view, spoken=session.is_spoken)
    return replace(reply, details="\n".join(filter(None, (reply.details, waste, unseen))))


def _advice(session: GameSession, hint: Hint | None) -> _Advice:
    """Where Finish wins, no single move is marked."""
    if not (hint or session.stored.coach.guided):
        return _Advice()
    formatter = formatter_for(session)
    game = session.game
    is_a_sweep = can_finish(game.view)
    if (
        session.stored.coach.guided
        and not is_a_sweep
        and (step := next_on_line(game, session.stored.coach.guide))
    ):
        move = action_text(game.view, step[:1], spoken=session.is_spoken)
        return _Advice(
            formatter.say("🧭 The winning line goes on with **{move}**.", move=move), step[0], True
        )
    if not hint:
        return _Advice()
    if not hint.move:
        return _Advice(_no_move(session, hint))
    if is_a_sweep:
        return _Advice(formatter.say("💡 **Hint:** {reason}", reason=hint.reason))
    move = action_text(game.view, (hint.move,), spoken=session.is_spoken)
    return _Advice(formatter.say("💡 **Hint:** {move}. {reason}", move=move, reason=hint.reason), hint.move)


def _no_move(session: GameSession, hint: Hint) -> str:
    formatter = formatter_for(session)
    if session.contest and session.contest.strict:
        return formatter.say("💡 **Hint:** {reason} You can end your attempt below.", reason=hint.reason)
    return formatter.say(
        "💡 **Hint:** {reason} Undo a few moves, or choose a way out below.", reason=hint.reason
    )
