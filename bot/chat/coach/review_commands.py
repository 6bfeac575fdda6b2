"""Looking at a rival's game after the close."""

from bot.chat.coach.replay import show_replay
from bot.chat.coach.review_messages import fork_reply, rival_reply
from bot.chat.core.context import ChatContext
from bot.chat.core.markup import plain
from bot.chat.core.routes import Routes
from bot.chat.core.wording import dotted, game_name
from bot.chat.table.show import show

routes = Routes()


@routes.press("rival")
async def rival(ctx: ChatContext, game_id: int) -> None:
    await ctx.send(rival_reply(await ctx.services.rivals.rivalry(ctx.actor, game_id)))


@routes.press("final")
async def final_table(ctx: ChatContext, game_id: int) -> None:
    await ctx.edit(rival_reply(await ctx.services.rivals.rivalry(ctx.actor, game_id)))


@routes.press("fork", in_order=False)
async def fork(ctx: ChatContext, game_id: int) -> None:
    await ctx.edit(fork_reply(*await ctx.services.rivals.fork(ctx.actor, game_id)))


@routes.press("retry")
async def try_from_fork(ctx: ChatContext, game_id: int) -> None:
    await show(ctx, await ctx.services.rivals.try_from_fork(ctx.actor, game_id), afresh=True)


@routes.press("watch", in_order=False)
async def watch(ctx: ChatContext, game_id: int) -> None:
    own, theirs = rivalry = await ctx.services.rivals.rivalry(ctx.actor, game_id)
    title = dotted(plain(theirs.owner.name), game_name(own))
    await show_replay(
        ctx, title, theirs, lambda: ctx.services.replays.rivals_replay(ctx.actor, rivalry), private=True
    )
