"""Runs the simulation from a seed or a list of steps, and shrinks a failure to a short story."""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Container, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import MISSING, dataclass, field, fields
from itertools import islice
from tempfile import TemporaryDirectory

from bot.chat.app.features import FEATURES
from tests.support.simulation.dice import Dice
from tests.support.simulation.judge import Broken, Judge
from tests.support.simulation.stage import staged
from tests.support.simulation.steps import PEOPLE, Slash, Step, Wait

# After these, nothing may still be owed: Discord has recovered, and everyone has looked in.
_ENDING = [
    *[Wait(3600)] * 4,
    *(Slash(name, "#games", "help") for name in PEOPLE for _ in range(3)),
]

NewDatabase = Callable[[], AbstractAsyncContextManager[str]]


@dataclass
class Outcome:
    steps: list[Step] = field(default_factory=list)
    reached: Counter[str] = field(default_factory=Counter)  # routes and commands
    broken: Broken | None = None


@asynccontextmanager
async def new_sqlite() -> AsyncIterator[str]:
    with TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/batsford.db"


async def run(seed: int, steps: int | Sequence[Step], new_database: NewDatabase = new_sqlite) -> Outcome:
    """Take these steps, or so many that the dice choose, until a promise is broken."""
    outcome = Outcome()
    async with new_database() as url, staged(url, seed) as (stage, read):
        judge = Judge(stage)
        stage.rows = await read()

        async def take(step: Step) -> str:
            before = stage.rows
            turn = await stage.take(step)
            stage.rows = await read()
            judge.check(turn, before, stage.rows)
            return turn.name

        try:
            for step in islice(Dice(stage, seed), steps) if isinstance(steps, int) else steps:
                outcome.steps.append(step)
                outcome.reached[await take(step)] += 1
            stage.discord.faults.clear()
            for step in _ENDING:
                await take(step)
            judge.check_the_end()
        except Broken as broken:
            outcome.broken = broken
    return outcome


async def shrunk(
    seed: int, failure: Outcome, new_database: NewDatabase = new_sqlite, tries: int = 150
) -> Outcome:
    """Leave out ever smaller stretches of steps, for as long as the same promise is broken."""
    size = len(failure.steps) // 2
    while size and tries:
        end = len(failure.steps)
        while end > 0 and tries:
            start = max(end - size, 0)
            trial = await run(seed, failure.steps[:start] + failure.steps[end:], new_database)
            if trial.broken and trial.broken.args[0] == failure.broken.args[0]:
                failure = trial
            end = min(start, len(failure.steps))
            tries -= 1
        size = min(size, len(failure.steps)) // 2
    return failure


def story(seed: int, failure: Outcome) -> str:
    """It can be pasted into a test."""
    promise, fault = failure.broken.args
    steps = "".join(f"    {_brief(step)},\n" for step in failure.steps)
    return f"run({seed}, [\n{steps}])\nbreaks the promise “{promise}”: {fault}"


def never_reached(reached: Container[str]) -> list[str]:
    routes = [name for feature in FEATURES for name in feature.presses]
    commands = [f"/{name}" for feature in FEATURES for name in feature.commands]
    # A form that opens is always sent.
    return [name for name in routes + commands if name.replace("typed", "type") not in reached]


def _brief(step: Step) -> str:
    words = []
    for each in fields(step):
        value = getattr(step, each.name)
        if each.default is MISSING:
            words += [repr(value)] if value != {} else []
        elif value != each.default:
            words.append(f"{each.name}={value!r}")
    return f"{type(step).__name__}({', '.join(words)})"
