"""How commands and presses find their handlers.

A route is the text in a button, menu option or form, such as "play:12.5:3-7": a handler's name and its
arguments. Routes stay on old messages for ever, so a handler may gain arguments but never lose its name.
"""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, NamedTuple, TypeVar

from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.player import Display
from bot.service.games.refs import Ref
from engine.errors import GameError
from engine.moves import Move, parse_move
from engine.phrases import phrase
from engine.variants import VARIANTS, Variant

Function = Callable[..., Awaitable[None]]
Suggester = Callable[..., Awaitable[list[Choice[str]]]]
F = TypeVar("F", bound=Function)

# An argument that is a page, a step or the like, and no id.
Count = Annotated[int, "count"]

# Anyone can send any route, so each number is held to what a database or a calendar can take.
_IDS = range(-(2**63), 2**63)
_COUNTS = range(1_000_000)
_YEARS = range(2000, 9000)


def _number(text: str, allowed: range = _IDS) -> int:
    if int(text) not in allowed:
        raise ValueError(text)
    return int(text)


def _day(text: str) -> date:
    _number(text[:4], _YEARS)
    return date.fromisoformat(text)


_READERS: dict[object, Callable[[str], object]] = {
    int: _number,
    Count: lambda text: _number(text, _COUNTS),
    str: str,
    date: _day,
    Display: Display,
    Move: parse_move,
    Variant: VARIANTS.__getitem__,
    Ref: lambda text: Ref(*map(_number, text.split(".", 1))),
}


class Outdated(Refusal):
    """A control that no handler answers."""

    def __init__(self) -> None:
        super().__init__(
            phrase("That button no longer works. /table shows your game, and /help the commands.")
        )


class Handler(NamedTuple):
    """A function that answers interactions, and how the dispatcher must run it."""

    function: Function
    in_order: bool = True  # it waits for the player's earlier actions; a search holds up no later one
    about_game: bool = False  # its refusals name the game
    repeatable: bool = False  # its route holds a revision, so a second delivery changes nothing


@dataclass
class Routes:
    """One feature's handlers. Each takes a `ChatContext`, then arguments that its annotations describe."""

    about_game: bool = False
    commands: dict[str, Handler] = field(default_factory=dict)
    presses: dict[str, Handler] = field(default_factory=dict)
    suggesters: dict[tuple[str, str], Suggester] = field(default_factory=dict)

    def command(self, name: str, **manner: bool) -> Callable[[F], F]:
        """Mark a slash command. Players see its docstring. `manner` is as in `Handler`."""
        return self._recorder(self.commands, name, manner)

    def press(self, name: str, **manner: bool) -> Callable[[F], F]:
        """Mark the handler of a button, menu option or form. A route must be able to hold its arguments."""
        record = self._recorder(self.presses, name, manner)
        return lambda function: record(_with_readable_arguments(function))

    def suggests(self, command: str, option: str) -> Callable[[Suggester], Suggester]:
        return lambda function: self.suggesters.setdefault((command, option), function)

    def _recorder(self, handlers: dict[str, Handler], name: str, manner: dict[str, bool]) -> Callable[[F], F]:
        def record(function: F) -> F:
            handlers[name] = Handler(function, **{"about_game": self.about_game} | manner)
            return function

        return record


class Router:
    """Finds the handler of a route, and reads its arguments."""

    def __init__(self, features: Sequence[Routes]) -> None:
        self._presses = {
            name: (handler, inspect.signature(handler.function))
            for feature in features
            for name, handler in feature.presses.items()
        }

    def find(self, route: str) -> tuple[Handler, dict[str, Any]]:
        name, *words = route.split(":")
        try:
            handler, signature = self._presses[name]
            _, *given = signature.bind(None, *words).arguments.items()
            return handler, {key: _READERS[signature.parameters[key].annotation](word) for key, word in given}
        except (KeyError, TypeError, ValueError, GameError):
            return OUTDATED, {}


def route(name: str, *arguments: int | str | date | Move | Variant | Ref) -> str:
    return ":".join([name, *map(_word, arguments)])


def _word(argument: object) -> str:
    if isinstance(argument, Ref):
        return ".".join(str(part) for part in argument if part is not None)
    if isinstance(argument, Variant):
        return argument.key
    return str(argument)


def _with_readable_arguments(function: F) -> F:
    _, *parameters = inspect.signature(function).parameters.values()
    for parameter in parameters:
        if parameter.annotation not in _READERS:
            raise TypeError(f"a route cannot hold the argument {parameter} of {function.__name__}")
    return function


async def _refuse(_: object) -> None:
    raise Outdated


OUTDATED = Handler(_refuse)
