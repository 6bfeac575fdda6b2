"""Challenges: issuing them, and the buttons on their cards."""

from typing import Literal

import discord
from discord.app_commands import Range

from bot.chat.challenges import jobs as courier
from bot.chat.challenges.jobs import refresh_after
from bot.chat.challenges.post import call_off_question, card_copy, deal_reply
from bot.chat.core.context import Exchange
from bot.chat.core.markup import say
from bot.chat.core.options import LevelOrPuzzleOption, SeedOption, VariantOption
from bot.chat.core.reply import Reply
from bot.chat.core.routes import Count, Routes, route
from bot.chat.table.show import show
from bot.errors import Refusal
from bot.model.contest import Contest, ContestState
from bot.service.challenges.matches import MAX_DEALS
from bot.service.challenges.service import DEFAULT_DAYS, MAX_DAYS, Terms
from bot.service.games.refs import Ref
from engine.deal import parse_seed
from engine.phrases import phrase

routes = Routes()
Days = Range[int, 1, MAX_DAYS]
_Deals = Range[int, 1, MAX_DEALS]


@routes.command("challenge")
async def challenge_command(
    ask: Exchange,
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
        level: How hard a deal, or a two-minute puzzle. Default: your last.
        deals: How many deals or puzzles make the match, up to 7. Default: 1.
        days: How long it stays open. Default: 3.
        variant: Default: your last.
        help: Default: limited, to 3 hints and 10 turned cards taken back, as in a daily.
        undo: Strict means that a turned card cannot be taken back.
        seed: The number of a deal. Default: a secret one that is proven winnable.
    """
    is_me = friend is not None and friend == ask.interaction.client.user
    if friend and friend.bot and not is_me:
        raise Refusal(phrase("Other bots can't play. Challenge a person, or me."))
    terms = Terms(
        variant or (await ask.services.lobby.player(ask.actor.id)).variant,
        friend=await ask.meet(friend) if friend else None,
        against_bot=is_me,
        seed=parse_seed(seed) if seed else None,
        days=days,
        strict=undo == "strict",
        level=level,
        limited=help == "limited",
        deals=deals,
        friend_can_view=not friend or is_me or _can_view(ask, friend),
    )
    await courier.post(ask, await ask.services.challenges.issue(ask.actor, terms))


@routes.press("dare")
async def challenge_to_this_deal(ask: Exchange, ref: Ref) -> None:
    await courier.post(ask, await ask.services.challenges.dare(ask.actor, ref))


@routes.press("join")
async def join(ask: Exchange, contest_id: int) -> None:
    await _hold_card(ask, contest_id)
    await show(ask, await ask.services.challenges.join(ask.actor, contest_id), afresh=True)


@routes.press("decline")
async def decline(ask: Exchange, contest_id: int) -> None:
    await _ask_first(ask, contest_id, ContestState.DECLINED)


@routes.press("cancel")
async def cancel(ask: Exchange, contest_id: int) -> None:
    await _ask_first(ask, contest_id, ContestState.CANCELLED)


@routes.press("off")
async def call_off(ask: Exchange, contest_id: int, declining: int, block: int = 0) -> None:
    how = ContestState.DECLINED if declining else ContestState.CANCELLED
    await ask.services.challenges.call_off(ask.actor, contest_id, how, block=bool(declining and block))
    ask.after(courier.refresh_held, ask, contest_id)
    ask.after(refresh_after, ask, contest_id)
    if declining:
        done = say("You declined the duel.")
    else:
        done = say("You cancelled the challenge.")
    await ask.edit(
        Reply(
            f"{done} " + say("They can send you no more, until you allow it in /settings.") if block else done
        )
    )


@routes.press("block")
async def block_challenger(ask: Exchange, contest_id: int) -> None:
    await ask.services.blocking.block(ask.actor, contest_id)
    await ask.tell(say("They can send you no more, until you allow it in /settings."))


@routes.press("stay")
async def keep_open(ask: Exchange) -> None:
    await ask.edit(Reply(say("It stays open.")))


@routes.press("close")
async def close_early(ask: Exchange, contest_id: int) -> None:
    await _hold_card(ask, contest_id)
    await ask.services.challenges.close_early(ask.actor, contest_id)


@routes.press("mine")
async def open_own(ask: Exchange, contest_id: int) -> None:
    """The button on a notice: the reader's table, or once it is over, their result."""
    contest = await ask.services.challenges.contest(contest_id)
    if contest.state == ContestState.OPEN:
        await show(ask, await ask.services.challenges.join(ask.actor, contest_id), afresh=True)
    else:
        await result(ask, contest_id)


@routes.press("rematch")
async def rematch(ask: Exchange, contest_id: int) -> None:
    await courier.post(ask, await ask.services.challenges.rematch(ask.actor, contest_id))


@routes.press("result", in_turn=False)
async def result(ask: Exchange, contest_id: int) -> None:
    card = await ask.services.challenges.card(contest_id)
    ask.note_shown(card.contest)
    await ask.send(card_copy(card, ask.actor.id))


@routes.press("leg", in_turn=False)
async def one_deal(ask: Exchange, contest_id: int) -> None:
    await ask.send(deal_reply(await ask.services.challenges.one_deal(contest_id), ask.actor.id))


@routes.press("standings", in_turn=False)
async def turn_standings(ask: Exchange, contest_id: int, page: Count) -> None:
    await ask.edit(card_copy(await ask.services.challenges.card(contest_id), ask.actor.id, page))


def _can_view(ask: Exchange, friend: discord.abc.User) -> bool:
    """In a server, Discord sends what a member may do in this channel."""
    if not isinstance(friend, discord.Member):
        return not ask.actor.guild_id
    return friend.resolved_permissions is None or friend.resolved_permissions.view_channel


async def _ask_first(ask: Exchange, contest_id: int, how: ContestState) -> None:
    await _hold_card(ask, contest_id)
    await ask.services.challenges.check_call_off(ask.actor, contest_id, how)
    if _pressed_card(ask, await ask.services.challenges.contest(contest_id)):
        await courier.hold(ask, contest_id)
    await ask.send(call_off_question(contest_id, how))


async def _hold_card(ask: Exchange, contest_id: int) -> None:
    """Keep this press's right to edit its card, and use it once the press has had its effect."""
    await ask.defer()
    contest = await ask.services.challenges.contest(contest_id)
    card = _pressed_card(ask, contest)
    is_in_reach = contest.guild_id and contest.message_id and not contest.is_mute
    if card and not is_in_reach:
        await courier.place(ask, contest_id, card.id)
    ask.after(refresh_after, ask, contest_id, pressed=card is not None)


def _pressed_card(ask: Exchange, contest: Contest) -> discord.Message | None:
    """The pressed message, if it is this challenge's card. A press can carry another's id."""
    message = ask.interaction.message
    if not message or ask.on_private_message:
        return None
    rows = (getattr(row, "children", ()) for row in message.components)
    offers_play = any(control.custom_id == route("join", contest.id) for row in rows for control in row)
    return message if offers_play or message.id == contest.message_id else None
