"""The hints and peeks that an attempt may take, where its contest limits them."""

from bot.errors import Refusal
from bot.model.contest import ContestKind, Rules
from bot.model.session import Table
from engine.game import Game
from engine.phrases import phrase

HINTS = 3
PEEKS = 10


class OverAllowance(Refusal):
    """A press would pass a limit. `back_to` is how many actions it would keep, or None for a hint."""

    def __init__(self, table: Table, back_to: int | None) -> None:
        super().__init__(phrase("That is more help than this attempt allows."))
        self.table = table
        self.back_to = back_to


class CostsPoints(Refusal):
    """A hint would take a daily puzzle's points, and its player has not said yes to that."""

    def __init__(self, table: Table) -> None:
        super().__init__(phrase("With a hint, this puzzle earns no points in the league."))
        self.table = table


def is_limited(table: Table) -> bool:
    return table.contest is not None and table.contest.rules == Rules.LIMITED


def left(table: Table) -> tuple[int, int]:
    """Hints and peeks."""
    return max(HINTS - table.saved.help_taken, 0), PEEKS - table.saved.peeks


def require_hint(table: Table) -> None:
    if is_limited(table) and not table.is_sealed and table.saved.help_taken >= HINTS:
        raise OverAllowance(table, None)


def require_no_loss_of_points(table: Table) -> None:
    if table.contest and table.contest.kind == ContestKind.PUZZLE and not table.saved.help_taken:
        raise CostsPoints(table)


def peeks_for(table: Table, game: Game) -> int:
    """What going to this position costs: one for each card that it turns back."""
    cards = max(game.view.cards_unseen - table.game.view.cards_unseen, 0)
    if is_limited(table) and table.saved.peeks + cards > PEEKS:
        raise OverAllowance(table, game.action_count)
    if table.contest and table.contest.rules == Rules.EARLIER:
        return min(cards, 1)
    return cards
