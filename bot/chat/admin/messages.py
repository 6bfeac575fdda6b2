"""The pages of the /setup panel."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus

from bot.chat.core.codes import Code
from bot.chat.core.markup import formatter_for, plain, say, say_count
from bot.chat.core.reply import BLUE, GREY, MENU_LENGTH, Button, Menu, Option, Picker, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import page_buttons
from bot.chat.core.wording import CHANNEL, ROLE, dotted, label_name, language_name, mention
from bot.i18n import CODES, city_of
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar
from bot.model.server import UTC, Findings, Named, Server, Settled
from bot.service.admin.service import Overview
from bot.service.servers.timezones import time_in, zone_name, zones_like
from engine.variants import VARIANTS

HOURS = range(24)


def overview_reply(overview: Overview, gone: frozenset[int], now: float) -> Reply:
    """It opens with the three things that a server needs, and has a control for each that is still to do."""
    server, week, _ = overview
    channel = server.daily_channel_id
    zones = _zones(now)
    steps: list[tuple[bool, str, Row]] = [
        (server.has_a_zone, say("time zone"), zones),
        (bool(channel), say("channel for the daily post"), _channels(channel, route("postin", "main"))),
        (Settled.HOUR in Settled(server.settled), say("hour"), _hours(server, "main")),
    ]
    to_do = [control for is_done, _, control in steps if not is_done]
    ticks = [f"{'✅' if is_done else '⬜'} {name}" for is_done, name, _ in steps]
    players = say_count("{count} player", "{count} players", week.players)
    games = say_count("{count} game", "{count} games", week.games)
    lines = [
        say("**To get going, choose:** {steps}", steps=dotted(*ticks)) if to_do else "",
        _zone(server),
        _daily(overview),
        _tables(server, gone),
        say(
            "**Language** of cards, posts and shared tables: {language}. "
            "A player's own table keeps their language, even in public.",
            language=language_name(server.language),
        ),
        say("**This week:** {players}, {games}.", players=players, games=games),
    ]
    choices = [Option(language_name(code), route("tongue", code)) for code in ("", *CODES)]
    # The zone's menu stays, since no other page could put a wrong choice right.
    controls = [*to_do, zones] if server.has_a_zone else to_do
    return _page("main", lines, [*controls, Menu(say("Language…"), choices)])


def welcome_reply() -> Reply:
    text = say(
        "👋 You manage this server, so once only: /setup gives it its own time zone and a daily post. "
        "It takes a minute, and the game works without it."
    )
    return Reply(text, [[Button(say("Set it up"), route("setup", "main"), BLUE)]])


def zone_label(zone: str, now: float) -> str:
    return dotted(zone_name(zone), time_in(zone, now))


def failure_text(failure: int) -> str:
    """Why a post failed, by Discord's code or the HTTP status."""
    match failure:
        case Code.UNKNOWN_CHANNEL:
            return say("the channel has been deleted.")
        case Code.NO_ACCESS | Code.NO_PERMISSION | HTTPStatus.FORBIDDEN:
            return say(
                "I need View Channel, Send Messages and Attach Files there, and for a thread Send Messages "
                "in Threads."
            )
        case Code.LOCKED_THREAD:
            return say("the thread is locked.")
        case Code.AUTOMOD:
            return say("this server's AutoMod blocked my message.")
        case 0:
            return say("Discord did not answer.")
    return say("Discord answered with error {code}.", code=str(failure))


def tables_reply(overview: Overview, gone: frozenset[int]) -> Reply:
    channels = [each for each in overview.server.public_channels if each not in gone]
    picker = Picker(say("Channels where tables are public"), route("public"), channels, most=MENU_LENGTH)
    return _page(
        "tables",
        [_tables(overview.server, gone), say("-# With none chosen, they are public everywhere.")],
        [picker],
    )


def daily_reply(overview: Overview) -> Reply:
    server = overview.server
    variants = [
        *(
            Option(say("Both, and {variant} scores", variant=variant.name), route("variants", "", key))
            for key, variant in VARIANTS.items()
        ),
        *(Option(variant.name, route("variants", key)) for key, variant in VARIANTS.items()),
    ]
    rows: list[Row] = [
        _channels(server.daily_channel_id, route("postin")),
        _hours(server),
        Menu(say("Variants…"), variants, "kinds"),
        Picker(
            say("Role to ping (optional)"),
            route("role"),
            [server.role_id] if server.role_id else [],
            of_roles=True,
        ),
    ]
    return _page("daily", [_daily(overview), _zone(server)], rows)


def with_warnings(page: Reply, overview: Overview, findings: Findings, now: float) -> Reply:
    """`overview` is from before what has been deleted was dropped from it."""
    server = overview.server
    gone, is_role_silent = findings
    lines = [page.details]
    calendar = Calendar.of(server)
    today = calendar.day_of(now)
    if (calendar.zone_on(today), server.scoring_on(today)) != (
        server.zone,
        server.only_variant or server.league_variant,
    ):
        lines.append(
            say(
                "⏳ Today's daily has begun, so it keeps its time zone and its variant until {time}.",
                time=Moment(calendar.end_of(today)),
            )
        )
    if server.daily_channel_id in gone:
        lines.append(say("⚠️ The daily post's channel has been deleted. Choose another."))
    if server.role_id in gone:
        lines.append(say("⚠️ The role that the daily post pinged has been deleted."))
    if is_role_silent:
        lines.append(say("⚠️ That role gets no ping until its settings allow anyone to mention it."))
    if server.public_channels and gone >= set(server.public_channels):
        lines.append(say("⚠️ Every channel for public tables has been deleted, so all tables are private."))
    return replace(page, details="\n".join(lines))


def boards_reply(page: int, on: Sequence[Named], off: Sequence[Named]) -> Reply:
    """Each list holds one more than a menu when another page follows."""
    rows: list[Row] = [
        Menu(
            title,
            [
                Option(label_name(name), route("bench", id_, off_it, page), str(id_))
                for id_, name in people[:MENU_LENGTH]
            ],
            f"menu{off_it}",
        )
        for title, people, off_it in (
            (say("Take off the boards…"), on, 1),
            (say("Put back on the boards…"), off, 0),
        )
        if people
    ]
    more = bool(on[MENU_LENGTH:] or off[MENU_LENGTH:])
    if page or more:
        rows.append(page_buttons(("setup", "boards"), page, more))
    lines = [
        say(
            "Someone who is off the boards is in none of this server's standings, "
            "and can't move at its shared tables. Their results are kept."
        ),
        say("**Off the boards:** {names}", names=[plain(name) for _, name in off[:MENU_LENGTH]])
        if off
        else "",
        "" if on or off else say("Nobody is on this server's boards yet."),
    ]
    return _page("boards", lines, rows)


def _page(name: str, lines: Sequence[str], rows: Sequence[Row]) -> Reply:
    titles = {
        "main": say("Overview"),
        "tables": say("Tables"),
        "daily": say("Daily post"),
        "boards": say("Boards"),
    }
    tabs = [
        Button(title, route("setup", key), BLUE if key == name else GREY) for key, title in titles.items()
    ]
    return Reply(
        say("### Setup: {page}", page=titles[name]), [tabs, *rows], details="\n".join(filter(None, lines))
    )


def _zones(now: float) -> Menu:
    options = [Option(zone_label(zone, now), route("zone", zone)) for zone in zones_like("")]
    return Menu(say("Time zone…"), options, "zones")


def _channels(channel: int | None, to: str) -> Picker:
    if not channel:
        return Picker(say("Channel…"), to, [], for_posts=True)
    return Picker(say("Channel (clear it to stop the posts)"), to, [channel], for_posts=True)


def _hours(server: Server, *page: str) -> Menu:
    return Menu(
        say("Hour…"), [Option(_clock(server, hour), route("hour", hour, *page)) for hour in HOURS], "hours"
    )


def _zone(server: Server) -> str:
    if server.zone == UTC:
        return say(
            "**The day** runs by UTC. Give it your own time zone with the `timezone` option of /setup."
        )
    return say(
        "**The day** runs by the time in {city}. The `timezone` option of /setup knows every other zone.",
        city=city_of(server.zone),
    )


def _tables(server: Server, gone: frozenset[int]) -> str:
    if not server.public_channels:
        return say("**Tables** are public in every channel.")
    if gone.issuperset(server.public_channels):
        return ""  # a warning says so
    channels = [mention(channel_id, CHANNEL) for channel_id in server.public_channels]
    return say("**Tables** are public in {channels}, and private elsewhere.", channels=channels)


def _daily(overview: Overview) -> str:
    server = overview.server
    channel = server.daily_channel_id
    time = _clock(server, server.hour)
    variants = server.variants
    if not channel and Settled.VARIANTS not in Settled(server.settled):
        variants = [server.league_variant]
    post = dotted(
        say("**The daily post** goes to {channel} at {time}", channel=mention(channel, CHANNEL), time=time)
        if channel
        else say("**The daily post** is off. Once it has a channel, it goes out at {time}", time=time),
        formatter_for(None).argument([variant.name for variant in variants]),
        say("pings {role}", role=mention(server.role_id, ROLE)) if server.role_id else None,
    )
    if overview.next_post:
        post += "\n" + say("**The next post** is due on {time}.", time=Moment(overview.next_post))
    scoring = server.only_variant or server.league_variant
    post += "\n" + say("**The league** counts {variant} and the puzzle.", variant=scoring.name)
    if not server.failed_on:
        return post
    return (
        post
        + "\n"
        + say("⚠️ The post of {day} failed: {cause}", day=server.failed_on, cause=failure_text(server.failure))
    )


def _clock(server: Server, hour: int) -> str:
    return f"{hour:02}:00 {city_of(server.zone)}"
