"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.chat.core.markup import say, say_count, voice_for
from bot.chat.core.reply import BLUE, RED, Button, File, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.wording import peeks_text, result_text
from bot.chat.table import controls
from bot.chat.table.shared_text import with_credits
from bot.chat.table.status import Event, has_restarted, heading, status
from bot.chat.table.tips import tip_text
from bot.i18n.arguments import Name
from bot.model.player import Tip
from bot.model.session import Table
from bot.service.games.allowance import HINTS, left
from bot.service.games.progress import is_stuck
from bot.service.games.refs import Ref
from engine.coach.endgame import sure_win
from engine.coach.hints import Hint
from engine.coach.lines import next_on_line
from engine.moves import Move
from render.table import Scene, table_png
from render.text.actions import story_of
from render.text.moves import action_text, move_label
from render.text.table import alt_text, table_text, unseen_text, waste_text
from render.theme import THEMES

_ALT_TEXT_LENGTH = 1024


class _Advice(NamedTuple):
    text: str = ""
    move: Move | None = None  # to mark
    is_guided: bool = False  # it is the next step of a winning line


def table_reply(
    table: Table,
    *,
    note: str = "",
    hint: Hint | None = None,
    page: int = 0,
    event: Event = Event.LOOKED,
    tip: Tip | None = None,
    asker: str | None = None,
) -> Reply:
    """The whole message of a table. `asker` is the name of whoever asked a shared one for the hint."""
    stuck = is_stuck(table)
    scene = _with_the_last_change(table, event)
    lines = [heading(table), status(table, event, stuck), note]
    if table.has_ended:
        return _last_reply(table, scene, lines)

    advice = _advice(table, hint)
    lines.append(advice.text)
    if hint and asker is not None:
        lines.append(say("-# {name} asked for it.", name=Name(asker)))
    if tip:
        lines.append(tip_text(table, tip))

    is_at_a_loss = stuck or (hint is not None and not hint.move)
    extras = controls.Extras(has_restarted(table, event), advice.is_guided, tipped=tip is not None)
    rows = controls.playing(table, advice.move, is_at_a_loss, page, extras)
    scene = scene._replace(marked=advice.move, marked_as=say("Hint"), movable=controls.moves_on(rows))
    reply = scene_reply(table, scene, "\n".join(filter(None, lines)), rows)
    return _with_lists(table, _with_the_whole_story(table, reply, event))


def resign_question(table: Table) -> Reply:
    if table.contest:
        question = say("**Resign?** That ends your one attempt; your best position counts.")
    elif table.shared:
        question = say("**Resign?** That ends this game for the whole channel.")
    else:
        question = say(
            "**Resign?** That ends this game, and any streak of wins. You can still play the deal anew."
        )
    return _question(table, question, Button(say("Resign"), route("resign", controls.ref_of(table)), RED))


def restart_question(table: Table) -> Reply:
    if table.shared:
        question = say("**Restart?** That takes back everyone's moves.")
    else:
        question = say("**Restart?** That takes back all your moves.")
    yes = Button(say("Restart"), route("rewind", controls.ref_of(table)), RED)
    return _question(table, question, yes)


def _question(table: Table, question: str, yes: Button) -> Reply:
    no = Button(say("Keep playing"), route("table", Ref(table.saved.id)), BLUE)
    return scene_reply(table, Scene.of(table.game), f"{heading(table)}\n{question}", [[no, yes]])


def allowance_question(table: Table, back_to: int | None) -> Reply:
    if back_to is None:
        why = say("**This attempt has had its {hints} hints.**", hints=HINTS)
    else:
        cost = table.game.rewind(back_to).view.cards_unseen - table.game.view.cards_unseen
        why = say_count(
            "**That would cost {peeks}, and you have {count} left.**",
            "**That would cost {peeks}, and you have {count} left.**",
            left(table)[1],
            peeks=peeks_text(cost),
        )
    then = say(
        "If you go on, your score stays at {score}, and you play on for fun.", score=result_text(table.saved)
    )
    return scene_reply(
        table, Scene(table.game.view), f"{heading(table)}\n{why} {then}", controls.passing(table, back_to)
    )


def points_question(table: Table) -> Reply:
    question = say(
        "**Take a hint?** This puzzle then earns no points in the league. Restart and Undo cost nothing."
    )
    keep = Button(say("Keep trying"), route("table", Ref(table.saved.id)), BLUE)
    take = Button(say("Take the hint"), route("hint", controls.ref_of(table), 1), RED)
    return scene_reply(table, Scene(table.game.view), f"{heading(table)}\n{question}", [[take], [keep]])


def scene_reply(table: Table, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if table.is_spoken:
        return Reply(text, rows, details=table_text(scene.view))
    theme = THEMES[table.player.display]
    if scene.marked:
        marked = f" {scene.marked_as}: {move_label(scene.view, scene.marked, spoken=True)}."
    else:
        marked = ""
    described = (alt_text(scene.view) + marked)[:_ALT_TEXT_LENGTH]
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), described))


def _went_on(table: Table, event: Event) -> bool:
    """After an undo, the action that led here is not what has just changed."""
    return event == Event.MOVED or table.saved.went_on or not table.game.undone


def _with_the_last_change(table: Table, event: Event) -> Scene:
    if _went_on(table, event):
        return Scene.of(table.game)
    return Scene(table.game.view)


def _with_the_whole_story(table: Table, reply: Reply, event: Event) -> Reply:
    """A screen reader cannot see what the picture marks, so the picture's description ends with it."""
    game = table.game
    if not (reply.file and game.done and _went_on(table, event)):
        return reply
    story = story_of(game.undo().position, game.last_action, spoken=True)
    described = f"{reply.file.alt_text} {story}."[:_ALT_TEXT_LENGTH]
    return replace(reply, file=reply.file._replace(alt_text=described))


def _last_reply(table: Table, scene: Scene, lines: Sequence[str]) -> Reply:
    reply = scene_reply(table, scene, "\n".join(filter(None, lines)), controls.ended(table))
    if table.shared and table.saved.ever_won:
        return with_credits(table, reply)
    return reply


def _with_lists(table: Table, reply: Reply) -> Reply:
    if not table.saved.listing:
        return reply
    waste = waste_text(table.game.view, spoken=table.is_spoken)
    unseen = unseen_text(table.game.view, spoken=table.is_spoken)
    return replace(reply, details="\n".join(filter(None, (reply.details, waste, unseen))))


def _advice(table: Table, hint: Hint | None) -> _Advice:
    """Where Finish wins, no single move is marked."""
    if not (hint or table.saved.guided):
        return _Advice()
    voice = voice_for(table)
    game = table.game
    can_finish = bool(sure_win(game))
    if table.saved.guided and not can_finish and (step := next_on_line(game, table.saved.guide)):
        move = action_text(game.view, step[:1], spoken=table.is_spoken)
        return _Advice(voice.say("🧭 The winning line goes on with **{move}**.", move=move), step[0], True)
    if not hint:
        return _Advice()
    if not hint.move:
        return _Advice(_no_move(table, hint))
    if can_finish:
        return _Advice(voice.say("💡 **Hint:** {reason}", reason=hint.reason))
    move = action_text(game.view, (hint.move,), spoken=table.is_spoken)
    return _Advice(voice.say("💡 **Hint:** {move}. {reason}", move=move, reason=hint.reason), hint.move)


def _no_move(table: Table, hint: Hint) -> str:
    voice = voice_for(table)
    if table.contest and table.contest.strict:
        return voice.say("💡 **Hint:** {reason} You can end your attempt below.", reason=hint.reason)
    return voice.say("💡 **Hint:** {reason} Undo a few moves, or choose a way out below.", reason=hint.reason)
