"""Which tip a newcomer is due. Each shows once, when its subject first matters."""

from collections.abc import Callable

from bot.model.player import Tip
from bot.model.session import GameSession
from bot.service.games.allowance import is_limited
from bot.service.games.progress import is_stuck
from engine.autoplay import is_automatic
from engine.choices import choices
from engine.game import Game
from engine.moves import DRAW, RESERVE
from engine.rules import play_all


def due_tip(session: GameSession) -> Tip | None:
    """The tip that a table should show. Those about what has just happened come first."""
    unseen = ~Tip(session.player.tips_seen)
    game = session.game
    if not session.player.tips or not unseen or session.has_ended or session.shared:
        return None
    if game.is_puzzle:
        return Tip.PUZZLE if Tip.PUZZLE in unseen else None
    action = game.last_action if session.stored.went_on else ()
    view = game.view
    matters: dict[Tip, Callable[[], bool]] = {
        Tip.PEEK: lambda: _speaks_of_peeks(session),
        Tip.DEAD_END: lambda: is_stuck(session),
        Tip.FIRST_MOVE: lambda: not game.done,
        Tip.DRAW: lambda: DRAW in action,
        Tip.AUTOPLAY: lambda: bool(action[1:]) and session.player.autoplay and _ends_with_autoplay(game),
        Tip.PARK: lambda: any(move.target == RESERVE for move in choices(view).ordinary),
        Tip.EMPTY_COLUMN: lambda: not all(view.up),
        Tip.BLUE_BUTTON: lambda: bool(action) and game.action_count > 2 and not session.is_spoken,
    }
    return next((tip for tip, does in matters.items() if tip in unseen and does()), None)


def _ends_with_autoplay(game: Game) -> bool:
    *first, last = game.last_action
    return is_automatic(play_all(game.undo().position, first).view, last)


def _speaks_of_peeks(session: GameSession) -> bool:
    """A contest's table counts them from the first, or where they are limited, from the first hint."""
    if not session.contest or session.contest.strict:
        return False
    return session.stored.assists.peeks > 0 or (is_limited(session) and session.stored.help_taken > 0)
