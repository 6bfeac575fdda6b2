"""Dealing, finding games again, settings, help, and being forgotten."""

from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot.chat import tables
from bot.chat.exchange import Exchange
from bot.chat.features.together import begin
from bot.chat.messages.help import help_reply
from bot.chat.messages.lobby import games_reply, pings_reply, settings_reply
from bot.chat.messages.voice import say
from bot.chat.options import (
    DisplayOption,
    LanguageOption,
    LevelOption,
    RecordOption,
    SeedOption,
    TogetherOption,
    VariantOption,
)
from bot.chat.reply import RED, Button, Reply
from bot.chat.routes import Count, Routes, route
from bot.decoding import decode
from bot.errors import Refusal
from bot.languages import in_language
from bot.service.play import NoGame, Ref
from bot.standings import PAGE_LENGTH
from engine.deal import parse_seed
from engine.phrases import phrase
from engine.record import MAX_RECORD_LENGTH
from engine.variants import BATSFORD, Variant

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
        await tables.show(
            ask, await ask.services.lobby.bring(ask.actor, await _text_of(file) if file else record or "")
        )
        return
    number = parse_seed(seed) if seed else None
    if together:
        chosen = variant or (await ask.services.lobby.player(ask.actor.id)).variant
        deal = partial(ask.services.together.deal, ask.actor, together, chosen, seed=number, level=level)
        await begin(ask, lambda reach: deal(any_shuffle=any_shuffle, is_reachable=reach))
        return
    await tables.show(
        ask, await ask.services.lobby.new(ask.actor, variant, number, any_shuffle=any_shuffle, level=level)
    )


@routes.press("new")
async def new_deal(ask: Exchange, ref: Ref) -> None:
    old = await ask.services.play.table(ask.actor, ref)
    await tables.show_next(ask, old, await ask.services.lobby.deal_after(ask.actor, old))


@routes.press("deal")
async def deal(ask: Exchange, variant: Variant) -> None:
    await tables.show(ask, await ask.services.lobby.deal_once(ask.actor, variant), afresh=True)


@routes.press("same")
async def same_deal(ask: Exchange, game_id: int) -> None:
    await tables.show(ask, await ask.services.lobby.same_deal(ask.actor, game_id), afresh=True)


@routes.press("anew")
async def try_again(ask: Exchange, game_id: int) -> None:
    await tables.show(ask, await ask.services.lobby.try_again(ask.actor, game_id), afresh=True)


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
    await tables.show(ask, await ask.services.lobby.resume(ask.actor, game_id), afresh=True)


@routes.command("settings")
async def settings(
    ask: Exchange,
    display: DisplayOption | None = None,
    language: LanguageOption | None = None,
    pings: bool | None = None,
    private: bool | None = None,
    autoplay: bool | None = None,
    tips: bool | None = None,
) -> None:
    """See or change your settings.

    Args:
        display: Standard, four-colour suits, high contrast, or text for screen readers.
        language: The one that I speak to you. Automatic follows your Discord.
        pings: Mention you when you are challenged, when it is your go, and with the result.
        private: Show your tables only to you.
        autoplay: Send cards home automatically when that is safe.
        tips: Explain each thing once, when it first matters.
    """
    chosen = {"autoplay": autoplay, "private": private, "display": display, "pings": pings, "tips": tips}
    player = await ask.services.lobby.configure(ask.actor, language=language, **chosen)
    with in_language(player.language or ask.interaction.locale.value):
        await ask.send(settings_reply(player, await ask.services.blocking.blocked(ask.actor)))


@routes.press("unblock")
async def lift_block(ask: Exchange, blocked: str) -> None:
    await ask.services.blocking.lift(ask.actor, blocked)
    player = await ask.services.lobby.player(ask.actor.id)
    await ask.edit(settings_reply(player, await ask.services.blocking.blocked(ask.actor)))


@routes.press("untip")
async def stop_tips(ask: Exchange, ref: Ref) -> None:
    await ask.services.lobby.configure(ask.actor, tips=False)
    table = await ask.services.play.table(ask.actor, ref)
    await tables.show(ask, table, note=say("Tips are off. /settings turns them on again."))


@routes.press("pings")
async def set_pings(ask: Exchange, on: int) -> None:
    player = await ask.services.lobby.configure(ask.actor, pings=bool(on))
    await (ask.edit if ask.on_private_message else ask.send)(pings_reply(player))


@routes.press("manual", in_turn=False)
async def help_at_a_table(ask: Exchange, game_id: int = 0) -> None:
    if game_id:
        with suppress(Refusal):
            await ask.services.play.table(ask.actor, Ref(game_id))
    await ask.send(await _help(ask, "moving"))


@routes.command("help", in_turn=False)
async def help_command(ask: Exchange) -> None:
    """Start here: what the game is, how to move, and how to play with friends."""
    await ask.send(await _help(ask, "start"))


@routes.press("help", in_turn=False)
async def help_page(ask: Exchange, page: str) -> None:
    await ask.edit(await _help(ask, page))


@routes.command("forget")
async def forget(ask: Exchange) -> None:
    """Delete all that is stored about you. Asks first."""
    question = say(
        "**Delete everything about you?** Your games, results, streaks and settings go for good. "
        "Where a rival's result rests on an attempt of yours, it stays without your name."
    )
    buttons = [
        Button(say("Keep it all"), route("keep")),
        Button(say("Delete everything"), route("forget", ask.actor.id), RED),
    ]
    await ask.send(Reply(question, [buttons]))


@routes.press("forget")
async def confirm_forget(ask: Exchange, player_id: int) -> None:
    if player_id != ask.actor.id:
        raise Refusal(phrase("That question was for someone else. Use /forget yourself."))
    await ask.services.lobby.forget(ask.actor)
    ask.services.names.forget(ask.actor.id)
    await ask.edit(
        Reply(
            say(
                "Done: nothing that is stored names you. You get no second attempt at a contest that is "
                "still open. Messages already in Discord stay until they are deleted there."
            )
        )
    )


@routes.press("keep")
async def keep(ask: Exchange) -> None:
    await ask.edit(Reply(say("Nothing was deleted.")))


async def _help(ask: Exchange, page: str) -> Reply:
    application = ask.interaction.client.application
    policy = application.privacy_policy_url if application else None
    if page == "start":
        variant = await ask.services.daily.usual_variant(ask.actor)
    else:
        variant = BATSFORD
    return help_reply(page, ask.host_contact, policy=policy, variant=variant)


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
