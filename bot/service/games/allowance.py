"""The hints and peeks that an attempt may take, where its contest limits them."""

from bot.errors import Refusal
from bot.model.contest import ContestKind, Rules
from bot.model.session import GameSession
from engine.game import Game
from engine.phrases import phrase

HINTS = 3
PEEKS = 10


class OverAllowance(Refusal):
    """A press would pass a limit. `back_to` is how many actions it would keep, or None for a hint."""

    def __init__(self, session: GameSession, back_to: int | None) -> None:
        super().__init__(phrase("That is more help than this game allows."))
        self.session = session
        self.back_to = back_to


class CostsStars(Refusal):
    """A hint would take a daily puzzle's stars, and its player has not said yes to that."""

    def __init__(self, session: GameSession) -> None:
        super().__init__(phrase("With a hint, this puzzle earns no stars in the league."))
        self.session = session


def is_limited(session: GameSession) -> bool:
    return session.contest is not None and session.contest.rules == Rules.LIMITED


def left(session: GameSession) -> tuple[int, int]:
    """Hints and peeks."""
    return max(HINTS - session.stored.help_taken, 0), PEEKS - session.stored.assists.peeks


def require_hint(session: GameSession) -> None:
    if is_limited(session) and not session.is_sealed and session.stored.help_taken >= HINTS:
        raise OverAllowance(session, None)


def require_no_loss_of_stars(session: GameSession) -> None:
    if session.contest and session.contest.kind == ContestKind.PUZZLE and not session.stored.help_taken:
        raise CostsStars(session)


def peeks_for(session: GameSession, game: Game) -> int:
    """What going to this position costs: one for each card that it turns back."""
    cards = max(game.view.cards_unseen - session.game.view.cards_unseen, 0)
    if is_limited(session) and session.stored.assists.peeks + cards > PEEKS:
        raise OverAllowance(session, game.action_count)
    return cards
