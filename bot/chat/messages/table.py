"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.messages import controls
from bot.chat.messages.status import Event, heading, status
from bot.chat.messages.voice import say, voice_for
from bot.chat.reply import File, Reply, Row
from bot.records import Display, Table
from engine.coach.hints import Hint
from engine.search.progress import is_dead_end
from render.table import Scene, table_png
from render.text import alt_text, table_text, unseen_text, waste_text
from render.theme import HIGH_CONTRAST, STANDARD
from render.words import action_text, move_label

_ALT_TEXT_LENGTH = 1024
_LESSON = (
    "Get all 104 cards home, Ace to King. Columns build down in alternating colours.\n"
    "Each button is a whole move: card, from, to. Stuck? **Draw**, or see `/help`."
)


def table_reply(
    table: Table, *, note: str = "", hint: Hint | None = None, page: int = 0, event: Event = Event.LOOKED
) -> Reply:
    game, move = table.game, hint.move if hint else None
    stuck = not table.has_ended and is_dead_end(game.view)
    # After an undo, the action that led here is not what has just changed.
    scene = Scene(game.view) if game.undone and event != Event.MOVED else Scene.of(game)
    lines = [heading(table), status(table, event, stuck), _advice(table, hint) if hint else note]
    if table.is_first:
        lines.append(_LESSON)
    if table.has_ended:
        return scene_reply(table, scene, "\n".join(filter(None, lines)), controls.ended(table))
    rows = controls.playing(table, move, stuck, page, restarted=event == Event.RESTARTED)
    scene = scene._replace(marked=move, movable=controls.moves_on(rows))
    reply = scene_reply(table, scene, "\n".join(filter(None, lines)), rows)
    if not table.saved.listing:
        return reply
    lists = (write(game.view, spoken=table.is_spoken) for write in (waste_text, unseen_text))
    return replace(reply, details="\n".join(filter(None, (reply.details, *lists))))


def resign_question(table: Table) -> Reply:
    question = (
        say("**Resign?** That ends your one attempt; your best position counts.")
        if table.contest
        else say("**Resign?** That ends this game, and any streak of wins. You can still play the deal anew.")
    )
    return scene_reply(
        table, Scene.of(table.game), f"{heading(table)}\n{question}", controls.resigning(table)
    )


def scene_reply(table: Table, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if table.is_spoken:
        return Reply(text, rows, details=table_text(scene.view))
    theme = HIGH_CONTRAST if table.player.display == Display.HIGH_CONTRAST else STANDARD
    marked = (
        f" {scene.marked_as}: {move_label(scene.view, scene.marked, spoken=True)}." if scene.marked else ""
    )
    described = (alt_text(scene.view) + marked)[:_ALT_TEXT_LENGTH]
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), described))


def _advice(table: Table, hint: Hint) -> str:
    voice = voice_for(table)
    if not hint.move:
        return voice.say("💡 **Hint:** {reason}", reason=hint.reason)
    move = action_text(table.game.view, (hint.move,), spoken=table.is_spoken)
    return voice.say("💡 **Hint:** {move}. {reason}", move=move, reason=hint.reason)
