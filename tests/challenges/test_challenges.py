import json
import re

import pytest
from simcord import UserHandle

from engine.variants import AGAIN
from tests.support.clock import DAY
from tests.support.crowd import own_moves
from tests.support.games import hinted, won


async def win(person):
    await person.slash("move", move=", ".join(own_moves(won(AGAIN))))


async def known_duel(challenger, friend, **terms):
    card = await challenger.slash(
        "challenge", friend=friend.member, variant="again", seed=str(won(AGAIN).seed), **terms
    )
    await challenger.press("Play", on=card)
    await friend.press("Play", on=card)
    return card


@pytest.mark.slow
async def test_a_duel_from_the_card_to_the_rematch(world, ann, bob):
    card = await known_duel(ann, bob)
    assert [user.id for user in card.raw.mentions] == [bob.member.id]
    assert "Open deal" in card.text
    assert ann.last.private
    assert "Bob is playing" in ann.fresh(card).text

    await win(ann)
    assert "Ann has finished" in ann.fresh(card).text
    await bob.slash("hint")
    await bob.slash("move", move="d d")
    await bob.slash("undo")
    await bob.resign()

    result = world.public[0]
    assert result.id == card.id
    assert "**Ann** wins!" in result.text
    assert re.search(r"2\.\*\* . \*\*Bob\*\*\n\d+ home · \d+ face down · 1 take-back · 1 hint", result.text)
    assert "The bot won it" in result.text
    assert f"Seed {won(AGAIN).seed}" in result.text
    assert "1. Ann: 104" in result.file.description
    assert "Ann leads 1–0" in (await bob.slash("stats", player=ann.member)).text

    assert "**Bob** challenges **Ann**" in (await bob.press("Rematch", on=result)).text
    assert "already posted" in (await ann.press("Rematch", on=result)).text


async def test_an_open_challenge_closes_once_though_its_deadline_passes_in_a_restart(world, ann, bob):
    cy = world.person("Cy")
    card = await ann.slash("challenge", seed="1", days=1)
    for person in (ann, bob, cy):
        await person.press("Play", on=card)
    await bob.slash("move", move="9-f")
    await bob.restart()
    for person in (ann, cy):
        await person.slash("settings", autoplay=False)
        await person.slash("draw")
    table = await ann.press("Play", on=card)

    await world.restart(after=DAY + 1)
    assert "Time is up" in (await ann.press("Draw", on=table)).text
    await world.do_chores()
    requests = len(world.discord.http_requests)
    await world.do_chores()
    assert len(world.discord.http_requests) == requests
    assert re.findall(r"\*\*(\d)\.\*\* . \*\*(\w+)", ann.fresh(card).text) == [
        ("1", "Bob"),
        ("2", "Ann"),
        ("2", "Cy"),
    ]


@pytest.mark.slow
async def test_a_secret_seed_is_in_nothing_that_is_sent(world, ann, bob, caplog):
    card = await ann.slash("challenge", friend=bob.member, variant="again", level="easy")
    table = await ann.press("Play", on=card)
    seed = str((await ann.stored()).game.seed)
    assert len(seed) >= 15
    assert "Analyze" not in table.options

    files = []
    commands = (
        "hint",
        "draw",
        "undo",
        "redo",
        "table",
        "games",
        "restart",
        "stats",
        "leaderboard",
        "finish",
        "reserve",
        "resign",
    )
    for command in commands:
        files.append((await ann.slash(command)).file)
    await ann.press("Resign")
    for command in ("table", "games"):
        files.append((await ann.slash(command)).file)
    for command in ("export", "analyze", "replay"):
        assert "locked" in (await ann.slash(command)).text
    assert set((await ann.slash("table")).buttons) == {
        "Quick game",
        "Full game",
        "Standings",
        "Play on for fun",
    }
    await ann.press("Standings")
    await bob.press("Play", on=card)
    await bob.choose("List the waste")
    await bob.suggestions("move", "move")

    def everything_sent():
        contents = [file.filename for file in files if file]
        return json.dumps(
            [[request.path, request.json] for request in world.discord.http_requests], default=str
        ) + str(contents)

    assert "table.png" in everything_sent()
    assert seed not in everything_sent() + caplog.text
    await bob.resign()
    assert seed in everything_sent()
    assert seed in (await ann.slash("export")).file.filename


async def test_every_reply_about_a_challenge_is_private_and_names_it(world, ann, bob):
    await known_duel(ann, bob)
    for reply in (await ann.slash("draw"), await ann.slash("move", move="1-1"), await ann.slash("hint")):
        assert reply.private
        assert "Duel · Batsford Again · against Bob" in reply.text
    assert "closes <t:" in (await ann.slash("games")).text
    assert len(world.public) == 1


async def test_there_is_one_attempt(ann, bob):
    card = await known_duel(ann, bob)
    await ann.slash("draw")
    assert (await ann.press("Play", on=card)).stock == 48
    await ann.resign()
    assert "try is over" in (await ann.restart()).text
    assert "Your try is over" in (await ann.press("Play", on=card)).text


async def test_strict_undo_keeps_a_turned_card(ann, bob):
    await known_duel(ann, bob, undo="strict")
    await ann.slash("draw")
    for command in ("undo", "restart"):
        assert "strict undo" in (await ann.slash(command)).text


async def test_only_the_right_people_play_decline_and_cancel(world, ann, bob):
    cy = world.person("Cy")
    card = await ann.slash("challenge", friend=bob.member, seed="1")
    assert "two other players" in (await cy.press("Play", on=card)).text
    assert "Only the friend" in (await ann.press("Decline", on=card)).text
    assert "Only the challenger" in (await bob.press("Cancel", on=card)).text
    await bob.press("Decline", on=card)
    await bob.press("Decline")
    assert "declined" in bob.fresh(card).text
    assert not bob.fresh(card).buttons


async def test_cancelling_is_no_way_out_of_losing(ann, bob):
    card = await known_duel(ann, bob)
    await bob.slash("draw")
    assert "too late" in (await ann.press("Cancel", on=card)).text
    other = await ann.slash("challenge", seed="1")
    await ann.press("Cancel")
    await ann.press("Cancel it")
    assert "cancelled" in ann.fresh(other).text


async def test_oneself_and_other_bots_are_refused(world, ann):
    robot = world.server.add_member(world.discord.create_user("Robot", bot=True))
    assert "yourself" in (await ann.slash("challenge", friend=ann.member)).text
    assert "Other bots" in (await ann.slash("challenge", friend=robot)).text
    assert world.public == []


async def test_this_bot_plays_by_its_own_hints(world, ann):
    card = await ann.slash(
        "challenge",
        friend=UserHandle(world.discord, world.discord.backend.bot_user),
        variant="again",
        seed=str(won(AGAIN).seed),
    )
    assert "has finished" in card.text
    await ann.press("Play")
    await ann.play(hinted(AGAIN, won(AGAIN).seed))
    await ann.resign()
    assert "A tie" in ann.fresh(card).text


@pytest.mark.parametrize("code", [10008, 50001, 50013])
async def test_a_result_that_cannot_be_posted_is_told_once_at_the_next_interaction(world, ann, bob, code):
    await known_duel(ann, bob)
    for method in ("PATCH", "POST"):
        world.discord.inject_error(
            method, "/channels/*", status=404 if code == 10008 else 403, code=code, times=9
        )
    for person in (ann, bob):
        await person.slash("draw")
        table = await person.resign()
    assert "A tie" in table.text
    news = await ann.slash("help")
    assert news.private
    assert "A tie" in news.text
    assert "like Klondike" in (await ann.slash("help")).text


async def test_a_finished_game_challenges_friends_to_its_deal(ann):
    await ann.slash("new", seed="42")
    table = await ann.resign()
    assert "seed 42 is known" in (await ann.press("Challenge friends to this deal")).text
    assert (await ann.press("Challenge friends to this deal", on=table)).private


async def test_a_closed_attempt_goes_on_as_an_ordinary_game_and_the_result_stands(ann, bob):
    await known_duel(ann, bob)
    await ann.slash("draw")
    await bob.resign()
    attempt = await ann.resign()
    for _ in range(2):
        table = await ann.press("Play on for fun", on=attempt)
    assert (await ann.stored()).stored.id == 3
    assert table.stock == 48
    await ann.restart()
    await win(ann)
    assert "won" not in (await ann.press("Standings", on=attempt)).text.partition("The bot")[0]
