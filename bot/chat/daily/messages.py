"""The daily deal's messages. None of them shows a card or a seed."""

from collections.abc import Sequence
from datetime import date

from bot.chat.core.markup import say
from bot.chat.core.reply import GREEN, Button, Reply, in_rows
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, rival_menu
from bot.chat.core.wording import game_name
from bot.i18n.arguments import Moment
from bot.model.game import StoredGame
from bot.model.session import GameSession
from bot.model.standings import Page
from engine.variants import Variant


def past_day_reply(day: date, variant: Variant, page: Page[StoredGame]) -> Reply:
    heading = say("**How this server did on {day}**, in {variant}", day=day, variant=variant.name)
    results = attempts_text(page) or say("Nobody played it.")
    return Reply(heading, rival_menu(page.lines) if page.own else [], details=results)


def unfinished_reply(tables: Sequence[GameSession]) -> Reply:
    lines = []
    buttons = []
    for session in tables:
        assert session.contest
        closes = Moment(session.contest.deadline, style="R")
        lines.append(
            say("⏳ You can still finish **{game}**. It closes {when}.", game=game_name(session), when=closes)
        )
        buttons.append(Button(game_name(session), route("resume", session.stored.id), GREEN))
    return Reply("\n".join(lines), in_rows(buttons))


def reminder_reply(is_on: bool, has_pings: bool) -> Reply:
    if not is_on:
        return Reply(say("🔕 The daily posts here won't mention you any more."))
    if not has_pings:
        text = say("🔔 Your reminder is set, but your pings are off. I mention you only once they are on.")
        return Reply(text, [[Button(say("Ping me again"), route("pings", 1))]])
    return Reply(
        say(
            "🔔 I'll mention you in the next daily posts. Tap **Remind me** again to stop. I also stop if "
            "you skip the daily and its puzzle here for a week."
        )
    )
