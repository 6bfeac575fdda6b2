"""The demo, played in Chromium."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.standin.process import BATSFORD
from tests.support.standin.server import PATIENCE_SECONDS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# These keep the browser itself off the network.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = PATIENCE_SECONDS * 1000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def demo_page(width, folder, height=740, arguments=(), scale=1):
    with subprocess.Popen(
        [*BATSFORD, "demo", "--no-browser", *arguments], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+|http://localhost\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
                page = browser.new_page(
                    viewport={"width": width, "height": height}, device_scale_factor=scale
                )
                page.set_default_timeout(PATIENCE_MS)
                page.goto(url)
                yield Demo(page)
        finally:
            demo.terminate()
    assert demo.returncode == 0


def _pattern(label):
    """On screen, a black suit has a mark after it."""
    return "^" + "\ufe0e?".join(map(re.escape, label)) + "\ufe0e?"


class Demo:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("log").get_by_role("button", name=name, exact=True).last

    def settle(self):
        """simcord's page can show an answer before it will take the next choice."""
        self.page.wait_for_function("() => window.simcordPreview.ready")

    def press(self, name):
        self.settle()
        self.button(name).click()

    def choose(self, name):
        self.settle()
        self.page.get_by_role("log").get_by_role("combobox").last.click()
        self.page.get_by_role("option", name=name).click()

    def move_button(self, move):
        message = self.page.get_by_role("log").locator("[data-message-id]").last
        return message.get_by_role("button", name=re.compile(_pattern(move) + "( · [^⏩]+)?$"))

    def play(self, move):
        """By its button, or else from the menu."""
        self.settle()
        if (button := self.move_button(move)).count():
            button.click()
        else:
            # An option's name ends with its description. A combination goes on after a comma.
            self.choose(re.compile(_pattern(move) + r"( [^(]|$)"))

    def command(self, name, required="", **options):
        self.page.get_by_role("textbox", name="Message").fill(f"/{name}")
        self.page.get_by_role("option", name=re.compile(rf"^.{name} ")).click()
        self.page.keyboard.type(required)
        for option, value in options.items():
            self.page.get_by_role("option", name=re.compile(rf"^{option}\b")).click()
            self.page.keyboard.type(value)
        send = self.page.get_by_role("button", name="Send", exact=True)
        expect(send).to_be_in_viewport()
        send.click()

    def post_the_daily(self):
        self.page.get_by_role("textbox", name="Message").fill("/daily-channel")
        for option in (r"^.daily-channel ", r"^channel\b", "solitaire"):
            self.page.get_by_role("option", name=re.compile(option)).click()
        self.page.get_by_role("button", name="Send", exact=True).click()

    def become(self, player):
        self.page.get_by_role("combobox", name="Viewing as").select_option(label=player)

    def scroll_up(self):
        self.page.wait_for_timeout(200)
        self.page.mouse.move(200, 300)
        self.page.mouse.wheel(0, -300)

    def see(self, text):
        expect(self.page.get_by_role("log")).to_contain_text(text)
