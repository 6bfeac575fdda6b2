"""The list of a player's games, and their settings."""

from collections.abc import Sequence

from bot.chat.core.markup import say
from bot.chat.core.reply import Menu, Option, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import page_buttons
from bot.chat.core.wording import (
    CHANNEL,
    contest_name,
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
from bot.model.contest import Contest
from bot.model.session import Table
from bot.model.standings import PAGE_LENGTH


def games_reply(
    tables: Sequence[Table],
    page: int,
    invitations: Sequence[Contest],
    to_call_off: Sequence[Contest],
    *,
    reader: int,
    current: int | None,
) -> Reply:
    """`tables` holds one more than a page when another page follows."""
    shown = tables[:PAGE_LENGTH]
    options = [
        Option(_title(contest), route("mine", contest.card_id), say("Waiting for you to begin"))
        for contest in invitations
    ]
    options += [
        Option(
            game_name(table), route("resume", table.saved.id), dotted(standing_text(table), seed_text(table))
        )
        for table in shown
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


def _title(contest: Contest) -> str:
    return dotted(contest_name(contest), deal_number(contest), contest.variant.name)


def _invitation(contest: Contest, reader: int) -> str:
    return dotted(_title(contest), rival_text(contest, reader), say("**waiting for you**"), _closes(contest))


def _closes(contest: Contest) -> str:
    return say("closes {when}", when=Moment(contest.deadline, relative=True))


def _call_off(challenge: Contest, reader: int) -> Option:
    if reader == challenge.friend_id:
        label = dotted(say("Decline"), label_name(challenge.challenger_name))
        return Option(label, route("decline", challenge.id), _title(challenge))
    friend = label_name(challenge.friend_name) if challenge.friend_id else None
    return Option(dotted(say("Cancel"), friend), route("cancel", challenge.id), _title(challenge))


def _line(table: Table, current: int | None) -> str:
    saved = table.saved
    contest = table.contest
    if contest and table.in_live_contest:
        time = _closes(contest)
    else:
        time = say("played {when}", when=Moment(saved.played_at, relative=True))
    channel = mention(saved.shared_in, CHANNEL) if saved.shared_in else None
    mark = say("**current**") if saved.id == current else None
    return dotted(full_name(table), standing_text(table), time, channel, mark)
