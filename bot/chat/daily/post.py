"""A server's post of the day, and its champion of the week. Each reads true at any age."""

from collections.abc import Iterator
from datetime import date

from bot.chat.core.game_buttons import puzzle_button
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import GREEN, GREY, Button, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, more_text, rival_menu, stars_text
from bot.chat.core.wording import ROLE, dotted, level_text, mention, presses_text
from bot.i18n.arguments import Moment, Name
from bot.model.calendar import Calendar
from bot.model.contest import Contest
from bot.model.daily import LeagueLine
from bot.model.game import Deal, StoredGame
from bot.model.standings import Page
from bot.model.stars import STARS_FOR_PUZZLE
from bot.service.daily.post_content import DailyPost, Listing

_GREEN = 0x1F7A4D
_GOLD = 0xFFCC48
_YESTERDAYS_PLACES = 3


def post_reply(daily_post: DailyPost) -> Reply:
    server = daily_post.server
    day = daily_post.day
    parts = [*_looking_back(daily_post), *(_section(each, day.final) for each in daily_post.today)]
    if not day.final:
        end = Moment(Calendar(day.zone).end_of(day.day))
        parts.append(say("One attempt each, begun by {time}.", time=end) + f"\n-# {_stars_rule()}")
    deals = [each for each in daily_post.today if not each.contest.is_puzzle]
    rows: list[Row] = [[*(_deal_button(each, day.day, day.final) for each in deals), puzzle_button()]]
    if day.final:
        closed = deals
    else:
        closed = [each for each in daily_post.yesterday if not each.contest.is_puzzle]
    rows += rival_menu(line for each in closed if each.page.lines[1:] for line in each.page.lines)
    text = "\n\n".join(filter(None, parts))
    title = say("The daily deal for {day}", day=day.day)
    # Only the first message of a day pings, even if its channel is changed.
    role = None if day.message_id else server.role_id
    call = mention(server.role_id, ROLE) if server.role_id else ""
    return Reply(call, rows, details=f"### {title}\n{text}", accent=_GREEN, role=role)


def champion_reply(week: date, league: Page[LeagueLine]) -> Reply:
    first = [line for place, line in league.lines if place == 1]
    names: list[object] = [Name(line.name) for line in first]
    stars = say_count("{count} star", "{count} stars", first[0].stars)
    if league.tied_beyond:
        names.append(more_text(league.tied_beyond))
    if first[1:]:
        crown = say("👑 **{names}** share the week's title, with {stars} each!", names=names, stars=stars)
    else:
        crown = say("👑 **{names}** is the champion of the week, with {stars}!", names=names, stars=stars)
    if any(place > 1 and line.stars == first[0].stars for place, line in league.lines):
        crown += " " + say("The stars of the other two days broke a tie.")
    table = _league(league) if len(league.lines) > len(first) else ""
    title = say("The week of {day}", day=week)
    return Reply(f"### {title}\n{crown}", details=table, accent=_GOLD)


def _looking_back(daily_post: DailyPost) -> Iterator[str]:
    for contest, page, _ in daily_post.yesterday:
        if not contest.is_puzzle:
            yield _podium(contest, page)
        elif solvers := _solvers(page):
            yield say("🧩 **Solved the puzzle of {day}**", day=contest.day) + f"\n{solvers}"
    streak = say_count(
        "🔥 This server's streak: {count} day.", "🔥 This server's streak: {count} days.", daily_post.streak
    )
    yield "\n".join(filter(None, (_league(daily_post.league), streak if daily_post.streak > 1 else "")))


def _podium(contest: Contest, page: Page[StoredGame]) -> str:
    podium = [line for line in page.lines if line[0] <= _YESTERDAYS_PLACES]
    shown = Page(podium, beyond=len(page.lines) - len(podium) + page.beyond)
    title = say("**Result of {day}** · {variant}", day=contest.day, variant=contest.deal.variant.name)
    return f"{title}\n{attempts_text(shown, among=page, with_stars=True)}"


def _solvers(page: Page[StoredGame]) -> str:
    solvers = [_solver(entry) for _, entry in page.lines if entry.ever_won]
    more = more_text(page.beyond) if len(solvers) == len(page.lines) else ""
    return dotted(*solvers, more)


def _league(league: Page[LeagueLine]) -> str:
    leaders = [f"{plain(line.name)}\u00a0**{line.stars}**⭐" for _, line in league.lines]
    if not leaders:
        return ""
    return say("**League:** {leaders}", leaders=dotted(*leaders, more_text(league.beyond)))


def _section(listing: Listing, is_final: bool) -> str:
    contest, page, scores = listing
    if contest.is_puzzle:
        solvers = _solvers(page)
        title = say("🧩 **Puzzle**")
        if contest.deal.par:
            title = dotted(title, say("can be solved in {presses}", presses=presses_text(contest.deal.par)))
        if solvers or not is_final:
            return f"{title}\n{solvers}".strip()
        return ""
    title = dotted(
        f"**{contest.deal.variant.name}**", _deal_text(contest.deal), None if scores else say("for fun")
    )
    if is_final and not page.lines:
        if not scores:
            return ""
        return f"{title}\n" + say("Nobody played it.")
    return f"{title}\n{attempts_text(page, is_live=not is_final, with_stars=scores)}".strip()


def _deal_text(deal: Deal) -> str:
    if deal.is_quick:
        return say("quick game")
    if deal.level:
        return say("full game, {level}", level=level_text(deal.level))
    return say("full game")


def _stars_rule() -> str:
    return say(
        "⭐ for each quarter of the way home, and one more for a win with no hint and no card taken back. "
        "{stars} for the puzzle, solved with no help.",
        stars=stars_text(STARS_FOR_PUZZLE),
    )


def _solver(entry: StoredGame) -> str:
    text = f"{plain(entry.owner.name)}: {presses_text(entry.presses)}"
    if entry.help_taken:
        return say("{result} (with help)", result=text)
    return text


def _deal_button(listing: Listing, day: date, is_final: bool) -> Button:
    variant = listing.contest.deal.variant
    if is_final:
        label = say("Play it again for fun: {variant}", variant=variant.name)
    else:
        label = say("Play {variant}", variant=variant.name)
    return Button(label, route("day", variant, day), GREEN if listing.scores and not is_final else GREY)
