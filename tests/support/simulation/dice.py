"""Chooses what happens next. Each run has its own mix of habits, so that some runs go deep into one."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from discord.app_commands import Parameter

from tests.support.simulation.shortcuts import wins
from tests.support.simulation.stage import Stage
from tests.support.simulation.steps import (
    BOT,
    PEOPLE,
    PLACES,
    Delete,
    Outage,
    PlayWell,
    Press,
    Restart,
    Slash,
    Step,
    Trouble,
    Wait,
)

MINUTE, HOUR, DAY = 60, 3600, 86_400
_WAITS = [5, 5, MINUTE, 11 * MINUTE, 11 * MINUTE, 2 * HOUR, 7 * HOUR, DAY, DAY, 3 * DAY, 10 * DAY]
_CHANGES = ["+1", "+1", "-1", "+2", "0", str(2**31), str(2**63 - 1), str(2**63), "9999-12-31", "0001-01-01"]
_JUNK = ["?", "@everyone **x**", "0"]
# For options that take any text. One that is not listed gets only the junk.
_TEXTS = {
    "move": ["d", "d d d", "w", "10,8", "draw 2", "kh", "ks", "ah", "1;2;3", "draw until playable"],
    "source": ["w", "1", "5"],
    "seed": ["8", "264", *(str(seed) for _, seed in wins() if seed < 10**19)],
    "record": ["batsford 1 9-f 8-1 d"],
    "day": ["yesterday", "today", "friday", "monday"],
    "timezone": ["Munich", "UTC+2", "usa", "Los Angeles", "Pacific/Auckland", "Pacific/Honolulu", "UTC"],
}
_TROUBLES = [
    Trouble("/channels/", 503),
    Trouble("POST /channels/", 503, times=3),
    Trouble("PATCH /channels/", 503, times=2),
    Trouble("/channels/", 403, 50013, times=2),
    Trouble("POST /channels/", 503, times=2, hangs_up=True),
    Trouble("/callback", 404, 10062),
    Trouble("/callback", 400, 200000),
    Trouble("PATCH /webhooks/", 400, 30046),
]
_HABITS = {}


def habit(weight: float):
    """Marks something that people do, and how often."""

    def record(function):
        _HABITS[function] = weight
        return function

    return record


class Dice:
    def __init__(self, stage: Stage, seed: int) -> None:
        self._stage = stage
        self._chance = random.Random(seed)
        self._weights = [weight * self._chance.choice([0.2, 1, 1, 3]) for weight in _HABITS.values()]
        self._pressed = Counter[str]()
        self._who, self._where = "Anouk", "#games"

    def __iter__(self) -> Iterator[Step]:
        while True:
            self._who = self._any(PEOPLE)
            self._where = self._any(["#games", "#games", *PLACES])
            [chosen] = self._chance.choices([*_HABITS], self._weights)
            yield from chosen(self)

    @habit(6)
    def try_a_command(self) -> Iterator[Step]:
        yield self._command(self._any(self._stage.client.tree.get_commands()).name)
        yield from self._carry_on()

    @habit(5)
    def rummage(self) -> Iterator[Step]:
        yield from self._press_one_of(self._stage.seen[self._who], back=self._any([0, 0, 1, 3, 20]))
        yield from self._carry_on()

    @habit(2)
    def tamper(self) -> Iterator[Step]:
        changed = (self._any([0, 0, 1, 2]), self._any(_CHANGES))
        yield from self._press_one_of(self._stage.seen[self._who], changed=changed)

    @habit(2)
    def play_alone(self) -> Iterator[Step]:
        yield self._command(self._any(["new", "new", "puzzle"]))
        yield from self._play()

    @habit(3)
    def play_the_day(self) -> Iterator[Step]:
        for who in self._some_people():
            self._who = who
            yield Slash(self._who, self._where, self._any(["daily", "daily", "puzzle"]))
            yield from self._play()

    @habit(1)
    def go_past_the_allowance(self) -> Iterator[Step]:
        if self._maybe(0.5):
            yield Slash(self._who, self._where, "daily")
        else:
            challenger, friend = self._who, self._any(PEOPLE)
            yield self._command("challenge", friend=friend, help="limited")
            yield from self._join([friend][: self._any([0, 1])])
            self._who = challenger
            yield Press(self._who, "join")
        yield Slash(self._who, self._where, "move", {"move": "d 12"})
        yield Slash(self._who, self._where, "restart")
        yield Press(self._who, "rewind")
        yield Press(self._who, "beyond")
        yield from self._carry_on()

    @habit(0.5)
    def type_something_unclear(self) -> Iterator[Step]:
        yield Slash(self._who, self._where, "new", {"seed": "8"})
        yield Slash(self._who, self._where, "move", {"move": self._any(["kh", "d 2"])})
        yield from self._carry_on(0.9)

    @habit(3)
    def duel(self) -> Iterator[Step]:
        friend = self._any(PEOPLE)
        yield self._command("challenge", friend=friend)
        if self._maybe(0.3):
            who, question = self._any([(self._who, "cancel"), (friend, "decline")])
            yield Press(who, question)
            changed = (0, "+1") if self._maybe(0.2) else None
            yield Press(who, "off", back=self._any([0, 1]), changed=changed)
            return
        yield from self._join([self._who, friend][: self._any([1, 2, 2, 2])])

    @habit(1)
    def challenge_anyone(self) -> Iterator[Step]:
        yield self._command("challenge")
        yield from self._join(self._some_people())

    @habit(1)
    def set_a_score(self) -> Iterator[Step]:
        yield Slash(self._who, self._where, "new")
        yield Slash(self._who, self._where, "draw")
        yield from self._give_up()
        yield Press(self._who, "dare")
        yield from self._join(self._some_people())

    @habit(2)
    def share_a_table(self) -> Iterator[Step]:
        yield self._command("new", together=self._any(["anyone", "relay"]))
        for _ in range(self._chance.randrange(10)):
            self._who = self._any([self._who, *PEOPLE])
            yield Press(self._who, self._any(["draw", "draw", "undo", "redo", "restart", "rewind", "play"]))
            if self._maybe(0.3):
                yield self._any([PlayWell(self._who, self._where, self._any([3, 999])), Wait(DAY)])
            yield from self._carry_on()

    @habit(2)
    def manage(self) -> Iterator[Step]:
        self._who, self._where = self._any([("Anouk", "#games"), ("Anouk", "#games"), ("Bjorn", "#abroad")])
        yield self._command(self._any(["setup", "daily-channel"]))
        if self._maybe(0.4):
            yield Press(self._who, "setup:boards")
            yield Press(self._who, "bench", back=self._chance.randrange(4))
        yield from self._carry_on(0.8)

    @habit(0.7)
    def be_forgotten(self) -> Iterator[Step]:
        yield Slash(self._who, self._where, "forget")
        yield Press(self._who, "forget")

    @habit(4)
    def wait(self) -> Iterator[Step]:
        yield Wait(self._any(_WAITS))

    @habit(1.5)
    def mishap(self) -> Iterator[Step]:
        outage = Outage(self._any([600, DAY + DAY // 2, 3 * DAY]))
        yield self._any([*_TROUBLES, Restart(), Restart(), outage, Delete(self._chance.randrange(4))])

    def _join(self, people: Sequence[str]) -> Iterator[Step]:
        for who in people:
            self._who = who
            yield Press(self._who, "join")
            yield from self._play()
            while "mine" in self._on_screen() and self._maybe(0.8):
                yield Press(self._who, "mine")
                yield from self._play()

    def _play(self) -> Iterator[Step]:
        moves = self._any([999, 999, -3, 100, 30, 1, 0])
        if moves:
            yield PlayWell(self._who, self._where, moves)
        if moves != 999:
            yield from self._carry_on(0.4)
            if self._maybe(0.7):
                yield from self._give_up()
        yield from self._carry_on(0.4)

    def _give_up(self) -> Iterator[Step]:
        yield Slash(self._who, self._where, "resign")
        yield Press(self._who, "resign")

    def _carry_on(self, odds: float = 0.6) -> Iterator[Step]:
        """Press what has just been shown, for as long as it holds the person's interest."""
        while self._maybe(odds) and (names := self._on_screen()):
            yield from self._press_one_of(names, back=self._any([0, 0, 1, 2]))

    def _on_screen(self) -> list[str]:
        """The names of the routes on the last message that the person was shown."""
        seen = self._stage.seen[self._who]
        last = next(reversed(seen.values()), None)
        return [route.partition(":")[0] for route, message in seen.items() if message == last]

    def _press_one_of(self, routes: Iterable[str], **how) -> Iterator[Step]:
        """The less often a route has been pressed, the likelier it is."""
        if names := sorted({route.partition(":")[0] for route in routes}):
            [name] = self._chance.choices(names, [1 / (1 + self._pressed[each]) ** 2 for each in names])
            self._pressed[name] += 1
            value = self._any(_TEXTS["move"] if name == "type" else ["", "#games", "#chat"])
            yield Press(self._who, name, is_late=self._maybe(0.15), value=value, **how)

    def _command(self, name: str, **options: object) -> Slash:
        parameters = self._stage.client.tree.get_command(name).parameters
        for parameter in parameters:
            if parameter.required or self._maybe(min(0.6, 1.5 / len(parameters))):
                options.setdefault(parameter.name, self._value(parameter))
        given = {key: value for key, value in options.items() if value is not None}
        return Slash(self._who, self._where, name, given)

    def _value(self, parameter: Parameter) -> object:
        if parameter.choices:
            return self._any(parameter.choices).value
        match parameter.type.name:
            case "boolean":
                return self._maybe(0.5)
            case "integer":
                return self._any([parameter.min_value, 2, 2, 3, 3, parameter.max_value])
            case "user":
                return self._any([BOT, *PEOPLE])
            case "channel":
                here = PLACES[self._where].guild_id
                return self._any(name for name, place in PLACES.items() if place.guild_id == here)
            case "string":
                return self._any([*_TEXTS.get(parameter.name, ()) * 3, *_JUNK])
        return None

    def _some_people(self) -> list[str]:
        return self._chance.sample([*PEOPLE], self._any([1, 2, 3, 4]))

    def _any(self, things: Iterable):
        return self._chance.choice([*things])

    def _maybe(self, odds: float) -> bool:
        return self._chance.random() < odds
