"""Whose language a message is in, and that no sentence bypasses the catalogues."""

import re
from itertools import chain, islice

import pytest
from simcord import interactions

from bot import i18n as languages
from engine.phrases import Language
from render import sketch
from tests.support.clock import DAY
from tests.support.simulation import shortcuts
from tests.support.simulation.dice import Dice
from tests.support.simulation.stage import staged
from tests.support.simulation.steps import PEOPLE, PlayWell, Press, Slash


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
    assert "Robar" in (await ann.press("Draw", on=english)).buttons
    assert "Deine Einstellungen" in (await ann.slash("settings", language="de")).text
    assert "7♣ braucht 8 in Rot; Spalte 2 zeigt 3♠." in (await ann.slash("move", move="3-2")).text
    assert "9♠ → 10♥" in await ann.suggestions("move", "move")
    assert "Zug 3 · 9♠ → 10♥" in (await ann.slash("move", move="9♠ Ablage→10")).text
    await ann.slash("settings", language="automatic")
    assert "Es como el Klondike" in (await ann.slash("help")).text


async def test_shared_messages_follow_the_server_unless_its_managers_choose(world, ann, bob, locales):
    locales |= {"locale": "de", "guild_locale": "fr"}
    card = await ann.slash("challenge", friend=bob.member, level="easy")
    assert "on te défie" in card.text
    assert "Ziehen" in (await ann.press("Jouer")).buttons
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


# These reach the messages that a short run may miss.
TOUR = [
    Slash("Anouk", "#games", "daily-channel", {"channel": "#games"}),
    Slash("Anouk", "#games", "setup"),
    *(Press("Anouk", f"setup:{page}") for page in ("tables", "daily", "boards")),
    Slash("Cyrus", "#games", "settings", {"display": "text"}),
    Slash("Anouk", "#games", "daily"),
    PlayWell("Anouk", "#games"),
    Slash("Bjorn", "#games", "puzzle", {"daily": False}),
    *(
        Slash("Bjorn", "#games", command)
        for command in ("hint", "analyze", "stats", "help", "settings", "export", "finish", "reserve")
    ),
]


@pytest.mark.slow
async def test_no_sentence_bypasses_the_catalogue(sqlite_url, monkeypatch):
    texts, write = [], sketch.Sketch.text
    monkeypatch.setattr(languages, "language_for", lambda _: Pseudo())
    monkeypatch.setattr(shortcuts, "_PAINTED_ONE_IN", 1)
    monkeypatch.setattr(
        sketch.Sketch,
        "text",
        lambda self, at, text, *rest: texts.append(text) or write(self, at, text, *rest),
    )

    def collect(value, key=""):
        if isinstance(value, dict | list):
            for name, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
                collect(each, name)
        elif key in ("content", "label", "description", "title", "placeholder") and value:
            texts.append(value)

    async with staged(sqlite_url, 3) as (stage, read):
        for step in chain(TOUR, islice(Dice(stage, 3), 150)):
            stage.rows = await read()
            collect([shown.message for shown in (await stage.take(step)).shown])
    names = "Batsford Again UTC English Deutsch Español Français Português Brasil user900"
    names += " Berlin Los Angeles Auckland Honolulu everyone"
    unmarked = re.sub(r"<[^>]*>|3-7, 7h 8s, w-f, d", "", " ".join(texts))
    assert len(texts) > 1000
    assert set(re.findall(r"[A-Za-zçñê]{2,}\d*", unmarked)) - {*names.split(), *PEOPLE} == set()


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
