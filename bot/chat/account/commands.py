"""Settings, help, and being forgotten."""

from bot.chat.account.help import help_reply
from bot.chat.account.messages import SWITCHES, pings_reply, settings_reply
from bot.chat.core.context import ChatContext
from bot.chat.core.markup import say
from bot.chat.core.options import DisplayOption, LanguageOption
from bot.chat.core.reply import RED, Button, Reply
from bot.chat.core.routes import Outdated, Routes, route
from bot.errors import Refusal
from bot.i18n import CODES, in_language
from bot.model.player import Display, Player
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
        pings: Mention you for your challenges, and for reminders that you ask for.
        private: Show your tables only to you.
        autoplay: Send cards home automatically when that is safe.
        tips: Explain each thing once, when it first matters.
    """
    chosen = {"autoplay": autoplay, "private": private, "display": display, "pings": pings, "tips": tips}
    player = await ctx.services.players.configure(ctx.actor, language=language, **chosen)
    await ctx.send(await _panel(ctx, player))


@routes.press("switch")
async def flip_switch(ctx: ChatContext, setting: str, on: int) -> None:
    if setting not in SWITCHES:
        raise Outdated
    await _change(ctx, **{setting: bool(on)})


@routes.press("display")
async def choose_display(ctx: ChatContext, display: Display) -> None:
    await _change(ctx, display=display)


@routes.press("language")
async def choose_language(ctx: ChatContext, code: str) -> None:
    if code not in ("", *CODES):
        raise Outdated
    await _change(ctx, language=code)


@routes.press("unblock")
async def lift_block(ctx: ChatContext, blocked: str) -> None:
    await ctx.services.blocking.lift(ctx.actor, blocked)
    await _change(ctx)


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
        "**Delete everything about you?** Your games, results, streaks and settings go for good. If a "
        "rival's result depends on a game of yours, that game stays, without your name."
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
                "Done. Nothing that I keep names you now. You get no second try at a daily or challenge "
                "that is still open. Old messages stay in Discord until they are deleted there."
            )
        )
    )


@routes.press("keep")
async def keep(ctx: ChatContext) -> None:
    await ctx.edit(Reply(say("Nothing was deleted.")))


async def _change(ctx: ChatContext, **settings: bool | str) -> None:
    player = await ctx.services.players.configure(ctx.actor, **settings)
    await ctx.edit(await _panel(ctx, player))


async def _panel(ctx: ChatContext, player: Player) -> Reply:
    """In the player's language, which this very press may have changed."""
    blocked = await ctx.services.blocking.blocked(ctx.actor)
    with in_language(player.language or ctx.interaction.locale.value):
        return settings_reply(player, blocked)


async def _help(ctx: ChatContext, page: str) -> Reply:
    application = ctx.interaction.client.application
    policy = application.privacy_policy_url if application else None
    if page == "start":
        variant = await ctx.services.daily.usual_variant(ctx.actor)
    else:
        variant = BATSFORD
    return help_reply(page, ctx.host_contact, policy=policy, variant=variant)
