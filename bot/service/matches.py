"""A challenge as a whole, whether it has one deal or several: who has finished it, and who won.

Each deal of a match is a contest of its own. The first one has the card, and stands for them all.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.records import Contest, SavedGame
from bot.service.history import placed

MAX_DEALS = 7


class Entrant(NamedTuple):
    """Someone who has moved in a match. For each deal they have a place and an attempt, or else None."""

    place: int
    points: int
    deals: list[tuple[int, SavedGame] | None]

    @property
    def first(self) -> SavedGame:
        return next(each[1] for each in self.deals if each)


def finishers(contest: Contest, entries: Sequence[SavedGame]) -> set[int]:
    """Those who have finished every deal. Someone who has been forgotten will play no more."""
    finished = Counter(entry.player_id for entry in entries if entry.is_finished)
    return {id_ for id_, deals in finished.items() if deals == contest.deals or id_ < 0}


def of_deal(contest_id: int, entries: Sequence[SavedGame]) -> list[SavedGame]:
    """A stored place is that of the whole match, so here it is left out."""
    return [replace(entry, place=None) for entry in entries if entry.contest_id == contest_id]


def entrants(match: Contest, entries: Sequence[SavedGame]) -> list[Entrant]:
    """Best first. A deal gives a point for each entrant who did worse in it, or did not play it."""
    results: dict[int, list[tuple[int, SavedGame] | None]] = {
        entry.player_id: [None] * match.deals for entry in entries if entry.has_moved
    }
    points = Counter[int]()
    home = Counter[int]()
    for number, deal_id in enumerate(match.deal_ids):
        standings = placed(of_deal(deal_id, entries))
        places = [place for place, _ in standings]
        for place, entry in standings:
            results[entry.player_id][number] = place, entry
            points[entry.player_id] += len(results) - bisect_right(places, place)
            home[entry.player_id] += entry.best_home
    merits = sorted((points[id_], home[id_]) for id_ in results)
    found = (
        Entrant(1 + len(merits) - bisect_right(merits, (points[id_], home[id_])), points[id_], deals)
        for id_, deals in results.items()
    )
    return sorted(found, key=lambda entrant: entrant.place)


def standings(contest: Contest | None, entries: Sequence[SavedGame]) -> list[tuple[int, SavedGame]]:
    """Each player's place in the whole, with one attempt of theirs."""
    if contest and contest.deals > 1:
        return [(entrant.place, entrant.first) for entrant in entrants(contest, entries)]
    return placed(entries)


def beaters(contest: Contest, entries: Sequence[SavedGame]) -> list[SavedGame]:
    """Those who have finished ahead of the score to beat."""
    target = score_to_beat(contest, entries)
    return [entry for entry in entries if target and entry.is_finished and entry.ranking < target.ranking]


def score_to_beat(contest: Contest, entries: Sequence[SavedGame]) -> SavedGame | None:
    return next(
        (entry for entry in entries if contest.carried and entry.player_id == contest.challenger_id), None
    )
