"""Posting a challenge, and keeping its post up to date."""

from contextlib import AbstractAsyncContextManager, suppress
from functools import partial

import discord

from bot.chat.challenges.notifications import shut_out_text, unpinged_text
from bot.chat.challenges.post import challenge_reply
from bot.chat.core import public_message
from bot.chat.core.context import ChatContext
from bot.chat.core.failures import NO_ANSWER, log_failure
from bot.chat.core.outbox import run_for_challenge
from bot.chat.core.posting import for_everyone
from bot.chat.core.public_message import Latest, Put
from bot.chat.core.reach import is_member
from bot.model.challenge import Challenge, Scoreboard
from bot.model.outbox import ChallengeJob, Task
from bot.service.services import Services


async def post(ctx: ChatContext, board: Scoreboard) -> None:
    """Answer with a new challenge's post, and note where it is."""
    challenge = board.challenge
    latest = await _draw(ctx.services, challenge.id)
    try:
        sent = await ctx.send(latest.reply, private=False)
    except NO_ANSWER as error:
        log_failure("Answering with a challenge", error)
        await _post_unless_it_arrived(ctx, challenge.id)
        return
    if sent.private:
        await ctx.services.challenges.place_post(challenge.id, channel_id=None, can_post=False)
        # A private message pings nobody.
        if challenge.friend:
            await ctx.services.inbox.add(challenge.friend.id, challenge.id)
    else:
        await place(ctx, challenge.id, sent.id)
    await latest.note_shown()
    notes = [unpinged_text(challenge)]
    if ctx.actor.guild_id and is_member(ctx.interaction) and not (sent.private or ctx.actor.bot_can_post):
        notes.append(shut_out_text(can_view=ctx.actor.bot_can_edit))
    if any(notes):
        await ctx.tell("\n".join(filter(None, notes)))


async def place(ctx: ChatContext, challenge_id: int, message_id: int | None) -> None:
    """Note where a post is, if the bot can reach it there by itself."""
    actor = ctx.actor
    if actor.bot_can_edit:
        await ctx.services.challenges.place_post(
            challenge_id, channel_id=actor.channel_id, message_id=message_id, can_post=actor.bot_can_post
        )


async def refresh(client: discord.Client, services: Services, challenge_id: int, put: Put) -> None:
    name = ChallengeJob(Task.CHALLENGE_POST, challenge_id).name
    await public_message.refresh(client, name, partial(_draw, services, challenge_id), put)


async def refresh_pressed(ctx: ChatContext, challenge_id: int) -> None:
    """Through a press on the post itself, which can edit it even where the bot is no member."""

    async def put(latest: Latest) -> bool:
        sent = await ctx.edit(latest.reply)
        # Discord may have refused the edit, so that the post has moved.
        if not sent.private and ctx.interaction.message and sent.id != ctx.interaction.message.id:
            await place(ctx, challenge_id, sent.id)
        return not sent.private

    if ctx.holds_its_message:
        await refresh(ctx.interaction.client, ctx.services, challenge_id, put)


async def hold(ctx: ChatContext, challenge_id: int) -> None:
    """Keep a press's right to edit its post while a question is answered in another message."""
    held = await ctx.hold_message()
    if ctx.holds_its_message:
        ctx.held_posts[challenge_id] = held


async def refresh_held(ctx: ChatContext, challenge_id: int) -> None:
    held = ctx.held_posts.pop(challenge_id, None)
    if not held or held.has_expired:
        return

    async def put(latest: Latest) -> bool:
        await held.change(latest.reply)
        # Meanwhile the post may have had to move to a new message.
        return latest.message_id in (None, held.id)

    await refresh(ctx.interaction.client, ctx.services, challenge_id, put)


def in_its_language(services: Services, challenge: Challenge) -> AbstractAsyncContextManager[None]:
    return for_everyone(services, challenge.post.guild_id, challenge.post.language)


async def _draw(services: Services, challenge_id: int) -> Latest:
    board, turnout = await services.challenges.for_the_post(challenge_id)
    challenge = board.challenge
    async with in_its_language(services, challenge):
        reply = await challenge_reply(board, turnout).drawn()
    note_shown = partial(services.challenges.note_shown, challenge)
    return Latest(reply, challenge.post.channel_id, challenge.post.message_id, note_shown)


async def _post_unless_it_arrived(ctx: ChatContext, challenge_id: int) -> None:
    with suppress(*NO_ANSWER):
        answer = await ctx.interaction.original_response()
        if not answer.flags.ephemeral:
            await place(ctx, challenge_id, answer.id)
    await ctx.services.outbox.put_off(
        ChallengeJob(Task.CHALLENGE_POST, challenge_id).name, ctx.services.context.clock()
    )
    await run_for_challenge(ctx, challenge_id)
    ctx.expect_news(False)
