"""The messages of a challenge: its card, its notices, and the news that neither could carry."""

from contextlib import AbstractAsyncContextManager, suppress

import discord

from bot.chat.challenges.notifications import notice_reply, shut_out_text, unpinged_text, waiting_reply
from bot.chat.challenges.post import card_reply
from bot.chat.core.context import Exchange
from bot.chat.core.failures import NO_ANSWER, log_failure
from bot.chat.core.outbox import run
from bot.chat.core.posting import Desk, does, for_everyone, insists, send, try_to_edit, try_to_send
from bot.chat.core.reach import can_post, can_reach, is_member
from bot.chat.core.reply import Reply
from bot.model.contest import Contest, ContestState, Turnout
from bot.model.outbox import Errand, Task
from bot.service.challenges.scoreboard import Scoreboard
from bot.service.services import Services

# A user install may follow up five times on one interaction.
_NEWS_AT_A_TIME = 2
_RETRY_SECONDS = 2


async def post(ask: Exchange, card: Scoreboard) -> None:
    """Post a new challenge's card, and note where it is."""
    try:
        async with _in_its_language(ask.services, card.contest):
            sent = await ask.send(card_reply(card), private=False)
    except NO_ANSWER as error:
        log_failure("Answering with a card", error)
        await _post_unless_it_arrived(ask, card.contest.id)
        return
    if sent.private:
        await ask.services.whereabouts.place_card(card.contest.id, None, None)
    else:
        await place(ask, card.contest.id, sent.id)
    notes = [unpinged_text(card.contest)]
    if (
        ask.actor.guild_id
        and is_member(ask.interaction)
        and not sent.private
        and not can_post(ask.interaction)
    ):
        notes.append(shut_out_text(can_view=can_reach(ask.interaction)))
    if any(notes):
        await ask.tell("\n".join(filter(None, notes)))


async def _post_unless_it_arrived(ask: Exchange, contest_id: int) -> None:
    ask.expect_news(False)
    with suppress(*NO_ANSWER):
        answer = await ask.interaction.original_response()
        if not answer.flags.ephemeral:
            await place(ask, contest_id, answer.id)
    await refresh(ask.interaction.client, ask.services, contest_id)


async def place(ask: Exchange, contest_id: int, message_id: int | None) -> None:
    """Note where a card is, as far as the bot can reach it there by itself."""
    here = ask.interaction
    if not is_member(here):
        return
    channel_id = here.channel_id
    if not can_reach(here):
        channel_id = message_id = None
    await ask.services.whereabouts.place_card(
        contest_id, channel_id, message_id, ask.actor.guild_id, is_mute=not can_post(here)
    )


async def hold(ask: Exchange, contest_id: int) -> None:
    """Keep a press's right to edit its card while a question is answered in another message."""
    card = await ask.hold_message()
    if ask.holds_its_message:
        ask.cards[contest_id] = card


async def refresh_held(ask: Exchange, contest_id: int) -> None:
    if (held := ask.cards.pop(contest_id, None)) and not held.has_expired:
        card, turnout = await ask.services.challenges.public_card(contest_id)
        async with _in_its_language(ask.services, card.contest):
            await held.change(card_reply(card, turnout))
        # Meanwhile the card may have had to move to a new message.
        if card.contest.message_id in (None, held.id):
            await ask.services.whereabouts.card_done(card)


@does(Task.CARD)
async def show_card(desk: Desk, errand: Errand) -> None:
    assert errand.contest_id
    if await refresh(*desk, errand.contest_id, insist=insists(errand)):
        await desk.services.errands.done(errand)
    else:
        await desk.services.errands.put_off(errand, desk.services.context.clock() + _RETRY_SECONDS)


async def refresh(
    client: discord.Client,
    services: Services,
    contest_id: int,
    through: Exchange | None = None,
    *,
    insist: bool = False,
) -> bool:
    """Bring a card up to date. False if someone else is editing it now.

    `through` is a press on the card itself, which can edit it even where the bot is no member.
    """
    async with services.context.lease(f"card:{contest_id}") as held:
        is_behind = held
        while is_behind:
            card, turnout = await services.challenges.public_card(contest_id)
            contest = card.contest
            is_owed = contest.state == ContestState.OPEN and not contest.message_id
            if not through and is_owed and contest.channel_id:
                await _post_as_the_bot(client, services, contest.channel_id, card, turnout)
            elif (not through and not contest.unshown_changes) or not await _edit(
                client, services, card, turnout, through, insist
            ):
                break
            is_behind = await services.whereabouts.card_done(card)
    return held


async def _post_as_the_bot(
    client: discord.Client, services: Services, channel_id: int, card: Scoreboard, turnout: Turnout | None
) -> None:
    async with _in_its_language(services, card.contest):
        message_id = await send(client, channel_id, card_reply(card, turnout), f"card:{card.contest.id}")
    await services.whereabouts.place_card(card.contest.id, channel_id, message_id)


async def _edit(
    client: discord.Client,
    services: Services,
    card: Scoreboard,
    turnout: Turnout | None,
    through: Exchange | None,
    insist: bool,
) -> bool:
    contest = card.contest
    async with _in_its_language(services, contest):
        reply = await card_reply(card, turnout).drawn()
    if through:
        return await _edit_through(through, contest.id, reply)
    await try_to_edit(client, contest.channel_id, contest.message_id, reply, insist=insist)
    return True


async def _edit_through(press: Exchange, contest_id: int, reply: Reply) -> bool:
    """Edit a card through a press on it. False if only the presser got to see it."""
    sent = await press.edit(reply)
    if not sent.private and press.interaction.message and sent.id != press.interaction.message.id:
        await place(press, contest_id, sent.id)
    return not sent.private


@does(Task.YOUR_GO, Task.REMINDER, Task.RESULT, Task.BEATEN)
async def give_notice(desk: Desk, errand: Errand) -> None:
    notice = await desk.services.errands.notice(errand)
    if notice.wait_until:
        await desk.services.errands.put_off(errand, notice.wait_until)
        return
    contest = notice.contest
    if errand.task == Task.RESULT:
        await desk.services.challenges.renew_running_scores(contest.id)
    is_posted = False
    if notice.is_worth_posting and contest.guild_id and contest.channel_id and not contest.is_mute:
        async with _in_its_language(desk.services, contest):
            is_posted = await try_to_send(desk.client, contest.channel_id, notice_reply(notice), errand.name)
    if is_posted and notice.is_a_nudge:
        await desk.services.errands.nudged(notice)
    if is_posted and contest.unshown_changes:
        # A post reopens an archived thread, in which the card could not be edited.
        await desk.services.errands.put_off(Errand(Task.CARD, 0, contest.id), desk.services.context.clock())
    reached = notice.pinged if is_posted else []
    await desk.services.errands.done(errand, waiting=set(notice.concerned).difference(reached))


async def tell_news(ask: Exchange) -> None:
    """Tell a player privately the news that no notice brought them."""
    # A form leaves no message to follow.
    if ask.interaction.response.type == discord.InteractionResponseType.modal:
        return
    services = ask.services
    for contest_id in await services.untold.waiting_for(ask.actor, _NEWS_AT_A_TIME):
        async with services.context.lease(f"news:{contest_id}:{ask.actor.id}") as held:
            if not held:
                continue
            if not ask.has_shown(await services.challenges.contest(contest_id)):
                card = await services.challenges.card(contest_id)
                if reply := waiting_reply(card, ask.actor.id, services.context.clock()):
                    await ask.send(reply)
            await services.untold.told(ask.actor, contest_id)


def _in_its_language(services: Services, contest: Contest) -> AbstractAsyncContextManager[None]:
    return for_everyone(services, contest.guild_id, contest.language)


async def refresh_after(ask: Exchange, contest_id: int, *, pressed: bool = False) -> None:
    """Run at once the errands that an interaction has just made for a challenge."""
    desk = Desk(ask.interaction.client, ask.services)
    if pressed and ask.holds_its_message:
        await refresh(*desk, contest_id, ask)
    for errand in await ask.services.errands.due_for(contest_id):
        await run(desk, errand)
    ask.expect_news(True)
