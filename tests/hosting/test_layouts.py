"""Components V2: what the stand-in refuses, and what the bot makes of old and deferred messages."""

import sqlite3
from contextlib import closing

import pytest
from aiohttp import ClientSession

from tests.support.processes import until
from tests.support.standin import payloads
from tests.support.standin.payloads import (
    CONTAINER,
    EPHEMERAL,
    FILE,
    GALLERY,
    LAYOUT,
    ROW,
    TEXT,
    components,
    is_private,
    pictures,
    text_of,
)
from tests.support.standin.people import game_shown
from tests.support.standin.server import TOKEN

UPLOAD = [{"id": 0, "filename": "a.png"}]


def text(length=1):
    return {"type": TEXT, "content": "x" * length}


def box(*parts):
    return {"type": CONTAINER, "components": parts}


def gallery(description="A card"):
    return {"type": GALLERY, "items": [{"media": {"url": "attachment://a.png"}, "description": description}]}


def layout(*parts, **more):
    return {"flags": LAYOUT, "components": parts, **more}


async def ask(discord, method, path, body):
    """The answer, and the complaints that it caused."""
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with (
        ClientSession() as web,
        web.request(method, discord.api_url + path, json=body, headers=headers) as got,
    ):
        complaints, discord.complaints = discord.complaints, []
        assert got.status == (400 if complaints else 200)
        return await got.json(), complaints


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (layout(box(*[text(100)] * 38, gallery("x" * 1024)), attachments=UPLOAD), None),
        (layout(text(2000), text(2000)), None),
        (layout(text(), content="x"), "a layout has content or embeds"),
        (layout(text(), embeds=[{"title": "x"}]), "a layout has content or embeds"),
        ({"components": [text()]}, "a layout lacks its flag"),
        (layout(), "a layout is empty"),
        (layout(text(0)), "a component is empty"),
        (layout(text(), {"type": ROW, "components": []}), "a component is empty"),
        (layout(box(*[text()] * 40)), "the list of components is too long"),
        (layout(text(2000), box(text(2001))), "text is too long"),
        (layout(gallery("x" * 1025), attachments=UPLOAD), "alt text is too long"),
        (layout(gallery()), "a component refers to a file that is not attached"),
        (layout(text(), attachments=UPLOAD), "no component refers to a file"),
    ],
)
async def test_the_stand_in_holds_a_new_layout_to_the_rules(discord, body, complaint):
    _, complaints = await ask(discord, "POST", "/channels/5/messages", body)
    assert complaints == ([complaint] if complaint else [])
    assert len(discord.messages) == (0 if complaint else 1)


@pytest.mark.parametrize(
    ("first", "edit", "complaint"),
    [
        ({"content": "x"}, layout(text(), content=None), None),
        ({"content": "x"}, layout(text()), "a layout has content or embeds"),
        ({"embeds": [{"title": "x"}]}, layout(text(), content=None), "a layout has content or embeds"),
        (layout(text()), {}, None),
        (layout(text()), {"content": "x"}, "a layout has content or embeds"),
        (layout(text()), {"flags": 0, "content": "x", "components": []}, "a layout cannot become plain"),
        (
            layout(gallery(), attachments=UPLOAD),
            {"attachments": []},
            "a component refers to a file that is not attached",
        ),
    ],
)
async def test_the_stand_in_judges_an_edit_by_the_message_that_it_leaves(discord, first, edit, complaint):
    message, _ = await ask(discord, "POST", "/channels/5/messages", first)
    _, complaints = await ask(discord, "PATCH", f"/channels/5/messages/{message['id']}", edit)
    assert complaints == ([complaint] if complaint else [])
    if complaint:
        assert discord.messages[message["id"]] == message


async def test_the_stand_in_gives_a_loading_state_no_layout_flag(discord):
    payload = discord.begin(payloads.interaction(2, {}, 11, 500, None)).payload
    path = f"/interactions/{payload['id']}/{payload['token']}/callback"
    refused = await ask(discord, "POST", path, {"type": 5, "data": {"flags": LAYOUT | EPHEMERAL}})
    taken = await ask(discord, "POST", path, {"type": 5, "data": {"flags": EPHEMERAL}})
    assert (refused[1], taken[1]) == (["a loading state takes only the ephemeral flag"], [])


def as_before_the_upgrade(discord, message, **parts):
    """Rewrite a message as the last release left it: no flag, bare rows, and any picture as a bare file."""
    stored = discord.messages[message["id"]]
    files = discord.uploads.get(message["id"], [])
    stored |= {"flags": 0, "components": components(message, ROW), "attachments": files, **parts}
    return dict(stored)


def assert_has_turned(message):
    assert message["flags"] == LAYOUT
    assert (message["content"], message["embeds"], message["attachments"]) == ("", [], [])


@pytest.mark.slow
async def test_an_old_table_takes_the_new_form_when_it_is_pressed(discord, ann):
    old = as_before_the_upgrade(discord, await ann.slash("new", seed="2"), content="Move 0")
    assert (len(old["attachments"]), pictures(old)) == (1, [])
    table = await ann.press(old, "Draw")
    assert_has_turned(table)
    assert (table["id"], game_shown(table)[1], len(pictures(table))) == (old["id"], 1, 1)
    assert len(discord.uploads[table["id"]]) == 1


@pytest.mark.slow
async def test_an_old_challenge_takes_the_new_form_when_it_is_pressed_or_the_bot_edits_it(discord, ann, bob):
    card = await ann.slash("challenge", seed="2")
    embedded = {"content": "Anyone?", "embeds": [{"title": "Challenge", "description": "Play it."}]}

    async def comes_to_say(words):
        await until(lambda: words in text_of(discord.messages[card["id"]]))
        assert_has_turned(discord.messages[card["id"]])

    await bob.press(as_before_the_upgrade(discord, card, **embedded), "Play")
    await comes_to_say("user12 is playing")
    await bob.slash("draw")
    as_before_the_upgrade(discord, card, **embedded)
    await bob.press(await bob.slash("resign"), "Resign")
    await comes_to_say("user12 has finished")
    assert f"PATCH /channels/500/messages/{card['id']}" in discord.requests


@pytest.mark.slow
@pytest.mark.parametrize(("command", "private"), [("table", False), ("export", True)])
async def test_a_file_arrives_after_a_deferral(discord, ann, tmp_path, command, private):
    await ann.slash("new", seed="2")
    await ann.slash("draw")
    with closing(sqlite3.connect(next(tmp_path.rglob("*.db")))) as database:
        database.execute("BEGIN IMMEDIATE")
        # A command waits behind the same player's last one.
        await ann.command("draw")
        asked = await ann.command(command)
        await until(lambda: asked.deferred)
    answer = await asked.message()
    assert (is_private(answer), len(components(answer, GALLERY, FILE))) == (private, 1)
