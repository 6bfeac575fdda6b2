"""The released names of what is now in `blocking`, `homecoming` and `pings`."""

from bot.service.blocking import Blocking, require_welcome
from bot.service.homecoming import Homecoming, Homecomings
from bot.service.pings import ping_claims, with_pings

__all__ = ["Homecoming", "Manners", "ping_claims", "require_welcome", "with_pings"]


class Manners(Homecomings, Blocking):
    """Both services in one."""
