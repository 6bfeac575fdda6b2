"""The stars that a game gives in a league. They depend on that game alone, and it can only gain them."""

import math
from collections.abc import Sequence

from bot.model.game import Deal, StoredGame

STARS_FOR_A_WIN = 4  # one for each quarter of the way
STARS_FOR_PUZZLE = 2
DAYS_THAT_COUNT = 5


def stars_of(stored: StoredGame) -> int:
    if stored.is_puzzle:
        return STARS_FOR_PUZZLE if stored.ever_won and not stored.help_taken else 0
    is_clean_win = stored.ever_won and not stored.help_taken and not stored.assists.peeks
    return stars_for_cards(stored.deal, stored.best.home) + is_clean_win


def stars_for_cards(deal: Deal, home: int) -> int:
    return STARS_FOR_A_WIN * max(home - deal.start_home, 0) // deal.cards_to_go


def next_star_at(stored: StoredGame) -> int:
    """How many cards must be home for it, counted from where the game began."""
    stars = stars_for_cards(stored.deal, stored.best.home)
    return math.ceil((stars + 1) * stored.deal.cards_to_go / STARS_FOR_A_WIN)


def week_score(days: Sequence[int]) -> tuple[int, int]:
    """The stars of the days that count, and those of the other days, which break a tie."""
    best_first = sorted(days, reverse=True)
    return sum(best_first[:DAYS_THAT_COUNT]), sum(best_first[DAYS_THAT_COUNT:])
