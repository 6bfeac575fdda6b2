"""What the card of a match has that a single challenge's has not."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.chat.messages.standings import page_text
from bot.chat.messages.voice import plain, say, say_count
from bot.chat.messages.wording import dotted, label_name
from bot.chat.reply import File, Menu, Option
from bot.chat.routes import route
from bot.phrases import Name
from bot.records import Contest, SavedGame
from bot.service.kinds import kind_of
from bot.service.matches import Entrant, entrants, finishers
from bot.standings import Page, Wanted
from render.grid import GridRow, grid_png
from render.names import drawable

_ALT_TEXT_LENGTH = 1024


def terms_text(match: Contest) -> str:
    if match.is_puzzle:
        return say_count(
            "A match of {count} puzzle, about two minutes long.",
            "A match of {count} puzzles, each about two minutes long.",
            match.deals,
        )
    return say_count(
        "A match of {count} secret deal, proven winnable.",
        "A match of {count} secret deals, all proven winnable.",
        match.deals,
    )


def rules_text(match: Contest) -> str:
    scoring = (
        say("Whoever takes more deals wins.")
        if kind_of(match).is_head_to_head
        else say("Each deal gives a point for every entrant whom you beat.")
    )
    return f"{scoring} " + say("A tie goes to the most cards home over all the deals.")


def progress_lines(match: Contest, entries: Sequence[SavedGame]) -> list[str]:
    done = Counter(each.player_id for each in entries if each.is_finished)
    finished = finishers(match, entries)
    return [
        say("🏁 {name} has finished", name=Name(name))
        if id_ in finished
        else say(
            "▶️ {name} is on deal {number} of {deals}",
            name=Name(name),
            number=done[id_] + 1,
            deals=match.deals,
        )
        for id_, name in {each.player_id: each.player_name for each in entries}.items()
    ]


def page_of_match(
    match: Contest, entries: Sequence[SavedGame], number: int, reader: int | None
) -> Page[Entrant]:
    lines = [(each.place, each) for each in entrants(match, entries)]
    offset, limit, _ = Wanted.page(number, reader)
    own = next((line for line in lines if line[1].first.player_id == reader), None)
    return Page(lines[offset : offset + limit], len(lines) > offset + limit, own)


def match_text(match: Contest, page: Page[Entrant]) -> str:
    """Cards home show only where they break a tie."""

    def describe(entrant: Entrant) -> str:
        is_tied = any(
            other.points == entrant.points and other.place != entrant.place for _, other in page.lines
        )
        home = sum(each[1].best_home for each in entrant.deals if each)
        score = (
            say_count("{count} deal", "{count} deals", entrant.points)
            if kind_of(match).is_head_to_head
            else say_count("{count} point", "{count} points", entrant.points)
        )
        return dotted(
            plain(entrant.first.player_name),
            score,
            say_count("{count} home", "{count} home", home) if is_tied else None,
        )

    return page_text(page, describe)


def grid_file(match: Contest, page: Page[Entrant]) -> File:
    title = (
        say("Presses in each puzzle; gold took it")
        if match.is_puzzle
        else say("Cards home in each deal; gold took it")
    )
    rows = []
    told = [title]
    for place, entrant in page.lines:
        name = label_name(entrant.first.player_name)
        cells = [*map(_cell, entrant.deals)]
        rows.append(GridRow(f"{place}. {drawable(name, entrant.first.handle)}", cells, entrant.points))
        told.append(f"{name}: " + ", ".join(text + " 🥇" * took_it for text, took_it in cells))
    return File("match.png", partial(grid_png, title, rows), ". ".join(told)[:_ALT_TEXT_LENGTH], is_slow=True)


def deals_menu(match: Contest) -> Menu:
    options = [
        Option(
            say("deal {number} of {deals}", number=number, deals=match.deals).capitalize(), route("leg", id_)
        )
        for number, id_ in enumerate(match.deal_ids, 1)
    ]
    return Menu(say("Each deal's chart and games…"), options)


def _cell(result: tuple[int, SavedGame] | None) -> tuple[str, bool]:
    if not result:
        return "–", False
    place, entry = result
    figure = (str(entry.presses) if entry.ever_won else "×") if entry.is_puzzle else str(entry.best_home)
    return figure, place == 1
