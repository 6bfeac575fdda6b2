"""Looking at a rival's game after the close."""

from bot.chat.coach.replay import show_replay
from bot.chat.coach.review_messages import fork_reply, rival_reply
from bot.chat.core.context import Exchange
from bot.chat.core.markup import plain
from bot.chat.core.routes import Routes
from bot.chat.core.wording import dotted, game_name
from bot.chat.table.show import show

routes = Routes()


@routes.press("rival")
async def rival(ask: Exchange, game_id: int) -> None:
    await ask.send(rival_reply(await ask.services.rivals.rivalry(ask.actor, game_id)))


@routes.press("final")
async def final_table(ask: Exchange, game_id: int) -> None:
    await ask.edit(rival_reply(await ask.services.rivals.rivalry(ask.actor, game_id)))


@routes.press("fork", in_turn=False)
async def fork(ask: Exchange, game_id: int) -> None:
    await ask.edit(fork_reply(*await ask.services.rivals.fork(ask.actor, game_id)))


@routes.press("retry")
async def try_from_fork(ask: Exchange, game_id: int) -> None:
    await show(ask, await ask.services.rivals.try_from_fork(ask.actor, game_id), afresh=True)


@routes.press("watch", in_turn=False)
async def watch(ask: Exchange, game_id: int) -> None:
    own, theirs = rivalry = await ask.services.rivals.rivalry(ask.actor, game_id)
    title = dotted(plain(theirs.player_name), game_name(own))
    await show_replay(
        ask, title, theirs, lambda: ask.services.lookback.rivals_replay(ask.actor, rivalry), private=True
    )
