"""The released names of what is now in `courier`."""

from bot.chat.courier.challenges import post, refresh, tell_news
from bot.chat.courier.posting import is_lasting, log
from bot.chat.courier.rounds import refresh_after

__all__ = ["is_lasting", "log", "post", "refresh", "refresh_after", "tell_news"]
