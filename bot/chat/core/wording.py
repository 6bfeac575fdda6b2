"""Phrases that many messages share."""

from collections.abc import Iterable
from itertools import accumulate

from bot.chat.core.markup import formatter_for, say, say_count
from bot.i18n import own_name
from bot.i18n.arguments import Name
from bot.model.challenge import Challenge
from bot.model.contest import Contest
from bot.model.game import Deal, StoredGame
from bot.model.names import visible
from bot.model.session import GameSession
from engine.coach.levels import Level
from engine.phrases import phrase

CHANNEL = "#"
ROLE = "@&"
_LEVELS = {
    Level.QUICK: phrase("quick"),
    Level.EASY: phrase("easy"),
    Level.MEDIUM: phrase("medium"),
    Level.HARD: phrase("hard"),
    Level.PUZZLE: phrase("puzzle"),
}


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def mention(id_: int, of: str = "@") -> str:
    """Of a player, unless it is of a CHANNEL or a ROLE."""
    return f"<{of}{id_}>"


def label_name(name: str) -> str:
    """A player's name where Discord reads no markup: in a menu, or in a picture."""
    return visible(name) or say("Someone")


def challenge_name(challenge: Challenge) -> str:
    return say("Duel") if challenge.is_duel else say("Challenge")


def game_name(session: GameSession) -> str:
    deal = session.stored.deal
    variant = deal.variant.name
    if session.contest and session.contest.day and session.contest.is_puzzle:
        return dotted(say("Puzzle of {day}", day=session.contest.day), variant)
    quick = say("Quick game") if deal.is_quick else None
    if session.challenge:
        return dotted(challenge_name(session.challenge), deal_number(session.challenge), quick, variant)
    if day := session.contest.day if session.contest else session.stored.past_day:
        return dotted(say("Daily of {day}", day=day), quick, variant)
    if session.shared:
        return dotted(say("Shared table"), quick, variant)
    if deal.is_puzzle:
        return dotted(say("Puzzle"), variant)
    return dotted(quick, variant)


def full_name(session: GameSession) -> str:
    """A game's name, with what tells it from the player's others. It holds markup."""
    if session.challenge:
        return dotted(game_name(session), rival_text(session.challenge, session.stored.player_id))
    if session.contest:
        return game_name(session)
    return dotted(game_name(session), seed_text(session))


def rival_text(challenge: Challenge, reader: int) -> str:
    if challenge.challenger.id and reader != challenge.challenger.id:
        return say("from {name}", name=Name(challenge.challenger.name))
    if not challenge.opponent.id:
        return ""
    return say("against {name}", name=Name(challenge.opponent.name))


def deal_number(challenge: Challenge) -> str:
    if not challenge.is_match:
        return ""
    number = challenge.deal_ids.index(challenge.contest.id) + 1
    return say("deal {number} of {deals}", number=number, deals=challenge.deals)


def language_name(code: str) -> str:
    return own_name(code) if code else say("automatic")


def level_text(level: Level | None) -> str:
    return formatter_for(None).word(_LEVELS[level]) if level else ""


def quick_text(deal: Deal) -> str:
    return say_count(
        "Bring the last {count} card home.",
        "Bring the last {count} cards home.",
        deal.cards_to_go,
    )


def home_text(deal: Deal, cards_home: int) -> str:
    """A quick game's cards are counted from where it began."""
    if not deal.is_quick:
        return say_count("{count} home", "{count} home", cards_home)
    brought = max(cards_home - deal.start_home, 0)
    return say_count("{count} of {total} home", "{count} of {total} home", brought, total=deal.cards_to_go)


def seed_text(session: GameSession) -> str:
    # A seed alone does not lead to where such a game starts.
    if session.stored.deal.start_log:
        return ""
    if session.is_secret:
        return say("secret deal")
    return say("seed {seed}", seed=str(session.stored.deal.seed))


def result_text(entry: StoredGame, *, among: Iterable[StoredGame] = ()) -> str:
    """The figures by which an attempt is ranked. Its length shows only if that breaks a tie."""
    *figures, length = entry.ranking
    breaks_a_tie = any(other.ranking[:-1] == (*figures,) and other.ranking[-1] != length for other in among)
    home = home_text(entry.deal, entry.best.home)
    if not entry.is_puzzle:
        if entry.ever_won:
            reached = say("won")
        else:
            reached = dotted(home, say_count("{count} face down", "{count} face down", entry.best.down))
    elif entry.ever_won:
        reached = say_count("solved in {count} move", "solved in {count} moves", entry.presses)
        breaks_a_tie &= not entry.deal.par
    else:
        reached = dotted(say("not solved"), home)
    return dotted(
        reached,
        peeks_text(entry.assists.peeks) if entry.assists.peeks else None,
        *help_texts(entry),
        moves_text(length) if breaks_a_tie else None,
    )


def help_texts(*games: StoredGame) -> list[str]:
    """Each kind of help that was taken in these games."""
    texts = []
    if hints := sum(game.assists.hints for game in games):
        texts.append(say_count("{count} hint", "{count} hints", hints))
    if analyses := sum(game.assists.analyses for game in games):
        texts.append(say_count("{count} analysis", "{count} analyses", analyses))
    if any(game.assists.elsewhere for game in games):
        texts.append(say("help in another game of this deal"))
    return texts


def moves_text(moves: int) -> str:
    return say_count("{count} move", "{count} moves", moves)


def peeks_text(peeks: int) -> str:
    return say_count("{count} take-back", "{count} take-backs", peeks)


def standing_text(session: GameSession) -> str:
    """How a game stands, or how it came out."""
    stored = session.stored
    if not session.has_ended:
        return home_text(stored.deal, session.game.view.cards_home)
    if not stored.has_moved:
        return say("no moves")
    if stored.ever_won or stored.is_puzzle:
        return result_text(stored)
    how = say("resigned") if stored.is_finished else say("closed")
    return dotted(how, home_text(stored.deal, stored.best.home))


def bounded(lines: list[str], length: int, besides: int) -> str:
    """As many lines as fit, and how many did not. `besides` are further ones, which were not even read."""
    ends = accumulate(len(line) + 1 for line in lines)
    shown = [line for line, end in zip(lines, ends, strict=True) if end <= length]
    if left_out := len(lines) - len(shown) + besides:
        shown.append(say_count("…and {count} more", "…and {count} more", left_out))
    return "\n".join(shown)


def allowance_text(hints: int, peeks: int, contest: Contest) -> str:
    hints_text = say_count("{count} hint", "{count} hints", hints)
    if contest.strict or contest.is_puzzle:
        return hints_text
    return say("{hints} and {peeks}", hints=hints_text, peeks=peeks_text(peeks))
