"""Keeps each test from repeating work that an earlier one has done, with the same result."""

import sqlalchemy as sa

from bot.workers.pool import Workers

# Pure functions of a deal, and most tests have the same few deals.
_PURE = {"bot_log", "par_of", "play_the_hints"}
# It takes a hundredth of the time that a worker needs to start.
_QUICK = {"hint"}


class _Statements(dict):
    """SQLAlchemy compiles each statement again for each engine, whose dialect is first in the key."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


def share_compiled_statements():
    statements = _Statements()

    @sa.event.listens_for(sa.Engine, "engine_connect")
    def share(connection):
        if connection.dialect.driver == "aiosqlite":
            connection.execution_options(compiled_cache=statements)


def remember_pure_answers():
    """The first test that asks gets its answer from a real worker."""
    answers = {}
    run = Workers.run

    async def remembering(self, seconds, function, *arguments, **options):
        if function.__name__ in _QUICK:
            return function(*arguments)
        if function.__name__ not in _PURE:
            return await run(self, seconds, function, *arguments, **options)
        call = (function, arguments)
        if call not in answers:
            answers[call] = await run(self, seconds, function, *arguments, **options)
        return answers[call]

    Workers.run = remembering
