"""The main test: the whole bot, judged after every step. benchmarks.simulation makes long runs."""

from functools import partial
from unittest.mock import AsyncMock

import pytest

from bot.service.daily.queries import league as league_queries
from bot.service.play.service import Play
from bot.service.shared_tables import authors
from tests.support.clock import DAY
from tests.support.postgres import new_postgres
from tests.support.simulation.runs import new_sqlite, run, shrunk, story
from tests.support.simulation.steps import PEOPLE, PlayWell, Press, Slash, Trouble, Wait

STEPS = 250


async def keeps_every_promise(seed, steps, new_database=new_sqlite):
    outcome = await run(seed, steps, new_database)
    if outcome.broken:
        pytest.fail(story(seed, await shrunk(seed, outcome, new_database, tries=30)), pytrace=False)
    return outcome


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.slow
async def test_whatever_people_do_the_promises_hold(seed):
    outcome = await keeps_every_promise(seed, STEPS)
    assert len(outcome.reached) > 25


@pytest.mark.slow
async def test_they_hold_on_postgresql(postgres_url):
    outcome = await keeps_every_promise(5, STEPS, partial(new_postgres, postgres_url))
    assert len(outcome.reached) > 25


def finishing(who):
    return [Slash(who, "#games", "draw"), Slash(who, "#games", "resign"), Press(who, "resign")]


DUEL = [Slash("Anouk", "#games", "challenge", {"friend": "Bjorn"})]
SHARED = [Slash("Anouk", "#games", "new", {"together": "anyone", "seed": "8"})]
REDONE_BY_ANOTHER = [
    *SHARED,
    Press("Anouk", "draw"),
    Press("Anouk", "restart"),
    Press("Anouk", "rewind"),
    Press("Cyrus", "redo"),
]
A_CHAMPION_IS_FORGOTTEN = [
    Slash("Cyrus", "#games", "daily"),
    PlayWell("Cyrus", "#games"),
    Wait(7 * DAY),
    Slash("Cyrus", "#games", "forget"),
    Press("Cyrus", "forget"),
]
FINISH_IS_LEFT_SHOWING = [
    Slash("Anouk", "#games", "settings", {"autoplay": False}),
    Slash("Anouk", "#games", "daily"),
    PlayWell("Anouk", "#games", -2),
    *DUEL,
    Press("Anouk", "join"),
    PlayWell("Anouk", "#games", -2),
    Wait(DAY),
    Wait(3 * DAY),
]
STORIES = {
    "a daily and a duel close while Finish is showing": FINISH_IS_LEFT_SHOWING,
    "a crowned week outlives its champion": A_CHAMPION_IS_FORGOTTEN,
    "a post that reminds is edited at once": [
        Slash("Bjorn", "#abroad", "daily-channel", {"channel": "#abroad"}),
        Press("Bjorn", "remind"),
        Wait(DAY),
    ],
    "whoever is ahead of a score to beat is forgotten": [
        *(Slash("Farid", "#games", command) for command in ("new", "draw", "resign")),
        Press("Farid", "resign"),
        Press("Farid", "dare"),
        Press("Dagny", "join"),
        PlayWell("Dagny", "#games", moves=1),
        Slash("Dagny", "#games", "forget"),
        Press("Dagny", "forget"),
    ],
    "a streak runs through a day that was played in two zones": [
        Slash("Anouk", "#games", "setup", {"timezone": "Munich"}),
        Slash("Emeka", "a DM", "puzzle"),
        PlayWell("Emeka", "a DM", moves=1),
        Wait(2 * DAY),
        *(
            step
            for place in ("a DM", "#games")
            for step in (Slash("Emeka", place, "daily"), PlayWell("Emeka", place, moves=1))
        ),
        Wait(2 * DAY),
        Slash("Emeka", "a DM", "daily"),
        PlayWell("Emeka", "a DM", moves=1),
    ],
    "a duel from a DM is played in a server": [
        Slash("Emeka", "a DM", "challenge", {"friend": "Dagny"}),
        Press("Emeka", "join"),
        PlayWell("Emeka", "a DM", moves=100),
        Slash("Dagny", "#games", "daily"),
        Press("Dagny", "mine", back=1),
        PlayWell("Dagny", "#games"),
    ],
    "a result that was seen is no news": [
        *DUEL,
        *(step for who in ("Anouk", "Bjorn") for step in (Press(who, "join"), *finishing(who))),
        Press("Anouk", "mine"),
        Wait(10 * DAY),
        Slash("Anouk", "#games", "help"),
        Slash("Bjorn", "#games", "help"),
    ],
    "a decline is told after a long absence": [
        Slash("Anouk", "#games", "settings", {"pings": False}),
        Slash("Anouk", "#games", "new"),
        *DUEL,
        Press("Bjorn", "decline"),
        Press("Bjorn", "off"),
        Wait(10 * DAY),
    ],
    "a game for fun opens with its contest": [
        Slash("Anouk", "#games", "challenge", {"friend": "Bjorn", "help": "limited"}),
        Press("Anouk", "join"),
        *finishing("Anouk"),
        Press("Anouk", "same"),
        Press("Bjorn", "join"),
        *finishing("Bjorn"),
        Slash("Anouk", "#games", "draw"),
    ],
    "a redo keeps the makers": REDONE_BY_ANOTHER,
    "a menu is used while another moves": [
        *SHARED,
        Press("Anouk", "draw"),
        Press("Cyrus", "manual", is_late=True),
        Wait(60),
    ],
    "being forgotten lifts no bench": [
        Slash("Cyrus", "#games", "daily"),
        Slash("Anouk", "#games", "setup"),
        Press("Anouk", "setup:boards"),
        Press("Anouk", "bench"),
        Slash("Cyrus", "#games", "forget"),
        Press("Cyrus", "forget"),
        Slash("Cyrus", "#games", "new"),
        Slash("Cyrus", "#games", "draw"),
    ],
    "only the first who beats a score is told of": [
        Slash("Anouk", "#games", "new"),
        *finishing("Anouk"),
        Press("Anouk", "dare"),
        *(
            step
            for who in ("Bjorn", "Cyrus", "Emeka")
            for step in (Press(who, "join"), PlayWell(who, "#games"))
        ),
    ],
    "the post moves while Discord is down": [
        Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
        Trouble("POST /channels/", 503),
        Slash("Anouk", "#games", "daily-channel", {"channel": "#chat"}),
        Wait(60),
    ],
    "a queued post does not go where posts are off": [
        Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
        Trouble("POST /channels/", 503),
        Wait(DAY),
        Slash("Anouk", "#games", "daily-channel"),
        Wait(600),
    ],
    "a reminder pings until it is turned off": [
        Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
        Press("Anouk", "remind"),
        Press("Bjorn", "remind"),
        Wait(DAY),
        Press("Anouk", "remind"),
        Wait(DAY),
        Wait(7 * DAY),
    ],
    "a changed hour moves the post": [
        Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
        Slash("Anouk", "#games", "setup"),
        Press("Anouk", "setup:daily"),
        Press("Anouk", "hour:20"),
        Wait(DAY),
        Press("Anouk", "hour:3"),
        Wait(60),
    ],
    "a later deal of a match is not called off": [
        Slash("Anouk", "#games", "challenge", {"friend": "Bjorn", "deals": 3}),
        Press("Anouk", "cancel"),
        Press("Anouk", "off", changed=(0, "+1")),
    ],
    "a press that names another challenge does not put that on its card": [
        *DUEL,
        Slash("Cyrus", "#games", "challenge"),
        Press("Anouk", "cancel", back=1, changed=(0, "+1")),
        Press("Cyrus", "join", back=1, changed=(0, "+1")),
        Press("Cyrus", "cancel:2"),
        Press("Cyrus", "off"),
        Wait(60),
    ],
    "a card that moves while a question is open is brought up to date": [
        Trouble("PATCH /webhooks/", 400, code=30046),
        *DUEL,
        Press("Bjorn", "decline"),
        Press("Bjorn", "off"),
    ],
    "a result is no news after a new deal": [
        *DUEL,
        *(step for who in ("Anouk", "Bjorn") for step in (Press(who, "join"), *finishing(who))),
        Slash("Anouk", "#games", "new"),
        Wait(10 * DAY),
    ],
    "a result that is seen while its notice is held up is no news": [
        *DUEL,
        *(step for who in ("Anouk", "Bjorn") for step in (Press(who, "join"), *finishing(who)[:2])),
        Slash("Anouk", "#games", "settings", {"pings": False}),
        Press("Anouk", "resign"),
        Trouble("POST /channels/", 503, times=3),
        Press("Bjorn", "resign"),
        Press("Anouk", "result"),
    ],
    "several invitations wait for a friend, who opens the last": [
        Slash("Bjorn", "#games", "settings", {"pings": False}),
        *(Slash(who, "#games", "challenge", {"friend": "Bjorn"}) for who in PEOPLE if who != "Bjorn"),
        Press("Bjorn", "join"),
    ],
    "a rival who has finished is forgotten": [
        *DUEL,
        Press("Anouk", "join"),
        *finishing("Anouk"),
        Slash("Anouk", "#games", "forget"),
        Press("Anouk", "forget"),
        Wait(60),
    ],
    "a rival is forgotten in the middle of a game": [
        *DUEL,
        Press("Anouk", "join"),
        Slash("Anouk", "#games", "forget"),
        Press("Anouk", "forget"),
        Wait(60),
    ],
    "numbers out of range get no apology": [
        Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
        *(Press("Anouk", "day", changed=(0, day)) for day in ("9999-12-31", "0001-01-01")),
        *DUEL,
        *(Press("Anouk", "join", changed=(0, str(number))) for number in (2**63 - 1, 2**63)),
    ],
}


@pytest.mark.parametrize("name", STORIES)
@pytest.mark.slow
async def test_a_story_in_which_two_features_meet(name):
    outcome = await keeps_every_promise(1, STORIES[name])
    steps_that_need_a_person = sum(isinstance(step, Slash | Press | PlayWell) for step in outcome.steps)
    assert outcome.reached.total() - outcome.reached[""] == steps_that_need_a_person


@pytest.mark.slow
async def test_a_planted_fault_is_found_and_shrunk_to_its_story(monkeypatch):
    note = authors.note
    monkeypatch.setattr(
        authors, "note", lambda connection, change: note(connection, change._replace(is_redo=False))
    )
    noise = [Slash("Farid", "#abroad", "help"), Wait(5)]
    failure = await shrunk(1, await run(1, [*noise, *REDONE_BY_ANOTHER]))
    assert (failure.steps, failure.broken.args[0]) == (REDONE_BY_ANOTHER, "makers")


@pytest.mark.slow
async def test_a_crowned_week_that_changes_is_found(monkeypatch):
    monkeypatch.setattr(league_queries, "unname", AsyncMock())
    assert (await run(1, A_CHAMPION_IS_FORGOTTEN)).broken.args[0] == "crowned"


@pytest.mark.slow
async def test_a_close_with_finish_showing_is_found(monkeypatch):
    monkeypatch.setattr(Play, "finish_before_closes", AsyncMock())
    assert (await run(1, FINISH_IS_LEFT_SHOWING)).broken.args[0] == "swept"
