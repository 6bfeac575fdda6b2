"""Dealing, finding games again, settings, help, and being forgotten."""

from functools import partial

import aiohttp
import discord

from bot.chat.core.context import Exchange
from bot.chat.core.markup import say
from bot.chat.core.options import (
    LevelOption,
    RecordOption,
    SeedOption,
    TogetherOption,
    VariantOption,
)
from bot.chat.core.routes import Count, Routes
from bot.chat.play.game_list import games_reply
from bot.chat.play.shared_commands import begin
from bot.chat.table import show
from bot.decoding import decode
from bot.errors import Refusal
from bot.model.standings import PAGE_LENGTH
from bot.service.games.refs import NoGame, Ref
from engine.deal import parse_seed
from engine.phrases import phrase
from engine.record import MAX_RECORD_LENGTH
from engine.variants import Variant

routes = Routes()


@routes.command("new")
async def new(
    ask: Exchange,
    level: LevelOption | None = None,
    variant: VariantOption | None = None,
    together: TogetherOption | None = None,
    seed: SeedOption | None = None,
    any_shuffle: bool = False,
    record: RecordOption | None = None,
    file: discord.Attachment | None = None,
) -> None:
    """Deal a new game. Your earlier one is kept.

    Args:
        level: How hard a deal I choose. All are proven winnable. Default: your last, or easy.
        variant: Batsford has one pass through the stock; Batsford Again has two. Default: your last.
        together: One table for this whole channel. In a relay, nobody makes more than five moves in a row.
        seed: The number of a deal. Default: a random one that is proven winnable.
        any_shuffle: Deal any shuffle, which may be impossible.
        record: Go on from a record that /export gave, as a game that counts in no totals.
        file: The same, as a file.
    """
    if record or file:
        if variant or seed or any_shuffle or level or together or (record and file):
            raise Refusal(
                phrase("A record names its own variant and seed. Give one record, and nothing else.")
            )
        await show.show(
            ask, await ask.services.lobby.bring(ask.actor, await _text_of(file) if file else record or "")
        )
        return
    number = parse_seed(seed) if seed else None
    if together:
        chosen = variant or (await ask.services.lobby.player(ask.actor.id)).variant
        deal = partial(ask.services.together.deal, ask.actor, together, chosen, seed=number, level=level)
        await begin(ask, lambda reach: deal(any_shuffle=any_shuffle, is_reachable=reach))
        return
    await show.show(
        ask, await ask.services.lobby.new(ask.actor, variant, number, any_shuffle=any_shuffle, level=level)
    )


@routes.press("new")
async def new_deal(ask: Exchange, ref: Ref) -> None:
    old = await ask.services.play.table(ask.actor, ref)
    await show.show_next(ask, old, await ask.services.lobby.deal_after(ask.actor, old))


@routes.press("deal")
async def deal(ask: Exchange, variant: Variant) -> None:
    await show.show(ask, await ask.services.lobby.deal_once(ask.actor, variant), afresh=True)


@routes.press("same")
async def same_deal(ask: Exchange, game_id: int) -> None:
    await show.show(ask, await ask.services.lobby.same_deal(ask.actor, game_id), afresh=True)


@routes.press("anew")
async def try_again(ask: Exchange, game_id: int) -> None:
    await show.show(ask, await ask.services.lobby.try_again(ask.actor, game_id), afresh=True)


@routes.command("games")
async def games(ask: Exchange) -> None:
    """List your games and challenges, and open one."""
    await games_page(ask, 0)


@routes.press("games")
async def games_page(ask: Exchange, page: Count) -> None:
    found = await ask.services.lobby.tables(ask.actor, page * PAGE_LENGTH, PAGE_LENGTH + 1)
    invitations = [] if page else await ask.services.lobby.invitations(ask.actor)
    if not found and not invitations:
        raise NoGame(phrase("You have no game yet."))
    current = await ask.services.play.current_id(ask.actor)
    unwanted = [] if page else await ask.services.challenges.to_call_off(ask.actor)
    reply = games_reply(found, page, invitations, unwanted, reader=ask.actor.id, current=current)
    await (ask.edit(reply) if ask.interaction.message else ask.send(reply))


@routes.press("resume")
async def resume(ask: Exchange, game_id: int) -> None:
    await show.show(ask, await ask.services.lobby.resume(ask.actor, game_id), afresh=True)


@routes.press("untip")
async def stop_tips(ask: Exchange, ref: Ref) -> None:
    await ask.services.lobby.configure(ask.actor, tips=False)
    table = await ask.services.play.table(ask.actor, ref)
    await show.show(ask, table, note=say("Tips are off. /settings turns them on again."))


async def _text_of(file: discord.Attachment) -> str:
    # UTF-16, as Notepad can save it, takes two bytes a character.
    if file.size > 2 * MAX_RECORD_LENGTH + 2:
        raise Refusal(
            phrase(
                "That file is too large: a record holds at most {most} characters.", most=MAX_RECORD_LENGTH
            )
        )
    try:
        data = await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal(phrase("Discord would not give me that file. Attach it again.")) from None
    if (text := decode(data)) is None:
        raise Refusal(phrase("That is not a text file. Attach the one that /export gave you."))
    return text
