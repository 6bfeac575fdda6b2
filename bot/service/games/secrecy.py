"""What may not be done with an attempt while its contest is live."""

from bot.errors import Refusal
from bot.i18n.arguments import Moment
from bot.model.session import Table
from bot.service.games.allowance import is_limited
from bot.service.games.progress import is_stuck
from engine.phrases import phrase


def require_unlocked(table: Table, what: str) -> None:
    """Refuse whatever would give away a secret seed, or a card that has not been seen."""
    if table.is_secret and table.shared:
        raise Refusal(
            phrase("{what} is locked while this deal is secret, which it is until the game ends.", what=what)
        )
    if table.is_secret:
        opens = Moment(table.private_until)
        raise Refusal(
            phrase("{what} is locked while this deal is secret. It opens by {time}.", what=what, time=opens)
        )


def may_analyse(table: Table) -> bool:
    """Whether the analysis is open. A puzzle hides no card, so its answer waits only for one's own end."""
    if table.shared and table.is_secret:
        return is_stuck(table)
    if table.saved.is_puzzle:
        return table.is_sealed or not table.contest
    return not table.is_secret


def may_play_on(table: Table) -> bool:
    """Whether its own player may go on from this table in a game that is no attempt."""
    return not table.in_live_contest or (table.is_sealed and (is_limited(table) or table.saved.is_puzzle))


def require_closed(table: Table, what: str) -> None:
    """Refuse whatever would show in public how someone did on the deal of a live contest."""
    require_unlocked(table, what)
    if table.now < table.private_until:
        opens = Moment(table.private_until)
        raise Refusal(
            phrase("{what} is locked until this challenge closes, by {time}.", what=what, time=opens)
        )
