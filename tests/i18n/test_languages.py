"""The catalogues. Each is checked against the code's own sentences, and against Discord's limits."""

import ast
import re
from datetime import date
from string import Formatter

import discord
import pytest
from hypothesis import given, settings, strategies

from bot.chat.account.help import PAGES, help_reply
from bot.chat.app.command_tree import command_tree
from bot.chat.app.translator import Descriptions
from bot.chat.core.markup import say
from bot.chat.core.reply import TEXT_LENGTH
from bot.chat.stats.player import stats_reply
from bot.chat.table.message import table_reply
from bot.i18n import CATALOGUES, CODES, in_language, language_for
from bot.model.game import Deal, Shown, StoredGame
from bot.model.parties import Person
from bot.model.player import Display, Player, Tip
from bot.model.session import GameSession
from bot.model.stats import ShortCareer
from bot.service.stats.service import Stats
from engine.cards import Card
from engine.choices import choices
from engine.coach.hints import hint
from engine.combos import combos
from engine.notation.intents import UNTIL_PLAYABLE, resolve
from engine.phrases import ENGLISH, SPOKEN, counted, phrase
from engine.rules import legal_moves
from engine.variants import AGAIN
from render.text.actions import combo_label
from render.text.parse_labels import read_in_any
from render.text.table import alt_text
from tests.i18n.test_phrases import TEMPLATES, calls
from tests.support.games import random_games, view_of
from tests.support.notation import button_label
from tests.support.standin.limits import broken_limits
from tests.support.standin.payloads import text_of
from tools import catalogues

each_language = pytest.mark.parametrize("code", sorted(CATALOGUES))
# The longest that Discord allows, by the name of what shows the text.
LIMITS = {"Button": 80, "Option": 100, "Menu": 150, "Picker": 150, "text_form": 45}


@pytest.fixture(scope="module")
def wanted():
    return {message.id for message in catalogues.template() if message.id}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def markup(text):
    fields = {field.lower() for _, field, *_ in Formatter().parse(text) if field}
    return fields, set(re.findall(r"(?<![\w}])/[a-z-]+", text)), text.count("**")


def test_babel_extracts_every_sentence(wanted):
    written = {call.args[0].value for _, _, call in calls(TEMPLATES)}
    assert written - {forms(each)[0] for each in wanted} == set()


@each_language
def test_a_catalogue_is_whole_and_keeps_every_placeholder_command_and_emphasis(code, wanted):
    messages = [message for message in catalogues.load(code) if message.id]
    assert {message.id for message in messages} == wanted, "run: python -m tools.catalogues"
    for message in messages:
        assert (all(forms(message.string)), message.fuzzy) == (True, False), message.id
        for number, translated in enumerate(forms(message.string)):
            english = forms(message.id)[min(number, 1)]
            assert markup(translated) == markup(english), translated


@each_language
@pytest.mark.slow
def test_every_label_and_page_of_help_fits_discords_limits(code):
    for where, shown_by, call in calls(LIMITS):
        for node in ast.walk(call):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                assert len(language_for(code).template(node.args[0].value)) <= LIMITS[shown_by], where
    with in_language(code):
        assert (
            max(len(help_reply(page, "x" * 200, policy=None, variant=AGAIN).details) for page in PAGES)
            <= TEXT_LENGTH
        )
        home = dict.fromkeys("CSHD", (12, 11))
        wordiest = view_of(
            *["QD JD QD"] * 10, down=[9] * 10, stock=49, waste="QD " * 49, reserve="KD KD KD", home=home
        )
        assert len(alt_text(wordiest)) <= 1024


@settings(max_examples=25)
@given(random_games, strategies.sampled_from(Display), strategies.sampled_from(CODES))
async def test_the_fullest_table_fits_discords_limits(game, display, code):
    stored = StoredGame(
        10**9,
        Person(1, "*" * 32),
        Deal(game.variant, game.seed),
        0,
        done=game.done,
        shown=Shown(listing=True),
    )
    with in_language(code):
        reply = table_reply(
            GameSession(stored, Player(1, display=display), None, 0), hint=hint(game.view), tip=Tip.FIRST_MOVE
        )
        body = {"components": reply.to_edit()["view"].to_components()}
    assert [*broken_limits(body)] == []
    assert reply.details in text_of(body).replace("\ufe0e", "")


@given(random_games, strategies.booleans(), strategies.sampled_from(CODES))
def test_a_label_in_any_language_can_be_typed_back(game, spoken, code):
    def read(text):
        return [part.intent for part in read_in_any(text, map(language_for, CODES))]

    with in_language(code):
        labels = {move: button_label(game.view, move, spoken=spoken) for move in legal_moves(game.view)}
        assert read(say("Draw until playable")) == [UNTIL_PLAYABLE]
    for move, label in labels.items():
        assert resolve(game.view, *read(label)) == move, label


@pytest.mark.parametrize("code", CODES)
def test_a_combinations_label_in_any_language_can_be_typed_back(code):
    view = view_of("KS QH JS TH 9S 8H", "TS", "KC QD JC TD 9C", waste="QD", stock=2, home={"S": (8, 0)})
    found = combos(view, choices(view).ordinary, automatic=False)
    assert len(found) == 2
    for combo in found:
        with in_language(code):
            label = combo_label(combo)
        intents = [part.intent for part in read_in_any(label, map(language_for, CODES))]
        moves = [resolve(before, intent) for (before, _), intent in zip(combo.steps, intents, strict=True)]
        assert moves == [*combo.moves]


async def test_commands_are_described_in_each_language_and_keep_their_names():
    tree = command_tree(discord.Client(intents=discord.Intents.none()))
    for command in tree.get_commands():
        payload = await command.get_translated_payload(tree, Descriptions())
        for part in (payload, *payload["options"]):
            assert not part.get("name_localizations")
            assert set(part["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR"}
            assert max(map(len, part["description_localizations"].values())) <= 100


def test_plurals_numbers_dates_and_cards_follow_the_language_and_a_phrase_stays_english():
    with in_language("fr"):
        moves = [counted("{count} move", "{count} moves", number) for number in (0, 2)]
        assert (moves, [SPOKEN.word(each) for each in moves]) == (
            ["0 moves", "2 moves"],
            ["0 coup", "2 coups"],
        )
    with in_language("de"):
        assert say("The week of {day}", day=date(2026, 3, 1)) == "Die Woche vom 1. März"
        assert (
            SPOKEN.word(phrase("{card} is there already.", card=Card(12, 2))) == "Herz Dame liegt schon dort."
        )
        assert SPOKEN.argument(5000) == "5.000"
        assert SPOKEN.say("In no catalogue.") == "In no catalogue."


def test_a_locale_finds_its_catalogue_or_english():
    assert [language_for(locale).code for locale in ("es-ES", "es-419", "pt-BR", "en-GB", "ja", "")] == [
        "es",
        "es",
        "pt_BR",
        "en",
        "en",
        "en",
    ]
    assert language_for("ja") is ENGLISH


def test_no_sentence_of_one_catalogue_has_strayed_into_the_others():
    german, french, portuguese = map(catalogues.load, ("de", "fr", "pt_BR"))
    same = [
        each
        for each in german
        if each.id and each.string == french[each.id].string == portuguese[each.id].string
    ]
    assert [each.id for each in same if each.string != each.id] == ["Rematch"]


@pytest.mark.parametrize(
    ("code", "first", "eleventh"),
    [
        ("fr", "1er janvier", "11 janvier"),
        ("de", "1. Januar", "11. Januar"),
        ("pt_BR", "1º de janeiro", "11 de janeiro"),
    ],
)
def test_the_first_of_a_month_is_written_as_the_language_writes_it(code, first, eleventh):
    assert [language_for(code).day(date(2026, 1, day)) for day in (1, 11)] == [first, eleventh]


def test_one_solved_puzzle_is_singular():
    stats = Stats([], 0, 0, None, {date(2026, 3, 9): 0}, puzzles=ShortCareer(3, 1, 0))
    with in_language("fr"):
        assert "1 gagnée sur 3" in stats_reply("Ann", stats, as_text=True, viewer="").details
