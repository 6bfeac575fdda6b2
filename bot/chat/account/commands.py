"""Settings, help, and being forgotten."""

from contextlib import suppress

from bot.chat.account.help import help_reply
from bot.chat.account.messages import pings_reply, settings_reply
from bot.chat.core.context import Exchange
from bot.chat.core.markup import say
from bot.chat.core.options import (
    DisplayOption,
    LanguageOption,
)
from bot.chat.core.reply import RED, Button, Reply
from bot.chat.core.routes import Routes, route
from bot.errors import Refusal
from bot.i18n import in_language
from bot.service.games.refs import Ref
from engine.phrases import phrase
from engine.variants import BATSFORD

routes = Routes()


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
