import pytest
from playwright.sync_api import expect

from render.layout import WIDTH
from tests.support.browser import CHROMIUM, demo_page


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on this machine")
@pytest.mark.parametrize("width", [400, 1280], ids=["phone", "desktop"])
@pytest.mark.slow
def test_the_demo_plays_in_a_browser(width, tmp_path):
    with demo_page(width, tmp_path) as demo:
        picture = demo.page.get_by_role("img", name="cards home")
        expect(picture).to_be_in_viewport(ratio=0.9)
        expect(demo.button("Draw (49)")).to_be_in_viewport(ratio=1)
        demo.press("Draw (49)")
        demo.see("Draw (48)")
        demo.press("Hint")
        demo.see("Hint:")
        expect(picture).to_have_js_property("naturalWidth", WIDTH)
        demo.choose("List the waste")
        demo.see("Unseen, by rank")

        demo.become("Player Two")
        demo.press("Undo")
        demo.see("someone else's game")
        demo.command("new", seed="1")
        demo.see("Player Two · Batsford · seed 1")
        expect(demo.button("Draw (49)")).to_be_in_viewport(ratio=1)
    assert list(tmp_path.iterdir()) == []
