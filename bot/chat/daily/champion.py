"""The message that crowns a week."""

from datetime import date
from functools import partial
from itertools import groupby

from bot.chat.core.markup import say, say_count
from bot.chat.core.reply import File, Reply
from bot.chat.core.standings import more_text
from bot.chat.core.wording import label_name
from bot.chat.daily.lists import league_text
from bot.i18n.arguments import Name
from bot.model.daily import LeagueLine
from bot.model.standings import Page
from render.names import drawable
from render.podium import MOST_NAMES, PLACES, Step, podium_png


def champion_reply(week: date, league: Page[LeagueLine]) -> Reply:
    first = [line for place, line in league.lines if place == 1]
    names: list[object] = [Name(line.name) for line in first]
    stars = _stars(first[0].stars)
    if league.tied_beyond:
        names.append(more_text(league.tied_beyond))
    if first[1:]:
        crown = say("👑 **{names}** share the week's title, with {stars} each!", names=names, stars=stars)
    else:
        crown = say("👑 **{names}** is the champion of the week, with {stars}!", names=names, stars=stars)
    if any(place > 1 and line.stars == first[0].stars for place, line in league.lines):
        crown += " " + say("The stars of the other two days broke a tie.")
    title = say("The week of {day}", day=week)
    table = league_text(league) if len(league.lines) > len(first) else ""
    return Reply(f"### {title}\n{crown}", file=_podium(title, league), footer=table)


def _podium(title: str, league: Page[LeagueLine]) -> File:
    steps = []
    described = [say("A podium.")]
    for place, group in groupby(league.lines, lambda each: each[0]):
        if place > PLACES:
            break
        lines = [line for _, line in group]
        stars = lines[0].stars
        others = []
        if len(lines) > MOST_NAMES:
            lines = lines[: MOST_NAMES - 1]
            others = [say("and others")]
        drawn = [drawable(label_name(line.name), line.handle) or say("Someone") for line in lines]
        steps.append(Step(place, [*drawn, *others], stars))
        names = " ".join([", ".join(label_name(line.name) for line in lines), *others])
        described.append(f"{place}. {names}: {_stars(stars)}.")
    return File("podium.png", partial(podium_png, title, steps), " ".join(described), is_slow=True)


def _stars(count: int) -> str:
    return say_count("{count} star", "{count} stars", count)
