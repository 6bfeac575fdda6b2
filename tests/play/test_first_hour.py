"""What a friend and an owner meet first."""

import pytest

from bot.chat.account.help import PAGES
from bot.chat.core.markup import formatter_for
from bot.i18n import CODES, in_language, language_for
from bot.i18n.arguments import Name
from tests.support.clock import DAY
from tests.support.games import cards


@pytest.mark.parametrize(
    ("button", "table"),
    [
        ("Quick game", "Quick game"),
        ("Full game", "easy"),
        ("Today's puzzle", "Puzzle of"),
        ("Play today's Batsford", "Daily of"),
    ],
)
async def test_help_opens_on_a_short_page_from_which_one_plays(ann, button, table):
    start = await ann.slash("help")
    assert ("`/daily`" in start.text, "`/challenge`" in start.text, len(start.text) < 450) == (
        True,
        True,
        True,
    )
    assert table in (await ann.press(button)).text


@pytest.mark.parametrize("language", CODES)
async def test_every_old_help_button_leads_to_its_words(ann, language):
    await ann.slash("settings", language=language)
    page = await ann.slash("help")
    for name, text in PAGES.items():
        await ann.replay_press(page, f"help:{name}")
        assert language_for(language).template(text.template).splitlines()[0] in ann.fresh(page).text


async def test_a_peek_is_explained_where_it_is_first_shown(ann):
    assert "10 take-backs" in (await ann.slash("challenge")).text
    await ann.slash("daily")
    assert "take-back" not in (await ann.press("Draw")).text
    assert "Undo counts one" in (await ann.press("Undo")).text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("2026-03-09", "Daily of 9 March"),
        ("2026/3/9", "Daily of 9 March"),
        ("2026-09-03", "none of the last 14 days"),
        *((text, "I can't read") for text in ("4 days ago", "6th", "vorgestern")),
    ],
)
async def test_a_day_is_read_year_first_or_said_to_be_unreadable(world, ann, typed, answer):
    world.clock.now -= DAY
    await ann.slash("daily")
    await world.skip(DAY)
    assert answer in (await ann.slash("daily", day=typed)).text


def test_a_list_of_names_has_its_and_and_one_of_cards_has_none():
    names = [Name("Ann"), Name("Bob"), Name("Cy")]
    formatter = formatter_for(None)
    assert (formatter.argument(names), formatter.argument([*cards("2S 3S")])) == ("Ann, Bob and Cy", "2♠, 3♠")
    with in_language("de"):
        assert formatter.argument(names) == "Ann, Bob und Cy"


async def test_a_manager_is_told_of_setup_once_and_the_panel_leads_through_three_choices(world, ann):
    boss = world.manager()
    assert "/setup" not in (await ann.slash("new")).text
    note = await boss.slash("new")
    assert (note.private, "`/setup`" in note.text) == (True, True)
    assert "`/setup`" not in (await boss.slash("new")).text

    assert (await boss.press("Set it up", on=note)).text.count("⬜") == 3
    assert "Again" not in boss.last.text
    assert (
        "✅ time zone · ⬜ channel for the daily post · ✅ hour" in (await boss.choose("Berlin · 13:00")).text
    )
    done = await boss.pick("postin:main", world.channel)
    assert ("⬜" in done.text, "at 08:00 Berlin" in done.text) == (False, True)
    assert [menu.placeholder for [menu] in done.rows[1:]] == ["Time zone…", "Language…"]
    assert await boss.suggestions("setup", "timezone", "Boston") == ["New York · 08:00"]


async def test_a_server_that_is_set_up_gets_no_such_note(world):
    boss = world.manager()
    await world.services.daily.set_channel(world.server.id, world.channel.id)
    assert "`/setup`" not in (await boss.slash("new")).text


async def test_utc_is_a_choice_too(world):
    assert "✅ time zone" in (await world.manager().slash("setup", timezone="UTC")).text
