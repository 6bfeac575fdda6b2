"""Tells a player privately, in one message, the news that no ping brought them."""

import discord

from bot.chat.challenges.notifications import inbox_reply
from bot.chat.core.context import ChatContext

_NEWS_AT_A_TIME = 5


async def tell_news(ctx: ChatContext) -> None:
    # A form leaves no message to follow.
    if ctx.interaction.response.type == discord.InteractionResponseType.modal:
        return
    services = ctx.services
    if ctx.shown_challenge:
        await services.inbox.note_shown(ctx.actor.id, ctx.shown_challenge)
    async with services.inbox.take(ctx.actor.id, _NEWS_AT_A_TIME) as (challenge_ids, more):
        news = [await services.challenges.read(challenge_id) for challenge_id in challenge_ids]
        if len(news) == 1:
            news = [await services.challenges.scoreboard(news[0].challenge.id)]
        if reply := inbox_reply(news, more, ctx.actor.id, services.context.clock()):
            await ctx.send(reply)
