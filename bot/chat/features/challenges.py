"""Challenges: issuing them, and the buttons on their cards."""

from functools import partial
from typing import Literal

import discord
from discord.app_commands import Range

from bot.chat import cards
from bot.chat.exchange import Exchange
from bot.chat.messages.card import card_copy
from bot.chat.options import SeedOption, VariantOption
from bot.chat.routes import Routes
from bot.chat.tables import show
from bot.errors import Refusal
from bot.records import Actor, ContestState
from bot.service.challenges import DEFAULT_DAYS, MAX_DAYS, Terms
from bot.service.coach import require_unlocked
from bot.service.play import Ref
from engine.deal import parse_seed

routes = Routes()
Days = Range[int, 1, MAX_DAYS]


@routes.command("challenge")
async def challenge(
    ask: Exchange,
    friend: discord.User | None = None,
    variant: VariantOption | None = None,
    seed: SeedOption | None = None,
    days: Days = DEFAULT_DAYS,
    undo: Literal["unlimited", "strict"] = "unlimited",
) -> None:
    """Challenge a friend, or anyone here, to the same deal.

    Args:
        friend: Your rival in a duel, which can be me. Default: anyone may join.
        variant: Default: your last.
        seed: The number of a deal. Default: a secret one that is proven winnable.
        days: How long it stays open. Default: 3.
        undo: Strict means that a turned card cannot be taken back.
    """
    is_me = friend is not None and friend == ask.interaction.client.user
    if friend and friend.bot and not is_me:
        raise Refusal("Other bots can't play. Challenge a person, or me.")
    terms = Terms(
        variant or (await ask.services.lobby.player(ask.actor.id)).variant,
        friend=Actor(friend.id, friend.display_name) if friend else None,
        against_bot=is_me,
        seed=parse_seed(seed) if seed else None,
        days=days,
        strict=undo == "strict",
    )
    await cards.post(ask, await ask.services.challenges.issue(ask.actor, terms))


@routes.press("dare")
async def challenge_to_this_deal(ask: Exchange, ref: Ref) -> None:
    table = await ask.services.play.table(ask.actor, ref)
    require_unlocked(table, "A new challenge")
    await ask.only_once(f"dare:{table.saved.id}")
    await cards.post(
        ask, await ask.services.challenges.issue(ask.actor, Terms(table.saved.variant, seed=table.saved.seed))
    )


@routes.press("join")
async def join(ask: Exchange, contest_id: int) -> None:
    await _hold_card(ask, contest_id)
    await show(ask, await ask.services.challenges.join(ask.actor, contest_id), afresh=True)


@routes.press("decline")
async def decline(ask: Exchange, contest_id: int) -> None:
    await _hold_card(ask, contest_id)
    await ask.services.challenges.call_off(ask.actor, contest_id, ContestState.DECLINED)


@routes.press("cancel")
async def cancel(ask: Exchange, contest_id: int) -> None:
    await _hold_card(ask, contest_id)
    await ask.services.challenges.call_off(ask.actor, contest_id, ContestState.CANCELLED)


@routes.press("rematch")
async def rematch(ask: Exchange, contest_id: int) -> None:
    await cards.post(ask, await ask.services.challenges.rematch(ask.actor, contest_id))


@routes.press("result", in_turn=False)
async def result(ask: Exchange, contest_id: int) -> None:
    card = await ask.services.challenges.card(contest_id)
    await ask.send(card_copy(card))


async def _hold_card(ask: Exchange, contest_id: int) -> None:
    """Keep this press's right to edit its card, and use it once the press has had its effect."""
    await ask.defer()
    ask.afterwards.append(partial(cards.refresh_after, ask, contest_id, pressed=not ask.on_private_message))
