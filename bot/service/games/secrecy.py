"""What may not be done with an attempt while its contest is live."""

from bot.errors import Refusal
from bot.i18n.arguments import Moment
from bot.model.session import GameSession
from bot.service.games.allowance import is_limited
from bot.service.games.progress import is_stuck
from engine.phrases import phrase


def require_unlocked(session: GameSession, what: str) -> None:
    """Refuse whatever would give away a secret seed, or a card that has not been seen."""
    if session.is_secret and session.shared:
        raise Refusal(
            phrase("{what} is locked while this deal is secret, which it is until the game ends.", what=what)
        )
    if session.is_secret:
        opens = Moment(session.private_until)
        raise Refusal(
            phrase("{what} is locked while this deal is secret. It opens by {time}.", what=what, time=opens)
        )


def may_analyse(session: GameSession) -> bool:
    """Whether the analysis is open. A puzzle hides no card, so its answer waits only for one's own end."""
    if session.shared and session.is_secret:
        return is_stuck(session)
    if session.stored.is_puzzle:
        return session.is_sealed or not session.contest
    return not session.is_secret


def may_play_on(session: GameSession) -> bool:
    """Whether its own player may go on from this table in a game that is no attempt."""
    return not session.in_live_contest or (
        session.is_sealed and (is_limited(session) or session.stored.is_puzzle)
    )


def require_closed(session: GameSession, what: str) -> None:
    """Refuse whatever would show in public how someone did on the deal of a live contest."""
    require_unlocked(session, what)
    if session.now < session.private_until:
        opens = Moment(session.private_until)
        raise Refusal(
            phrase("{what} is locked until this challenge closes, by {time}.", what=what, time=opens)
        )
