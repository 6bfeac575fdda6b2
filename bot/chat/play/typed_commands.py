"""Moves that are typed, into a command or a form."""

import re
from collections.abc import Sequence

from discord.app_commands import Choice, Range

from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say, say_count
from bot.chat.core.reply import MENU_LENGTH, text_form
from bot.chat.core.routes import Routes, route
from bot.chat.play.commands import show_answered
from bot.chat.table.refusals import refusal_reply
from bot.chat.table.show import show
from bot.i18n import CODES, language_for
from bot.model.session import GameSession
from bot.service.games.refs import CURRENT, Ref
from engine.choices import choices
from engine.errors import IllegalMove, Unreadable, quote
from engine.moves import DRAW, RESERVE, Move
from engine.notation.grammar import Part
from engine.notation.intents import MoveIntent
from engine.notation.parser import MAX_TYPED_LENGTH, TwoMeanings, read_parts, tidy, typed_apart
from engine.phrases import phrase
from engine.rules import carried
from render.text.moves import move_label
from render.text.parse_labels import read_in_any

routes = Routes(about_game=True)
_STAMP = re.compile(r" #([0-9]{1,18})\.([0-9]{1,18})$")
# Commands that people try as moves, with the labels of their buttons.
_COMMANDS = {
    "undo": phrase("Undo"),
    "redo": phrase("Redo"),
    "hint": phrase("Hint"),
    "help": phrase("Help"),
    "finish": phrase("Finish"),
    "restart": phrase("Restart"),
    "resign": phrase("Resign"),
}
Typed = Range[str, 1, MAX_TYPED_LENGTH]


@routes.command("move")
async def move_command(ctx: ChatContext, move: Typed) -> None:
    """Play a move, or several.

    Args:
        move: Such as 3-7, w-f, 7h, 7h 8s, or several in a row.
    """
    text, ref = _with_its_table(move)
    await _play_text(ctx, ref, text)


@routes.command("reserve")
async def reserve(ctx: ChatContext, source: Typed | None = None) -> None:
    """Park a King in the reserve.

    Args:
        source: Where the King is: a column's number, or w for the waste.
    """
    text, ref = _with_its_table(source or "")
    await _play_typed(ctx, ref, [Part(_parking(text) if source else MoveIntent(target=RESERVE))])


@routes.press("type", repeatable=True, in_order=False)
async def open_form(ctx: ChatContext, ref: Ref) -> None:
    await ctx.services.play.in_play(ctx.actor, ref)
    await ctx.open(
        text_form(
            say("Type moves"),
            route("typed", ref),
            say("One move, or several"),
            "3-7, 7h 8s, w-f, d",
            MAX_TYPED_LENGTH,
        )
    )


@routes.press("typed", repeatable=True)
async def submit_form(ctx: ChatContext, ref: Ref) -> None:
    await _play_text(ctx, ref, ctx.typed_text)


@routes.press("meant", repeatable=True)
async def pick_reading(ctx: ChatContext, ref: Ref, text: str) -> None:
    await _play_typed(ctx, ref, read_parts(text), is_an_answer=True)


@routes.suggests("move", "move")
async def suggest_moves(ctx: ChatContext, typed: str) -> list[Choice[str]]:
    session = await ctx.services.play.session(ctx.actor, CURRENT)
    view = session.game.view
    ordinary, other = choices(view)
    if view.can_draw:
        ordinary.append(DRAW)
    return _matching(session, ordinary + other, typed)


@routes.suggests("reserve", "source")
async def suggest_kings(ctx: ChatContext, typed: str) -> list[Choice[str]]:
    session = await ctx.services.play.session(ctx.actor, CURRENT)
    view = session.game.view
    ordinary, other = choices(view)
    return _matching(session, [move for move in ordinary + other if move.target == RESERVE], typed)


async def _play_text(ctx: ChatContext, ref: Ref, text: str) -> None:
    if command := _command_named(text):
        raise Unreadable(phrase("That is a command of its own: use {command}.", command=command))
    try:
        parts = read_in_any(text, map(language_for, CODES))
    except TwoMeanings as question:
        await ctx.send(refusal_reply(question, await ctx.services.play.in_play(ctx.actor, ref)))
    else:
        await _play_typed(ctx, ref, parts)


async def _play_typed(
    ctx: ChatContext, ref: Ref, parts: Sequence[Part], *, is_an_answer: bool = False
) -> None:
    before = await ctx.services.play.in_play(ctx.actor, ref)
    played = await ctx.services.play.play_intents(ctx.actor, before, [part.intent for part in parts])
    session = played.session
    if played.played_count:
        await (show_answered(ctx, session) if is_an_answer else show(ctx, session))
    if not played.stopped_by:
        return
    lead = ""
    if played.played_count:
        lead = say_count(
            "I played {count} move of {asked}, and stopped. ",
            "I played {count} moves of {asked}, and stopped. ",
            played.played_count,
            asked=played.asked,
        )
    advice = ""
    if isinstance(played.stopped_by, IllegalMove) and (apart := typed_apart(parts[played.stopped_at])):
        advice = " " + say("If you meant two moves, type {how}.", how=apart)
    await ctx.send(refusal_reply(played.stopped_by, session, lead, advice=advice))


def _command_named(text: str) -> str | None:
    word = tidy(text).strip(" /.!?")
    for command, label in _COMMANDS.items():
        if word in (tidy(language_for(code).template(label.template)) for code in CODES):
            return f"`/{command}`"
    return None


def _with_its_table(text: str) -> tuple[str, Ref]:
    if stamp := _STAMP.search(text):
        return text[: stamp.start()], Ref(int(stamp[1]), int(stamp[2]))
    return text, CURRENT


def _parking(source: str) -> MoveIntent:
    unreadable = Unreadable(
        phrase("I can't read {text} as a King's place. Try a column's number, w, or kh.", text=quote(source))
    )
    try:
        (intent, _), *others = read_in_any(source, map(language_for, CODES))
    except (Unreadable, TwoMeanings):
        raise unreadable from None
    if others or intent.target not in (None, RESERVE) or intent.source == DRAW.source:
        raise unreadable
    return intent._replace(target=RESERVE)


def _matching(session: GameSession, moves: list[Move], typed: str) -> list[Choice[str]]:
    """A value is stamped with its table, because on a later one the same label can mean a twin."""
    view = session.game.view
    wanted = _squeezed(typed)
    labels = []
    for move in [] if session.has_ended else moves:
        label = move_label(view, move, spoken=session.is_spoken)
        card = "" if move == DRAW else carried(view, move)[0].code
        forms = [label, str(move), card, card.replace("T", "10")]
        if move.target == RESERVE:
            forms += [f"park {form}" for form in forms]
        if any(_squeezed(form).startswith(wanted) for form in forms):
            labels.append(label)
    return [
        Choice(name=label, value=f"{label} #{session.stored.id}.{session.stored.revision}")
        for label in labels[:MENU_LENGTH]
    ]


def _squeezed(text: str) -> str:
    return re.sub(r"[\s>→-]", "", tidy(text))
