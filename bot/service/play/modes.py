"""Which mode a game is in."""

from bot.model.session import GameSession
from bot.service.challenges.mode import ChallengeMode
from bot.service.daily.mode import DailyMode
from bot.service.mode import Mode
from bot.service.shared_tables.mode import SharedMode

_SOLO = Mode()
_CHALLENGE = ChallengeMode()
_DAILY = DailyMode()
_SHARED = SharedMode()


def mode_of(session: GameSession) -> Mode:
    if session.stored.shared_in:
        return _SHARED
    if session.challenge:
        return _CHALLENGE
    return _DAILY if session.contest else _SOLO
