"""The daily deal: playing it and sharing it."""

from datetime import date

from discord.app_commands import Choice, Range

from bot.chat.core.context import Exchange
from bot.chat.core.options import VariantOption
from bot.chat.core.posting import for_everyone
from bot.chat.core.routes import Routes
from bot.chat.core.standings import tell_if_benched
from bot.chat.daily.messages import past_day_reply, share_reply, unfinished_reply
from bot.chat.table.show import show
from bot.i18n import folded
from bot.model.session import Table
from bot.model.standings import Wanted
from bot.service.daily.parse_day import day_label, find_day
from bot.service.games.refs import Ref
from engine.phrases import current_language
from engine.variants import Variant

routes = Routes()
_Day = Range[str, 1, 100]


@routes.press("daily")
async def daily(ask: Exchange, variant: Variant) -> None:
    await show_daily(ask, await ask.services.daily.play(ask.actor, variant))


@routes.press("day")
async def play_day(ask: Exchange, variant: Variant, day: date) -> None:
    table = await ask.services.daily.play_day(ask.actor, variant, day)
    if table.contest:
        await show_daily(ask, table)
        return
    if ask.actor.guild_id:
        pages = await ask.services.daily.pages(ask.actor.guild_id, day, Wanted(reader=ask.actor.id))
        await ask.send(past_day_reply(day, variant, pages[variant]))
    await show(ask, table, afresh=True)


@routes.command("daily")
async def daily_command(ask: Exchange, day: _Day | None = None, variant: VariantOption | None = None) -> None:
    """Play today's deal, which is the same for everyone here. You have one attempt.

    Args:
        day: Play one of the last 14 days again, for fun: yesterday, a weekday or a date.
        variant: Default: the one that scores in this server. The other is for fun.
    """
    services = ask.services
    actor = ask.actor
    today = await services.daily.today(actor)
    wanted = find_day(day, today) if day else today
    await play_day(ask, variant or await services.daily.usual_variant(actor, wanted), wanted)


@routes.suggests("daily", "day")
async def suggest_days(ask: Exchange, typed: str) -> list[Choice[str]]:
    today = await ask.services.daily.today(ask.actor)
    days = await ask.services.daily.days_dealt(ask.actor)
    labels = {day.isoformat(): day_label(day, today) for day in days}
    return [
        Choice(name=name, value=iso)
        for iso, name in labels.items()
        if folded(typed) in folded(f"{name} {iso}")
    ]


@routes.press("share")
async def share(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.daily.share(ask.actor, ref)
    async with for_everyone(ask.services, ask.actor.guild_id, current_language().code):
        await ask.send(share_reply(table, ask.actor.name, table.saved.streak), private=False)


async def show_daily(ask: Exchange, table: Table) -> None:
    await show(ask, table, afresh=True)
    if not table.saved.has_moved:
        ask.after(tell_if_benched, ask)
    if earlier := await ask.services.daily.unfinished_before(table):
        await ask.send(unfinished_reply(earlier))
