"""The daily deal: playing it, sharing it, and announcing it."""

import discord
from discord import app_commands

from bot.chat.courier.dailies import post_daily
from bot.chat.exchange import Exchange
from bot.chat.messages.daily import share_reply
from bot.chat.messages.voice import say
from bot.chat.options import ChannelOption, VariantOption
from bot.chat.routes import Routes
from bot.chat.tables import show
from bot.errors import Refusal
from bot.service.play import Ref
from engine.phrases import phrase
from engine.variants import Variant

routes = Routes()


@routes.press("daily")
async def daily(ask: Exchange, variant: Variant) -> None:
    await show(ask, await ask.services.daily.play(ask.actor, variant), afresh=True)


@routes.command("daily")
async def daily_command(ask: Exchange, variant: VariantOption | None = None) -> None:
    """Play today's deal, which is the same for everyone. You have one attempt.

    Args:
        variant: Default: your last.
    """
    await daily(ask, variant or (await ask.services.lobby.player(ask.actor.id)).variant)


@routes.press("share")
async def share(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.daily.share(ask.actor, ref)
    await ask.send(
        share_reply(table, ask.actor.name, table.player.streak_on(ask.services.context.today())),
        private=False,
    )


@routes.command("daily-channel")
@app_commands.default_permissions(manage_guild=True)
@app_commands.guild_only()
@app_commands.guild_install()
async def daily_channel(ask: Exchange, channel: ChannelOption | None = None) -> None:
    """Choose where the daily deal is announced.

    Args:
        channel: It gets each day's post and recap. Leave it out to stop the posts.
    """
    services, guild_id = ask.services, ask.actor.guild_id
    if not guild_id or not ask.interaction.permissions.manage_guild:
        raise Refusal(phrase("Only someone who can manage a server may choose its daily channel."))
    if channel:
        try:
            await post_daily(ask.interaction.client, services, guild_id, channel.id, services.context.today())
        except (discord.Forbidden, discord.NotFound):
            raise Refusal(
                phrase(
                    "I can't post in {channel}. I need View Channel, Send Messages and Embed Links there.",
                    channel=channel.mention,
                )
            ) from None
    await services.daily.set_channel(guild_id, channel.id if channel else None)
    await ask.tell(
        say("Today's post is in {channel}, and one follows each midnight UTC.", channel=channel.mention)
        if channel
        else say("The daily posts are off.")
    )
