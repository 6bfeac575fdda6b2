"""What the demo keeps from one start to the next."""

import re
import subprocess
import time
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from bot.cli.demo_folder import holding_folder, read_skipped, save_skipped
from bot.errors import SetupError
from tests.support.browser import CHROMIUM, demo_page
from tests.support.standin.process import BATSFORD

DRAW = re.compile(r"^Draw\b")
needs_a_browser = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on this machine")


def messages(demo):
    return demo.page.get_by_role("log").locator("[data-message-id]")


def hours_ahead(demo):
    """Of the newest message, whose id holds its time."""
    made = (int(messages(demo).last.get_attribute("data-message-id")) >> 22) / 1000
    return round((made + datetime(2015, 1, 1, tzinfo=UTC).timestamp() - time.time()) / 3600)


def answered(demo, *command, **options):
    last = messages(demo).last.get_attribute("data-message-id")
    demo.command(*command, **options)
    expect(messages(demo).last).not_to_have_attribute("data-message-id", last)
    demo.settle()


@pytest.mark.slow
@needs_a_browser
def test_games_and_the_clock_are_kept_until_a_fresh_start(tmp_path, monkeypatch):
    real = tmp_path / "batsford.db"
    real.write_text("a real bot's")
    (tmp_path / ".env").write_text(f"DATABASE_URL=sqlite:///{real}\n")
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{real}")
    with demo_page(1280, tmp_path) as demo:
        assert hours_ahead(demo) == 0
        answered(demo, "new", seed="4242")
        demo.press(DRAW)
        demo.see(re.compile(r"Move \d+"))
        move = re.search(r"Move \d+", messages(demo).last.inner_text())[0]
        answered(demo, "skip", "30")
        demo.become("Player Two")
        demo.settle()
        answered(demo, "new", seed="7777")
        second = subprocess.run(
            [*BATSFORD, "demo", "--no-browser", "--fresh"], cwd=tmp_path, capture_output=True, text=True
        )
        assert (second.returncode, "already running" in second.stderr) == (1, True)

    with demo_page(1280, tmp_path) as demo:
        demo.see("4242")
        demo.see(move)
        assert (messages(demo).count(), hours_ahead(demo)) == (1, 30)
        demo.become("Player Two")
        demo.settle()
        answered(demo, "table")
        demo.see("7777")

    with demo_page(1280, tmp_path, arguments=["--fresh"]) as demo:
        assert hours_ahead(demo) == 0
        assert not re.search(r"\b4242\b", messages(demo).last.inner_text())
    assert [(each.name, each.read_text()) for each in tmp_path.glob("batsford.db*")] == [
        ("batsford.db", "a real bot's")
    ]


@pytest.mark.slow
@needs_a_browser
def test_the_daily_post_and_an_open_challenge_come_back(tmp_path):
    with demo_page(1280, tmp_path) as demo:
        answered(demo, "challenge")
        demo.post_the_daily()
        expect(messages(demo)).to_have_count(4)

    with demo_page(1280, tmp_path) as demo:
        demo.become("Player Two")
        expect(messages(demo)).to_have_count(3)
        # The first button of each deals its game.
        for number in range(2):
            demo.settle()
            messages(demo).nth(number).locator(".component-button").first.click()
            tables = demo.page.get_by_role("log").get_by_role("button", name=DRAW)
            expect(tables).to_have_count(2 + number)


def test_a_damaged_clock_is_named_and_a_fresh_start_mends_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with holding_folder(fresh=False):
        save_skipped(3600)
        (tmp_path / "batsford-demo/skipped-seconds").write_text("")
        with pytest.raises(SetupError, match="--fresh"):
            read_skipped()
    with holding_folder(fresh=True):
        assert read_skipped() == 0


def test_a_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "batsford-demo").touch()
    with pytest.raises(SetupError, match="batsford-demo"), holding_folder(fresh=False):
        pass
