"""The buttons and the menu under a table."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.chat.core.game_buttons import daily_button, game_buttons, puzzle_button
from bot.chat.core.markup import say, say_count
from bot.chat.core.reply import BLUE, GREEN, MENU_LENGTH, RED, Button, Menu, Option, Row
from bot.chat.core.routes import route
from bot.chat.table import phone_layout
from bot.chat.table.move_buttons import MoveButtons, move_buttons
from bot.model.game import GameState
from bot.model.session import GameSession
from bot.service.challenges.matches import finishers
from bot.service.daily.day_result import scoring_instead
from bot.service.games.progress import is_barred, is_stuck
from bot.service.games.refs import Ref
from bot.service.games.secrecy import may_analyse, may_play_on
from engine.autoplay import can_finish
from engine.choices import choices, distinct
from engine.moves import DRAW, Move
from render.text.actions import DRAW_ON
from render.text.moves import move_detail, move_label

# Of Discord's five rows, one is the menu and one the steady buttons.
_FREE_ROWS = 3


class Extras(NamedTuple):
    """What a table's controls depend on, besides the game."""

    restarted: bool = False  # just now, so Redo brings all of it back
    guided: bool = False  # the marked move is the next of a winning line
    tipped: bool = False  # a tip is showing


class Controls(NamedTuple):
    """The rows under a table, and the moves with which their buttons begin."""

    rows: list[Row]
    movable: tuple[Move, ...]


def ref_of(session: GameSession) -> Ref:
    return Ref(session.stored.id, session.stored.revision)


def playing(session: GameSession, hinted: Move | None, stuck: bool, page: int, extras: Extras) -> Controls:
    """The controls of a game in play. `page` is the page of the menu that was asked for, or 0.

    A chat holds its lower edge still, so what changes stands first, and what is always there last.
    """
    view = session.game.view
    ordinary, other = choices(view)
    just_now = [*_just_now(session, hinted, extras)]
    if stuck:
        offered = MoveButtons([_ways_out(session)], ordinary, [], ())
    else:
        offered = move_buttons(session, ordinary, _FREE_ROWS - 1 if just_now else _FREE_ROWS)
    # An idle button keeps the message from changing height when there is nothing to do but draw.
    rows = offered.rows or [[_idle(session, say("Nothing new to move"))]]
    if just_now:
        rows.append(just_now)
    others = [
        *(_move_option(session, move) for move in offered.left_over),
        *offered.combinations,
        *(_move_option(session, move) for move in distinct(view, other, ordinary)),
    ]
    return Controls([*rows, _menu(session, others, page, extras), _steady_row(session)], offered.movable)


def ended(session: GameSession) -> list[Row]:
    """The controls under a game that is over: ways on, and below them ways to look back."""
    is_won = session.stored.state == GameState.WON
    if session.shared:
        rows = [_after_a_shared_game(session)]
    else:
        today = [*_rest_of_the_day(session), *_ways_to_compare(session)]
        onward = _next_games(session)
        back = [*_ways_to_look_back(session), *_another_try(session)]
        rows = [today, onward + back] if is_won else [today, onward, back]
    if is_won:
        # The winning tap was in the last row, often the third. A second must find nothing there that posts.
        rows.append([_idle(session, say("🏆 Every card is home"))])
    return [row for row in rows if row]


def _after_a_shared_game(session: GameSession) -> list[Button]:
    return [
        Button(say("Deal another"), route("another", session.stored.id), BLUE),
        *_ways_to_look_back(session),
    ]


def _rest_of_the_day(session: GameSession) -> Iterator[Button]:
    if session.day and session.day.deal:
        yield daily_button(session.day.deal)
    if session.day and session.day.puzzle:
        yield puzzle_button()._replace(style=GREEN)


def _next_games(session: GameSession) -> list[Button]:
    challenge = session.challenge
    stored = session.stored
    if (
        challenge
        and session.in_live_contest
        and stored.player_id not in finishers(challenge, session.entries)
    ):
        return [Button(say("Next deal of the match"), route("mine", challenge.id), BLUE)]
    if stored.is_puzzle:
        return [Button(say("Next puzzle"), route("new", Ref(stored.id)), BLUE), *game_buttons(stored.id)]
    quick, full = game_buttons(stored.id)
    if stored.deal.is_quick:
        return [quick._replace(style=BLUE), full]
    return [quick, full._replace(style=BLUE)]


def _ways_to_compare(session: GameSession) -> Iterator[Button]:
    game = Ref(session.stored.id)
    if session.challenge:
        yield Button(say("Standings"), route("result", session.challenge.id), GREEN)
    elif session.contest and session.stored.has_moved:
        yield Button(say("Share"), route("share", game), GREEN)
    if session.now >= session.private_until:
        yield Button(say("Challenge friends to this deal"), route("dare", game))


def _ways_to_look_back(session: GameSession) -> Iterator[Button]:
    game = Ref(session.stored.id)
    if not session.is_secret:
        yield Button(say("Replay"), route("replay", game), enabled=session.stored.has_moved)
    if may_analyse(session) and session.stored.state != GameState.WON:
        yield Button(_analyse_label(session), route("analyze", game))


def _another_try(session: GameSession) -> Iterator[Button]:
    is_won = session.stored.state == GameState.WON
    if session.stored.is_puzzle and not is_won:
        yield Button(say("Try again"), route("anew", session.stored.id))
    elif not session.contest:
        yield Button(say("Restart"), route("restart", ref_of(session)))
    elif may_play_on(session) and not (is_won and session.in_live_contest):
        yield Button(say("Play on for fun"), route("same", session.stored.id))


def passing(session: GameSession, back_to: int | None) -> list[Row]:
    """The two answers to passing an allowance. A double tap lands on the one that costs nothing."""
    onward = route("beyond", ref_of(session), *([] if back_to is None else [back_to]))
    return [
        [Button(say("Go on for fun"), onward, RED)],
        [Button(say("Keep my attempt"), route("table", Ref(session.stored.id)), BLUE)],
    ]


def _steady_row(session: GameSession) -> list[Button]:
    """One line on a phone, in every language, so that Draw is always under the same spot."""
    game = session.game
    ref = ref_of(session)
    can_draw = game.view.can_draw
    can_undo = bool(game.done) and not is_barred(session, game.undo)
    # Beside Finish, a hint has nothing to add.
    if can_finish(game.view):
        last = Button(say("Finish"), route("finish", ref), GREEN)
        last_sign = "🏁"
    else:
        last = Button(say("Hint"), route("hint", ref))
        last_sign = "💡"
    row = [
        Button(_draw_label(session), route("draw", ref), BLUE, can_draw),
        Button(say("Draw until playable"), route("dig", ref), enabled=can_draw),
        Button(say("Undo"), route("undo", ref), enabled=can_undo),
        last,
    ]
    # Signs stand for words until the row fits, except for a screen reader.
    for place, sign in ((1, DRAW_ON), (2, "↩️"), (3, last_sign), (0, "🔄")):
        if not session.is_spoken and phone_layout.lines_in([row]) > 1:
            row[place] = row[place]._replace(label=sign)
    return row


def _draw_label(session: GameSession) -> str:
    if session.game.view.can_turn_waste and not session.is_spoken:
        return say("Turn over")
    return move_label(session.game.view, DRAW)


def _just_now(session: GameSession, hinted: Move | None, extras: Extras) -> Iterator[Button]:
    """What only this moment offers."""
    ref = ref_of(session)
    if extras.guided:
        yield Button(say("Next step"), route("along", ref), GREEN)
    elif hinted:
        yield Button(say("Play hint"), route("follow", ref, hinted), GREEN)
    if extras.restarted and session.game.undone:
        yield Button(say("Redo all"), route("redo", ref, len(session.game.undone.split())))
    elif session.game.undone:
        yield Button(say("Redo"), route("redo", ref))
    if not session.stored.has_moved and (scoring := scoring_instead(session)):
        yield daily_button(scoring)


def _analyse_label(session: GameSession) -> str:
    if session.stored.is_puzzle:
        return say("Show the answer")
    return say("Analyze")


def _next_label(session: GameSession) -> str:
    if session.stored.is_puzzle:
        return say("Next puzzle")
    return say("New deal")


def _idle(session: GameSession, label: str) -> Button:
    return Button(label, route("table", Ref(session.stored.id)), enabled=False)


def _can_restart(session: GameSession) -> bool:
    return bool(session.game.done) and not is_barred(session, session.game.rewind)


def _ways_out(session: GameSession) -> list[Button]:
    game = Ref(session.stored.id)
    restart = Button(say("Restart"), route("restart", ref_of(session)), enabled=_can_restart(session))
    end = Button(say("End my attempt"), route("quit", ref_of(session)))
    another = Button(_next_label(session), route("new", game))
    if session.shared:
        ways = [restart, Button(say("Resign"), route("quit", ref_of(session)))]
    elif not session.contest:
        ways = [restart, another]
    elif session.stored.is_puzzle:
        ways = [restart._replace(style=BLUE), end]
    else:
        # At a proven dead end, the table's own line has asked already.
        if is_stuck(session):
            end = Button(end.label, route("resign", ref_of(session)))
        ways = [end._replace(style=RED), restart, another]
    if may_analyse(session):
        ways.append(Button(_analyse_label(session), route("analyze", game), BLUE))
    return ways


def _tools(session: GameSession) -> list[Option]:
    ref = ref_of(session)
    game = Ref(session.stored.id)
    if session.stored.shown.listing:
        tools = [
            Option(say("Close the list"), route("waste", game, 0), say("Of the waste and the unseen cards"))
        ]
    else:
        tools = [
            Option(say("List the waste"), route("waste", game), say("And every card that is still unseen"))
        ]
    tools.append(Option(say("Type moves"), route("type", ref), say("Such as 3-7, 7h, or w-f d d")))
    if may_analyse(session):
        tools.append(Option(_analyse_label(session), route("analyze", game), say("Can this still be won?")))
    if session.contest and not session.challenge and session.stored.has_moved:
        tools.append(Option(say("Share"), route("share", game), say("Post how far you are, with no spoiler")))
    if scoring := scoring_instead(session):
        tools.append(Option(*daily_button(scoring)[:2], say("The one that scores here")))
    if (steps := len(session.game.undone.split())) > 1:
        tools.append(Option(say("Redo all"), route("redo", ref, steps)))
    if _can_restart(session):
        tools.append(Option(say("Restart"), route("restart", ref), say("Back to the deal")))
    if session.shared:
        tools += [
            Option(
                say("Bring it to the bottom"),
                route("resume", session.stored.id),
                say("For when chat has buried it"),
            ),
            Option(
                say("My own view"),
                route("alone", session.stored.id),
                say("Private, in your display and language"),
            ),
        ]
    else:
        tools.append(
            Option(_next_label(session), route("new", game), say("This game is kept among your games"))
        )
    if not (session.shared or session.contest or session.now < session.private_until):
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
        Option(say("Help"), route("manual"), say("How to move, the rules and advice")),
    ]


def _move_option(session: GameSession, move: Move) -> Option:
    view = session.game.view
    label = move_label(view, move, spoken=session.is_spoken)
    return Option(label, route("play", ref_of(session), move), move_detail(view, move))


def _menu(session: GameSession, moves: list[Option], page: int, extras: Extras) -> Menu:
    tools = _tools(session)
    if extras.tipped:
        tools.append(Option(say("Turn tips off"), route("untip", Ref(session.stored.id))))
    room = MENU_LENGTH - len(tools) - 1
    pages = -(-len(moves) // room) or 1
    page = max(page - 1, 0) % pages
    options = moves[page * room : (page + 1) * room]
    if pages > 1:
        where = say("This is page {page} of {pages}", page=page + 1, pages=pages)
        options.append(Option(say("More moves"), route("table", Ref(session.stored.id), page + 2), where))
    if moves:
        title = say_count("Tools and {count} other move…", "Tools and {count} other moves…", len(moves))
    else:
        title = say("Tools and help…")
    return Menu(title, tools + options)
