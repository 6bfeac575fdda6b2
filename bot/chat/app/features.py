"""Every subject's commands and presses."""

from bot.chat.account import commands as account
from bot.chat.admin import commands as admin
from bot.chat.challenges import commands as challenges
from bot.chat.challenges import jobs as challenge_jobs
from bot.chat.coach import commands as coach
from bot.chat.coach import replay, review_commands
from bot.chat.daily import commands as daily
from bot.chat.daily import jobs as daily_jobs
from bot.chat.daily import puzzle_commands
from bot.chat.play import commands as play
from bot.chat.play import new_commands, shared_commands, typed_commands
from bot.chat.stats import commands as stats
from bot.chat.table import show_shared

_MODULES = (
    new_commands,
    play,
    shared_commands,
    typed_commands,
    coach,
    replay,
    review_commands,
    challenges,
    daily,
    puzzle_commands,
    stats,
    account,
    admin,
)
FEATURES = [module.routes for module in _MODULES]


# Each records the jobs that it runs.
JOBS = (challenge_jobs, daily_jobs, show_shared)
