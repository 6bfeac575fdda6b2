"""Challenges: issuing them, and the buttons on their posts."""

from collections.abc import Iterable, Iterator
from typing import Literal

import discord
from discord.app_commands import Range

from bot.chat.challenges import posting
from bot.chat.challenges.post import call_off_question, challenge_copy, deal_reply
from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say
from bot.chat.core.options import LevelOrPuzzleOption, SeedOption, VariantOption
from bot.chat.core.outbox import run_for_challenge
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Routes, route
from bot.chat.table.show import show
from bot.errors import Refusal
from bot.model.challenge import Challenge
from bot.model.contest import ContestState
from bot.model.parties import Anyone, Bot, Person
from bot.service.challenges.issuing import DEFAULT_DAYS, MAX_DAYS, Terms
from bot.service.challenges.matches import MAX_DEALS
from bot.service.games.refs import Ref
from engine.deal import parse_seed
from engine.phrases import phrase

routes = Routes()
Days = Range[int, 1, MAX_DAYS]
_Deals = Range[int, 1, MAX_DEALS]


@routes.command("challenge")
async def challenge_command(
    ctx: ChatContext,
    friend: discord.User | None = None,
    level: LevelOrPuzzleOption | None = None,
    deals: _Deals = 1,
    days: Days = DEFAULT_DAYS,
    variant: VariantOption | None = None,
    help: Literal["unlimited", "limited"] = "limited",
    undo: Literal["unlimited", "strict"] = "unlimited",
    seed: SeedOption | None = None,
) -> None:
    """Challenge a friend, or anyone here, to the same deal.

    Args:
        friend: Your rival in a duel, which can be me. Default: anyone may join.
        level: A five-minute game, a full one, or a two-minute puzzle. Default: quick.
        deals: How many deals or puzzles make the match, up to 7. Default: 1.
        days: How long it stays open. Default: 3.
        variant: Default: your last.
        help: Default: limited, to 3 hints and 10 take-backs, as in a daily.
        undo: Strict means that nobody can undo a flip or a draw.
        seed: The number of a deal. Default: a secret one that can be won.
    """
    terms = Terms(
        variant or (await ctx.services.players.player(ctx.actor.id)).variant,
        await _opponent(ctx, friend),
        seed=parse_seed(seed) if seed else None,
        days=days,
        strict=undo == "strict",
        level=level,
        limited=help == "limited",
        deals=deals,
        friend_can_view=not friend or friend.bot or _can_view(ctx, friend),
    )
    await posting.post(ctx, await ctx.services.issuing.issue(ctx.actor, terms))


@routes.press("dare")
async def challenge_to_this_deal(ctx: ChatContext, ref: Ref) -> None:
    session = await ctx.services.play.session(ctx.actor, ref)
    await posting.post(ctx, await ctx.services.issuing.dare(ctx.actor, session))


@routes.press("join")
async def join(ctx: ChatContext, challenge_id: int) -> None:
    await _hold_post(ctx, challenge_id)
    await show(ctx, await ctx.services.challenges.join(ctx.actor, challenge_id), afresh=True)


@routes.press("decline")
async def decline(ctx: ChatContext, challenge_id: int) -> None:
    await _ask_first(ctx, challenge_id, ContestState.DECLINED)


@routes.press("cancel")
async def cancel(ctx: ChatContext, challenge_id: int) -> None:
    await _ask_first(ctx, challenge_id, ContestState.CANCELLED)


@routes.press("off")
async def call_off(ctx: ChatContext, challenge_id: int, declining: int, block: int = 0) -> None:
    how = ContestState.DECLINED if declining else ContestState.CANCELLED
    await ctx.services.challenges.call_off(ctx.actor, challenge_id, how, block=bool(declining and block))
    ctx.after(posting.refresh_held, ctx, challenge_id)
    ctx.after(run_for_challenge, ctx, challenge_id)
    if declining:
        done = say("You declined the duel.")
    else:
        done = say("You cancelled the challenge.")
    await ctx.edit(
        Reply(
            f"{done} " + say("They can send you no more, until you allow it in /settings.") if block else done
        )
    )


@routes.press("block")
async def block_challenger(ctx: ChatContext, challenge_id: int) -> None:
    await ctx.services.blocking.block(ctx.actor, challenge_id)
    await ctx.tell(say("They can send you no more, until you allow it in /settings."))


@routes.press("stay")
async def keep_open(ctx: ChatContext) -> None:
    await ctx.edit(Reply(say("It stays open.")))


@routes.press("close")
async def close_early(ctx: ChatContext, challenge_id: int) -> None:
    await _hold_post(ctx, challenge_id)
    await ctx.services.challenges.close_early(ctx.actor, challenge_id)


@routes.press("mine")
async def open_own(ctx: ChatContext, challenge_id: int) -> None:
    """The button on a notice: the reader's table, or once it is over, their result."""
    if (await ctx.services.challenges.load(challenge_id)).state == ContestState.OPEN:
        ctx.after(run_for_challenge, ctx, challenge_id)
        await show(ctx, await ctx.services.challenges.join(ctx.actor, challenge_id), afresh=True)
    else:
        await result(ctx, challenge_id)


@routes.press("rematch")
async def rematch(ctx: ChatContext, challenge_id: int) -> None:
    await posting.post(ctx, await ctx.services.issuing.rematch(ctx.actor, challenge_id))


@routes.press("result", in_order=False)
async def result(ctx: ChatContext, challenge_id: int) -> None:
    board = await ctx.services.challenges.scoreboard(challenge_id)
    ctx.shown_challenge = board.challenge
    await ctx.send(challenge_copy(board, ctx.actor.id))


@routes.press("leg", in_order=False)
async def one_deal(ctx: ChatContext, contest_id: int) -> None:
    await ctx.send(deal_reply(await ctx.services.challenges.one_deal(contest_id), ctx.actor.id))


@routes.press("standings", in_order=False)
async def turn_standings(ctx: ChatContext, challenge_id: int, page: Count) -> None:
    await ctx.edit(challenge_copy(await ctx.services.challenges.scoreboard(challenge_id), ctx.actor.id, page))


async def _opponent(ctx: ChatContext, friend: discord.User | None) -> Person | Bot | Anyone:
    if not friend:
        return Anyone()
    if friend == ctx.interaction.client.user:
        return Bot(friend.id, friend.display_name)
    if friend.bot:
        raise Refusal(phrase("Other bots can't play. Challenge a person, or me."))
    return (await ctx.meet(friend)).person


def _can_view(ctx: ChatContext, friend: discord.abc.User) -> bool:
    """In a server, Discord sends what a member may do in this channel."""
    if not isinstance(friend, discord.Member):
        return not ctx.actor.guild_id
    return friend.resolved_permissions is None or friend.resolved_permissions.view_channel


async def _ask_first(ctx: ChatContext, challenge_id: int, how: ContestState) -> None:
    await _hold_post(ctx, challenge_id)
    await ctx.services.challenges.check_call_off(ctx.actor, challenge_id, how)
    if _pressed_post(ctx, await ctx.services.challenges.load(challenge_id)):
        await posting.hold(ctx, challenge_id)
    await ctx.send(call_off_question(challenge_id, how))


async def _hold_post(ctx: ChatContext, challenge_id: int) -> None:
    """Keep this press's right to edit its post, and use it once the press has had its effect."""
    await ctx.defer()
    challenge = await ctx.services.challenges.load(challenge_id)
    if pressed := _pressed_post(ctx, challenge):
        if not (challenge.post.message_id and challenge.post.can_post):
            await posting.place(ctx, challenge_id, pressed.id)
        ctx.after(posting.refresh_pressed, ctx, challenge_id)
    ctx.after(run_for_challenge, ctx, challenge_id)


def _pressed_post(ctx: ChatContext, challenge: Challenge) -> discord.Message | None:
    """The pressed message, if it is this challenge's post. A press can carry another's id."""
    message = ctx.interaction.message
    if not message or ctx.on_private_message:
        return None
    offers_play = route("join", challenge.id) in _routes_in(message.components)
    return message if offers_play or message.id == challenge.post.message_id else None


def _routes_in(components: Iterable[object]) -> Iterator[str]:
    for each in components:
        yield getattr(each, "custom_id", "")
        yield from _routes_in(getattr(each, "children", ()))
