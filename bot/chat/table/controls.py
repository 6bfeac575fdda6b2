"""The buttons and the menu under a table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.core.day_buttons import daily_button, puzzle_button
from bot.chat.core.markup import say, say_count
from bot.chat.core.reply import BLUE, GREEN, MENU_LENGTH, RED, Button, Menu, Option, Picker, Row
from bot.chat.core.routes import route
from bot.chat.table import phone_layout
from bot.chat.table.move_buttons import move_buttons
from bot.model.game import GameState
from bot.model.session import Table
from bot.service.challenges.matches import finishers
from bot.service.contests.rules import kind_of
from bot.service.daily.day_result import scoring_instead
from bot.service.games.progress import is_barred
from bot.service.games.refs import Ref
from bot.service.games.secrecy import may_analyse, may_play_on
from engine.choices import choices, distinct
from engine.coach.endgame import sure_win
from engine.moves import DRAW, Move, parse_move
from render.text.actions import DRAW_ON
from render.text.moves import move_detail, move_label

# Of Discord's five rows, one is the menu and one the steady buttons.
_FREE_ROWS = 3
# In pixels: what the steady row has left for each of its two middle buttons.
_STEADY_WIDTH = 70


class Extras(NamedTuple):
    """What a table's controls depend on, besides the game."""

    restarted: bool = False  # just now, so Redo brings all of it back
    guided: bool = False  # the marked move is the next of a winning line
    tipped: bool = False  # a tip is showing


def ref_of(table: Table) -> Ref:
    return Ref(table.saved.id, table.saved.revision)


def playing(table: Table, hinted: Move | None, stuck: bool, page: int, extras: Extras) -> list[Row]:
    """The controls of a game in play. `page` is the page of the menu that was asked for, or 0.

    A chat holds its lower edge still, so what changes stands first, and what is always there last.
    """
    view = table.game.view
    ordinary, other = choices(view)
    just_now = [*_just_now(table, hinted, extras)]
    if stuck:
        rows = [_ways_out(table)]
        left_over = ordinary
    else:
        rows, left_over = move_buttons(table, ordinary, _FREE_ROWS - 1 if just_now else _FREE_ROWS)
    # An idle button keeps the message from changing height when there is nothing to do but draw.
    rows = rows or [[_idle(table, say("Nothing new to move"))]]
    if just_now:
        rows.append(just_now)
    menu = _menu(table, left_over + distinct(view, other, ordinary), page, extras)
    return [*rows, menu, _steady_row(table)]


def moves_on(rows: Sequence[Row]) -> tuple[Move, ...]:
    """The moves with which a button begins."""
    routes = (button.route.split(":") for row in rows if not isinstance(row, Menu | Picker) for button in row)
    firsts = (words[2].partition(",")[0] for words in routes if words[0] in ("play", "both"))
    return tuple(map(parse_move, dict.fromkeys(firsts)))


def ended(table: Table) -> list[Row]:
    """The controls under a game that is over: ways on, and below them ways to look back."""
    if table.shared:
        rows = [_after_a_shared_game(table)]
    else:
        onward = [*_rest_of_the_day(table), _next_game(table), *_ways_to_compare(table)]
        rows = [onward, [*_ways_to_look_back(table), *_another_try(table)]]
    if table.saved.state == GameState.WON:
        # The winning tap was in the last row, so a second one must find nothing there that posts.
        rows.append([_idle(table, say("🏆 Every card is home"))])
    return [row for row in rows if row]


def _after_a_shared_game(table: Table) -> list[Button]:
    return [Button(say("Deal another"), route("another", table.saved.id), BLUE), *_ways_to_look_back(table)]


def _rest_of_the_day(table: Table) -> Iterator[Button]:
    if table.day and table.day.deal:
        yield daily_button(table.day.deal)
    if table.day and table.day.puzzle:
        yield puzzle_button()._replace(style=GREEN)


def _next_game(table: Table) -> Button:
    contest = table.contest
    is_in_a_match = contest and contest.whole.is_match and table.in_live_contest
    if contest and is_in_a_match and table.saved.player_id not in finishers(contest, table.entries):
        return Button(say("Next deal of the match"), route("mine", contest.card_id), BLUE)
    return Button(_next_label(table), route("new", Ref(table.saved.id)), BLUE)


def _ways_to_compare(table: Table) -> Iterator[Button]:
    contest = table.contest
    game = Ref(table.saved.id)
    if contest and kind_of(contest).has_card:
        yield Button(say("Standings"), route("result", contest.card_id), GREEN)
    elif contest and table.saved.has_moved:
        yield Button(say("Share"), route("share", game), GREEN)
    if table.now >= table.private_until:
        yield Button(say("Challenge friends to this deal"), route("dare", game))


def _ways_to_look_back(table: Table) -> Iterator[Button]:
    game = Ref(table.saved.id)
    if not table.is_secret:
        yield Button(say("Replay"), route("replay", game), enabled=table.saved.has_moved)
    if may_analyse(table) and table.saved.state != GameState.WON:
        yield Button(_analyse_label(table), route("analyze", game))


def _another_try(table: Table) -> Iterator[Button]:
    is_won = table.saved.state == GameState.WON
    if table.saved.is_puzzle and not is_won:
        yield Button(say("Try again"), route("anew", table.saved.id))
    elif not table.contest:
        yield Button(say("Restart"), route("restart", ref_of(table)))
    elif may_play_on(table) and not (is_won and table.in_live_contest):
        yield Button(say("Play on for fun"), route("same", table.saved.id))


def passing(table: Table, back_to: int | None) -> list[Row]:
    """The two answers to passing an allowance. A double tap lands on the one that costs nothing."""
    onward = route("beyond", ref_of(table), *([] if back_to is None else [back_to]))
    return [
        [Button(say("Go on for fun"), onward, RED)],
        [Button(say("Keep my attempt"), route("table", Ref(table.saved.id)), BLUE)],
    ]


def _steady_row(table: Table) -> list[Button]:
    """One line on a phone, in every language, so that Draw is always under the same spot."""
    game = table.game
    ref = ref_of(table)
    draw = Button(_draw_label(table), route("draw", ref), BLUE, game.view.can_draw)
    can_undo = bool(game.done) and not is_barred(table, game.undo)
    undo = Button(_in_short(table, say("Undo"), "↩️"), route("undo", ref), enabled=can_undo)
    if sure_win(game):
        return [draw, Button(say("Finish"), route("finish", ref), GREEN), undo]
    draw_on = Button(
        _in_short(table, say("Draw until playable"), DRAW_ON), route("dig", ref), enabled=draw.enabled
    )
    return [draw, draw_on, undo, Button(say("Hint"), route("hint", ref))]


def _draw_label(table: Table) -> str:
    if table.game.view.can_turn_waste and not table.is_spoken:
        return say("Turn over")
    return move_label(table.game.view, DRAW)


def _in_short(table: Table, words: str, sign: str) -> str:
    """A sign stands for words that are too wide, except for a screen reader."""
    if table.is_spoken or phone_layout.width_of(words) <= _STEADY_WIDTH:
        return words
    return sign


def _just_now(table: Table, hinted: Move | None, extras: Extras) -> Iterator[Button]:
    """What only this moment offers."""
    ref = ref_of(table)
    if extras.guided:
        yield Button(say("Next step"), route("along", ref), GREEN)
    elif hinted:
        yield Button(say("Play hint"), route("follow", ref, hinted), GREEN)
    if extras.restarted and table.game.undone:
        yield Button(say("Redo all"), route("redo", ref, len(table.game.undone.split())))
    elif table.game.undone:
        yield Button(say("Redo"), route("redo", ref))
    if not table.saved.has_moved and (scoring := scoring_instead(table)):
        yield daily_button(scoring)


def _analyse_label(table: Table) -> str:
    if table.saved.is_puzzle:
        return say("Show the answer")
    return say("Analyze")


def _next_label(table: Table) -> str:
    if table.saved.is_puzzle:
        return say("Next puzzle")
    return say("New deal")


def _idle(table: Table, label: str) -> Button:
    return Button(label, route("table", Ref(table.saved.id)), enabled=False)


def _can_restart(table: Table) -> bool:
    return bool(table.game.done) and not is_barred(table, table.game.rewind)


def _ways_out(table: Table) -> list[Button]:
    game = Ref(table.saved.id)
    restart = Button(say("Restart"), route("restart", ref_of(table)), enabled=_can_restart(table))
    end = Button(say("End my attempt"), route("quit", ref_of(table)))
    another = Button(_next_label(table), route("new", game))
    if table.shared:
        ways = [restart, Button(say("Resign"), route("quit", ref_of(table)))]
    elif not table.contest:
        ways = [restart, another]
    elif table.saved.is_puzzle:
        ways = [restart._replace(style=BLUE), end]
    else:
        ways = [end._replace(style=RED), restart, another]
    if may_analyse(table):
        ways.append(Button(_analyse_label(table), route("analyze", game), BLUE))
    return ways


def _tools(table: Table) -> list[Option]:
    ref = ref_of(table)
    game = Ref(table.saved.id)
    if table.saved.listing:
        tools = [
            Option(say("Close the list"), route("waste", game, 0), say("Of the waste and the unseen cards"))
        ]
    else:
        tools = [
            Option(say("List the waste"), route("waste", game), say("And every card that is still unseen"))
        ]
    tools.append(Option(say("Type moves"), route("type", ref), say("Such as 3-7, 7h, or w-f d d")))
    if may_analyse(table):
        tools.append(Option(_analyse_label(table), route("analyze", game), say("Can this still be won?")))
    if table.contest and not kind_of(table.contest).has_card and table.saved.has_moved:
        tools.append(Option(say("Share"), route("share", game), say("Post how far you are, with no spoiler")))
    if scoring := scoring_instead(table):
        tools.append(Option(*daily_button(scoring)[:2], say("The one that scores here")))
    if (steps := len(table.game.undone.split())) > 1:
        tools.append(Option(say("Redo all"), route("redo", ref, steps)))
    if _can_restart(table):
        tools.append(Option(say("Restart"), route("restart", ref), say("Back to the deal")))
    if table.shared:
        tools += [
            Option(
                say("Bring it to the bottom"),
                route("resume", table.saved.id),
                say("For when chat has buried it"),
            ),
            Option(
                say("My own view"),
                route("alone", table.saved.id),
                say("Private, in your display and language"),
            ),
        ]
    else:
        tools.append(
            Option(_next_label(table), route("new", game), say("This game is kept among your games"))
        )
    if not (table.shared or table.contest or table.now < table.private_until):
        tools.append(
            Option(
                say("Ask the channel for help"),
                route("invite", ref),
                say("Anyone here can move in a copy; yours counts as helped"),
            )
        )
    return [
        *tools,
        Option(say("Resign"), route("quit", ref), say("Asks first")),
        Option(say("Help"), route("manual", table.saved.id), say("How to move, the rules and advice")),
    ]


def _menu(table: Table, moves: list[Move], page: int, extras: Extras) -> Menu:
    view = table.game.view
    ref = ref_of(table)
    tools = _tools(table)
    if extras.tipped:
        tools.append(Option(say("Turn tips off"), route("untip", Ref(table.saved.id))))
    room = MENU_LENGTH - len(tools) - 1
    pages = -(-len(moves) // room) or 1
    page = max(page - 1, 0) % pages
    options = [
        Option(
            move_label(view, move, spoken=table.is_spoken), route("play", ref, move), move_detail(view, move)
        )
        for move in moves[page * room : (page + 1) * room]
    ]
    if pages > 1:
        where = say("This is page {page} of {pages}", page=page + 1, pages=pages)
        options.append(Option(say("More moves"), route("table", Ref(table.saved.id), page + 2), where))
    if moves:
        title = say_count("Tools and {count} other move…", "Tools and {count} other moves…", len(moves))
    else:
        title = say("Tools and help…")
    return Menu(title, tools + options)
