import pytest

from tests.support.browser import CHROMIUM, demo_page


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on this machine")
@pytest.mark.parametrize("width", [400, 1280], ids=["phone", "desktop"])
def test_the_demo_plays_in_a_browser(width, tmp_path):
    with demo_page(width, tmp_path) as demo:
        demo.press("Draw (49)")
        demo.see("Draw (48)")
        demo.press("Hint")
        demo.see("Hint:")
        demo.page.wait_for_function(
            "[...document.images].some(image => image.alt.includes('cards home') && image.naturalWidth)"
        )

        demo.become("Player Two")
        demo.press("Undo")
        demo.see("someone else's game")
        demo.command("new", seed="1")
        demo.see("Player Two · Game 2 · Batsford · seed 1")
    assert list(tmp_path.iterdir()) == []
