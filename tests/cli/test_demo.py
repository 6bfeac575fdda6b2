import re

import pytest
from playwright.sync_api import expect

from engine.variants import BATSFORD
from render.layout import WIDTH
from render.text.moves import move_label
from tests.support.browser import CHROMIUM, demo_page
from tests.support.games import won

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on this machine"),
]

DRAW = re.compile(r"^Draw\b")

# Of the newest message: whether its picture and buttons are all in sight, where its last row begins, and
# how many lines its words take when they hold no tip.
MEASURE = """async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const log = document.getElementById("channel-timeline");
    const sight = log.getBoundingClientRect();
    const message = [...log.querySelectorAll("[data-message-id]")].pop();
    const parts = [...message.querySelectorAll(".gallery-image, .component-row")];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const fits = boxes.every((box) => box.top >= sight.top - 1 && box.bottom <= sight.bottom + 1);
    const draw = [...message.querySelectorAll(".component-row")].pop().getBoundingClientRect();
    const words = message.querySelector(".text-display");
    const lines = Math.round(words.offsetHeight / parseFloat(getComputedStyle(words).lineHeight));
    return [fits, Math.round(draw.top), words.textContent.includes("Tip:") ? 0 : lines];
}"""


def test_the_demo_plays_in_a_browser(tmp_path):
    with demo_page(1280, tmp_path) as demo:
        picture = demo.page.get_by_role("img", name="cards home")
        expect(picture).to_be_in_viewport(ratio=0.9)
        expect(demo.button(DRAW)).to_be_in_viewport(ratio=1)
        demo.press(DRAW)
        demo.see(re.compile(r"Move \d+ ·"))
        demo.press("Hint")
        demo.see("Hint:")
        expect(picture).to_have_js_property("naturalWidth", WIDTH)
        box = picture.bounding_box()
        assert box["width"] == 550
        assert box["height"] <= 350
        demo.choose("List the waste")
        demo.see("Unseen, by rank")

        demo.become("Player Two")
        demo.press("Undo")
        demo.see("someone else's game")
        demo.command("new", seed="1")
        demo.see("Player Two · Batsford · seed 1")
        expect(demo.button(DRAW)).to_be_in_viewport(ratio=1)
    assert [each.name for each in tmp_path.iterdir()] == ["batsford-demo"]


def test_on_a_phone_the_picture_and_the_buttons_fit_together_and_draw_stays_put(tmp_path):
    game = won(BATSFORD)
    tables = []
    with demo_page(360, tmp_path, height=800) as demo:
        demo.command("new", seed=str(game.seed))
        demo.see(re.compile(rf"seed {game.seed}\D"))
        picture = demo.page.get_by_role("img", name="cards home").last
        expect(picture).to_have_js_property("offsetWidth", 284)
        for number, action in enumerate(game.actions[:-1]):
            demo.play(move_label(game.rewind(number).view, action[0]))
            demo.see(f"Move {game.rewind(number + 1).move_count} ·")
            tables.append(demo.page.evaluate(MEASURE))
        demo.play(move_label(game.undo().view, game.actions[-1][0]))
        demo.see(f"Won in {game.move_count} moves")
        expect(demo.page.locator(".gallery-image").last).to_have_js_property("naturalWidth", WIDTH)
    fits, draws, lines = zip(*tables, strict=True)
    assert sum(fits) >= 0.95 * len(tables) > 100
    assert max(draws) - min(draws) <= 2
    assert max(lines) <= 4


def test_the_demos_menus_open_under_a_chart_and_take_a_choice_twice(tmp_path):
    with demo_page(360, tmp_path) as demo:
        demo.command("new", together="anyone")
        demo.see("Shared table")
        log = demo.page.get_by_role("log")
        for copies in (2, 3):
            demo.scroll_up()
            log.get_by_role("combobox").nth(1).click()
            demo.page.get_by_role("option", name="My own view").click()
            expect(log.get_by_text("Shared table ·")).to_have_count(copies)

        demo.command("challenge", days="1")
        demo.press("Play")
        expect(log.get_by_text("Only you can see this")).to_have_count(3)
        demo.press(DRAW)
        demo.see(re.compile(r"Move \d+ ·"))
        demo.command("skip", "25")
        demo.press("See my result")
        expect(log.get_by_text("See how they did it…")).to_have_count(2)
        demo.choose("1. Player One")
        demo.see("ended here")
