"""A challenge: one to seven contests under one post."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.model.contest import Contest, ContestState
from bot.model.game import StoredGame
from bot.model.parties import Anyone, Bot, Erased, Person


class Post(NamedTuple):
    """A challenge's public message. With a channel and no message, it is still owed."""

    guild_id: int | None = None
    channel_id: int | None = None
    message_id: int | None = None
    language: str = ""  # of whoever posted it
    can_post: bool = False  # the bot, by itself, in its channel
    version: int = 0  # of what it should show


@dataclass(frozen=True)
class Challenge:
    """Its id is that of its first contest."""

    id: int
    contest: Contest  # the first, or the one being played. All have the same terms, deadline and state.
    challenger: Person | Erased
    opponent: Person | Bot | Anyone | Erased
    post: Post
    days: int
    deal_ids: tuple[int, ...] = ()
    has_target_score: bool = False  # the challenger's attempt is a game that they had played already
    is_beaten: bool = False  # that score
    invitation_pings: bool = False
    friend_can_view: bool = True  # its channel
    record: tuple[int, ...] = ()  # how often the challenger has come ahead of the opponent, behind, and level
    rematch_of: int | None = None
    rematched: bool = False

    @property
    def state(self) -> ContestState:
        return self.contest.state

    @property
    def deals(self) -> int:
        return len(self.deal_ids)

    @property
    def is_match(self) -> bool:
        return self.deals > 1

    @property
    def is_duel(self) -> bool:
        return not isinstance(self.opponent, Anyone)

    @property
    def friend(self) -> Person | None:
        return self.opponent if isinstance(self.opponent, Person) else None

    @property
    def invited(self) -> set[int]:
        """The people who are expected to play, whether or not they have joined."""
        parties = (self.challenger, self.opponent) if self.is_duel else ()
        return {party.id for party in parties if isinstance(party, Person)}

    def is_a_person(self, player_id: int) -> bool:
        """Whether an entrant is neither the bot nor someone forgotten."""
        is_the_bot = isinstance(self.opponent, Bot) and player_id == self.opponent.id
        return player_id > 0 and not is_the_bot


class Scoreboard(NamedTuple):
    """A challenge with the attempts at it."""

    challenge: Challenge
    entries: list[StoredGame]
    bot: StoredGame | None = None  # how the bot did, once the challenge has closed


class Headway(NamedTuple):
    """How far one entrant is in a whole challenge."""

    player_id: int
    name: str
    deals_done: int


class Turnout(NamedTuple):
    """Who has joined a challenge, as far as its open card tells."""

    earliest: Sequence[Headway] = ()
    entrants: int = 0
    finishers: int = 0
