"""Settings, help, and being forgotten."""

from bot.chat.account.help import help_reply
from bot.chat.account.messages import pings_reply, settings_reply
from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say
from bot.chat.core.options import (
    DisplayOption,
    LanguageOption,
)
from bot.chat.core.reply import RED, Button, Reply
from bot.chat.core.routes import Routes, route
from bot.errors import Refusal
from bot.i18n import in_language
from engine.phrases import phrase
from engine.variants import BATSFORD

routes = Routes()


@routes.command("settings")
async def settings(
    ctx: ChatContext,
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
    player = await ctx.services.players.configure(ctx.actor, language=language, **chosen)
    with in_language(player.language or ctx.interaction.locale.value):
        await ctx.send(settings_reply(player, await ctx.services.blocking.blocked(ctx.actor)))


@routes.press("unblock")
async def lift_block(ctx: ChatContext, blocked: str) -> None:
    await ctx.services.blocking.lift(ctx.actor, blocked)
    player = await ctx.services.players.player(ctx.actor.id)
    await ctx.edit(settings_reply(player, await ctx.services.blocking.blocked(ctx.actor)))


@routes.press("pings")
async def set_pings(ctx: ChatContext, on: int) -> None:
    player = await ctx.services.players.configure(ctx.actor, pings=bool(on))
    await (ctx.edit if ctx.on_private_message else ctx.send)(pings_reply(player))


@routes.press("manual", in_order=False)
async def help_at_a_table(ctx: ChatContext, game_id: int = 0) -> None:
    """Old buttons name their game."""
    await ctx.send(await _help(ctx, "moving"))


@routes.command("help", in_order=False)
async def help_command(ctx: ChatContext) -> None:
    """Start here: what the game is, how to move, and how to play with friends."""
    await ctx.send(await _help(ctx, "start"))


@routes.press("help", in_order=False)
async def help_page(ctx: ChatContext, page: str) -> None:
    await ctx.edit(await _help(ctx, page))


@routes.command("forget")
async def forget(ctx: ChatContext) -> None:
    """Delete all that is stored about you. Asks first."""
    question = say(
        "**Delete everything about you?** Your games, results, streaks and settings go for good. "
        "Where a rival's result rests on an attempt of yours, it stays without your name."
    )
    buttons = [
        Button(say("Keep it all"), route("keep")),
        Button(say("Delete everything"), route("forget", ctx.actor.id), RED),
    ]
    await ctx.send(Reply(question, [buttons]))


@routes.press("forget")
async def confirm_forget(ctx: ChatContext, player_id: int) -> None:
    if player_id != ctx.actor.id:
        raise Refusal(phrase("That question was for someone else. Use /forget yourself."))
    await ctx.services.erasure.forget(ctx.actor)
    await ctx.edit(
        Reply(
            say(
                "Done: nothing that is stored names you. You get no second attempt at a contest that is "
                "still open. Messages already in Discord stay until they are deleted there."
            )
        )
    )


@routes.press("keep")
async def keep(ctx: ChatContext) -> None:
    await ctx.edit(Reply(say("Nothing was deleted.")))


async def _help(ctx: ChatContext, page: str) -> Reply:
    application = ctx.interaction.client.application
    policy = application.privacy_policy_url if application else None
    if page == "start":
        variant = await ctx.services.daily.usual_variant(ctx.actor)
    else:
        variant = BATSFORD
    return help_reply(page, ctx.host_contact, policy=policy, variant=variant)
