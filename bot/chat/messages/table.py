"""The table's message: what it says, and the picture or text of the cards."""

from collections.abc import Sequence
from functools import partial

from bot.chat.messages import controls
from bot.chat.messages.wording import dotted, game_name, plain, result_text, seed_text, when
from bot.chat.reply import File, Reply, Row
from bot.records import Display, GameState, Table
from bot.service.daily import day_end
from engine.coach.hints import Hint
from engine.search.progress import is_dead_end
from render.table import Scene, table_png
from render.text import alt_text, table_text
from render.theme import HIGH_CONTRAST, STANDARD
from render.words import action_story, action_text, count

_LESSON = (
    "Get all 104 cards home, Ace to King. Columns build down in alternating colours.\n"
    "Each button is a whole move: card, from, to. Stuck? **Draw**, or see `/help`."
)


def table_reply(table: Table, *, note: str = "", hint: Hint | None = None, page: int = 0) -> Reply:
    scene, move = Scene.of(table.game), hint.move if hint else None
    stuck = not table.has_ended and is_dead_end(scene.view)
    if hint:
        advice = f"{action_text(scene.view, (move,), spoken=table.is_spoken)}. " if move else ""
        note = f"💡 **Hint:** {advice}{hint.reason}"
    lines = (_heading(table), _status(table, scene, stuck), note, _LESSON if table.is_first else "")
    rows = controls.ended(table) if table.has_ended else controls.playing(table, move, stuck, page)
    return scene_reply(table, scene._replace(marked=move), "\n".join(filter(None, lines)), rows)


def resign_question(table: Table) -> Reply:
    cost = (
        "That ends your one attempt; your best position counts."
        if table.contest
        else "You can still replay the deal."
    )
    return scene_reply(
        table, Scene.of(table.game), f"{_heading(table)}\n**Resign?** {cost}", controls.resigning(table)
    )


def scene_reply(table: Table, scene: Scene, text: str, rows: Sequence[Row]) -> Reply:
    """Cards, shown in the way that the table's player has chosen."""
    if table.is_spoken:
        return Reply(text, rows, details=table_text(scene.view))
    theme = HIGH_CONTRAST if table.player.display == Display.HIGH_CONTRAST else STANDARD
    return Reply(text, rows, File("table.png", partial(table_png, scene, theme), alt_text(scene.view)))


def _heading(table: Table) -> str:
    saved, contest = table.saved, table.contest
    if not contest:
        proven = "proven winnable" if saved.proven else None
        return "-# " + dotted(plain(saved.player_name), game_name(table), seed_text(table), proven)
    terms = ["strict undo"] if contest.strict else []
    if contest.day:
        terms.append(f"{table.player.streak_on(contest.day)}-day streak" if saved.revision else "")
    if contest.day and table.now < day_end(contest.day):
        terms.append(f"next deal {when(day_end(contest.day))}")
    elif table.in_live_contest:
        terms.append(f"closes {when(contest.deadline)}")
    return "-# " + dotted(game_name(table), seed_text(table), *terms)


def _status(table: Table, scene: Scene, stuck: bool) -> str:
    saved, moves = table.saved, table.game.move_count
    if saved.state == GameState.WON:
        helps = {"hint": saved.hints, "peek": saved.peeks, "look at the analysis": min(saved.analyses, 1)}
        used = ", ".join(count(number, noun) for noun, number in helps.items() if number)
        return f"🎉 **You won in {count(moves, 'move')}!** " + (f"With {used}." if used else "With no help.")
    if table.is_sealed:
        return (
            f"**{'Resigned' if saved.state == GameState.RESIGNED else 'Closed'}.** Your best: "
            f"{result_text(saved)}"
        )
    if saved.state == GameState.RESIGNED:
        return f"**Resigned** with {count(scene.view.cards_home, 'card')} home."
    if stuck:
        return "**Dead end:** no move can make progress. Undo, restart, or take a new deal."
    if not scene.before:
        return "Your move."
    story = action_story(scene.before, scene.action, scene.view, spoken=table.is_spoken)
    return dotted(
        f"Move {moves}", story, count(saved.peeks, "peek") if table.contest and saved.peeks else None
    )
