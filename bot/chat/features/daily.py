"""The daily deal: playing it and sharing it."""

from bot.chat.courier.posting import for_everyone
from bot.chat.exchange import Exchange
from bot.chat.features.setup import daily_channel as daily_channel
from bot.chat.messages.daily import share_reply
from bot.chat.options import VariantOption
from bot.chat.routes import Routes
from bot.chat.tables import show
from bot.service.play import Ref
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
    async with for_everyone(ask.services, ask.actor.guild_id):
        await ask.send(
            share_reply(table, ask.actor.name, table.player.streak_on(ask.services.context.today())),
            private=False,
        )
