"""Whose language a message is in, and that no sentence bypasses the catalogues."""

import random
import re

import pytest
from simcord import interactions

from bot import languages
from engine.phrases import Language
from render import sketch
from testkit.stock import deal_next
from tests.bot.chat.test_at_random import Crowd
from tests.support.clock import DAY
from tests.support.games import WON_SECRET


@pytest.fixture
def locales(monkeypatch):
    """What Discord says of the player's language and the server's. simcord always says English."""
    said, base = {}, interactions.base_payload

    def payload(*arguments, **options):
        interaction, built = base(*arguments, **options)
        return interaction, built | {key: value for key, value in said.items() if key in built}

    monkeypatch.setattr(interactions, "base_payload", payload)
    return said


async def test_a_players_own_messages_follow_discord_unless_they_choose(ann, locales):
    english = await ann.slash("new", seed="1")
    locales["locale"] = "es-419"
    assert "Robar (48)" in (await ann.press("Draw", on=english)).buttons
    assert "Sprache:** Deutsch" in (await ann.slash("settings", language="de")).text
    assert "7♣ braucht 8 in Rot; Spalte 2 zeigt 3♠." in (await ann.slash("move", move="3-2")).text
    assert "9♠ Ablage→10" in await ann.suggestions("move", "move")
    assert "Zug 3 · 9♠ Ablage→10" in (await ann.slash("move", move="9♠ Ablage→10")).text
    await ann.slash("settings", language="automatic")
    assert "Cómo mover" in (await ann.slash("help")).text


async def test_shared_messages_follow_the_server_unless_its_managers_choose(world, ann, bob, locales):
    locales |= {"locale": "de", "guild_locale": "fr"}
    card = await ann.slash("challenge", friend=bob.member)
    assert "on te défie" in card.text
    assert "Ziehen (49)" in (await ann.press("Jouer")).buttons
    assert "Ann joue" in ann.fresh(card).text
    boss = world.manager()
    await boss.slash("setup")
    await boss.choose("Português (Brasil)")
    await world.restart(after=3 * DAY - 60)
    await world.do_chores()
    assert "Este desafio encerra" in world.public[-1].text
    assert "Classificação" in (await ann.slash("leaderboard")).text


class Pseudo(Language):
    """Writes every template in Greek letters, so that any Latin word that is left has bypassed it."""

    code = "xx"

    def template(self, text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda match: match[1] or "ω", text)

    def plural(self, one, many, count):
        return self.template(super().plural(one, many, count))

    def day(self, value):
        return "ω"


async def test_no_sentence_bypasses_the_catalogue(world, ann, bob, cy, monkeypatch):
    texts, write = [], sketch.Sketch.text
    monkeypatch.setattr(languages, "language_for", lambda _: Pseudo())
    monkeypatch.setattr(
        sketch.Sketch,
        "text",
        lambda self, at, text, *rest: texts.append(text) or write(self, at, text, *rest),
    )
    await deal_next(world.services, WON_SECRET)
    boss = world.manager()
    await boss.slash("daily-channel", channel=world.channel)
    for tab in (await boss.slash("setup")).routes[:4]:
        await boss.replay_press(boss.last, tab)
    await cy.slash("settings", display="text")
    await ann.slash("daily", variant="again")
    await ann.play(WON_SECRET)
    await bob.slash("puzzle", daily=False)
    for command in ("hint", "analyze", "stats", "help", "settings", "export", "finish", "reserve"):
        await bob.slash(command)
    crowd = Crowd(world, [ann, bob, cy], random.Random(3))
    for _ in range(80):
        await crowd.step()

    def collect(value, key=""):
        if isinstance(value, dict | list):
            for name, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
                collect(each, name)
        elif key in ("content", "label", "description", "title", "placeholder") and value:
            texts.append(value)

    collect([request.json for request in world.discord.http_requests if "/commands" not in request.path])
    names = "Batsford Again Ann Bob Cy UTC English Deutsch Español Français Português Brasil"
    unmarked = re.sub(r"<[^>]*>|3-7, 7h 8s, w-f, d", "", " ".join(texts))
    assert len(texts) > 1000
    assert set(re.findall(r"[A-Za-zçñê]{2,}", unmarked)) - set(names.split()) == set()


async def test_until_a_manager_chooses_shared_messages_follow_whoever_posted_them(world, ann, bob):
    boss = world.manager()
    await boss.slash("settings", language="de")
    await boss.slash("daily-channel", channel=world.channel)
    await ann.slash("settings", language="fr")
    card = await ann.slash("challenge", days=1)
    await bob.press("Jouer", on=card)
    await bob.slash("draw")
    await world.skip(86_400)
    assert "a joué" in bob.fresh(card).text
    assert sorted(("März" in each.text, "a joué" in each.text) for each in world.public[2:]) == [
        (False, True),
        (True, False),
    ]
