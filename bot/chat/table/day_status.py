"""What the table of a daily says about its player's stars and place."""

from bot.chat.core.markup import say
from bot.chat.core.standings import stars_text
from bot.chat.core.wording import dotted
from bot.model.session import GameSession
from bot.model.stars import next_star_at, stars_of
from bot.service.daily.day_result import has_just_scored, is_for_fun


def star_progress(session: GameSession) -> str:
    if session.day and session.day.stars and has_just_scored(session):
        return say("**A new star!** {stars} today", stars=stars_text(session.day.stars))
    stored = session.stored
    if not (gives_stars(session) and session.in_live_contest) or stored.is_puzzle:
        return ""
    home = next_star_at(stored)
    if not stored.has_moved and not stored.help_taken:
        return say("-# First star at {cards} home. Win with no hint or take-back for all five.", cards=home)
    return "-# " + dotted(stars_text(stars_of(stored)), say("Next star at {cards} home", cards=home))


def gives_stars(session: GameSession) -> bool:
    return bool(session.contest and session.contest.day) and not is_for_fun(session)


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
