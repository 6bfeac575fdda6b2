"""Scores say just what happened."""

from dataclasses import replace

import pytest

from bot.chat.challenges.match import grid_file, match_text, page_of_match
from bot.chat.core.wording import result_text
from bot.chat.stats.player import percent_text
from bot.model.challenge import Challenge, Post
from bot.model.contest import ChallengeDeal, Contest, ContestKind, Rules
from bot.model.game import Assists, Attempt, Best, Deal, StoredGame
from bot.model.parties import Person
from engine.variants import BATSFORD

DEAL = Deal(BATSFORD, 1)
PEOPLE = Person(1, "Ann"), Person(2, "Bob")
FIRST_DEAL = Contest(1, ChallengeDeal(1), DEAL, ContestKind.DUEL, True, 0, Rules.UNLIMITED)
MATCH = Challenge(1, FIRST_DEAL, *PEOPLE, Post(), days=3, deal_ids=(1, 2))


def entry(player_id, deal, home, **assists):
    owner = PEOPLE[player_id - 1]
    return StoredGame(
        0, owner, DEAL, 0, done="d", best=Best(home), assists=Assists(**assists), attempt=Attempt(deal)
    )


@pytest.mark.parametrize(
    ("wins", "text"), [(0, "0%"), (1, "<1%"), (3, "1%"), (198, "99%"), (200, ">99%"), (201, "100%")]
)
def test_a_rate_is_never_rounded_to_none_or_all(wins, text):
    assert percent_text(wins, 201) == text


async def test_an_analysis_is_not_called_a_hint(ann):
    await ann.slash("challenge", seed="1")
    await ann.press("Play")
    await ann.slash("draw")
    ann.world.change("UPDATE games SET analyses = 1")
    assert "1 analysis" in (await ann.resign()).text
    assert "Fewest moves" not in (await ann.slash("stats")).text


def test_each_kind_of_help_is_named_in_a_result_and_in_a_match():
    first = entry(1, 1, 5, hints=2, analyses=1)
    assert result_text(first).endswith("2 hints · 1 analysis")
    assert result_text(entry(1, 1, 5, elsewhere=1)).endswith("down · help in another game of this deal")
    page = page_of_match(MATCH, [first, replace(first, attempt=Attempt(2))], 0, None)
    assert "4 hints · 2 analyses" in match_text(MATCH, page)


def test_a_tied_deal_is_nobodys_gold():
    entries = [entry(1, 1, 9), entry(2, 1, 9), entry(1, 2, 7), entry(2, 2, 3)]
    grid = grid_file(MATCH, page_of_match(MATCH, entries, 0, None))
    assert grid.alt_text.endswith("outlined: a tie. Ann: 9 (a tie), 7 🥇. Bob: 9 (a tie), 3")


async def test_a_score_to_beat_names_its_help_which_counts_once(ann):
    await ann.slash("new", seed="1")
    await ann.slash("draw")
    ann.world.change("UPDATE games SET analyses = 1")
    await ann.resign()
    assert "1 analysis" in (await ann.press("Challenge friends to this deal")).text
    await ann.slash("new", seed="1")
    assert (await ann.stored()).stored.help_taken == 1
