"""How a reply is laid out, and that it keeps within Discord's limits."""

import pytest

from bot.chat.challenges.post import challenge_copy, challenge_reply
from bot.chat.core.reply import ROW_WIDTH, TEXT_LENGTH, Button, File, Reply
from bot.i18n import CODES, in_language
from bot.model.player import Actor
from bot.model.standings import PAGE_LENGTH
from bot.service.challenges.matches import turnout
from tests.support.friends import SERVER, Friends
from tests.support.standin.limits import broken_limits
from tests.support.standin.payloads import (
    CONTAINER,
    FILE,
    GALLERY,
    LAYOUT,
    ROW,
    TEXT,
    pictures,
    text_of,
)

PICTURE = File("a.png", b"", "A card")
ROWS = [[Button("Go", "go")]]


def edited(reply):
    return {"flags": LAYOUT, "components": reply.to_edit()["view"].to_components()}


def kinds(holder):
    return [each["type"] for each in holder["components"]]


def test_the_parts_stand_in_order_and_an_accent_puts_them_in_a_box():
    bare = edited(Reply("Top", ROWS, PICTURE, "More", footer="Foot"))
    assert (kinds(bare), text_of(bare)) == ([TEXT, GALLERY, ROW, TEXT], "Top\nMore\nFoot")
    assert pictures(bare) == [{"media": {"url": "attachment://a.png"}, "description": "A card"}]
    boxed = edited(Reply("Top", ROWS, PICTURE, "More", accent=0, footer="Foot"))
    assert boxed["components"] == [{"type": CONTAINER, "accent_color": 0, "components": bare["components"]}]


@pytest.mark.parametrize(("name", "kind"), [("a.png", GALLERY), ("a.gif", GALLERY), ("a.txt", FILE)])
def test_only_a_picture_goes_in_a_gallery(name, kind):
    assert kinds(edited(Reply(file=File(name, b"")))) == [kind]


@pytest.mark.parametrize(
    ("reply", "is_plain"),
    [
        (Reply("x" * 2000, ROWS * 5), True),
        (Reply("x" * 2001), False),
        (Reply("♠" * 1001), False),
        (Reply("x", ROWS * 6), False),
        (Reply("x", file=PICTURE), False),
        (Reply("x", accent=0), False),
        (Reply("x", footer="x"), False),
    ],
)
def test_only_a_short_new_message_is_plain_and_no_edit_is(reply, is_plain):
    sent, edit = reply.to_send(), reply.to_edit()
    assert ("content" in sent, sent["view"].has_components_v2()) == (is_plain, not is_plain)
    assert (edit["content"], edit["embeds"], edit["view"].has_components_v2()) == (None, [], True)


def test_too_long_a_message_loses_whole_lines_and_keeps_its_footer():
    line = "**A♠** goes home"
    picture = PICTURE._replace(alt_text="x" * 2000)
    body = edited(Reply("Top", file=picture, details="\n".join([line] * 500), footer="♣" * 100))
    top, *lines, mark, footer = text_of(body).replace("\ufe0e", "").split("\n")
    assert (top, {*lines}, mark, footer) == ("Top", {line}, "…", "♣" * 100)
    assert len(text_of(body)) > TEXT_LENGTH - 2 * len(line)
    assert [*broken_limits(body)] == []


def test_six_full_rows_fit_with_every_other_part():
    rows = [[Button("Go", f"{row}.{place}") for place in range(ROW_WIDTH)] for row in range(6)]
    assert [*broken_limits(edited(Reply("Top", rows, PICTURE, accent=0, footer="Foot")))] == []


async def test_a_crowded_challenge_with_the_longest_names_loses_no_line(services, clock):
    friends = Friends(services)
    crowd = [Actor(100 + number, f"{number:*<32}", SERVER) for number in range(2 * PAGE_LENGTH + 5)]
    id_ = await friends.challenge(*crowd, seed=1)
    for actor in crowd:
        await friends.hint(actor)
        await friends.lose(actor)
    boards = [await services.challenges.read(id_)]
    clock.now = boards[0].challenge.contest.deadline + 1
    await services.challenges.close_overdue()
    boards.append(await services.challenges.read(id_))
    assert boards[0].challenge.state != boards[1].challenge.state
    for code in CODES:
        with in_language(code):
            posts = [challenge_reply(each, turnout(each.challenge, each.entries)) for each in boards]
            copies = [challenge_copy(each, crowd[-1].id) for each in boards]
        for reply in posts + copies:
            body = edited(reply)
            assert text_of(body).replace("\ufe0e", "").endswith(reply.details)
            assert [*broken_limits(body)] == []
