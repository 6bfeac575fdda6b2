"""CONTRIBUTING.md's "A kind of contest", followed to the letter in a copy of the source."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
KIND = """
class Sprint(Kind):
    def name(self, contest):
        return "Sprint"

    def is_complete(self, contest, entries):
        return sum(entry.is_finished for entry in entries) == 2

    async def ended(self, connection, contest, now, seen_by):
        await errands.add(connection, Errand(Task.CHEER, int(now), contest.id))
        return contest


_KINDS = {
    ContestKind.SPRINT: Sprint(),
"""
DOER = """
@does(Task.CHEER)
async def cheer(desk, errand):
    print("cheered")
    await desk.services.outbox.done(errand)


@does(Task.CARD)
"""
STEPS = [
    ("bot/model/game.py", '    DUEL = "duel"\n', '    DUEL = "duel"\n    SPRINT = "sprint"\n'),
    ("bot/service/contests/rules.py", "_KINDS = {\n", KIND),
    ("bot/model/outbox.py", '    CARD = "card"\n', '    CARD = "card"\n    CHEER = "cheer"\n'),
    ("bot/chat/challenges/jobs.py", "@does(Task.CARD)\n", DOER),
]
PLAY = """
import asyncio
from bot.chat.courier import rounds
from bot.errors import Refusal
from bot.records import Actor, Contest, ContestKind
from bot.service import attempts
from bot.service.play import CURRENT
from bot.service.services import open_services
from bot.store import contests
from bot.store.database import Database
from engine.variants import AGAIN

async def main():
    async with open_services(Database("sqlite:///sprint.db"), clock=lambda: 1) as services:
        async def enter(actor):
            async with services.context.database.transaction() as connection:
                await attempts.enter(connection, actor, sprint, 1)

        async with services.context.database.write() as connection:
            sprint = await contests.add(connection, Contest(0, ContestKind.SPRINT, AGAIN, 1, True, 999))
        ann, bob, cy = Actor(1, "Ann"), Actor(2, "Bob"), Actor(3, "Cy")
        for actor in (ann, bob, cy):
            await enter(actor)
        await services.erasure.forget(cy)
        for refused in (enter(cy), services.play.export(ann)):
            try:
                await refused
            except Refusal as refusal:
                print(refusal)
        for actor in (ann, bob):
            print((await services.play.resign(actor, CURRENT)).contest.state)
        await rounds.run_all(None, services)

asyncio.run(main())
"""


@pytest.mark.slow
def test_a_kind_made_by_the_recipe_closes_keeps_one_attempt_and_posts(tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot")
    for file, old, new in STEPS:
        source = (tmp_path / file).read_text(encoding="utf-8")
        (tmp_path / file).write_text(source.replace(old, new), encoding="utf-8")
    said = subprocess.check_output([sys.executable, "-c", PLAY], cwd=tmp_path, text=True, timeout=120)
    again, export, *rest = said.splitlines()
    assert again == "You had your one attempt at this before you used /forget."
    assert export.startswith("Export is locked")
    assert rest == ["open", "closed", "cheered"]
