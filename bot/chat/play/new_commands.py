"""Dealing, and finding games again."""

import aiohttp
import discord

from bot.chat.core.context import ChatContext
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
from bot.chat.play.shared_commands import post_new, require_a_public_place
from bot.chat.table import show
from bot.decoding import decode
from bot.errors import Refusal
from bot.model.standings import PAGE_LENGTH
from bot.service.games.refs import NoGame, Ref
from engine.coach.levels import Level
from engine.deal import parse_seed
from engine.phrases import phrase
from engine.record import MAX_RECORD_LENGTH
from engine.variants import Variant

routes = Routes()


@routes.command("new")
async def new(
    ctx: ChatContext,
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
        level: A five-minute game, or a full one. All can be won. Default: your last, or easy.
        variant: Batsford has one pass through the stock; Batsford Again has two. Default: your last.
        together: One table for this whole channel. In a relay, nobody makes more than five moves in a row.
        seed: The number of a deal. Default: a random one that can be won.
        any_shuffle: Deal any shuffle, which may be impossible.
        record: Go on from a record that /export gave. It won't count in your stats.
        file: The same, as a file.
    """
    if record or file:
        if variant or seed or any_shuffle or level or together or (record and file):
            raise Refusal(
                phrase("A record names its own variant and seed. Give one record, and nothing else.")
            )
        await show.show(
            ctx, await ctx.services.lobby.bring(ctx.actor, await _text_of(file) if file else record or "")
        )
        return
    number = parse_seed(seed) if seed else None
    if together:
        chosen = variant or (await ctx.services.players.player(ctx.actor.id)).variant
        require_a_public_place(ctx)
        game_id = await ctx.services.shared_tables.deal(
            ctx.actor, together, chosen, seed=number, any_shuffle=any_shuffle, level=level
        )
        await post_new(ctx, game_id)
        return
    await show.show(
        ctx, await ctx.services.lobby.new(ctx.actor, variant, number, any_shuffle=any_shuffle, level=level)
    )


@routes.press("new")
async def new_deal(ctx: ChatContext, ref: Ref) -> None:
    old = await ctx.services.play.session(ctx.actor, ref)
    await show.show_next(ctx, old, await ctx.services.lobby.deal_after(ctx.actor, old))


@routes.press("deal")
async def deal(ctx: ChatContext, variant: Variant) -> None:
    """Only old messages have this button."""
    await show.show(ctx, await ctx.services.lobby.deal_once(ctx.actor, variant, None), afresh=True)


@routes.press("quick")
async def quick_game(ctx: ChatContext, after: int) -> None:
    await _deal_next(ctx, Level.QUICK, after)


@routes.press("full")
async def full_game(ctx: ChatContext, after: int) -> None:
    await _deal_next(ctx, None, after)


async def _deal_next(ctx: ChatContext, level: Level | None, after: int) -> None:
    """`after` is the game under whose table the button stands, or 0."""
    lobby = ctx.services.lobby
    if not after:
        await show.show(ctx, await lobby.deal_once(ctx.actor, None, level), afresh=True)
        return
    old = await ctx.services.play.session(ctx.actor, Ref(after))
    # The player did not choose a puzzle's variant.
    variant = None if old.stored.is_puzzle else old.stored.deal.variant
    await show.show_next(ctx, old, await lobby.deal_once(ctx.actor, variant, level, after))


@routes.press("same")
async def same_deal(ctx: ChatContext, game_id: int) -> None:
    await show.show(ctx, await ctx.services.lobby.same_deal(ctx.actor, game_id), afresh=True)


@routes.press("anew")
async def try_again(ctx: ChatContext, game_id: int) -> None:
    await show.show(ctx, await ctx.services.lobby.try_again(ctx.actor, game_id), afresh=True)


@routes.command("games")
async def games(ctx: ChatContext) -> None:
    """List your games and challenges, and open one."""
    await games_page(ctx, 0)


@routes.press("games")
async def games_page(ctx: ChatContext, page: Count) -> None:
    found = await ctx.services.lobby.tables(ctx.actor, page * PAGE_LENGTH, PAGE_LENGTH + 1)
    invitations = [] if page else await ctx.services.challenges.invitations(ctx.actor)
    if not found and not invitations:
        raise NoGame(phrase("You have no game yet."))
    current = await ctx.services.play.current_id(ctx.actor)
    unwanted = [] if page else await ctx.services.challenges.to_call_off(ctx.actor)
    reply = games_reply(found, page, invitations, unwanted, reader=ctx.actor.id, current=current)
    await (ctx.edit(reply) if ctx.interaction.message else ctx.send(reply))


@routes.press("resume")
async def resume(ctx: ChatContext, game_id: int) -> None:
    await show.show(ctx, await ctx.services.play.session(ctx.actor, Ref(game_id)), afresh=True)


@routes.press("untip")
async def stop_tips(ctx: ChatContext, ref: Ref) -> None:
    await ctx.services.players.configure(ctx.actor, tips=False)
    session = await ctx.services.play.session(ctx.actor, ref)
    await show.show(ctx, session, note=say("Tips are off. /settings turns them on again."))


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
