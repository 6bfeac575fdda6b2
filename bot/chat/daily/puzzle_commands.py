"""Puzzles, which are played on the ordinary table."""

from bot.chat.core.context import ChatContext
from bot.chat.core.options import VariantOption
from bot.chat.core.routes import Routes
from bot.chat.daily.commands import show_daily
from bot.chat.table.show import show

routes = Routes()


@routes.command("puzzle")
async def puzzle(ctx: ChatContext, daily: bool | None = None, variant: VariantOption | None = None) -> None:
    """A two-minute puzzle: the end of a real game, with every card in view.

    Args:
        daily: Today's puzzle, which is the same for everyone. Default: yes, until you have finished it.
        variant: For a puzzle other than the daily. Default: Batsford.
    """
    services = ctx.services
    if daily or (daily is None and not variant and not await services.daily.has_finished_puzzle(ctx.actor)):
        await daily_puzzle(ctx)
    else:
        await show(ctx, await services.lobby.puzzle(ctx.actor, variant))


@routes.press("puzzle")
async def daily_puzzle(ctx: ChatContext) -> None:
    await show_daily(ctx, await ctx.services.daily.puzzle(ctx.actor))
