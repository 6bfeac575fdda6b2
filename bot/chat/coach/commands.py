"""Hints and analysis. Searches run out of turn, so the player's presses stay quick meanwhile."""

from dataclasses import replace

from bot.chat.coach.messages import analysis_reply, narrowing_reply, progress_reply, step_reply
from bot.chat.core.context import ChatContext, Sent
from bot.chat.core.markup import say
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Routes
from bot.chat.table.controls import ref_of
from bot.chat.table.message import stars_question
from bot.chat.table.refusals import refusal_reply
from bot.chat.table.show import present, show
from bot.errors import Refusal
from bot.model.session import GameSession
from bot.service.coach.analysis import Analysis
from bot.service.games.allowance import CostsStars, OverAllowance
from bot.service.games.refs import CURRENT, Ref

_SEARCHES_A_REPORT = 8
routes = Routes(about_game=True)


@routes.press("hint", repeatable=True, in_order=False)
async def hint(ctx: ChatContext, ref: Ref, is_sure: int = 0) -> None:
    try:
        async with ctx.services.coach.hint(ctx.actor, ref, ctx.lock, is_sure=bool(is_sure)) as (
            session,
            found,
        ):
            await show(ctx, session, hint=found)
    except CostsStars as question:
        async with ctx.lock:
            # The player may have moved during the search.
            session = await ctx.services.play.in_play(ctx.actor, ref_of(question.session))
            await present(ctx, session, stars_question(session))


@routes.command("hint", in_order=False)
async def hint_command(ctx: ChatContext) -> None:
    """Suggest a move, from only the cards that you have seen."""
    await hint(ctx, CURRENT)


@routes.press("beyond", repeatable=True, in_order=False)
async def go_on_for_fun(ctx: ChatContext, ref: Ref, back_to: Count = -1) -> None:
    """The yes to passing an allowance. With nowhere to go back to, what was asked for is a hint."""
    async with ctx.lock:
        session = await ctx.services.lobby.go_on_for_fun(ctx.actor, ref, back_to if back_to >= 0 else None)
        if back_to >= 0:
            await show(ctx, session)
            return
    await hint(ctx, Ref(session.stored.id))


@routes.press("analyze", in_order=False)
async def analyze(ctx: ChatContext, ref: Ref) -> None:
    async with ctx.lock:
        session = await ctx.services.play.session(ctx.actor, ref)
    message: Sent | None = None

    async def answer(reply: Reply) -> None:
        nonlocal message
        if message:
            await message.change(reply)
        else:
            message = await ctx.send(reply)

    async def report(searches: int) -> None:
        if searches % _SEARCHES_A_REPORT == 0:
            await answer(progress_reply(session, searches))

    try:
        analysis = await ctx.services.coach.analyse(ctx.actor, session, report)
    except OverAllowance:
        raise
    except Refusal as refusal:
        await answer(refusal_reply(refusal, session))
    else:
        await answer(await _verdict(ctx, session, analysis))


@routes.command("analyze", in_order=False)
async def analyze_command(ctx: ChatContext) -> None:
    """Can this still be won? If not, see where it was lost."""
    await analyze(ctx, CURRENT)


@routes.press("verdict", in_order=False)
async def verdict(ctx: ChatContext, ref: Ref) -> None:
    await ctx.edit(await _verdict(ctx, *await ctx.services.coach.verdict(ctx.actor, ref)))


@routes.press("harder", in_order=False)
async def look_harder(ctx: ChatContext, ref: Ref) -> None:
    shown: object = None

    async def narrow(session: GameSession, so_far: Analysis, share: float) -> bool:
        nonlocal shown
        percent = int(share * 10) * 10
        if shown != (so_far, percent):
            shown = (so_far, percent)
            await ctx.edit(narrowing_reply(session, so_far, percent))
        return not ctx.locks.is_closing

    try:
        _, known = await ctx.services.coach.verdict(ctx.actor, ref)
        session, analysis = await ctx.services.deep_analysis.look(ctx.actor, ref, narrow)
    except Refusal as refusal:
        if not shown:
            raise
        await ctx.edit(refusal_reply(refusal, None))
    else:
        reply = await _verdict(ctx, session, analysis)
        if (analysis.last_won, analysis.first_lost) == (known.last_won, known.first_lost):
            reply = replace(
                reply, text=f"{reply.text}\n🔎 " + say("I looked harder, and found nothing more.")
            )
        await ctx.edit(reply)


@routes.press("along", repeatable=True)
async def follow_guide(ctx: ChatContext, ref: Ref) -> None:
    await show(ctx, await ctx.services.play.follow_guide(ctx.actor, ref))


@routes.press("step")
async def step(ctx: ChatContext, ref: Ref, number: Count) -> None:
    await ctx.edit(step_reply(await ctx.services.coach.step(ctx.actor, ref, number)))


@routes.press("go")
async def go_to(ctx: ChatContext, ref: Ref, number: Count) -> None:
    await show(ctx, await ctx.services.coach.go_to(ctx.actor, ref, number), afresh=True)


async def _verdict(ctx: ChatContext, session: GameSession, analysis: Analysis) -> Reply:
    return analysis_reply(
        session,
        analysis,
        hindsight=await ctx.services.coach.hindsight(session.game, analysis),
        may_tell_more=await ctx.services.deep_analysis.may_tell_more(session, analysis),
    )
