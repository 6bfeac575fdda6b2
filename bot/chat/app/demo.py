"""What the bot has in the demo alone."""

from collections.abc import Callable
from datetime import date

import discord
from discord.app_commands import Range

from bot.chat.app import scheduler
from bot.chat.app.client import Client
from bot.chat.app.command_tree import add_commands
from bot.chat.core import outbox
from bot.chat.core.context import ChatContext
from bot.chat.core.routes import Routes
from bot.chat.daily.jobs import post_daily

MANAGER = discord.Permissions(manage_guild=True)
Hours = Range[int, 1, 24 * 14]


def add_skip_command(client: Client, move_clock: Callable[[int], None]) -> None:
    routes = Routes()

    @routes.command("skip")
    async def skip(ctx: ChatContext, hours: Hours) -> None:
        """Move the demo's clock on, to see reminders, results and recaps.

        Args:
            hours: How far to move it.
        """
        # An hour at a time, so that everything on the way happens, and in its order.
        await ctx.tell(f"⏩ <t:{int(ctx.services.context.clock()) + hours * 3600}:f>")
        for _ in range(hours):
            move_clock(3600)
            await scheduler.settle_contests(client, ctx.services)
            await scheduler.turn_the_day(client, ctx.services)

    add_commands(client.tree, routes)


async def post_again(client: Client, guild_id: int, today: date) -> None:
    """simcord keeps no message, so a start brings back the posts that are still in use."""
    services = client.services
    await services.challenges.repost_open()
    await outbox.run_all(client, services)
    channel_id = await services.daily.channel(guild_id)
    if channel_id and (await services.daily.daily_post(guild_id, today)).day.message_id:
        await post_daily(client, services, guild_id, channel_id, today)
