"""The rules of counting, kind by kind."""

import asyncio

import pytest

from bot.errors import Refusal
from bot.model.contest import ContestState
from bot.model.daily import LeagueLine
from bot.model.standings import Wanted
from bot.model.stats import Career, ShortCareer
from bot.service.games.refs import CURRENT
from bot.service.players.queries import players as player_queries
from bot.service.stats import queries as stats_queries
from engine.coach.levels import Level
from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.variants import AGAIN, BATSFORD
from tests.support.clock import DAY
from tests.support.friends import ANN, BOB, BOT, CY, SERVER, ref_of
from tests.support.games import TANGLED, WON_SECRET, won
from tests.support.stock import deal_next

GAME = won(AGAIN)


@pytest.mark.parametrize("way", ["seed", "another's table", "open challenge"])
async def test_a_known_deal_is_in_the_players_stats_and_on_no_board(services, friends, clock, way):
    if way == "seed":
        await services.lobby.new(ANN, AGAIN, GAME.seed)
    elif way == "open challenge":
        await friends.challenge(ANN, seed=GAME.seed)
    else:
        await deal_next(services, GAME)
        await services.lobby.same_deal(ANN, (await services.lobby.new(BOB, AGAIN)).stored.id)
    await friends.win(ANN, GAME)
    clock.now += 3 * DAY
    await services.challenges.close_overdue()
    assert ((await friends.career(ANN)).wins, await friends.board()) == (1, [])


@pytest.mark.parametrize("order", ["help first", "game first"])
async def test_help_follows_the_player_to_every_game_of_the_deal(services, friends, order):
    other = await services.lobby.new(ANN, AGAIN, GAME.seed) if order == "game first" else None
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    for _ in range(2):
        await friends.hint(ANN)
    if other:
        await services.play.make_current(ANN, await services.play.session(ANN, ref_of(other)))
    else:
        await services.lobby.new(ANN, AGAIN, GAME.seed)
    assert (await friends.win(ANN, GAME)).stored.help_taken == 1
    career = await friends.career(ANN)
    assert (career.wins, career.helped_wins) == (0, 1)
    for actor, variant, seed in ((BOB, AGAIN, GAME.seed), (ANN, BATSFORD, GAME.seed), (ANN, AGAIN, 2)):
        assert (await services.lobby.new(actor, variant, seed)).stored.help_taken == 0


async def test_help_after_the_close_follows_the_player_and_leaves_the_ranking(services, friends):
    duel = await friends.duel(seed=GAME.seed)
    await friends.lose(BOB)
    attempt = await friends.lose(ANN)
    await friends.analyse(ANN)
    assert (await services.lobby.same_deal(ANN, attempt.stored.id)).stored.help_taken == 1
    await friends.hint(ANN)
    assert [entry.help_taken for entry in (await services.challenges.read(duel)).entries] == [0, 0]


async def test_help_in_a_practice_game_counts_in_a_live_attempt_but_not_a_finished_one(services, friends):
    duel = await friends.duel(seed=GAME.seed)
    await friends.lose(BOB)
    for actor in (ANN, BOB):
        await services.lobby.new(actor, AGAIN, GAME.seed)
        await friends.hint(actor)
    assert [entry.help_taken for entry in (await services.challenges.read(duel)).entries] == [1, 0]


async def test_a_hint_lowers_a_place_in_the_daily(services, friends):
    for actor in (BOB, ANN):
        await services.daily.play(actor, AGAIN)
        await friends.draw(actor)
    await friends.hint(BOB)
    standings = await services.daily.pages(SERVER, services.context.today(), Wanted())
    assert [(place, entry.owner.name) for place, entry in standings[AGAIN].lines] == [(1, "Ann"), (2, "Bob")]


async def test_nothing_counts_before_a_move(services, friends, clock):
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    await friends.win(ANN, GAME)
    before = await services.stats.stats(ANN.id, BOB.id)
    for begin in (
        lambda: services.daily.play(ANN, AGAIN),
        lambda: services.lobby.new(ANN, AGAIN),
        friends.duel,
    ):
        await begin()
        await friends.resign(ANN)
    await services.daily.play(ANN, BATSFORD)
    await friends.lose(BOB)
    clock.now += DAY
    await services.challenges.close_overdue()
    after = await services.stats.stats(ANN.id, BOB.id)
    assert after._replace(stars=before.stars) == before
    assert not any(after.stars.values())
    assert [name for name, *_ in await friends.board()] == ["Bob"]
    assert await friends.places(2) == {"Ann": None, "Bob": 1}


@pytest.mark.parametrize(("ending", "streak"), [("daily", 0), ("deadline", 0), ("decline", 1)])
async def test_an_attempt_left_to_expire_ends_a_streak(services, friends, clock, ending, streak):
    clock.now += 4 * DAY  # to Saturday, whose daily is a whole deal
    await friends.let_again_score()
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    await friends.win(ANN, GAME)
    await (services.daily.play(ANN, AGAIN) if ending == "daily" else friends.duel(level=Level.EASY))
    await friends.draw(ANN)
    if ending == "decline":
        await services.challenges.call_off(BOB, 1, ContestState.DECLINED)
    clock.now += 3 * DAY
    await (services.daily if ending == "daily" else services.challenges).close_overdue()
    career = await friends.career(ANN)
    assert (career.games, career.streak) == (2, streak)


async def test_nothing_of_a_live_challenge_is_in_any_total_until_the_close(services, friends):
    await deal_next(services, WON_SECRET)
    before = await friends.career(ANN)
    await friends.duel()
    await friends.win(ANN, WON_SECRET)
    assert (await friends.career(ANN), await friends.board()) == (before, [])
    await friends.lose(BOB)
    assert [((career := await friends.career(actor)).games, career.wins) for actor in (ANN, BOB)] == [
        (1, 1),
        (1, 0),
    ]
    assert [tally[:2] for tally in await friends.board()] == [("Ann", 1), ("Bob", 0)]


async def test_the_bot_has_no_totals(services, friends, monkeypatch):
    monkeypatch.setattr("bot.service.challenges.issuing.play_as_the_bot", lambda *_: asyncio.sleep(0, "d"))
    await friends.challenge(ANN, friend=BOT, against_bot=True)
    await friends.lose(ANN)
    assert [name for name, *_ in await friends.board()] == ["Ann"]


@pytest.mark.parametrize("contest", ["daily", "challenge"])
async def test_forgetting_gives_no_second_attempt_and_the_hash_goes_at_the_close(
    services, friends, clock, contest
):
    async def enter(actor):
        return await (
            services.daily.play(actor, AGAIN) if contest == "daily" else services.challenges.join(actor, 1)
        )

    async def hashes():
        async with services.context.database.read() as connection:
            return (await connection.exec_driver_sql("SELECT name FROM claims WHERE name != 'served'")).all()

    if contest == "challenge":
        await friends.challenge()
    await enter(BOB)
    await services.erasure.forget(BOB)
    with pytest.raises(Refusal, match="had your one try"):
        await enter(BOB)
    assert await enter(CY)
    assert len(await hashes()) == 1
    clock.now += 3 * DAY
    await (services.daily if contest == "daily" else services.challenges).close_overdue()
    assert await hashes() == []


@pytest.mark.parametrize("when", ["after the close", "while playing"])
async def test_forgetting_leaves_a_tie_a_tie_and_closes_the_duel(services, friends, when):
    duel = await friends.duel()
    await friends.lose(ANN)
    await (friends.lose if when == "after the close" else friends.draw)(BOB)
    await services.erasure.forget(BOB)
    assert await friends.places(duel) == {"Ann": 1, "": 1}
    assert not (await services.play.session(ANN)).is_secret
    await services.erasure.forget(ANN)
    assert await friends.places(duel) == {}


async def test_forgetting_lifts_nobody_in_the_daily(services, friends, clock):
    for actor in (ANN, BOB):
        await services.daily.play(actor, BATSFORD)
        await friends.score(actor)
    await services.play.undo(ANN, CURRENT)
    await services.erasure.forget(BOB)
    clock.now += DAY
    await services.daily.settle_days()
    assert (await services.daily.league(ANN, 0)).lines == [(1, LeagueLine("Ann", 2))]


async def test_an_attempt_begun_in_one_server_is_ranked_once_in_another_that_opens_it(services, friends):
    elsewhere = ANN._replace(name="Annie", guild_id=SERVER + 1)
    await services.daily.play(ANN, BATSFORD)
    await friends.score(ANN)
    for _ in range(2):
        await services.daily.play(elsewhere, BATSFORD)
    assert (await services.daily.league(elsewhere, 0)).lines == [(1, LeagueLine("Annie", 2))]
    assert (await services.daily.pages(SERVER + 1, services.context.today(), Wanted()))[BATSFORD].lines


async def test_a_name_is_the_one_that_the_player_has_there_now(services, friends):
    await services.daily.play(ANN, BATSFORD)
    await friends.score(ANN)
    duel = await friends.duel()
    renamed, elsewhere = ANN._replace(name="Annie"), ANN._replace(name="A.", guild_id=SERVER + 1)
    for actor in (renamed, elsewhere):
        await services.names.greet(actor)
        assert (await services.play.session(actor)).stored.owner.name == actor.name
    challenge, entries, _ = await services.challenges.read(duel)
    [(_, in_the_daily)] = (await services.daily.pages(SERVER, services.context.today(), Wanted()))[
        BATSFORD
    ].lines
    [(_, in_the_league)] = (await services.daily.league(ANN, 0)).lines
    [(on_the_board, *_)] = await friends.board(BATSFORD)
    names = {
        challenge.challenger.name,
        entries[0].owner.name,
        in_the_daily.owner.name,
        in_the_league.name,
        on_the_board,
    }
    assert (names, entries[1].owner.name) == ({"Annie"}, "Bob")


async def test_a_replay_shows_the_ranked_attempt_after_a_restart(services, friends):
    await friends.challenge(ANN, seed=GAME.seed)
    best = await friends.win(ANN, GAME.rewind(1))
    await services.play.restart(ANN, CURRENT)
    table = await friends.resign(ANN)
    services.replays.require_replayable(table)
    assert table.stored.line_played.done == best.game.done


async def test_a_rematch_that_was_called_off_allows_another(services, friends):
    duel = await friends.duel()
    for actor in (ANN, BOB):
        await friends.lose(actor)
    rematch = await services.issuing.rematch(BOB, duel)
    await services.challenges.call_off(BOB, rematch.challenge.id, ContestState.CANCELLED)
    assert (await services.issuing.rematch(ANN, duel)).challenge.opponent.id == BOB.id


async def test_a_game_with_no_move_sets_no_score(services, friends):
    await services.lobby.new(ANN, AGAIN, 1)
    assert (await services.issuing.dare(ANN, await friends.resign(ANN))).entries == []


async def test_the_score_to_beat_is_not_counted_again_when_its_challenge_closes(services, friends, clock):
    await services.lobby.new(ANN, AGAIN, 2)
    await services.issuing.dare(ANN, await friends.lose(ANN))
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    await friends.win(ANN, GAME)
    clock.now += 3 * DAY
    await services.challenges.close_overdue()
    career = await friends.career(ANN)
    assert (career.games, career.streak) == (2, 1)


async def test_bests_are_kept_when_a_worse_result_follows(services, friends):
    games = sorted([GAME, WON_SECRET], key=lambda game: game.move_count)
    for game in games:
        await services.lobby.new(ANN, AGAIN, game.seed)
        await friends.win(ANN, game)
    await services.lobby.new(ANN, AGAIN, TANGLED.seed)
    await friends.lose(ANN)
    career = await friends.career(ANN)
    assert (career.streak, career.best_streak) == (0, 2)
    assert career.fewest_moves == games[0].move_count < games[1].move_count


async def test_a_shorter_streak_leaves_the_best_one(services, friends, clock):
    async with services.context.database.write() as connection:
        await player_queries.change(connection, ANN.id, best_daily_streak=9)
        await stats_queries.save_career(connection, ANN.id, Career(AGAIN, games=9, wins=9, best_streak=9))
    await friends.let_again_score()
    await deal_next(services, WON_SECRET)
    await services.daily.play(ANN, AGAIN)
    await friends.win(ANN, WON_SECRET)
    stats, career = await services.stats.stats(ANN.id, ANN.id), await friends.career(ANN)
    assert (stats.daily_streak, stats.best_daily_streak, career.streak, career.best_streak) == (1, 9, 1, 9)


async def test_a_puzzle_solved_twice_counts_once(services, friends):
    puzzle = (await services.lobby.puzzle(ANN)).game
    for _ in range(2):
        await friends.win(ANN, with_line(puzzle, short_win(puzzle.position)))
        await services.play.restart(ANN, CURRENT)
    assert (await services.stats.stats(ANN.id, ANN.id)).puzzles == ShortCareer(1, 1, 0)


async def test_a_deal_whose_seed_is_shown_is_on_no_board(services, friends):
    await deal_next(services, GAME)
    await services.lobby.new(ANN, AGAIN)
    await friends.win(ANN, GAME)
    assert ((await friends.career(ANN)).wins, await friends.board()) == (1, [])


async def test_a_win_belongs_to_the_server_where_its_game_began(services, friends):
    await friends.let_again_score()
    await deal_next(services, WON_SECRET)
    await services.daily.play(ANN, AGAIN)
    abroad = ANN._replace(guild_id=6, name="Annie")
    await friends.win(abroad, WON_SECRET)
    assert [line[1:] for line in await friends.board()] == [(1, 0, 104)]
    assert await friends.board(BATSFORD) == []
    assert not (await services.stats.boards(abroad, "all", 0))[AGAIN].lines
