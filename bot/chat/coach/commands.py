"""Hints and analysis. Searches run out of turn, so the player's presses stay quick meanwhile."""

from dataclasses import replace

from bot.chat.coach.messages import analysis_reply, narrowing_reply, progress_reply, step_reply
from bot.chat.core.context import Exchange, Sent
from bot.chat.core.markup import say
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Routes
from bot.chat.table.controls import ref_of
from bot.chat.table.message import points_question
from bot.chat.table.refusals import refusal_reply
from bot.chat.table.show import present, show
from bot.chat.table.status import Event
from bot.errors import Refusal
from bot.model.session import Table
from bot.service.coach.analysis import Analysis
from bot.service.games.allowance import CostsPoints, OverAllowance
from bot.service.games.refs import CURRENT, Ref

_SEARCHES_A_REPORT = 8
routes = Routes(about_game=True)


@routes.press("hint", repeatable=True, in_turn=False)
async def hint(ask: Exchange, ref: Ref, is_sure: int = 0) -> None:
    try:
        async with ask.services.coach.hint(ask.actor, ref, ask.turn, is_sure=bool(is_sure)) as (table, found):
            await show(ask, table, hint=found)
    except CostsPoints as question:
        async with ask.turn:
            # The player may have moved during the search.
            table = await ask.services.play.in_play(ask.actor, ref_of(question.table))
            await present(ask, table, points_question(table))


@routes.command("hint", in_turn=False)
async def hint_command(ask: Exchange) -> None:
    """Suggest a move, from only the cards that you have seen."""
    await hint(ask, CURRENT)


@routes.press("beyond", repeatable=True, in_turn=False)
async def go_on_for_fun(ask: Exchange, ref: Ref, back_to: Count = -1) -> None:
    """The yes to passing an allowance. With nowhere to go back to, what was asked for is a hint."""
    async with ask.turn:
        table = await ask.services.lobby.go_on_for_fun(ask.actor, ref, back_to if back_to >= 0 else None)
        if back_to >= 0:
            await show(ask, table)
            return
    await hint(ask, Ref(table.saved.id))


@routes.press("analyze", in_turn=False)
async def analyze(ask: Exchange, ref: Ref) -> None:
    async with ask.turn:
        table = await ask.services.play.table(ask.actor, ref)
    message: Sent | None = None

    async def answer(reply: Reply) -> None:
        nonlocal message
        if message:
            await message.change(reply)
        else:
            message = await ask.send(reply)

    async def report(searches: int) -> None:
        if searches % _SEARCHES_A_REPORT == 0:
            await answer(progress_reply(table, searches))

    try:
        analysis = await ask.services.coach.analyse(ask.actor, table, report)
    except OverAllowance:
        raise
    except Refusal as refusal:
        await answer(refusal_reply(refusal, table))
    else:
        await answer(await _verdict(ask, table, analysis))


@routes.command("analyze", in_turn=False)
async def analyze_command(ask: Exchange) -> None:
    """Can this still be won? If not, see where it was lost."""
    await analyze(ask, CURRENT)


@routes.press("verdict", in_turn=False)
async def verdict(ask: Exchange, ref: Ref) -> None:
    await ask.edit(await _verdict(ask, *await ask.services.coach.verdict(ask.actor, ref)))


@routes.press("harder", in_turn=False)
async def look_harder(ask: Exchange, ref: Ref) -> None:
    shown: object = None

    async def narrow(table: Table, so_far: Analysis, share: float) -> bool:
        nonlocal shown
        percent = int(share * 10) * 10
        if shown != (so_far, percent):
            shown = (so_far, percent)
            await ask.edit(narrowing_reply(table, so_far, percent))
        return not ask.turns.is_closing

    try:
        _, known = await ask.services.coach.verdict(ask.actor, ref)
        table, analysis = await ask.services.harder.look(ask.actor, ref, narrow)
    except Refusal as refusal:
        if not shown:
            raise
        await ask.edit(refusal_reply(refusal, None))
    else:
        reply = await _verdict(ask, table, analysis)
        if (analysis.last_won, analysis.first_lost) == (known.last_won, known.first_lost):
            reply = replace(
                reply, text=f"{reply.text}\n🔎 " + say("I looked harder, and found nothing more.")
            )
        await ask.edit(reply)


@routes.press("along", repeatable=True)
async def follow_guide(ask: Exchange, ref: Ref) -> None:
    await show(ask, await ask.services.play.follow_guide(ask.actor, ref), event=Event.MOVED)


@routes.press("step")
async def step(ask: Exchange, ref: Ref, number: Count) -> None:
    await ask.edit(step_reply(await ask.services.coach.step(ask.actor, ref, number)))


@routes.press("go")
async def go_to(ask: Exchange, ref: Ref, number: Count) -> None:
    await show(ask, await ask.services.coach.go_to(ask.actor, ref, number), afresh=True)


async def _verdict(ask: Exchange, table: Table, analysis: Analysis) -> Reply:
    return analysis_reply(
        table,
        analysis,
        hindsight=await ask.services.coach.hindsight(table.game, analysis),
        may_tell_more=await ask.services.harder.may_tell_more(table, analysis),
    )
