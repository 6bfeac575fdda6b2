"""The daily deal: playing it and sharing it."""

from datetime import date

from discord.app_commands import Choice, Range

from bot.chat.core.context import ChatContext
from bot.chat.core.options import VariantOption
from bot.chat.core.posting import for_everyone
from bot.chat.core.routes import Routes
from bot.chat.core.standings import tell_if_excluded
from bot.chat.daily.messages import past_day_reply, reminder_reply, unfinished_reply
from bot.chat.daily.share import share_reply
from bot.chat.table.show import show
from bot.i18n import folded
from bot.model.session import GameSession
from bot.model.standings import Wanted
from bot.service.daily.parse_day import day_label, find_day
from bot.service.games.refs import Ref
from engine.phrases import current_language
from engine.variants import Variant

routes = Routes()
_Day = Range[str, 1, 100]


@routes.press("daily")
async def daily(ctx: ChatContext, variant: Variant) -> None:
    await show_daily(ctx, await ctx.services.daily.play(ctx.actor, variant))


@routes.press("day")
async def play_day(ctx: ChatContext, variant: Variant, day: date) -> None:
    session = await ctx.services.daily.play_day(ctx.actor, variant, day)
    if session.contest:
        await show_daily(ctx, session)
        return
    if ctx.actor.guild_id:
        pages = await ctx.services.daily.pages(ctx.actor.guild_id, day, Wanted(reader=ctx.actor.id))
        await ctx.send(past_day_reply(day, variant, pages[variant]))
    await show(ctx, session, afresh=True)


@routes.command("daily")
async def daily_command(
    ctx: ChatContext, day: _Day | None = None, variant: VariantOption | None = None
) -> None:
    """Play today's deal, which is the same for everyone here. You have one attempt.

    Args:
        day: Play one of the last 14 days again, for fun: yesterday, a weekday or a date.
        variant: Default: the one that scores in this server. The other is for fun.
    """
    services = ctx.services
    actor = ctx.actor
    today = await services.daily.today(actor)
    wanted = find_day(day, today) if day else today
    await play_day(ctx, variant or await services.daily.usual_variant(actor, wanted), wanted)


@routes.suggests("daily", "day")
async def suggest_days(ctx: ChatContext, typed: str) -> list[Choice[str]]:
    today = await ctx.services.daily.today(ctx.actor)
    days = await ctx.services.daily.days_dealt(ctx.actor)
    labels = {day.isoformat(): day_label(day, today) for day in days}
    return [
        Choice(name=name, value=iso)
        for iso, name in labels.items()
        if folded(typed) in folded(f"{name} {iso}")
    ]


@routes.press("share")
async def share(ctx: ChatContext, ref: Ref) -> None:
    session = await ctx.services.play.session(ctx.actor, ref)
    await ctx.services.daily.share(ctx.actor, session)
    async with for_everyone(ctx.services, ctx.actor.guild_id, current_language().code):
        await ctx.send(share_reply(session, ctx.actor.name), private=False)


@routes.press("remind")
async def remind(ctx: ChatContext) -> None:
    is_on = await ctx.services.daily.toggle_reminder(ctx.actor)
    player = await ctx.services.players.player(ctx.actor.id)
    await ctx.send(reminder_reply(is_on, player.pings))


async def show_daily(ctx: ChatContext, session: GameSession) -> None:
    await show(ctx, session, afresh=True)
    ctx.after(tell_if_excluded, ctx)
    if earlier := await ctx.services.daily.unfinished_before(session):
        await ctx.send(unfinished_reply(earlier))
