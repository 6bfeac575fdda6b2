"""What the post of a match has that a single challenge's has not."""

from collections.abc import Sequence
from functools import partial

from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import File, Menu, Option
from bot.chat.core.routes import route
from bot.chat.core.standings import page_text
from bot.chat.core.wording import dotted, help_texts, label_name, result_text
from bot.i18n.arguments import Name
from bot.model.challenge import Challenge, Headway
from bot.model.game import StoredGame
from bot.model.standings import Page, Wanted, paged
from bot.service.challenges.matches import Entrant, entrants
from render.grid import Cell, GridRow, Mark, grid_png
from render.names import drawable


def terms_text(match: Challenge) -> str:
    if match.contest.is_puzzle:
        return say_count(
            "A match of {count} puzzle, about two minutes long.",
            "A match of {count} puzzles, each about two minutes long.",
            match.deals,
        )
    if match.contest.deal.is_quick:
        return say_count(
            "A match of {count} quick game, about five minutes long.",
            "A match of {count} quick games, each about five minutes long.",
            match.deals,
        )
    return say_count(
        "A match of {count} secret deal. It can be won.",
        "A match of {count} secret deals. All can be won.",
        match.deals,
    )


def rules_text(match: Challenge) -> str:
    if match.is_duel:
        scoring = say("Whoever wins more deals takes the match.")
    else:
        scoring = say("Score a point for each player you beat.")
    return f"{scoring} " + say("If it's a tie, most cards home wins.")


def progress_text(challenge: Challenge, entrant: Headway) -> str:
    name = Name(entrant.name)
    if entrant.deals_done == challenge.deals or entrant.player_id < 0:
        return say("🏁 {name} has finished", name=name)
    if not challenge.is_match:
        return say("▶️ {name} is playing", name=name)
    number = entrant.deals_done + 1
    return say("▶️ {name} is on deal {number} of {deals}", name=name, number=number, deals=challenge.deals)


def page_of_match(
    match: Challenge, entries: Sequence[StoredGame], number: int, reader: int | None
) -> Page[Entrant]:
    lines = [(each.place, each) for each in entrants(match, entries)]
    return paged(lines, Wanted.page(number, reader), lambda entrant: entrant.first.player_id)


def match_text(match: Challenge, page: Page[Entrant]) -> str:
    """Cards home show only where they break a tie."""

    def describe(entrant: Entrant) -> str:
        is_tied = any(
            other.points == entrant.points and other.place != entrant.place for _, other in page.lines
        )
        attempts = [each[1] for each in entrant.deals if each]
        home = sum(each.cards_brought for each in attempts)
        if match.is_duel:
            score = say_count("{count} deal", "{count} deals", entrant.points)
        else:
            score = say_count("{count} point", "{count} points", entrant.points)
        return dotted(
            plain(entrant.first.owner.name),
            score,
            say_count("{count} home", "{count} home", home) if is_tied else None,
            *help_texts(*attempts),
        )

    return page_text(page, describe)


def own_scores(match: Challenge, entries: Sequence[StoredGame], reader: int | None) -> str:
    own = {entry.contest_id: entry for entry in entries if entry.player_id == reader}
    lines = [
        f"{number}. {result_text(own[id_])}" for number, id_ in enumerate(match.deal_ids, 1) if id_ in own
    ]
    return "\n".join([say("**Your scores**"), *lines])


def grid_file(match: Challenge, page: Page[Entrant]) -> File:
    if match.contest.is_puzzle:
        title = say("Moves in each puzzle; gold won it")
    else:
        title = say("Cards home in each deal; gold won it")
    rows = []
    told = []
    for place, entrant in page.lines:
        name = label_name(entrant.first.owner.name)
        cells = [_cell(result, number in entrant.tied_in) for number, result in enumerate(entrant.deals)]
        rows.append(GridRow(f"{place}. {drawable(name, entrant.first.handle)}", cells, entrant.points))
        told.append(f"{name}: " + ", ".join(map(_cell_text, cells)))
    has_help = any(each and each[1].help_taken for _, entrant in page.lines for each in entrant.deals)
    has_a_tie = any(entrant.tied_in for _, entrant in page.lines)
    key = dotted(say("outlined: a tie") if has_a_tie else None, say("* with help") if has_help else None)
    alt_text = ". ".join([dotted(title, key), *told])
    return File("match.png", partial(grid_png, title, rows, key), alt_text, is_slow=True)


def deals_menu(match: Challenge) -> Menu:
    options = [
        Option(
            say("deal {number} of {deals}", number=number, deals=match.deals).capitalize(), route("leg", id_)
        )
        for number, id_ in enumerate(match.deal_ids, 1)
    ]
    return Menu(say("Each deal's chart and games…"), options)


def _cell(result: tuple[int, StoredGame] | None, is_tied: bool) -> Cell:
    if not result:
        return Cell("–")
    place, entry = result
    figure = str(entry.cards_brought)
    if entry.is_puzzle:
        figure = str(entry.presses) if entry.ever_won else "×"
    if entry.help_taken:
        figure += "*"
    if is_tied:
        return Cell(figure, Mark.TIED)
    return Cell(figure, Mark.TOOK_IT if place == 1 else Mark.NONE)


def _cell_text(cell: Cell) -> str:
    if cell.mark == Mark.TIED:
        return say("{score} (a tie)", score=cell.text)
    return f"{cell.text} 🥇" if cell.mark == Mark.TOOK_IT else cell.text
