"""The buttons and the menu under a table."""

from bot.chat.reply import BLUE, GREEN, MENU_LENGTH, RED, ROW_WIDTH, Button, Menu, Option, Row, in_rows
from bot.chat.routes import route
from bot.records import GameState, Table
from bot.service.kinds import kind_of
from bot.service.play import Ref
from engine.autoplay import finishing_moves
from engine.choices import choices
from engine.moves import DRAW, Move
from render.words import count, move_detail, move_label

# Of Discord's five rows, one is the top row and one the menu. On a crowded table the menu becomes a button.
_BESIDE_MENU = 3 * ROW_WIDTH
MOVE_BUTTONS = 4 * ROW_WIDTH - 1


def ref_of(table: Table) -> Ref:
    return Ref(table.saved.id, table.saved.revision)


def playing(table: Table, hinted: Move | None, stuck: bool, page: int) -> list[Row]:
    """`page` is the page of the menu that the player asked for, or 0."""
    ordinary, other = choices(table.game.view)
    buttons = [_move_button(table, move) for move in ordinary[:MOVE_BUTTONS]]
    if len(buttons) > _BESIDE_MENU and not page and not stuck:
        return [
            _top_row(table, hinted),
            *in_rows([*buttons, Button("More…", route("table", Ref(table.saved.id), 1))]),
        ]
    buttons, shown = (_ways_out(table), 0) if stuck else (buttons[:_BESIDE_MENU], _BESIDE_MENU)
    # An idle button keeps the message from changing height when there is nothing to do but draw.
    buttons = buttons or [Button("Nothing new to move", route("table", Ref(table.saved.id)), enabled=False)]
    return [_top_row(table, hinted), *in_rows(buttons), _menu(table, ordinary[shown:] + other, page)]


def ended(table: Table) -> list[Row]:
    saved, contest, game = table.saved, table.contest, Ref(table.saved.id)
    onward = [Button("New deal", route("new", game), BLUE)]
    if contest and kind_of(contest).has_card:
        onward.append(Button("Standings", route("result", contest.id), GREEN))
    elif contest:
        onward.append(Button("Share", route("share", game), GREEN))
    if table.is_secret:
        return [onward]
    if not table.in_live_contest:
        onward.append(Button("Challenge friends to this deal", route("dare", game)))
    back = [Button("Replay", route("replay", game), enabled=saved.has_moved)]
    if saved.state != GameState.WON:
        back.append(Button("Analyze", route("analyze", game)))
    if contest:
        back.append(Button("Play on for fun", route("same", saved.id), enabled=not table.in_live_contest))
    else:
        back.append(Button("Restart", route("restart", ref_of(table))))
    return [onward, back]


def resigning(table: Table) -> list[Row]:
    return [
        [
            Button("Keep playing", route("table", Ref(table.saved.id)), BLUE),
            Button("Resign", route("resign", ref_of(table)), RED),
        ]
    ]


def _top_row(table: Table, hinted: Move | None) -> list[Button]:
    game, ref = table.game, ref_of(table)
    row = [
        Button(move_label(game.view, DRAW), route("draw", ref), BLUE, game.view.can_draw),
        Button("Undo", route("undo", ref), enabled=bool(game.done)),
        Button("Redo", route("redo", ref), enabled=bool(game.undone)),
        Button("Play hint", route("follow", ref, hinted), GREEN)
        if hinted
        else Button("Hint", route("hint", ref)),
    ]
    if finishing_moves(game.view):
        row.append(Button("Finish", route("finish", ref), GREEN))
    return row


def _move_button(table: Table, move: Move) -> Button:
    label = move_label(table.game.view, move, spoken=table.is_spoken)
    return Button(label, route("play", ref_of(table), move))


def _ways_out(table: Table) -> list[Button]:
    game = Ref(table.saved.id)
    ways = [Button("Restart", route("restart", ref_of(table))), Button("New deal", route("new", game))]
    if table.contest:
        ways.insert(0, Button("End my attempt", route("quit", ref_of(table)), RED))
    return ways if table.is_secret else [*ways, Button("Analyze", route("analyze", game), BLUE)]


def _menu(table: Table, moves: list[Move], page: int) -> Menu:
    view, ref, game = table.game.view, ref_of(table), Ref(table.saved.id)
    tools = [
        Option("List the waste", route("waste", game), count(len(view.waste), "card")),
        Option("Type moves", route("type", ref), "Such as 3-7, 7h, or w-f d d"),
    ]
    if view.can_draw:
        tools.append(
            Option("Draw until playable", route("dig", ref), "Stops at the first card that can move")
        )
    if not table.is_secret:
        tools.append(Option("Analyze", route("analyze", game), "Can this still be won?"))
    if table.contest and not kind_of(table.contest).has_card:
        tools.append(Option("Share", route("share", game), "Post how far you are, with no spoiler"))
    tools += [
        Option("Restart", route("restart", ref), "Back to the start of this deal"),
        Option("New deal", route("new", game), "This game is kept in /games"),
        Option("Resign", route("quit", ref), "Asks first"),
    ]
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
        options.append(
            Option("More moves", route("table", game, page + 2), f"This is page {page + 1} of {pages}")
        )
    return Menu(
        f"{count(len(moves), 'other move')}, waste, restart…" if moves else "Waste, restart, new deal…",
        tools + options,
    )
