"""One module for each feature: its commands and presses, which call a service and show what comes back."""

from bot.chat.features import (
    challenges,
    coach,
    daily,
    lobby,
    lookback,
    play,
    puzzles,
    rivals,
    setup,
    together,
    typed,
)

FEATURES = [
    module.routes
    for module in (lobby, together, puzzles, play, typed, coach, challenges, rivals, daily, setup, lookback)
]
