"""Every count in a sentence has its plural forms. mypy tells which arguments are numbers."""

import re

import pytest
from mypy import build
from mypy.find_sources import create_source_list
from mypy.nodes import CallExpr, StrExpr
from mypy.options import Options

from bot.i18n import CODES, language_for
from tests.i18n.test_phrases import ROOT, TEMPLATES

# These say which one, and not how many.
ORDINALS = {"number", "move", "page", "place", "first", "last"}


def loose_numbers(*paths):
    """The template and field of each number that is neither the count, an ordinal nor a constant."""
    options = Options()
    options.export_types = options.preserve_asts = options.ignore_missing_imports = True
    options.incremental, options.python_executable = False, None
    types = build.build(create_source_list([*map(str, paths)], options), options).types
    for call in types:
        if isinstance(call, CallExpr) and getattr(call.callee, "name", "") in TEMPLATES:
            texts = [
                each.value for each in call.args[: TEMPLATES[call.callee.name]] if isinstance(each, StrExpr)
            ]
            for field, value in zip(call.arg_names, call.args, strict=True):
                is_fixed = getattr(getattr(value, "base", value), "name", "").isupper()
                if (
                    field
                    and field not in ORDINALS
                    and not is_fixed
                    and re.match(r"(builtins\.)?int\b", str(types.get(value)))
                ):
                    yield texts, field


def is_agreed_with(texts, field):
    """Whether a word follows it in any language. In "2 of 5", no word agrees with either number.

    Nor do "home" and "so far", which have no plural.
    """
    for language in map(language_for, CODES):
        text = language.plural(*texts, 2) if texts[1:] else language.template(texts[0])
        if re.search(
            rf"(?<!of )(?<!von )(?<!de )(?<!sur )\{{{field}\}}\**\s+(?!home\b|so far)[^\W\d]+(?!\w| \{{)",
            text,
        ):
            return True
    return False


@pytest.mark.slow
def test_no_word_agrees_with_a_number_that_chooses_no_plural():
    found = [*loose_numbers(*(ROOT / package for package in ("bot", "engine", "render")))]
    assert len(found) > 10
    assert [each for each in found if is_agreed_with(*each)] == []


@pytest.mark.parametrize(("template", "is_found"), [("{wins} solved", True), ("Solved: {wins}", False)])
@pytest.mark.slow
def test_the_check_finds_a_count_without_its_plural(tmp_path, template, is_found):
    file = tmp_path / "message.py"
    file.write_text(f"def say(text: str, **values: object) -> None: ...\nsay({template!r}, wins=len('a'))\n")
    assert [is_agreed_with(*each) for each in loose_numbers(file)] == [is_found]
