"""Dealing a channel's shared table, and finding it again. Its moves are those of any table."""

from collections.abc import Awaitable, Callable

from bot.chat.core.context import Exchange
from bot.chat.core.reach import can_reach, is_member
from bot.chat.core.routes import Routes
from bot.chat.table import show_shared
from bot.chat.table.refusals import refusal_reply
from bot.errors import Refusal
from bot.i18n.arguments import Channel
from bot.model.session import Table
from bot.service.games.refs import Ref
from engine.phrases import phrase

routes = Routes()


@routes.press("invite")
async def open_to_the_channel(ask: Exchange, ref: Ref) -> None:
    await begin(
        ask, lambda reach: ask.services.together.open(ask.actor, ref, is_reachable=reach), copy_of=ref.game_id
    )


@routes.press("another")
async def deal_another(ask: Exchange, game_id: int) -> None:
    await begin(ask, lambda reach: ask.services.together.deal_another(ask.actor, game_id, is_reachable=reach))


@routes.press("alone")
async def show_privately(ask: Exchange, game_id: int) -> None:
    await show_shared.show_privately(ask, await ask.services.play.table(ask.actor, Ref(game_id)))


async def begin(
    ask: Exchange, deal: Callable[[bool], Awaitable[Table]], *, copy_of: int | None = None
) -> None:
    """Deal a shared table and post it. `deal` is told whether the bot can reach this channel by itself."""
    interaction = ask.interaction
    if ask.is_confined and ask.server:
        channels = [*map(Channel, ask.server.public_channels)]
        raise Refusal(
            phrase("Tables are private in this channel. Deal a shared one in {channels}.", channels=channels)
        )
    if interaction.context.dm_channel:
        raise Refusal(
            phrase("Nobody else is here. Deal a shared table in a server's channel, or in a group DM.")
        )
    may_post = interaction.permissions.use_external_apps and (
        interaction.permissions.send_messages or interaction.permissions.send_messages_in_threads
    )
    if interaction.guild_id and not is_member(interaction) and not may_post:
        raise _unseen()
    table = await deal(can_reach(interaction))
    try:
        if (sent := await show_shared.show(ask, table, afresh=True)) and sent.private:
            copy_of = None
            await ask.services.together.withdraw(table)
            await sent.change(refusal_reply(_unseen(), None))
    finally:
        if copy_of:
            await ask.services.together.count_as_help(copy_of)


def _unseen() -> Refusal:
    return Refusal(
        phrase(
            "Discord will not show my messages to others here. Try another channel or a group DM, or ask a "
            "manager to add me to the server and let me send messages and attach files."
        )
    )
