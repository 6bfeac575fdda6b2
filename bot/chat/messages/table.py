"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from functools import partial

from bot.chat.messages import controls
from bot.chat.messages.status import heading, status
from bot.chat.messages.voice import say, voice_for
from bot.chat.reply import File, Reply, Row
from bot.records import Display, Table
from engine.coach.hints import Hint
from engine.search.progress import is_dead_end
from render.table import Scene, table_png
from render.text import alt_text, table_text
from render.theme import HIGH_CONTRAST, STANDARD
from render.words import action_text

_LESSON = (
    "Get all 104 cards home, Ace to King. Columns build down in alternating colours.\n"
    "Each button is a whole move: card, from, to. Stuck? **Draw**, or see `/help`."
)


def table_reply(table: Table, *, note: str = "", hint: Hint | None = None, page: int = 0) -> Reply:
    scene, move = Scene.of(table.game), hint.move if hint else None
    stuck = not table.has_ended and is_dead_end(scene.view)
    if hint:
        note = _advice(table, hint)
    lines = (heading(table), status(table, scene, stuck), note, _LESSON if table.is_first else "")
    rows = controls.ended(table) if table.has_ended else controls.playing(table, move, stuck, page)
    return scene_reply(table, scene._replace(marked=move), "\n".join(filter(None, lines)), rows)


def resign_question(table: Table) -> Reply:
    question = (
        say("**Resign?** That ends your one attempt; your best position counts.")
        if table.contest
        else say("**Resign?** You can still replay the deal.")
    )
    return scene_reply(
        table, Scene.of(table.game), f"{heading(table)}\n{question}", controls.resigning(table)
    )


def scene_reply(table: Table, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if table.is_spoken:
        return Reply(text, rows, details=table_text(scene.view))
    theme = HIGH_CONTRAST if table.player.display == Display.HIGH_CONTRAST else STANDARD
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), alt_text(scene.view)))


def _advice(table: Table, hint: Hint) -> str:
    voice = voice_for(table)
    if not hint.move:
        return voice.say("💡 **Hint:** {reason}", reason=hint.reason)
    move = action_text(table.game.view, (hint.move,), spoken=table.is_spoken)
    return voice.say("💡 **Hint:** {move}. {reason}", move=move, reason=hint.reason)
