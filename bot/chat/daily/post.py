"""A server's post of the day: the deal and Play, and then the standings. It reads true at any age."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from bot.chat.core.game_buttons import puzzle_button
from bot.chat.core.markup import say, say_count
from bot.chat.core.reply import GREEN, TEXT_LENGTH, Button, File, Menu, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import rival_menu
from bot.chat.core.wording import ROLE, dotted, level_text, mention
from bot.chat.daily.lists import league_text, places_text, players_text, solvers_text
from bot.i18n.arguments import Moment
from bot.model.calendar import Calendar
from bot.model.contest import Contest
from bot.model.standings import PAGE_LENGTH
from bot.service.daily.post_content import DailyPost, Listing
from engine.phrases import current_language
from render.cover import cover_png
from render.scene import Scene
from render.table import table_png
from render.text.table import alt_text


def post_reply(daily_post: DailyPost) -> Reply:
    server = daily_post.server
    day = daily_post.day
    lead = daily_post.today[0].contest
    lines = ["### " + say("The daily deal for {day}", day=day.day), _what_it_is(lead)]
    if not day.final:
        end = Moment(Calendar(day.zone).end_of(day.day), style="t")
        lines.append(say("One try each. Start before {time}.", time=end))
    if server.role_id:
        lines.insert(0, mention(server.role_id, ROLE))
    text = "\n".join(lines)
    footers = (_footer(daily_post, most) for most in range(PAGE_LENGTH, 0, -1))
    footer = next(each for each in footers if _length(text + each) <= TEXT_LENGTH)
    reply = Reply(text, [*_buttons(daily_post), *_rivals(daily_post)], _picture(lead), footer=footer)
    # Only the first message of a day pings, even if its channel is changed.
    if day.message_id:
        return reply
    return replace(reply, mentions=daily_post.reminded, role=server.role_id)


def _length(text: str) -> int:
    """At its longest: an emoji may count as two, and a black suit is sent as two."""
    return len(text.encode("utf-16-le")) // 2 + text.count("♠") + text.count("♣")


def _what_it_is(contest: Contest) -> str:
    deal = contest.deal
    variant = deal.variant.name
    if not deal.is_quick:
        return say(
            "A full game of {variant} solitaire ({level}): bring every card home.",
            variant=variant,
            level=level_text(deal.level),
        )
    if not contest.id:
        return say("A quick game of {variant} solitaire.", variant=variant)
    return say_count(
        "A quick game of {variant} solitaire: bring the last {count} card home.",
        "A quick game of {variant} solitaire: bring the last {count} cards home.",
        deal.cards_to_go,
        variant=variant,
    )


def _picture(contest: Contest) -> File:
    """A deal that has yet to be made has no id."""
    if not contest.id:
        return File("deal.png", cover_png, say("A fan of cards, face down."))
    scene = Scene.still(contest.deal.game)
    draw = partial(_drawn_once, scene, current_language().code)
    return File("deal.png", draw, alt_text(scene.view, scene.start_home))


@lru_cache(maxsize=128)
def _drawn_once(scene: Scene, _language: str) -> bytes:
    """Every server of a zone shows the same deal, and sends it again with each edit."""
    return table_png(scene)


def _buttons(daily_post: DailyPost) -> list[Row]:
    day = daily_post.day
    lead, *others = (each.contest.deal.variant for each in daily_post.today if not each.contest.is_puzzle)
    play = route("day", lead, day.day)
    remind = Button(say("Remind me"), route("remind"))
    if day.final:
        first = [Button(say("Practise this deal"), play), puzzle_button(), remind]
    else:
        first = [Button(say("Play"), play, GREEN), puzzle_button()._replace(label=say("Puzzle")), remind]
    second = [
        Button(dotted(variant.name, say("for fun")), route("day", variant, day.day)) for variant in others
    ]
    return [row for row in (first, second) if row]


def _rivals(daily_post: DailyPost) -> Iterator[Row]:
    closed = daily_post.today if daily_post.day.final else daily_post.yesterday
    deals = [each for each in closed if not each.contest.is_puzzle and each.page.lines[1:]]
    for menu in rival_menu(line for each in deals for line in each.page.lines):
        assert isinstance(menu, Menu)
        yield menu._replace(placeholder=say("Games of {day}…", day=deals[0].contest.day))


def _footer(daily_post: DailyPost, most: int) -> str:
    """It names at most so many in each list."""
    is_final = daily_post.day.final
    parts = [
        *(_today(each, most, is_final) for each in daily_post.today),
        _yesterday(daily_post, most),
        _week(daily_post, most),
    ]
    if daily_post.reminded:
        parts.append("-# 🔔 " + " ".join(map(mention, daily_post.reminded)))
    return "\n\n".join(filter(None, parts))


def _today(listing: Listing, most: int, is_final: bool) -> str:
    contest, page, scores = listing
    if contest.is_puzzle:
        title = say("🧩 **Puzzle**")
        if contest.deal.par:
            title = dotted(title, say("par {par}", par=contest.deal.par))
        solvers = solvers_text(page, most, with_moves=True)
        if contest.deal.par and not (solvers or is_final):
            return title
        return _headed(title, solvers)
    players = players_text(page, most, is_live=not is_final, with_stars=scores)
    if not scores:
        return _headed(dotted(f"**{contest.deal.variant.name}**", say("for fun")), players)
    if is_final:
        return _headed(say("**Result**"), players) or say("Nobody played it.")
    return _headed(say("**So far**"), players) or say("-# ⭐ for each quarter of the way home.")


def _yesterday(daily_post: DailyPost, most: int) -> str:
    lines = []
    for contest, page, _ in daily_post.yesterday:
        if not contest.is_puzzle:
            lines.append(places_text(page, most))
        elif solvers := solvers_text(page, most, with_moves=False):
            lines.append(say("🧩 Solved the puzzle: {names}", names=solvers))
    if not lines:
        return ""
    return _headed(say("**Result of {day}**", day=daily_post.yesterday[0].contest.day), "\n".join(lines))


def _week(daily_post: DailyPost, most: int) -> str:
    lines = [_headed(say("**The week so far**"), league_text(daily_post.league, most))]
    if daily_post.streak > 1:
        streak = say_count(
            "🔥 This server's streak: {count} day.",
            "🔥 This server's streak: {count} days.",
            daily_post.streak,
        )
        lines.append(f"-# {streak}")
    return "\n".join(filter(None, lines))


def _headed(title: str, body: str) -> str:
    return f"{title}\n{body}" if body else ""
