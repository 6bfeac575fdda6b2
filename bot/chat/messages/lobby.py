"""The list of a player's games, and their settings."""

from collections.abc import Sequence

from bot.chat.messages.voice import say
from bot.chat.messages.wording import (
    CHANNEL,
    contest_name,
    deal_number,
    dotted,
    full_name,
    game_name,
    label_name,
    language_name,
    mention,
    rival_text,
    seed_text,
    standing_text,
)
from bot.chat.reply import MENU_LENGTH, Button, Menu, Option, Reply, Row
from bot.chat.routes import route
from bot.phrases import Moment, Name
from bot.records import Contest, Display, Player, Table
from bot.standings import PAGE_LENGTH
from bot.store.blocks import Block
from engine.phrases import phrase

_DISPLAYS = {
    Display.STANDARD: phrase("standard"),
    Display.HIGH_CONTRAST: phrase("high-contrast"),
    Display.TEXT: phrase("text"),
    Display.FOUR_COLOUR: phrase("four-colour"),
}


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


def page_buttons(start: tuple[str, ...], page: int, more: bool) -> list[Button]:
    return [
        Button(say("Previous"), route(*start, page - 1), enabled=page > 0),
        Button(say("Next"), route(*start, page + 1), enabled=more),
    ]


def settings_reply(player: Player, blocked: Sequence[Block]) -> Reply:
    lines = [
        say("**Autoplay** is on. Cards go home by themselves when that is safe.")
        if player.autoplay
        else say("**Autoplay** is off. Nothing moves unasked."),
        say("**Private** is on. Only you see your tables.")
        if player.private
        else say("**Private** is off. The channel sees your tables, except in contests."),
        say("**Display** is {display}.", display=_DISPLAYS[player.display]),
        say("**Language:** {language}.", language=language_name(player.language)),
        _pings(player),
        say("**Tips** are on. Each shows once, and again if you set `tips` to true.")
        if player.tips
        else say("**Tips** are off."),
        say("-# Change them with the options of /settings. They apply from your next move, or /table."),
    ]
    shown = blocked[:MENU_LENGTH]
    if not shown:
        return Reply("\n".join(lines))
    lines.insert(-1, say("**No duels** from: {names}", names=[Name(name) for _, name in shown]))
    options = [Option(label_name(name), route("unblock", who)) for who, name in shown]
    return Reply(rows=[Menu(say("Allow duels again from…"), options)], details="\n".join(lines))


def pings_reply(player: Player) -> Reply:
    label = say("Stop pinging me") if player.pings else say("Ping me again")
    return Reply(_pings(player), [[Button(label, route("pings", int(not player.pings)))]])


def _pings(player: Player) -> str:
    if player.pings:
        return say("**Pings** are on. I mention you when a challenge needs you, and with its result.")
    return say("**Pings** are off. News of your challenges waits until you next play.")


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
