"""What old messages and players' habits depend on. Entries may be added here, and never changed."""

import discord
import pytest

from bot.chat.app.command_tree import command_tree
from bot.chat.app.features import FEATURES
from bot.chat.core.routes import OUTDATED, Router, Routes

RELEASED_ROUTES = """
    play:1.0:3-7 follow:1.0:d pick:1.0:w-r draw:1.0 dig:1.0 undo:1.0 redo:1.0 finish:1.0 restart:1.0 quit:1.0
    resign:1.0 table:1 table:1:2 waste:1 type:1.0 typed:1.0 new:1 deal:again same:1 games:1 resume:1
    help:rules forget:1 keep hint:1.0 analyze:1 step:1.0:3 go:1.0:3 dare:1 join:1 decline:1 cancel:1
    rematch:1 result:1 daily:batsford share:1 leaders:all leaders:month:2 replay:1
    close:1 mine:1 standings:1:2 pings:0 leaders:league rival:1 final:1 fork:1 retry:1 watch:1
    off:1:1 stay manual waste:1:0 redo:1.0:5 puzzle untip:1 along:1.0 verdict:1.0
    setup:main setup:boards:1 public hour:3 variants: role postin bench:1:1:0 tongue:de
    day:again:2026-03-10 beyond:1.0 beyond:1.0:7 anew:1 variants::again invite:1.0 another:1 alone:1
    leg:1 off:1:1:1 unblock:1 both:1.0:3-7,3-f both:1.0:w-1:1 meant:1.0:d;2 manual:1 harder:1.0
    block:1 hint:1.0:1 zone:Europe/Berlin hour:3:main postin:main help:start rewind:1.0 quick:0 full:1
    remind
"""
RELEASED_COMMANDS = """
    new:variant:seed:any_shuffle:record:file:level:together games
    settings:autoplay:private:display:pings:tips:language
    help
    forget draw:until_playable undo:steps redo:steps finish restart resign table export move:move
    reserve:source hint analyze challenge:friend:variant:seed:days:undo:level:help:deals daily:variant:day
    daily-channel:channel stats:player leaderboard replay puzzle:daily:variant setup:timezone
"""


def test_every_released_route_is_answered_and_every_handler_is_listed():
    router, routes = Router(FEATURES), RELEASED_ROUTES.split()
    assert [route for route in routes if router.find(route)[0] is OUTDATED] == []
    names = [name for feature in FEATURES for name in feature.presses]
    assert sorted(names) == sorted({route.partition(":")[0] for route in routes})


@pytest.mark.parametrize("route", ["", "menu", "play", "play:x:d", "play:1.0:zz", "keep:1", "deal:chess"])
def test_an_unknown_route_is_refused(route):
    assert Router(FEATURES).find(route) == (OUTDATED, {})


def test_commands_keep_their_names_and_options_and_describe_them():
    tree = command_tree(discord.Client(intents=discord.Intents.none()))
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    offered = {command["name"]: [option["name"] for option in command["options"]] for command in commands}
    released = (entry.split(":") for entry in RELEASED_COMMANDS.split())
    assert {name: set(options) for name, options in offered.items()} == {
        name: set(rest) for name, *rest in released
    }
    assert offered["new"][:3] == ["level", "variant", "together"]
    for command in commands:
        for part in (command, *command["options"]):
            assert 10 < len(part["description"]) <= 100
            assert "…" not in part["description"]
        anywhere = command["name"] not in ("daily-channel", "setup")
        assert command["contexts"] == ([0, 1, 2] if anywhere else [0])
        assert command["integration_types"] == ([0, 1] if anywhere else [0])


def test_a_handler_with_an_argument_that_no_route_can_hold_is_refused_when_it_is_registered():
    async def handler(ctx, share: float): ...

    with pytest.raises(TypeError, match="share: float"):
        Routes().press("odd")(handler)
