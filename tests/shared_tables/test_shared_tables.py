"""One table for the whole channel."""

import re

import pytest

from engine.variants import AGAIN
from tests.support.clock import DAY, HOUR
from tests.support.crowd import own_moves
from tests.support.dailies import forget
from tests.support.games import STUCK, WON_SECRET, won
from tests.support.stock import deal_next


def table_of(world):
    [table] = [
        each for each in world.public if "Draw" in str(each.buttons) or "Deal another" in each.buttons
    ][-1:]
    return table


async def press(person, label):
    return await person.press(label, on=table_of(person.world))


async def take_turns(world, people, game, size=40):
    moves = own_moves(game)
    for number, start in enumerate(range(0, len(moves), size)):
        person = people[number % len(people)]
        await person.choose("Type moves", on=table_of(world))
        person.last = table_of(world)
        await person.submit(", ".join(moves[start : start + size]))


async def test_a_channel_wins_a_secret_deal_together_on_one_message(world, ann, bob):
    await deal_next(world.services, WON_SECRET)
    table = await ann.slash("new", together="anyone", variant="again")
    assert "secret deal · easy · proven winnable · anyone here may move" in table.text
    for command in ("export", "analyze"):
        assert "locked while this deal is secret" in (await ann.slash(command)).text
    await take_turns(world, [bob, ann], WON_SECRET)
    [last] = world.public
    assert (last.id, list(last.buttons), world.pings) == (
        table.id,
        ["Deal another", "Replay", "🏆 Every card is home"],
        [],
    )
    assert f"seed {WON_SECRET.seed}" in last.text
    assert "Won together in" in last.text
    assert "With no help" in last.text
    shares = re.findall(r"(\w+): (\d+) turned, (\d+) home", last.file.description)
    assert {name for name, *_ in shares} == {"Ann", "Bob"}
    assert [sum(int(each[column]) for each in shares) for column in (1, 2)] == [45, 104]
    assert "This channel has won 1 of 1 game." in last.file.description

    stats = (await bob.slash("stats")).text
    assert stats == "**Bob**\nGames won together: 1"
    assert world.rows("tallies") == world.rows("careers") == []
    assert "That shared game is over" in (await bob.slash("undo")).text
    assert "Batsford Again · secret deal" in (await bob.press("Deal another", on=last)).text
    assert "shared table already" in (await ann.press("Deal another", on=last)).text


async def test_the_status_names_the_last_moves(world, ann, bob):
    await ann.slash("new", together="anyone", seed="2")
    await press(ann, "Draw")
    for _ in range(6):
        table = await press(bob, "Draw")
    assert re.findall(r"\*\*(\w+)\*\* · Drew", table.text) == ["Bob"] * 2
    await press(ann, "Draw")
    assert "↩️ **Ann** took back 1 move" in (await press(ann, "Undo")).text


async def test_a_relay_allows_five_moves_until_another_moves_or_an_hour_passes(world, ann, bob):
    await ann.slash("new", together="relay", seed="2")
    assert (
        "I played 5 moves of 7, and stopped. This is a relay" in (await ann.slash("move", move="d " * 7)).text
    )
    await world.skip(HOUR - 1)
    assert "This is a relay" in (await press(ann, "Draw")).text
    await world.skip(1)
    for person, moves in ((ann, 5), (bob, 1), (ann, 5)):
        for _ in range(moves):
            assert not (await press(person, "Draw")).private
    assert "This is a relay" in (await press(ann, "Draw")).text
    assert table_of(world).stock == 33


async def test_undoing_moves_of_an_earlier_hour_gives_no_longer_run(world, ann):
    await ann.slash("new", together="relay", seed="2")
    await ann.slash("move", move="d " * 5)
    await world.skip(HOUR)
    await press(ann, "Draw")
    await ann.slash("undo", steps=6)
    await ann.slash("move", move="d " * 5)
    assert "This is a relay" in (await press(ann, "Draw")).text


async def test_only_its_dealer_or_a_manager_can_spoil_it_until_a_day_has_passed(world, ann, bob, cy):
    async def is_refused(person):
        answers = [await press(person, "Undo")]
        for label in ("Restart", "Resign") if answers[0].private else ():
            answers.append(await person.choose(label, on=table_of(world)))
        return all("only your own moves" in each.text for each in answers)

    await ann.slash("new", together="anyone", seed="2")
    for person in (bob, ann, ann, ann, ann, bob):
        await press(person, "Draw")
    assert [await is_refused(each) for each in (cy, bob, bob, world.manager())] == [True, False, True, False]
    await ann.choose("Restart", on=table_of(world))
    await ann.press("Restart")
    assert re.findall(r"\*\*(\w+)\*\* ·", (await press(ann, "Redo all")).text) == ["Ann", "Ann"]
    await press(ann, "Undo")
    await press(cy, "Hint")
    await world.skip(DAY)
    assert await is_refused(cy)
    question = await bob.choose("Resign", on=table_of(world))
    assert (question.private, "Draw" in str(table_of(world).buttons)) == (True, True)
    await bob.press("Resign")
    assert "**Bob** ended this game" in table_of(world).text


async def test_someone_off_this_servers_boards_cannot_move_here_but_can_elsewhere(world, ann, bob):
    await bob.slash("daily")
    boss = world.manager()
    await boss.slash("setup")
    await boss.press("Boards")
    await boss.choose("Bob")
    assert "off this server's boards" in (await bob.slash("new", together="anyone")).text
    await ann.slash("new", together="anyone", seed="2")
    for label in ("Draw", "Hint"):
        assert "off this server's boards" in (await press(bob, label)).text
    abroad = bob.in_channel(world.another_server())
    await abroad.slash("new", together="anyone", seed="2")
    assert (await abroad.press("Draw")).stock == 48


async def test_commands_act_on_it_only_after_a_press_and_only_in_its_channel(world, ann, bob):
    await bob.slash("settings", private=True)
    await bob.slash("new", seed="1")
    await ann.slash("new", together="anyone", seed="2")
    assert "seed 1" in (await bob.slash("draw")).text
    await press(bob, "Draw")
    assert (await bob.slash("draw")).stock == 47
    assert len(world.public) == 1
    elsewhere = bob.in_channel(world.server.create_text_channel("lounge"))
    assert f"<#{world.channel.id}>" in (await elsewhere.slash("games")).text
    assert "That table is played in" in (await elsewhere.choose("1. Shared table · Batsford")).text
    assert "seed 1" in (await elsewhere.slash("draw")).text
    assert "seed 1" in (await bob.slash("draw")).text
    assert "Shared table" not in (await world.person("Cy").slash("games")).text


async def test_a_command_is_not_played_on_a_position_that_its_player_cannot_have_seen(world, ann, bob):
    await ann.slash("new", together="anyone", seed="2")
    for wait, answer in ((1, "**Bob** was quicker"), (30, "Shared table"), (HOUR, "had moved on")):
        await press(bob, "Draw")
        await world.skip(wait)
        assert answer in (await ann.slash("draw")).text
    assert table_of(world).stock == 45
    assert (await ann.slash("draw")).stock == 44


async def test_it_is_brought_to_the_bottom_and_an_older_copy_stops_inviting_presses(world, ann, bob, cy):
    first = await ann.slash("new", together="anyone", seed="2")
    await bob.slash("new", together="relay")
    await bob.press("Bring it to the bottom")
    await cy.slash("table")
    await ann.choose("Bring it to the bottom", on=table_of(world))
    [old] = world.public
    assert old.id != first.id
    await world.restart()
    world.discord.inject_error("DELETE", "/channels/*", status=403, code=50001)
    await ann.slash("table")
    await bob.press("Draw", on=old)
    assert [list(each.buttons)[-4:-3] for each in world.public] == [[], ["Draw"]]


async def test_the_table_has_one_language_and_display_and_others_get_their_own_view(world, ann, bob):
    await ann.slash("settings", language="de", autoplay=False)
    await bob.slash("settings", display="text", language="fr")
    await ann.slash("new", together="anyone", seed="1")
    own = await bob.press("Ziehen", on=world.public[0])
    assert (own.private, own.file, "Colonne 1" in own.text) == (True, None, True)
    assert (await bob.press("Piocher")).stock == 47
    [public] = world.public
    assert ("Ziehen" in public.buttons, public.stock, public.file.description[0]) == (True, 47, "1")
    await bob.press("Indice")
    assert "Bob hat danach gefragt" in world.public[0].text


async def test_a_hint_shows_to_all_and_marks_the_win(world, ann, bob):
    await ann.slash("new", together="anyone", seed="1", variant="again")
    table = await press(bob, "Hint")
    assert (table.private, "Bob asked for it" in table.text, "Play hint" in table.buttons) == (
        False,
        True,
        True,
    )
    await take_turns(world, [ann], won(AGAIN), 200)
    assert "With 1 hint" in table_of(world).text


@pytest.mark.slow
async def test_at_a_dead_end_anyone_can_analyse_and_rewind(world, ann, bob, monkeypatch):
    # Any position that can be won will do, so the analysis need not look for the last.
    monkeypatch.setattr("bot.service.coach.analysis._SWEEPS", ())
    await ann.slash("new", together="anyone", seed=str(STUCK.seed))
    world.change("UPDATE shared_tables SET secret = 1")
    await take_turns(world, [ann], STUCK, 200)
    assert "Dead end" in table_of(world).text
    await press(bob, "Analyze")
    table = await bob.press("Rewind to here")
    assert (len(world.public), "Next step" in table.buttons, "secret deal" in table.text) == (1, True, True)


async def test_the_game_goes_on_without_the_name_of_a_dealer_who_is_forgotten(world, ann, bob):
    await ann.slash("new", together="anyone", seed="2")
    await press(ann, "Draw")
    await forget(ann)
    await world.do_chores()
    assert "**Someone** · Dr" in table_of(world).text
    assert "Ann" not in str([world.rows(each) for each in ("movers", "games", "shared_tables", "players")])
    await press(bob, "Draw")
    assert "only your own moves" in (await press(ann, "Undo")).text


async def test_an_own_game_is_opened_as_a_copy_and_counts_as_helped(world, ann, bob):
    game = won(AGAIN)
    await ann.slash("new", variant="again", seed="1")
    own = await ann.play(game.rewind(5))
    await ann.choose("Ask the channel for help")
    assert "**Ann** ·" in table_of(world).text
    await press(bob, "Draw")
    await ann.slash("games")
    await ann.choose(next(label for label in ann.last.options if "Shared" not in label))
    assert list(ann.last.buttons) == list(own.buttons)
    assert "With help in another game" in (await ann.slash("move", move=", ".join(own_moves(game)[5:]))).text


async def test_an_opened_game_brings_its_hints_along(world, ann, bob):
    await ann.slash("new", variant="again", seed="1")
    await ann.press("Hint")
    await ann.choose("Ask the channel for help")
    await take_turns(world, [bob], won(AGAIN), 200)
    assert "With 1 hint" in table_of(world).text


async def test_opening_a_game_is_help_in_its_players_other_games_of_the_deal(ann):
    first = await ann.slash("new", variant="again", seed="1")
    await ann.slash("new", variant="again", seed="1")
    await ann.choose("Ask the channel for help")
    await ann.choose("Type moves", on=first)
    ann.last = first
    assert "With help in another game" in (await ann.submit(", ".join(own_moves(won(AGAIN))))).text


@pytest.mark.parametrize("contest", ["daily", "challenge"])
async def test_an_attempt_at_a_live_contest_cannot_be_opened(world, ann, contest):
    table = await ann.slash(contest, **({"seed": "1"} if contest == "challenge" else {}))
    table = await ann.press("Play") if contest == "challenge" else table
    assert "Ask the channel for help" not in table.options
    await ann.replay_press(table, "invite:1.0")
    assert ("is locked" in ann.screen[-1].text, world.rows("shared_tables")) == (True, [])


async def test_where_tables_are_private_it_says_where_to_go(world, ann):
    boss, lounge = world.manager(), world.server.create_text_channel("lounge")
    await boss.slash("setup")
    await boss.press("Tables")
    await boss.pick("public", lounge)
    assert f"Deal a shared one in <#{lounge.id}>" in (await ann.slash("new", together="anyone")).text


async def test_a_table_that_has_lain_idle_for_three_days_gives_way_to_a_new_one(world, ann, bob):
    old = await ann.slash("new", together="anyone", seed="2")
    await press(ann, "Draw")
    await world.skip(3 * DAY - 1)
    assert "shared table already" in (await bob.slash("new", together="anyone")).text
    await world.skip(1)
    assert (await bob.slash("new", together="anyone")).stock == 49
    await world.skip(60)
    assert "was replaced" in ann.fresh(old).text


@pytest.mark.parametrize(("newcomer", "first"), [(True, "Draw"), (False, "Undo")])
async def test_the_right_that_a_quiet_day_gives_lasts_until_someone_else_moves(
    world, ann, bob, newcomer, first
):
    await ann.slash("new", together="anyone", seed="2")
    for person in (ann if newcomer else bob, ann, ann, ann, ann):
        await press(person, "Draw")
    await world.skip(DAY)
    assert [(await press(bob, label)).private for label in (first, "Undo", "Undo")][1:] == [False, False]
    await press(ann, "Draw")
    assert "only your own moves" in (await press(bob, "Undo")).text


async def test_table_names_the_shared_one_beside_ones_own_and_a_table_for_help_says_who_asks(world, ann, bob):
    await ann.slash("new", seed="2")
    assert "**Ann** asks for help" in (await ann.choose("Ask the channel for help")).text
    await bob.slash("new", seed="3")
    note = await bob.slash("table")
    assert (note.private, note.text) == (True, "This channel also has a shared table.")
    await bob.press("Bring it to the bottom")
    assert "Shared table" in world.public[-1].text
