"""Keeps challenge cards true, and tells players the results that no card could show."""

import logging
from http import HTTPStatus

import discord

from bot.chat.exchange import Exchange
from bot.chat.messages.card import card_reply
from bot.chat.reply import Reply
from bot.records import Contest
from bot.service.challenges import Card
from bot.service.services import Services

log = logging.getLogger(__name__)

# A user install may follow up five times on one interaction.
_NEWS_AT_A_TIME = 2


async def post(ask: Exchange, card: Card) -> None:
    sent = await ask.send(card_reply(card), private=False)
    if not sent.private:
        await ask.services.news.place_card(card.contest.id, ask.interaction.channel_id, sent.id)


async def refresh(
    client: discord.Client, services: Services, contest_id: int, through: Exchange | None = None
) -> None:
    """`through` is a press on the card itself, which can edit it even where the bot is no member."""
    async with services.context.lease(f"card:{contest_id}") as held:
        outdated = held
        while outdated:
            card = await services.challenges.card(contest_id)
            if not through and not card.contest.unshown_changes:
                return
            reply = await card_reply(card).drawn()
            shown = (
                not (await through.edit(reply)).private
                if through
                else await _edit(client, card.contest, reply)
            )
            outdated = await services.news.card_done(card, shown=shown)


async def refresh_after(ask: Exchange, contest_id: int, *, pressed: bool = False) -> None:
    await refresh(ask.interaction.client, ask.services, contest_id, ask if pressed else None)
    ask.may_have_news = True


async def tell_news(ask: Exchange) -> None:
    # A form leaves no message to follow.
    if ask.interaction.response.type == discord.InteractionResponseType.modal:
        return
    for contest_id in await ask.services.news.waiting_for(ask.actor, _NEWS_AT_A_TIME):
        async with ask.services.context.lease(f"news:{contest_id}:{ask.actor.id}") as held:
            if held:
                await ask.send(card_reply(await ask.services.challenges.card(contest_id)))
                await ask.services.news.told(ask.actor, contest_id)


def is_lasting(error: discord.HTTPException) -> bool:
    """Whether asking again would get the same answer."""
    return error.status < HTTPStatus.INTERNAL_SERVER_ERROR and error.status != HTTPStatus.TOO_MANY_REQUESTS


async def _edit(client: discord.Client, contest: Contest, reply: Reply) -> bool:
    if not contest.channel_id or not contest.message_id:
        return False
    message = client.get_partial_messageable(contest.channel_id).get_partial_message(contest.message_id)
    try:
        await message.edit(**reply.to_edit())
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        log.info("The card of challenge %d cannot be edited: %s", contest.id, error)
        return False
    return True
