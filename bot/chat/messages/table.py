"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.messages import controls
from bot.chat.messages.status import Event, heading, status
from bot.chat.messages.tips import tip_text
from bot.chat.messages.together import with_credits
from bot.chat.messages.voice import say, say_count, voice_for
from bot.chat.messages.wording import peeks_text, result_text
from bot.chat.reply import File, Reply, Row
from bot.phrases import Name
from bot.records import Table, Tip
from bot.service.allowance import HINTS, left
from bot.service.history import is_stuck
from engine.coach.endgame import sure_win
from engine.coach.hints import Hint
from engine.coach.lines import next_on_line
from engine.moves import Move
from render.table import Scene, table_png
from render.text import alt_text, table_text, unseen_text, waste_text
from render.theme import THEMES
from render.words import action_text, move_label

_ALT_TEXT_LENGTH = 1024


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
    """`asker` is the name of whoever asked a shared table for the hint."""
    game = table.game
    saved = table.saved
    stuck = is_stuck(table)
    # After an undo, the action that led here is not what has just changed.
    went_on = event == Event.MOVED or saved.went_on
    scene = Scene(game.view) if game.undone and not went_on else Scene.of(game)
    lines = [heading(table), status(table, event, stuck), note]
    if table.has_ended:
        reply = scene_reply(table, scene, "\n".join(filter(None, lines)), controls.ended(table))
        return with_credits(table, reply) if table.shared and saved.ever_won else reply

    can_finish = bool(hint or saved.guided) and bool(sure_win(game))
    guided = next_on_line(game, saved.guide) if saved.guided and not can_finish else ()
    marked = guided[0] if guided else hint.move if hint and not can_finish else None
    if guided:
        lines.append(
            voice_for(table).say(
                "🧭 The winning line goes on with **{move}**.",
                move=action_text(game.view, guided[:1], spoken=table.is_spoken),
            )
        )
    elif hint:
        lines.append(_advice(table, hint, marked))
    if hint and asker is not None:
        lines.append(say("-# {name} asked for it.", name=Name(asker)))
    if tip:
        lines.append(tip_text(table, tip))
    is_at_a_loss = stuck or (hint is not None and not hint.move)
    extras = controls.Extras(
        restarted=event == Event.RESTARTED or (saved.came_from > 1 and not game.done),
        guided=bool(guided),
        tipped=tip is not None,
    )
    rows = controls.playing(table, marked, is_at_a_loss, page, extras)
    scene = scene._replace(marked=marked, marked_as=say("Hint"), movable=controls.moves_on(rows))
    reply = scene_reply(table, scene, "\n".join(filter(None, lines)), rows)
    if not saved.listing:
        return reply
    lists = (write(game.view, spoken=table.is_spoken) for write in (waste_text, unseen_text))
    return replace(reply, details="\n".join(filter(None, (reply.details, *lists))))


def resign_question(table: Table) -> Reply:
    question = (
        say("**Resign?** That ends your one attempt; your best position counts.")
        if table.contest
        else say("**Resign?** That ends this game for the whole channel.")
        if table.shared
        else say("**Resign?** That ends this game, and any streak of wins. You can still play the deal anew.")
    )
    return scene_reply(
        table, Scene.of(table.game), f"{heading(table)}\n{question}", controls.resigning(table)
    )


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


def scene_reply(table: Table, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if table.is_spoken:
        return Reply(text, rows, details=table_text(scene.view))
    theme = THEMES[table.player.display]
    marked = (
        f" {scene.marked_as}: {move_label(scene.view, scene.marked, spoken=True)}." if scene.marked else ""
    )
    described = (alt_text(scene.view) + marked)[:_ALT_TEXT_LENGTH]
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), described))


def _advice(table: Table, hint: Hint, marked: Move | None) -> str:
    voice = voice_for(table)
    if marked:
        move = action_text(table.game.view, (marked,), spoken=table.is_spoken)
        return voice.say("💡 **Hint:** {move}. {reason}", move=move, reason=hint.reason)
    if hint.move:
        return voice.say("💡 **Hint:** {reason}", reason=hint.reason)
    if table.contest and table.contest.strict:
        return voice.say("💡 **Hint:** {reason} You can end your attempt below.", reason=hint.reason)
    return voice.say("💡 **Hint:** {reason} Undo a few moves, or choose a way out below.", reason=hint.reason)
