"""The daily deal's messages. None of them shows a card or a seed."""

from collections.abc import Sequence
from datetime import date

from bot.chat.core.game_buttons import daily_button, puzzle_button
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import GREEN, Button, Reply, in_rows
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, rival_menu, stars_text
from bot.chat.core.wording import dotted, game_name, result_text
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar
from bot.model.game import StoredGame
from bot.model.server import Server
from bot.model.session import GameSession
from bot.model.standings import Page
from bot.model.stars import stars_of
from bot.service.daily.day_result import is_for_fun
from engine.variants import Variant

_BAR_LENGTH = 8
_DEFAULTS = Server(0)


def past_day_reply(day: date, variant: Variant, page: Page[StoredGame]) -> Reply:
    heading = say("**How this server did on {day}**, in {variant}", day=day, variant=variant.name)
    results = attempts_text(page) or say("Nobody played it.")
    return Reply(heading, rival_menu(page.lines) if page.own else [], details=results)


def unfinished_reply(tables: Sequence[GameSession]) -> Reply:
    lines = []
    buttons = []
    for session in tables:
        assert session.contest
        closes = Moment(session.contest.deadline, relative=True)
        lines.append(
            say("⏳ You can still finish **{game}**. It closes {when}.", game=game_name(session), when=closes)
        )
        buttons.append(Button(game_name(session), route("resume", session.stored.id), GREEN))
    return Reply("\n".join(lines), in_rows(buttons))


def share_reply(session: GameSession, name: str, streak: int) -> Reply:
    stored = session.stored
    figures = dotted(
        None if is_for_fun(session) else stars_text(stars_of(stored)),
        result_text(stored),
        say("par {par}", par=stored.deal.par) if stored.deal.par else None,
        None if session.has_ended else say("still playing"),
        "🔥 " + say_count("{count}-day streak", "{count}-day streak", streak) if streak else None,
    )
    heading = dotted(
        f"**{plain(name)}**", game_name(session), say("for fun") if is_for_fun(session) else None
    )
    if stored.is_puzzle:
        return Reply(f"{heading}\n{'🧩✅' if stored.ever_won else '🧩'} {figures}", [[puzzle_button()]])
    filled = _BAR_LENGTH * stored.cards_brought // stored.deal.cards_to_go
    bar = "🟩" * filled + "⬛" * (_BAR_LENGTH - filled) + (" 🏆" if stored.ever_won else "")
    variant = stored.deal.variant
    if session.server:
        variant = session.server.scoring_on(Calendar.of(session.server).day_of(session.now))
    return Reply(f"{heading}\n{bar}\n{figures}", [[daily_button(variant)]])
