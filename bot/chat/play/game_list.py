"""The list of a player's games, and their settings."""

from collections.abc import Sequence

from bot.chat.core.markup import say
from bot.chat.core.reply import Menu, Option, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import page_buttons
from bot.chat.core.wording import (
    CHANNEL,
    challenge_name,
    deal_number,
    dotted,
    full_name,
    game_name,
    label_name,
    mention,
    rival_text,
    seed_text,
    standing_text,
)
from bot.i18n.arguments import Moment
from bot.model.challenge import Challenge
from bot.model.contest import Contest
from bot.model.game import Origin
from bot.model.session import GameSession
from bot.model.standings import PAGE_LENGTH


def games_reply(
    tables: Sequence[GameSession],
    page: int,
    invitations: Sequence[Challenge],
    to_call_off: Sequence[Challenge],
    *,
    reader: int,
    current: int | None,
) -> Reply:
    """`tables` holds one more than a page when another page follows."""
    shown = tables[:PAGE_LENGTH]
    options = [
        Option(_title(challenge), route("mine", challenge.id), say("Waiting for you to begin"))
        for challenge in invitations
    ]
    options += [
        Option(
            game_name(session),
            route("resume", session.stored.id),
            dotted(_result(session), seed_text(session)),
        )
        for session in shown
    ]
    # The numbers pair each line with its option.
    options = [each._replace(label=f"{number}. {each.label}") for number, each in enumerate(options, 1)]
    rows: list[Row] = [Menu(say("Open a game…"), options)]
    if to_call_off:
        rows.append(Menu(say("Cancel or decline…"), [_call_off(each, reader) for each in to_call_off], "off"))
    if page or tables[PAGE_LENGTH:]:
        rows.append(page_buttons(("games",), page, bool(tables[PAGE_LENGTH:])))
    listed = [*(_invitation(each, reader) for each in invitations), *(_line(each, current) for each in shown)]
    lines = [f"{number}. {line}" for number, line in enumerate(listed, 1)]
    return Reply(say("**Your games**"), rows, details="\n".join(lines))


def _title(challenge: Challenge) -> str:
    return dotted(challenge_name(challenge), deal_number(challenge), challenge.contest.deal.variant.name)


def _invitation(challenge: Challenge, reader: int) -> str:
    return dotted(
        _title(challenge),
        rival_text(challenge, reader),
        say("**waiting for you**"),
        _closes(challenge.contest),
    )


def _closes(contest: Contest) -> str:
    return say("closes {when}", when=Moment(contest.deadline, style="R"))


def _call_off(challenge: Challenge, reader: int) -> Option:
    if reader == challenge.opponent.id:
        label = dotted(say("Decline"), label_name(challenge.challenger.name))
        return Option(label, route("decline", challenge.id), _title(challenge))
    friend = label_name(challenge.opponent.name) if challenge.opponent.id else None
    return Option(dotted(say("Cancel"), friend), route("cancel", challenge.id), _title(challenge))


def _line(session: GameSession, current: int | None) -> str:
    stored = session.stored
    contest = session.contest
    if contest and session.in_live_contest:
        time = _closes(contest)
    else:
        time = say("played {when}", when=Moment(stored.played_at, style="R"))
    channel = mention(stored.shared_in, CHANNEL) if stored.shared_in else None
    mark = say("**current**") if stored.id == current else None
    return dotted(full_name(session), _result(session), time, channel, mark)


def _result(session: GameSession) -> str:
    place = session.stored.place
    return dotted(
        standing_text(session),
        say("place {place}", place=place) if place else None,
        say("for fun") if session.stored.origin == Origin.FUN else None,
    )
