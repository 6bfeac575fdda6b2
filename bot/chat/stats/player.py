"""What /stats says about one player. It leaves out each line that has nothing to say."""

from functools import partial

from babel.dates import get_day_names

from bot.chat.core.game_buttons import game_buttons
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import File, Reply
from bot.chat.core.wording import dotted
from bot.chat.table.outcome import running_score
from bot.model.stats import Career, ShortCareer
from bot.service.stats.service import Stats
from engine.phrases import current_language
from render.star_calendar import Day, StarCalendar, calendar_png

Figure = tuple[str, str]


def stats_reply(name: str, stats: Stats, *, as_text: bool, viewer: str) -> Reply:
    heading = f"**{plain(name)}**"
    if stats.against_viewer:
        heading += "\n⚔️ " + running_score((name, viewer), stats.against_viewer)
    lines = [f"{what}: {value}" for what, value in _everyday_figures(stats)]
    lines += [_full_games(career) for career in stats.careers if career.games]
    if not lines:
        return Reply(heading, [game_buttons()], details=say("No games yet."))
    calendar = _calendar(stats)
    stars = " ".join([f"{calendar.title}.", *_weeks_text(stats)])
    if as_text:
        return Reply(heading, details="\n".join([stars, *lines]))
    picture = File("stats.png", partial(calendar_png, calendar), stars, is_slow=True)
    return Reply(heading, file=picture, footer="\n".join(lines))


def percent_text(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = part / whole
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def _calendar(stats: Stats) -> StarCalendar:
    today = max(stats.stars)
    names = get_day_names("abbreviated", locale=current_language().code)
    return StarCalendar(
        say_count("{count} star in five weeks", "{count} stars in five weeks", sum(stats.stars.values())),
        [names[weekday].rstrip(".") for weekday in range(7)],
        [Day(day.day, stars, day == today) for day, stars in stats.stars.items()],
    )


def _weeks_text(stats: Stats) -> list[str]:
    days = [*stats.stars]
    lines = []
    for start in range(0, len(days), 7):
        stars = [stats.stars[day] for day in days[start : start + 7]]
        if any(stars):
            each_day = ", ".join(map(str, stars))
            lines.append(say("Stars each day from {day}: {stars}.", day=days[start], stars=each_day))
    return lines


def _everyday_figures(stats: Stats) -> list[Figure]:
    figures = []
    if stats.best_daily_streak:
        figures.append((say("Daily streak"), _with_best(stats.daily_streak, stats.best_daily_streak)))
    if stats.titles:
        figures.append((say("League titles"), str(stats.titles)))
    if stats.quick_games.played:
        figures.append((say("Quick games"), _short_career(stats.quick_games)))
    if stats.puzzles.played:
        figures.append((say("Puzzles"), _short_career(stats.puzzles)))
    if stats.wins_together:
        figures.append((say("Games won together"), str(stats.wins_together)))
    return figures


def _full_games(career: Career) -> str:
    wins = career.wins + career.helped_wins
    figures = []
    if wins:
        figures.append((say("Wins"), f"{wins:,}"))
    if career.helped_wins:
        figures.append((say("Of those, with help"), f"{career.helped_wins:,}"))
    figures.append((say("Games"), f"{career.games:,}"))
    if wins:
        figures.append((say("Win rate"), percent_text(wins, career.games)))
        figures.append((say("Streak"), _with_best(career.streak, career.best_streak)))
    elif career.best_home:
        figures.append((say("Most cards home"), str(career.best_home)))
    if career.fewest_moves:
        figures.append((say("Fewest moves, no help"), str(career.fewest_moves)))
    title = say("Full games of {variant}", variant=career.variant.name)
    return f"**{title}**\n" + dotted(*(f"{what}: {value}" for what, value in figures))


def _short_career(career: ShortCareer) -> str:
    won = say_count("{count} won of {played}", "{count} won of {played}", career.won, played=career.played)
    if career.helped:
        helped = say_count("{count} with help", "{count} with help", career.helped)
        return f"{won} ({helped})"
    return won


def _with_best(streak: int, best: int) -> str:
    return say("{streak} (best {best})", streak=streak, best=best)
