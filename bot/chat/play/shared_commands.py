"""Dealing a channel's shared table, and finding it again. Its moves are those of any table."""

from bot.chat.core.context import ChatContext
from bot.chat.core.reach import is_member
from bot.chat.core.routes import Routes
from bot.chat.table import show_shared
from bot.chat.table.refusals import refusal_reply
from bot.errors import Refusal
from bot.i18n.arguments import ChannelLink
from bot.service.games.refs import Ref
from engine.phrases import phrase

routes = Routes()


@routes.press("invite")
async def open_to_the_channel(ctx: ChatContext, ref: Ref) -> None:
    require_a_public_place(ctx)
    own = await ctx.services.play.in_play(ctx.actor, ref)
    game_id = await ctx.services.shared_tables.open(ctx.actor, own)
    is_seen = True
    try:
        is_seen = await post_new(ctx, game_id)
    finally:
        # If the answer was lost, the channel may have seen it all the same.
        if is_seen:
            await ctx.services.coach.count_the_channel(own.stored.id)


@routes.press("another")
async def deal_another(ctx: ChatContext, game_id: int) -> None:
    require_a_public_place(ctx)
    old = await ctx.services.play.session(ctx.actor, Ref(game_id))
    await post_new(ctx, await ctx.services.shared_tables.deal_another(ctx.actor, old))


@routes.press("alone")
async def show_privately(ctx: ChatContext, game_id: int) -> None:
    await show_shared.show_privately(ctx, await ctx.services.play.session(ctx.actor, Ref(game_id)))


async def post_new(ctx: ChatContext, game_id: int) -> bool:
    """False if Discord let nobody else see the table, which is then withdrawn."""
    session = await ctx.services.play.session(ctx.actor, Ref(game_id))
    if not (hidden := await show_shared.show(ctx, session, afresh=True)):
        return True
    await ctx.services.shared_tables.withdraw(session)
    await hidden.change(refusal_reply(_unseen(), None))
    return False


def require_a_public_place(ctx: ChatContext) -> None:
    interaction = ctx.interaction
    if ctx.is_confined and ctx.server:
        channels = [*map(ChannelLink, ctx.server.public_channels)]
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


def _unseen() -> Refusal:
    return Refusal(
        phrase(
            "Discord will not show my messages to others here. Try another channel or a group DM, or ask a "
            "manager to add me to the server and let me send messages and attach files."
        )
    )
