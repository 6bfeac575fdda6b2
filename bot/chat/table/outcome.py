"""How a challenge came out, and how two rivals stand."""

from collections.abc import Sequence

from bot.chat.core.markup import say, say_count
from bot.chat.core.wording import dotted, result_text
from bot.i18n.arguments import Name
from bot.model.challenge import Challenge
from bot.model.contest import ContestState
from bot.model.game import StoredGame
from bot.service.challenges.matches import score_to_beat, standings

_NAMED_IN_A_TIE = 5


def outcome_text(challenge: Challenge, entries: Sequence[StoredGame]) -> str:
    if challenge.state == ContestState.DECLINED:
        return say("**{name}** declined the duel.", name=Name(challenge.opponent.name))
    if challenge.state == ContestState.CANCELLED:
        return say("**It was cancelled.**")
    places = standings(challenge, entries)
    winners = [Name(entry.owner.name) for place, entry in places if place == 1]
    if len(places) == len(winners) == 1:
        if challenge.is_duel:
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
        lead = say("{name} and {other} are tied {score}", name=first, other=second, score=score)
    else:
        lead = say("{name} leads {score}", name=first, score=score)
    return dotted(lead, say_count("{count} tie", "{count} ties", tied) if tied else None)


def rivalry_text(duel: Challenge, entries: Sequence[StoredGame]) -> str:
    if not (duel.record and duel.challenger.id and duel.opponent.id):
        return ""
    if not any(duel.record):
        return "⚔️ " + say("Their first duel!") if duel.state == ContestState.OPEN else ""
    text = "⚔️ " + running_score((duel.challenger.name, duel.opponent.name), duel.record)
    places = standings(duel, entries) if duel.state == ContestState.CLOSED else []
    if [place for place, _ in places] != [1, 2]:
        return text
    won, lost, _ = duel.record
    is_challengers = places[0][1].player_id == duel.challenger.id
    lead = won - lost if is_challengers else lost - won
    name = Name(places[0][1].owner.name)
    if lead == 1 and won + lost > 1:
        return dotted(text, say("**{name} takes the lead**", name=name))
    return dotted(text, None if lead else say("**{name} evens the score**", name=name))


def against_the_score(challenge: Challenge, entries: Sequence[StoredGame], own: StoredGame) -> str:
    """How a finished attempt compares with the score to beat, if there is one."""
    target = score_to_beat(challenge, entries)
    if not target or target.id == own.id or not own.has_moved:
        return ""
    name = Name(target.owner.name)
    score = result_text(target, among=[own])
    if own.ranking < target.ranking:
        return say("🎯 **You beat {name}**, who had: {score}", name=name, score=score)
    if own.ranking == target.ranking:
        return say("🎯 You matched {name} exactly.", name=name)
    return say("🎯 {name} stays ahead of you, with: {score}", name=name, score=score)
