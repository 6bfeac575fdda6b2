"""Each way in which a service says no. The rest are met in the tests of their features."""

import pytest

from bot.chat.table.refusals import refusal_reply
from bot.errors import Refusal
from bot.model.contest import ContestState
from bot.service.challenges import issuing
from bot.service.coach import service as coach
from bot.service.games.permissions import NotYours
from bot.service.games.refs import CURRENT, Ref
from bot.workers.pool import Busy
from engine.coach.levels import Level
from engine.game import Game
from engine.moves import DRAW
from engine.variants import AGAIN, BATSFORD
from tests.support.clock import DAY
from tests.support.friends import ANN, BOB, BOT, CY, hint_at, no_progress
from tests.support.games import won
from tests.support.stock import empty_stock

GAME = won(AGAIN)


@pytest.fixture
def database_url(sqlite_url):
    """These rules are no matter of SQL."""
    return sqlite_url


async def refused(words, request):
    with pytest.raises(Refusal) as refusal:
        await request
    assert words in refusal_reply(refusal.value, None).text


async def test_declining_after_a_move(services, friends):
    duel = await friends.duel()
    await friends.draw(BOB)
    await services.play.undo(BOB, CURRENT)
    await refused("too late to decline", services.challenges.call_off(BOB, duel, ContestState.DECLINED))


async def test_cancelling_against_the_bot_after_a_move_but_not_before(services, friends):
    await services.challenges.call_off(
        ANN,
        await friends.challenge(ANN, friend=BOT, against_bot=True, level=Level.PUZZLE),
        ContestState.CANCELLED,
    )
    duel = await friends.challenge(ANN, friend=BOT, against_bot=True, level=Level.PUZZLE)
    await friends.draw(ANN)
    await refused("too late to cancel", services.challenges.call_off(ANN, duel, ContestState.CANCELLED))


@pytest.mark.parametrize("is_noticed", [False, True])
async def test_anything_after_the_deadline(services, friends, clock, is_noticed):
    challenge = await friends.challenge(ANN, days=1)
    clock.now += DAY
    if is_noticed:
        await services.challenges.close_overdue()
    await refused("is over", services.challenges.join(BOB, challenge))
    await refused("over already", services.challenges.call_off(ANN, challenge, ContestState.CANCELLED))
    await refused("over already", services.challenges.close_early(ANN, challenge))
    await refused("Time is up", friends.win(ANN, (await services.play.session(ANN)).game))


async def test_closing_early_while_someone_plays_or_in_a_duel(services, friends):
    for contest in (
        await friends.challenge(),
        await friends.challenge(BOB),
        await friends.challenge(ANN, friend=BOB),
    ):
        if contest == 3:
            await friends.lose(ANN)
        await refused("everyone who joined", services.challenges.close_early(ANN, contest))


async def test_a_rematch_by_an_outsider_or_with_a_rival_who_has_gone(services, friends):
    duel = await friends.duel()
    for actor in (ANN, BOB):
        await friends.lose(actor)
    await refused("for those who played", services.issuing.rematch(CY, duel))
    await services.erasure.forget(BOB)
    await refused("no longer plays", services.issuing.rematch(ANN, duel))


async def test_too_many_challenges(friends, monkeypatch):
    monkeypatch.setattr(issuing, "MAX_OPEN_CHALLENGES", 1)
    await friends.challenge()
    await refused("which is the limit", friends.challenge())


async def test_a_card_whose_contest_is_missing_or_is_a_daily(services):
    await services.daily.play(ANN, AGAIN)
    for contest_id in (1, 99):
        await refused("no record", services.challenges.scoreboard(contest_id))
    await refused("no record", services.challenges.join(ANN, 99))


@pytest.mark.parametrize("contest", ["daily", "duel"])
async def test_every_way_to_publish_a_secret_deal(services, friends, contest):
    await (services.daily.play(ANN, AGAIN) if contest == "daily" else friends.duel(limited=False))
    table = await friends.lose(ANN)
    for request in (
        services.issuing.dare(ANN, table),
        services.play.export(ANN),
        services.replays.replay(ANN, table),
        # After a daily, its own player may go on in a game that is as secret.
        *([services.lobby.same_deal(ANN, table.stored.id)] if contest == "duel" else []),
        services.lobby.same_deal(CY, table.stored.id),
        friends.analyse(ANN),
    ):
        await refused("while this deal is secret", request)


async def test_every_way_to_publish_a_live_attempt_at_an_open_deal(services, friends):
    await friends.duel(seed=GAME.seed, limited=False)
    table = await friends.lose(ANN)
    await friends.analyse(ANN)
    for request in (
        services.issuing.dare(ANN, table),
        services.lobby.same_deal(ANN, table.stored.id),
        services.coach.go_to(ANN, Ref(table.stored.id, table.stored.revision), 0),
    ):
        await refused("until this challenge closes", request)
    await refused("Only a daily", services.daily.share(ANN, table))
    await refused("once there is a result", services.rivals.rivalry(BOB, table.stored.id))


async def test_a_rivals_game_that_is_gone_or_no_different(services, friends):
    await friends.duel()
    await friends.lose(ANN)
    table = await friends.lose(BOB)
    await refused("the same moves", services.rivals.fork(ANN, table.stored.id))
    ordinary = await services.lobby.new(BOB, AGAIN, 1)
    for game_id in (99, ordinary.stored.id):
        await refused("deleted", services.rivals.rivalry(ANN, game_id))


async def test_whole_operations_check_the_owner_for_themselves(services):
    table = await services.lobby.new(ANN, AGAIN, GAME.seed)
    for request in (
        services.play.advance(BOB, table, [GAME]),
        hint_at(services, BOB, table),
        services.coach.analyse(BOB, table, no_progress),
    ):
        with pytest.raises(NotYours):
            await request
    with pytest.raises(ValueError, match="another deal"):
        await services.play.advance(ANN, table, [Game(AGAIN, 2)])


async def test_what_an_ended_game_cannot_do(services, friends):
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    table = await friends.resign(ANN)
    await refused("You resigned", services.play.undo(ANN, CURRENT))
    await refused("No move was played", services.replays.replay(ANN, table))
    await services.lobby.new(ANN, AGAIN, GAME.seed)
    await friends.win(ANN, GAME)
    await refused("You won this game", friends.hint(ANN))
    await refused("won already", friends.analyse(ANN))


async def test_a_line_that_is_outdated_or_would_play_a_challenge_for_you(services, friends):
    await friends.duel(seed=GAME.seed)
    table = await services.play.session(ANN)
    await refused("newer analysis", services.coach.step(ANN, Ref(table.stored.id, 0), 0))
    await friends.analyse(ANN)
    await refused("newer analysis", services.coach.step(ANN, Ref(table.stored.id, 7), 0))
    await refused("each move yourself", services.coach.go_to(ANN, Ref(table.stored.id, 0), 5))
    await services.coach.go_to(ANN, Ref(table.stored.id, 0), 0)
    await refused("I know no win from here", services.play.follow_guide(ANN, CURRENT))


async def test_following_the_line_that_a_puzzles_hint_came_from_without_paying_for_each(services, friends):
    await services.lobby.puzzle(ANN)
    await friends.hint(ANN)
    await refused("I know no win from here", services.play.follow_guide(ANN, CURRENT))


async def test_a_move_that_was_read_before_the_close_and_written_after_it(services, friends):
    duel = await friends.duel()
    table = await services.play.session(ANN)
    await services.challenges.call_off(BOB, duel, ContestState.DECLINED)
    await refused("nothing was played", services.play.advance(ANN, table, [table.game.act([DRAW])]))
    assert not (await services.play.session(ANN)).stored.has_moved


async def test_too_many_analyses(services, friends, monkeypatch):
    monkeypatch.setattr(coach, "MAX_ANALYSES", 0)
    await services.lobby.new(ANN, AGAIN, 1)
    with pytest.raises(Busy):
        await friends.analyse(ANN)


@pytest.mark.parametrize("level", [Level.QUICK, Level.EASY])
async def test_a_deal_that_cannot_be_proven_makes_no_challenge(services, friends, monkeypatch, level):
    await empty_stock(services)
    monkeypatch.setattr("bot.service.deals.stock._WAITED_SECONDS", 0)
    await refused("no winnable deal ready", friends.challenge(level=level))


async def test_a_double_tap_on_share(services, friends):
    await services.daily.play(ANN, BATSFORD)
    table = await friends.lose(ANN)
    await services.daily.share(ANN, table)
    await refused("here already", services.daily.share(ANN, table))
