"""Every sentence is a whole template that gettext could extract, and is given its arguments."""

import ast
import pickle
from pathlib import Path
from string import Formatter

from bot.chat.core.markup import formatter_for
from bot.errors import Refusal
from bot.i18n.arguments import Moment, Name
from engine.cards import Card
from engine.moves import WASTE, pile_name
from engine.phrases import SPOKEN, counted, phrase, reason_of

ROOT = Path(__file__).parents[2]
TEMPLATES = {"phrase": 1, "say": 1, "counted": 2, "say_count": 2}
ERRORS = {"Refusal", "NoGame", "GameError", "IllegalMove", "Unreadable", "Ambiguous"}


def calls(names):
    for file in (file for package in ("bot", "engine", "render") for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
            if name in names:
                yield f"{file.name}:{node.lineno}", name, node


def test_every_template_is_a_literal_whose_fields_are_its_arguments():
    found = [*calls(TEMPLATES)]
    assert len(found) > 200
    for where, name, call in found:
        templates = call.args[: TEMPLATES[name]]
        assert all(isinstance(template, ast.Constant) for template in templates), where
        fields = {
            field.lower() for each in templates for _, field, *_ in Formatter().parse(each.value) if field
        }
        assert fields - {"count"} == {keyword.arg for keyword in call.keywords}, where


def test_no_error_is_raised_with_a_bare_string():
    bare = (ast.Constant, ast.JoinedStr, ast.BinOp)
    assert [where for where, _, call in calls(ERRORS) if call.args and isinstance(call.args[0], bare)] == []


def test_a_phrase_is_english_and_can_be_worded_again_even_in_another_process():
    sentence = counted(
        "{Pile} has {card}.", "{Pile} has {count}: {card}.", 1200, pile=pile_name(WASTE), card=Card(12, 0)
    )
    error = pickle.loads(pickle.dumps(Refusal(sentence)))
    assert str(error) == "The waste has 1,200: Q♣."
    assert SPOKEN.word(reason_of(error)) == "The waste has 1,200: Queen of clubs."


def test_markup_is_added_for_discord_alone_and_never_to_a_players_text():
    sentence = phrase("{name}, use /new by {time}.", name=Name("*A* /new {x}"), time=Moment(0))
    assert sentence == "*A* /new {x}, use /new by 1970-01-01 00:00 UTC."
    assert formatter_for(None).word(sentence) == "\\*A\\* \\/new {x}, use `/new` by <t:0:f>."
