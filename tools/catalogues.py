"""Brings the catalogues up to date with the code: python -m tools.catalogues [CODE of a new language]."""

import sys
from pathlib import Path

import discord
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot import i18n
from bot.chat.app.command_tree import command_tree, descriptions_of

_ROOT = Path(__file__).parents[1]
_KEYWORDS = {"phrase": (1,), "say": (1,), "counted": (1, 2), "say_count": (1, 2)}
_HEADER = "# Model-made. No native speaker has checked it."


def template() -> Catalog:
    """Every sentence of the product, in the order of its files."""
    found = Catalog(project="Batsford")
    for package in ("engine", "render", "bot"):
        for _, _, message, *_ in extract_from_dir(_ROOT / package, keywords=_KEYWORDS):
            found.add(message)
    for description in descriptions_of(command_tree(discord.Client(intents=discord.Intents.none()))):
        found.add(description)
    return found


def path_of(code: str) -> Path:
    return Path(i18n.__file__).with_name(f"{code}.po")


def load(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return read_po(file)


def save(catalogue: Catalog) -> None:
    with path_of(str(catalogue.locale)).open("wb") as file:
        write_po(file, catalogue, width=110, no_location=True, ignore_obsolete=True)


def updated(code: str, wanted: Catalog) -> Catalog:
    new = Catalog(
        locale=code,
        project="Batsford",
        header_comment=_HEADER,
        fuzzy=False,
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
    )
    catalogue = load(code) if path_of(code).exists() else new
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def main() -> None:
    wanted = template()
    for code in sorted({*i18n.CATALOGUES, *sys.argv[1:]}):
        save(catalogue := updated(code, wanted))
        missing = sum(not all(each.string if each.pluralizable else [each.string]) for each in catalogue)
        print(f"{path_of(code).name}: {missing} to translate")


if __name__ == "__main__":
    main()
