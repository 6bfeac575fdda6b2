"""What the table of a daily says about its player's stars and place."""

from bot.chat.core.markup import say
from bot.chat.core.standings import stars_text
from bot.model.session import GameSession
from bot.service.daily.day_result import has_just_scored


def new_star(session: GameSession) -> str:
    if not (session.day and session.day.stars and has_just_scored(session)):
        return ""
    return say("**A new star!** {stars} today", stars=stars_text(session.day.stars))


def day_outcome(session: GameSession) -> str:
    day = session.day
    if not day or not day.place:
        return ""
    stars = stars_text(day.stars) or say("No stars")
    if not session.in_live_contest:
        earned = say("{stars} that day", stars=stars)
        standing = say("You came {place} of {players}.", place=_place(day.place), players=day.finished)
    else:
        earned = say("{stars} today", stars=stars)
        standing = say("You're {place} of {players} so far.", place=_place(day.place), players=day.finished)
    if day.finished == 1:
        standing = say("Nobody else here has finished it.")
    return f"{earned}\n{standing}"


def _place(place: int) -> str:
    """No one template makes every ordinal, so only the first three are spelt out."""
    podium = {1: say("1st"), 2: say("2nd"), 3: say("3rd")}
    return podium.get(place) or say("number {place}", place=place)
