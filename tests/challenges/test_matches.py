"""Several deals under one card, and the running score between two rivals."""

import pytest

from bot.model.parties import Bot
from bot.model.player import Actor
from bot.service.challenges.issuing import Terms
from engine.coach.levels import Level
from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.variants import AGAIN
from tests.support.clock import DAY, HOUR
from tests.support.dailies import forget
from tests.support.friends import bring_home
from tests.support.stock import empty_stock


async def lose(person, peeks):
    for _ in range(peeks):
        await person.slash("draw")
        await person.slash("undo")
    await person.slash("draw")
    return await person.resign()


async def solve(person):
    table = await person.stored()
    await person.world.services.play.advance(
        Actor(person.member.id, ""), table, [with_line(table.game, short_win(table.game.position))]
    )
    return await person.slash("table")


async def duel(winner, loser):
    await winner.slash("challenge", friend=loser.member)
    card = winner.world.public[-1]
    for peeks, person in enumerate((winner, loser)):
        await person.slash("settings", autoplay=False)
        await person.press("Play", on=person.fresh(card))
        await lose(person, peeks)
    return card.text, winner.fresh(card).text


@pytest.mark.slow
async def test_a_duel_of_three_deals_has_one_card_one_set_of_notices_and_one_result(world, ann, bob):
    for person in (ann, bob):
        await person.slash("settings", autoplay=False)
    card = await ann.slash(
        "challenge", friend=bob.member, deals=3, level="easy", undo="unlimited", help="limited"
    )
    assert "A match of 3 secret deals" in card.text
    assert "Whoever wins more deals takes the match. If it's a tie, most cards home" in card.text
    assert "deal 1 of 3" in (await ann.press("Play")).text
    await lose(ann, 0)
    assert "deal 2 of 3" in (await ann.press("Next deal of the match")).text
    assert "locked while this deal is secret" in (await ann.slash("export")).text
    await world.restart(after=HOUR)
    await world.do_chores()
    assert ("Ann is on deal 2 of 3" in ann.fresh(card).text, world.pings) == (True, [["Bob"]])
    assert "too late to decline" not in (await bob.press("Decline", on=card)).text
    assert "deal 2 of 3" in (await ann.press("Play", on=card)).text
    await lose(ann, 0)
    await ann.press("Next deal of the match")
    assert "Next deal of the match" not in (await lose(ann, 2)).buttons
    own = "**Your scores**\n1. 0 home · 45 face down\n2. 0 home · 45 face down\n"
    own += "3. 0 home · 45 face down · 2 take-backs"
    assert (await ann.press("Standings")).text.endswith(own)
    assert world.pings == [["Bob"]] * 2

    await bob.press("Play", on=card)
    await lose(bob, 1)
    assert "Cancel" not in ann.fresh(card).buttons
    assert "home" not in (await bob.press("Standings")).text.replace("cards home", "")
    for _ in range(2):
        await bob.press("Play", on=card)
        last = await lose(bob, 1)
    assert "The match: 🏆 **Ann** wins!" in last.text
    result = ann.fresh(card)
    assert "⚔️ Ann leads 1–0\n\n**1.** Ann · 2 deals\n**2.** Bob · 1 deal" in result.text
    assert "Ann: 0 🥇, 0 🥇, 0. Bob: 0, 0, 0 🥇" in result.file.description
    assert (world.pings, len(world.public)) == ([["Bob"], ["Bob"], ["Ann"]], 3)
    assert "Ann leads 1–0" in (await bob.slash("stats", player=ann.member)).text
    assert "Games: 3" in bob.last.text

    third = await bob.choose("Deal 3 of 3", on=result)
    assert (third.private, third.file.filename, "**1.** 🟨 **Bob**" in third.text) == (True, "race.png", True)
    assert "Where we differed" in (await bob.choose("2. Ann")).buttons
    rematch = await bob.press("Rematch", on=result)
    assert ["3 secret deals" in rematch.text, "3 hints" in rematch.text, "Ann leads 1–0" in rematch.text] == [
        True
    ] * 3


@pytest.mark.slow
async def test_an_open_match_of_five_puzzles_with_a_no_show_and_a_forget(world, ann, bob, cy):
    dee, card = world.person("Dee"), await ann.slash("challenge", level="puzzle", deals=5, days=1)
    assert "a point for each player you beat" in card.text
    await dee.press("Play", on=card)
    for person, solved in ((ann, 5), (bob, 2), (cy, 3)):
        for _ in range(solved):
            await person.press("Play", on=card)
            await solve(person)
    await forget(cy)
    assert "You had your one try" in (await cy.press("Play", on=card)).text
    assert "Close now" not in ann.fresh(card).buttons
    await world.restart(after=18 * HOUR)
    await world.do_chores()
    await world.skip(6 * HOUR)
    result = ann.fresh(card)
    assert "**1.** Ann · 5 points\n**2.** Someone · 1 point\n**3.** Bob · 0 points" in result.text
    assert world.pings == [["Bob", "Dee"], ["Ann", "Bob"]]
    assert "Puzzles: 5 won of 5" in (await ann.slash("stats")).text
    assert "Ann leads 1–0" in (await ann.slash("stats", player=bob.member)).text
    assert "Cy" not in str(world.rows("games"))


async def test_nobody_waits_for_someone_who_was_forgotten_in_the_middle_of_a_match(ann, bob):
    card = await ann.slash("challenge", deals=2)
    for person in (bob, ann, ann):
        await person.press("Play", on=card)
        await lose(person, 0)
    assert "Close now" not in ann.fresh(card).buttons
    await forget(bob)
    await ann.world.do_chores()
    assert "Close now" in ann.fresh(card).buttons


@pytest.mark.parametrize("level", ["quick", "easy"])
async def test_a_level_match_goes_to_the_most_cards_brought_home(world, ann, bob, level):
    card = await ann.slash("challenge", friend=bob.member, deals=2, days=1, level=level)
    for person, homes in ((ann, (9, 1)), (bob, (5, 4))):
        for home in homes:
            await person.press("Play", on=card)
            await person.slash("draw")
            table = await person.stored()
            await bring_home(world.services, table, table.stored.deal.start_home + home)
            await person.resign()
    assert "**1.** Ann · 1 deal · 10 home\n**2.** Bob · 1 deal · 9 home" in ann.fresh(card).text


@pytest.mark.slow
async def test_a_match_against_the_bot_closes_when_its_player_has_finished(world, ann):
    bot = world.server.add_member(world.discord.create_user("Other", bot=True))
    assert "Other bots" in (await ann.slash("challenge", friend=bot, deals=2)).text
    actor, services = Actor(ann.member.id, "Ann", world.server.id), world.services
    match = (await services.issuing.issue(actor, Terms(AGAIN, Bot(9, "Bot"), deals=2))).challenge
    for _ in range(2):
        await services.challenges.join(actor, match.id)
        last = await lose(ann, 0)
    assert "The match: 🏆 **Bot** wins!" in last.text


@pytest.mark.parametrize("how", ["Decline", "Cancel"])
async def test_calling_a_match_off_ends_every_deal(world, ann, bob, how):
    card = await ann.slash("challenge", friend=bob.member, deals=2)
    await ann.press("Play")
    if how == "Decline":
        await lose(ann, 0)
        await ann.press("Next deal of the match")
    person = bob if how == "Decline" else ann
    await person.press(how, on=card)
    await person.press(how if how == "Decline" else "Cancel it")
    assert world.query("SELECT id FROM contests WHERE state = 'open'") == []


@pytest.mark.slow
async def test_a_seed_is_refused_and_a_short_stock_deals_no_puzzle_twice(world, ann):
    assert "A seed names one deal" in (await ann.slash("challenge", seed="1", deals=2)).text
    await empty_stock(world.services)
    for _ in range(3):
        await ann.slash("challenge", level=Level.PUZZLE.value, variant="again", deals=7)
    assert world.query("SELECT count(DISTINCT seed) FROM contests") == [(21,)]


async def test_every_duel_gives_the_running_score_and_says_when_the_lead_changes(ann, bob):
    texts = [await duel(*pair) for pair in ((ann, bob), (bob, ann), (bob, ann), (bob, ann))]
    assert [[line for line in text.splitlines() if "⚔️" in line] for pair in texts for text in pair] == [
        ["⚔️ Their first duel!"],
        *[["⚔️ Ann leads 1–0"]] * 2,
        ["⚔️ Bob and Ann are tied 1–1 · **Bob evens the score**"],
        ["⚔️ Bob and Ann are tied 1–1"],
        ["⚔️ Bob leads 2–1 · **Bob takes the lead**"],
        ["⚔️ Bob leads 2–1"],
        ["⚔️ Bob leads 3–1"],
    ]


async def test_a_duel_that_the_friend_never_played_went_unanswered(world, ann, bob):
    card = await ann.slash("challenge", friend=bob.member, days=1)
    await ann.press("Play")
    await lose(ann, 0)
    await world.skip(DAY)
    assert [
        ("went unanswered" in each.text, "wins" in each.text) for each in (ann.fresh(card), world.public[-1])
    ] == [(True, False)] * 2
    assert "first duel" not in ann.fresh(card).text
    assert "tied 0–0" in (await ann.slash("stats", player=bob.member)).text
