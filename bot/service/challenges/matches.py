"""A whole challenge, whether it has one deal or several: who has finished it, and who won."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.model.challenge import Challenge, Headway, Turnout
from bot.model.game import Attempt, StoredGame
from bot.model.standings import ranked
from bot.service.games.progress import placed

MAX_DEALS = 7


class Entrant(NamedTuple):
    """Someone who has moved in a match. For each deal they have a place and an attempt, or else None."""

    place: int
    points: int
    deals: list[tuple[int, StoredGame] | None]
    tied_in: Sequence[int] = ()  # the indexes of the deals whose first place they share

    @property
    def first(self) -> StoredGame:
        return next(each[1] for each in self.deals if each)


def finishers(challenge: Challenge, entries: Sequence[StoredGame]) -> set[int]:
    """Those who have finished every deal. Someone who has been forgotten will play no more."""
    finished = Counter(entry.player_id for entry in entries if entry.is_finished)
    return {id_ for id_, deals in finished.items() if deals == challenge.deals or id_ < 0}


def turnout(challenge: Challenge, entries: Sequence[StoredGame]) -> Turnout:
    """Who has joined, for a caller that has every attempt at hand."""
    done = Counter(entry.player_id for entry in entries if entry.is_finished)
    names = {entry.player_id: entry.owner.name for entry in entries}
    everyone = [Headway(id_, name, done[id_]) for id_, name in names.items()]
    return Turnout(everyone, len(everyone), len(finishers(challenge, entries)))


def of_deal(contest_id: int, entries: Sequence[StoredGame]) -> list[StoredGame]:
    """The attempts at one deal, without their stored places, which are those in the whole match."""
    return [
        replace(entry, attempt=Attempt(contest_id)) for entry in entries if entry.contest_id == contest_id
    ]


def entrants(match: Challenge, entries: Sequence[StoredGame]) -> list[Entrant]:
    """Rank a match, best first. A deal gives a point for each entrant who did worse in it, or skipped it."""
    results: dict[int, list[tuple[int, StoredGame] | None]] = {
        entry.player_id: [None] * match.deals for entry in entries if entry.has_moved
    }
    points = Counter[int]()
    home = Counter[int]()
    tied_in = defaultdict(list)
    for number, deal_id in enumerate(match.deal_ids):
        played = [entry for entry in of_deal(deal_id, entries) if entry.has_moved]
        absent = len(results) - len(played)
        for place, behind, entry in ranked(played, lambda entry: entry.ranking):
            results[entry.player_id][number] = place, entry
            points[entry.player_id] += behind + absent
            home[entry.player_id] += entry.cards_brought
            if place == 1 and behind < len(played) - 1:
                tied_in[entry.player_id].append(number)
    order = ranked(results, lambda id_: (-points[id_], -home[id_]))
    return [Entrant(place, points[id_], results[id_], tied_in[id_]) for place, _, id_ in order]


def standings(challenge: Challenge, entries: Sequence[StoredGame]) -> list[tuple[int, StoredGame]]:
    """Each player's place in the whole, with one attempt of theirs."""
    if challenge.is_match:
        return [(entrant.place, entrant.first) for entrant in entrants(challenge, entries)]
    return placed(entries)


def beaters(challenge: Challenge, entries: Sequence[StoredGame]) -> list[StoredGame]:
    """Those who have finished ahead of the score to beat."""
    target = score_to_beat(challenge, entries)
    return [entry for entry in entries if target and entry.is_finished and entry.ranking < target.ranking]


def score_to_beat(challenge: Challenge, entries: Sequence[StoredGame]) -> StoredGame | None:
    return next(
        (
            entry
            for entry in entries
            if challenge.has_target_score and entry.player_id == challenge.challenger.id
        ),
        None,
    )
