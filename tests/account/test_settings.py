"""The panel of /settings."""

import pytest

from bot.chat.account.messages import SWITCHES
from bot.model.player import Display


async def settings_of(world, person):
    return await world.services.players.player(person.member.id)


@pytest.mark.parametrize("setting", SWITCHES)
async def test_a_tap_switches_a_setting_in_the_same_private_message(world, ann, setting):
    panel = await ann.slash("settings", **{setting: True})
    name = setting.title()
    after = await ann.press(f"{name}: on")
    assert (after.id, after.private, f"**{name}**" in after.text) == (panel.id, True, True)
    assert getattr(await settings_of(world, ann), setting) is False
    await ann.press(f"{name}: off")
    assert getattr(await settings_of(world, ann), setting) is True


async def test_a_tap_on_a_panel_that_is_out_of_date_does_what_it_offered(world, ann):
    older = await ann.slash("settings")
    await ann.slash("settings", autoplay=False)
    await ann.press("Autoplay: on", on=older)
    assert not (await settings_of(world, ann)).autoplay


async def test_the_display_is_chosen_from_a_menu(world, ann):
    await ann.slash("settings")
    await ann.choose("Text, for screen readers")
    assert (await settings_of(world, ann)).display == Display.TEXT
    assert (await ann.slash("new", seed="1")).file is None


async def test_the_panel_speaks_the_language_that_is_chosen_on_it(ann):
    await ann.slash("settings")
    assert "Deine Einstellungen" in (await ann.choose("Deutsch")).text
    assert "Your settings" in (await ann.choose("automatisch")).text
