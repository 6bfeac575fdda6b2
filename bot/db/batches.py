"""Work for many, in short transactions that can be resumed."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import TypeVar

from bot.db.database import Connection, Database

_T = TypeVar("_T", bound=Hashable)


async def each_alone(
    database: Database,
    waiting: Callable[[Connection], Awaitable[Sequence[_T]]],
    step: Callable[[Connection, _T], Awaitable[None]],
) -> None:
    """Take a step for each thing that waits, until none does. A failure is raised once the rest are done."""
    failures: dict[_T, Exception] = {}
    while True:
        async with database.read() as connection:
            todo = [each for each in await waiting(connection) if each not in failures]
        if not todo:
            break
        for each in todo:
            try:
                async with database.transaction() as connection:
                    await step(connection, each)
            except Exception as error:
                failures[each] = error
    for failure in failures.values():
        raise failure
