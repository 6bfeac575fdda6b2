"""Whoever can own a game or be a party to a challenge. Each has an id and a name, even if they are empty."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """A player, by the name that they have in that place."""

    id: int
    name: str
    handle: str = ""  # as in `Actor`


@dataclass(frozen=True)
class Bot:
    """This bot, as the opponent in a duel."""

    id: int
    name: str


@dataclass(frozen=True)
class Channel:
    """Everyone in a channel, who play one game together."""

    id: int
    name = ""


@dataclass(frozen=True)
class Anyone:
    """The opponent in an open challenge."""

    id = 0
    name = ""


@dataclass(frozen=True)
class Erased:
    """Someone who has asked to be forgotten. A negative id tells one such entrant from another."""

    id: int = 0
    name = ""
