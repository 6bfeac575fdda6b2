"""How a challenge came out, and how two rivals stand."""

from collections.abc import Sequence

from bot.chat.core.markup import say, say_count
from bot.chat.core.wording import dotted, result_text
from bot.i18n.arguments import Name
from bot.model.contest import Contest, ContestState
from bot.model.game import SavedGame
from bot.service.challenges.matches import score_to_beat, standings
from bot.service.contests.rules import kind_of

_NAMED_IN_A_TIE = 5


def outcome_text(entries: Sequence[SavedGame], *, contest: Contest | None) -> str:
    if contest and contest.state == ContestState.DECLINED:
        return say("**{name}** declined the duel.", name=Name(contest.friend_name))
    if contest and contest.state == ContestState.CANCELLED:
        return say("**It was cancelled.**")
    places = standings(contest, entries)
    winners = [Name(entry.player_name) for place, entry in places if place == 1]
    if contest and len(places) == len(winners) == 1:
        if kind_of(contest).is_head_to_head:
            return say("It went unanswered: only **{name}** played.", name=winners[0])
        return say("Only **{name}** played.", name=winners[0])
    if len(winners) == 1:
        return say("🏆 **{name}** wins!", name=winners[0])
    if len(winners) > _NAMED_IN_A_TIE:
        return say_count(
            "🤝 A tie: {count} shares first place.", "🤝 A tie: {count} share first place.", len(winners)
        )
    if winners:
        return say("🤝 A tie: **{names}** share first place.", names=winners)
    if places:
        return say("The challenge is over.")
    return say("Nobody played.")


def running_score(names: tuple[str, str], record: Sequence[int]) -> str:
    """Who leads whom. `record` is how often the first has come ahead of the second, behind, and level."""
    won, lost, tied = record
    first, second = map(Name, names if won >= lost else names[::-1])
    score = f"{max(won, lost)}–{min(won, lost)}"
    if won == lost:
        lead = say("{name} and {other} are level at {score}", name=first, other=second, score=score)
    else:
        lead = say("{name} leads {score}", name=first, score=score)
    return dotted(lead, say_count("{count} tie", "{count} ties", tied) if tied else None)


def rivalry_text(duel: Contest, entries: Sequence[SavedGame]) -> str:
    if not (duel.record and duel.challenger_id and duel.friend_id):
        return ""
    text = "⚔️ " + running_score((duel.challenger_name, duel.friend_name), duel.record)
    places = standings(duel, entries) if duel.state == ContestState.CLOSED else []
    if [place for place, _ in places] != [1, 2]:
        return text
    won, lost, _ = duel.record
    is_challengers = places[0][1].player_id == duel.challenger_id
    lead = won - lost if is_challengers else lost - won
    name = Name(places[0][1].player_name)
    if lead == 1 and won + lost > 1:
        return dotted(text, say("**{name} takes the lead**", name=name))
    return dotted(text, None if lead else say("**{name} has drawn level**", name=name))


def against_the_score(contest: Contest, entries: Sequence[SavedGame], own: SavedGame) -> str:
    """How a finished attempt compares with the score to beat, if there is one."""
    target = score_to_beat(contest, entries)
    if not target or target.id == own.id or not own.has_moved:
        return ""
    name = Name(target.player_name)
    score = result_text(target, among=[own])
    if own.ranking < target.ranking:
        return say("🎯 **You beat {name}**, who had: {score}", name=name, score=score)
    if own.ranking == target.ranking:
        return say("🎯 You matched {name} exactly.", name=name)
    return say("🎯 {name} stays ahead of you, with: {score}", name=name, score=score)
