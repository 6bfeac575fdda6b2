"""What Share posts: an attempt's story, with no card and no seed."""

from bot.chat.core.game_buttons import daily_button, puzzle_button
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import Reply
from bot.chat.core.standings import stars_text
from bot.chat.core.wording import dotted, game_name, result_text
from bot.model.calendar import Calendar
from bot.model.session import GameSession
from bot.model.stars import stars_of
from bot.service.daily.day_result import is_for_fun
from engine.search.progress import is_dead_end
from render.text.story import story_squares


def share_reply(session: GameSession, name: str) -> Reply:
    stored = session.stored
    for_fun = is_for_fun(session)
    sign, ending = _ending(session)
    heading = dotted(f"**{plain(name)}**", game_name(session), say("for fun") if for_fun else None)
    streak = say_count("{count}-day streak", "{count}-day streak", stored.streak)
    figures = dotted(
        None if for_fun else stars_text(stars_of(stored)),
        result_text(stored),
        say("par {par}", par=stored.deal.par) if stored.deal.par else None,
        ending,
        f"🔥 {streak}" if stored.streak else None,
    )
    text = f"{heading}\n{story_squares(stored.line_played)}{sign}\n{figures}"
    if stored.is_puzzle:
        return Reply(f"🧩 {text}", [[puzzle_button()]])
    variant = stored.deal.variant
    if session.server:
        variant = session.server.scoring_on(Calendar.of(session.server).day_of(session.now))
    return Reply(text, [[daily_button(variant)]])


def _ending(session: GameSession) -> tuple[str, str]:
    """The story's last sign, and the words for it that the result lacks."""
    stored = session.stored
    if stored.ever_won:
        return "🏆", ""
    if session.is_proven_dead or is_dead_end(session.game.view):
        return "🧱", say("dead end")
    if stored.is_finished:
        return "🏳️", say("resigned")
    if session.has_ended:
        return "⏰", say("unfinished")
    return "⏳", say("still playing")
