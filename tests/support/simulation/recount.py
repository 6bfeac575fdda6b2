"""The manual's rules of counting, worked out from the stored games with none of the bot's services."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from engine.autoplay import can_finish
from engine.game import Game
from engine.variants import VARIANTS
from tests.support.simulation.rows import Rows

ALL_HOME = 104


def has_moved(game) -> bool:
    return bool(game.done or game.undone)


def help_in(game) -> int:
    return game.hints + game.analyses + game.help_elsewhere


def is_puzzle(game) -> bool:
    """A game or a contest."""
    return game.level == "puzzle"


def shows_finish(game) -> bool:
    played = Game(VARIANTS[game.variant], int(game.seed), game.done, start_log=game.setup)
    return game.state == "open" and can_finish(played.view)


def start_home(game) -> int:
    return Game(VARIANTS[game.variant], int(game.seed), start_log=game.setup).view.cards_home


def brought(game) -> int:
    return game.best_home - start_home(game)


def rank(game) -> tuple:
    """Lower is better."""
    length = len(game.best_log.split()) if game.par else game.best_moves
    return -game.best_home, game.best_down, game.peeks, help_in(game), length


def deals_of(challenge) -> list[int]:
    return [*map(int, challenge.deal_ids.split())]


def attempts_at(rows: Rows, challenge) -> list:
    deals = deals_of(challenge)
    return [game for game in rows.games if game.contest_id in deals]


def is_a_persons(game) -> bool:
    """It is neither a channel's, nor that of someone who has been forgotten."""
    return game.player_id is not None and game.player_id > 0


def counted_games(rows: Rows) -> Iterator:
    for game in rows.games:
        contest = rows.contest.get(game.contest_id)
        is_waiting = contest and contest.day is None and contest.state == "open"
        # A game that goes on from another begins with its moves, and counts from its own first.
        is_played = has_moved(game) and (game.revision > 0 or game.credit != "none")
        counts = is_a_persons(game) and game.origin in ("dealt", "chosen")
        if counts and is_played and not is_waiting:
            yield game


def short_careers(rows: Rows) -> dict[tuple[int, str], tuple[int, int]]:
    """How many puzzles each player has played and won, and how many quick games."""
    wins = defaultdict(lambda: defaultdict(bool))
    for game in counted_games(rows):
        if game.setup:
            wins[game.player_id, game.level][game.variant, game.seed, game.setup] |= (
                game.best_home == ALL_HOME
            )
    return {key: (len(deals), sum(deals.values())) for key, deals in wins.items()}


def careers(rows: Rows) -> dict[tuple[int, str], tuple[int, int, int]]:
    """Each player's whole deals, wins and most cards home, in each variant."""
    bests = defaultdict(dict)
    for game in counted_games(rows):
        if not game.setup:
            deals = bests[game.player_id, game.variant]
            deals[game.seed] = max(deals.get(game.seed, 0), game.best_home)
    return {
        key: (len(deals), [*deals.values()].count(ALL_HOME), max(deals.values()))
        for key, deals in bests.items()
    }


def boards(rows: Rows, began_in: dict[int, int | None]) -> dict[tuple[int, int, str], tuple[int, int, int]]:
    """For all time, by server, player and variant: wins without help, wins with, and most cards brought."""
    attempts = defaultdict(list)
    for game in rows.games:
        contest = rows.contest.get(game.contest_id)
        if not (contest and contest.secret and game.origin == "dealt" and is_a_persons(game)):
            continue
        challenge = rows.challenge.get(contest.challenge_id)
        guild_id = challenge.guild_id if challenge else began_in[game.id]
        if guild_id and has_moved(game) and not is_puzzle(game) and (contest.day or contest.state != "open"):
            attempts[guild_id, game.player_id, game.variant].append(game)
    counted = {}
    for key, games in attempts.items():
        helped = [help_in(game) > 0 for game in games if game.best_home == ALL_HOME]
        counted[key] = (helped.count(False), helped.count(True), max(map(brought, games)))
    return counted


def places(rows: Rows, challenge) -> dict[int, int]:
    """By player, in a challenge of one deal or several."""
    played = [game for game in attempts_at(rows, challenge) if has_moved(game)]
    entrants = {game.player_id for game in played}
    merits = {}
    for player in entrants:
        own = [game for game in played if game.player_id == player]
        beaten = sum(
            len(entrants)
            - sum(each.contest_id == game.contest_id and rank(each) <= rank(game) for each in played)
            for game in own
        )
        merits[player] = (beaten, sum(map(brought, own)))
    return {player: 1 + sum(other > own for other in merits.values()) for player, own in merits.items()}


def running_score(rows: Rows, one: int, other: int) -> str:
    """How often the first has come ahead, behind and level."""
    outcomes = Counter()
    for challenge in rows.challenges:
        if challenge.state == "closed":
            placed = places(rows, challenge)
            if one in placed and other in placed:
                outcomes[(placed[one] > placed[other]) - (placed[one] < placed[other])] += 1
    return f"{outcomes[-1]} {outcomes[1]} {outcomes[0]}"


def week_stars(rows: Rows, guild_id: int, monday: date) -> dict[int, tuple[int, int]]:
    """Of each player who has any: the stars of their best five days, and of the other two."""
    days = defaultdict(list)
    for day in rows.server_days:
        if day.guild_id == guild_id and 0 <= (day.day - monday).days < 7:
            for player, stars in day_stars(rows, day).items():
                days[player].append(stars)
    return {
        player: (sum(sorted(each)[-5:]), sum(sorted(each)[:-5])) for player, each in days.items() if any(each)
    }


def day_stars(rows: Rows, day) -> Counter[int]:
    stars = Counter()
    for game in scoring_games(rows, day):
        is_unaided_win = game.best_home == ALL_HOME and not help_in(game)
        if is_puzzle(game):
            stars[game.player_id] += 2 * is_unaided_win
        else:
            way = ALL_HOME - start_home(game)
            quarters = sum(brought(game) >= way * share for share in (0.25, 0.5, 0.75, 1))
            stars[game.player_id] += quarters + (is_unaided_win and not game.peeks)
    return stars


def scoring_games(rows: Rows, day) -> list:
    seated = {(seat.player_id, seat.contest_id) for seat in rows.seats if seat.guild_id == day.guild_id}
    return [
        game
        for game in rows.games
        if (game.player_id, game.contest_id) in seated
        and rows.contest[game.contest_id].day == day.day
        and is_a_persons(game)
        and has_moved(game)
        and (is_puzzle(game) or game.variant == day.variant)
    ]


def crowned_lines(rows: Rows, guild_id: int, monday: date) -> list[tuple[int, int]]:
    """The scores in a crowned week's standings, whoever's they are."""
    lines = (row for row in rows.league if (row.guild_id, row.week) == (guild_id, monday))
    return sorted((row.stars, row.spare) for row in lines if row.was_ranked)


def streak(rows: Rows, player: int) -> int:
    """At the player's last daily. It holds unless a whole day on which the bot ran passes unplayed."""
    contests = (
        rows.contest.get(game.contest_id)
        for game in rows.games
        if game.player_id == player and has_moved(game)
    )
    days = sorted({(contest.day, contest.zone) for contest in contests if contest and contest.day})
    lengths = {}
    for day, zone in days:
        last = day - timedelta(1)
        while any(
            out.began <= midnight(last, zone) and midnight(last + timedelta(1), zone) <= out.ended
            for out in rows.outages
        ):
            last -= timedelta(1)
        eve = midnight(last, zone)
        joined = [
            lengths[earlier] + 1
            for earlier, there in days
            if earlier < day and (earlier >= last or eve < midnight(earlier + timedelta(1), there))
        ]
        lengths[day] = max([lengths.get(day, 1), *joined])
    return lengths[days[-1][0]] if days else 0


def midnight(day: date, zone: str) -> float:
    """The one with which the day begins."""
    return datetime(day.year, day.month, day.day, tzinfo=ZoneInfo(zone)).timestamp()


def wrong_standings(rows: Rows, crowned: Container = ()) -> Iterator[str]:
    """The games of a week that is `crowned` may be gone, so it is not counted again."""
    weeks = {(day.guild_id, day.day - timedelta(day.day.weekday())) for day in rows.server_days}
    for guild_id, monday in weeks:
        if (guild_id, monday) in crowned:
            continue
        lines = (row for row in rows.league if (row.guild_id, row.week) == (guild_id, monday))
        stored = {row.player_id: (row.stars, row.spare) for row in lines if row.player_id > 0}
        if stored != (counted := week_stars(rows, guild_id, monday)):
            yield f"the league of {monday} in {guild_id} holds {stored}, and a recount gives {counted}"
    for day in rows.server_days:
        for game in scoring_games(rows, day):
            if game.origin == "fun":
                yield f"game {game.id} gives stars in {day.guild_id}, and counts as no game"
    for seat in rows.seats:
        contest = rows.contest[seat.contest_id]
        day = rows.one("server_days", guild_id=seat.guild_id, day=contest.day)
        if day and day.zone != contest.zone:
            yield f"{contest.day} runs by {day.zone} in {seat.guild_id}, and has an attempt in {contest.zone}"
