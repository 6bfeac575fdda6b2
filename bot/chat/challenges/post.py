"""A challenge's post, which at the close becomes its result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.challenges import match
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import BLUE, GREEN, RED, Button, File, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, page_buttons, page_text, rival_menu
from bot.chat.core.wording import (
    allowance_text,
    bounded,
    challenge_name,
    deal_number,
    dotted,
    home_text,
    label_name,
    level_text,
    mention,
    result_text,
)
from bot.chat.table.outcome import outcome_text, rivalry_text
from bot.i18n.arguments import Moment, Name
from bot.model.challenge import Challenge, Headway, Scoreboard, Turnout
from bot.model.contest import ContestState, Rules
from bot.model.game import StoredGame
from bot.model.parties import Bot
from bot.model.standings import Page
from bot.service.challenges import matches
from bot.service.challenges.matches import finishers
from bot.service.challenges.service import can_close_early
from bot.service.games.allowance import HINTS, PEEKS
from bot.service.games.progress import page_of, placed
from engine.game import Game
from render.charts import LINE_COLOURS, Line, race_png
from render.names import drawable

_LIST_LENGTH = 1500

_GREEN = 0x1F7A4D
_GOLD = 0xFFCC48
_GREY = 0x80848E
*_PLAYER_KEYS, _BOT_KEY = LINE_COLOURS


def challenge_reply(board: Scoreboard, turnout: Turnout) -> Reply:
    """A challenge's public message."""
    challenge = board.challenge
    if challenge.state == ContestState.OPEN:
        return _invitation(board, turnout)
    if challenge.state == ContestState.CLOSED:
        see_all = Button(say("All standings"), route("result", challenge.id))
        return _result(board, 0, None, lambda more: [see_all] if more else [])
    rows: list[Row] = []
    if challenge.state == ContestState.DECLINED:
        fate = say("**It was declined.**")
    else:
        fate = say("**It was cancelled.**")
        # Or else a duel that is cancelled at once would be a ping that nobody could stop.
        if challenge.friend:
            rows.append([Button(say("No duels from them"), route("block", challenge.id))])
    return _card(challenge, _GREY, [_parties(challenge), fate], rows)


def challenge_copy(board: Scoreboard, reader: int | None, page: int = 0) -> Reply:
    """The post for one reader. Only the public one takes Play, Decline and Cancel."""
    challenge, entries, _ = board
    done = finishers(challenge, entries)

    def turning(more: bool) -> list[Button]:
        if page or more:
            return page_buttons(("standings", str(challenge.id)), page, more)
        return []

    if challenge.state == ContestState.CLOSED:
        return _result(board, page, reader, turning)
    if challenge.state != ContestState.OPEN or reader not in done:
        post = challenge_reply(board, matches.turnout(challenge, entries))
        return Reply(details=post.details, accent=post.accent)
    finished = [entry for entry in entries if entry.player_id in done]
    if challenge.is_match:
        so_far = match.page_of_match(challenge, finished, page, reader)
        more = so_far.more
        scores = match.own_scores(challenge, entries, reader)
        if len(done) > 1:
            scores += "\n\n" + match.match_text(challenge, so_far)
    else:
        shown = page_of(finished, page, reader)
        more = shown.more
        scores = attempts_text(shown)
    lead = say(
        "Only those who have finished see this. It closes {when}.",
        when=Moment(challenge.contest.deadline, style="R"),
    )
    others = len({entry.player_id for entry in entries} - done)
    if others:
        playing = say_count("{count} is still playing.", "{count} are still playing.", others)
    else:
        playing = ""
    text = "\n\n".join(filter(None, (lead, scores, playing)))
    return _card(challenge, _GREEN, [text], [turning(more)] if turning(more) else [])


def deal_reply(deal: Scoreboard, reader: int) -> Reply:
    """One deal of a match, as if it had been a challenge of its own."""
    page = page_of(deal.entries, 0, reader)
    return _charted(deal, page, [f"**{deal_number(deal.challenge).capitalize()}**"], [])


def call_off_question(contest_id: int, how: ContestState) -> Reply:
    declining = how == ContestState.DECLINED
    if declining:
        question = say("**Decline this duel?** That ends it.")
    else:
        question = say("**Cancel this challenge?** That ends it.")
    yes = Button(
        say("Decline") if declining else say("Cancel it"), route("off", contest_id, int(declining)), RED
    )
    if declining:
        block = [Button(say("No duels from them"), route("off", contest_id, 1, 1), RED)]
    else:
        block = []
    return Reply(question, [[Button(say("Keep it open"), route("stay"), BLUE), yes, *block]])


def _invitation(board: Scoreboard, turnout: Turnout) -> Reply:
    challenge, entries, _ = board
    parties = f"{_parties(challenge)}\n{rivalry_text(challenge, entries)}".strip()
    lines = [_presence(board, each) for each in turnout.earliest]
    people = bounded(lines, _LIST_LENGTH, turnout.entrants - len(lines))

    friend = challenge.friend.id if challenge.friend else None
    buttons = [Button(say("Play"), route("join", challenge.id), GREEN)]
    if friend:
        buttons.append(Button(say("Decline"), route("decline", challenge.id)))
    has_played = any(entry.has_moved for entry in entries if entry.player_id == challenge.challenger.id)
    if challenge.has_target_score or not has_played:
        buttons.append(Button(say("Cancel"), route("cancel", challenge.id)))
    if can_close_early(challenge, turnout):
        buttons.append(Button(say("Close now"), route("close", challenge.id), BLUE))
    card = _card(challenge, _GREEN, [parties, _terms(challenge), _rules(challenge), "", people], [buttons])
    if not friend:
        return card
    call = say("{friend}, you have been challenged!", friend=mention(friend))
    return replace(card, text=call, mentions=[friend] if challenge.invitation_pings else [])


def _terms(challenge: Challenge) -> str:
    terms = [_deal(challenge)]
    if challenge.contest.strict:
        terms.append(say("Strict undo: you can't undo a flip or a draw."))
    if challenge.contest.rules == Rules.LIMITED:
        terms.append(say("You have {allowance}.", allowance=allowance_text(HINTS, PEEKS, challenge.contest)))
    else:
        terms.append(say("Help is unlimited."))
    return " ".join(terms)


def _rules(challenge: Challenge) -> str:
    closes = Moment(challenge.contest.deadline, style="R")
    if challenge.is_match:
        scoring = match.rules_text(challenge)
        return say("One try at each, in private. {rules} Closes {when}.", rules=scoring, when=closes)
    if challenge.contest.deal.par:
        return say("One try each, in private. Fewest moves wins. Closes {when}.", when=closes)
    return say("One try each, in private. Most cards home wins. Closes {when}.", when=closes)


def _deal(challenge: Challenge) -> str:
    if challenge.is_match:
        return match.terms_text(challenge)
    if challenge.contest.is_puzzle:
        return say("A puzzle: every card is in view, and it takes about two minutes.")
    if challenge.contest.deal.is_quick:
        quick = say("A quick game, about five minutes long.")
        return quick if challenge.contest.secret else f"{quick} " + say("It has been played before.")
    if not challenge.contest.secret:
        return say(
            "Open deal: seed {seed} is known, so anyone can practise it.",
            seed=str(challenge.contest.deal.seed),
        )
    if challenge.contest.deal.level:
        return say("A secret deal ({level}). It can be won.", level=level_text(challenge.contest.deal.level))
    return say("A secret deal. It can be won.")


def _presence(board: Scoreboard, entrant: Headway) -> str:
    target = matches.score_to_beat(board.challenge, board.entries)
    if target and target.player_id == entrant.player_id:
        return say(
            "🎯 {name} set the score to beat: {score}", name=Name(entrant.name), score=result_text(target)
        )
    return match.progress_text(board.challenge, entrant)


def _result(
    board: Scoreboard, number: int, reader: int | None, paging: Callable[[bool], list[Button]]
) -> Reply:
    challenge, entries, _ = board
    lead = [*filter(None, (outcome_text(challenge, entries), rivalry_text(challenge, entries)))]
    rematch = Button(say("Rematch"), route("rematch", challenge.id), BLUE)
    if not challenge.is_match:
        page = page_of(entries, number, reader)
        return _charted(board, page, lead, [[rematch, *paging(page.more)]])
    grid = match.page_of_match(challenge, entries, number, reader)
    lines = [*lead, "", match.match_text(challenge, grid)]
    if not grid.lines:
        return _card(challenge, _GOLD, lines, [[rematch, *paging(False)]])
    card = _card(challenge, _GOLD, lines, [[rematch, *paging(grid.more)], match.deals_menu(challenge)])
    return replace(card, file=match.grid_file(challenge, grid))


def _charted(board: Scoreboard, page: Page[StoredGame], lead: list[str], rows: list[Row]) -> Reply:
    challenge, entries, bot = board
    charted = list(zip(placed(entries), _PLAYER_KEYS, strict=False))
    keys = {entry.id: key for (_, entry), key in charted}
    curves = [
        Line(_best(entry), f"{place}.", key, drawable(label_name(entry.owner.name), entry.handle))
        for (place, entry), key in charted
    ]

    def describe(entry: StoredGame) -> str:
        return f"{keys.get(entry.id, '▪️')} **{plain(entry.owner.name)}**\n{result_text(entry, among=entries)}"

    parts = [*lead, "", page_text(page, describe) or ("" if rows else say("Nobody played it."))]
    if bot and not isinstance(challenge.opponent, Bot):
        parts.append(f"{_BOT_KEY} {_bots_score(bot)}")
        curves.append(Line(_best(bot), say("Bot"), _BOT_KEY))
    if not challenge.contest.deal.start_log:
        parts += ["", say("Seed {seed}", seed=str(challenge.contest.deal.seed))]
    reply = _card(challenge, _GOLD, parts, rows + (rival_menu(page.lines) if curves[1:] else []))
    if not charted:
        return reply
    ends = [f"{line.label} {line.name}: {line.game.view.cards_home}".replace(" :", ":") for line in curves]
    story = say("A chart of cards home, move by move. At the end: {ends}.", ends=ends)
    return replace(reply, file=File("race.png", partial(race_png, curves), story, is_slow=True))


def _bots_score(bot: StoredGame) -> str:
    if bot.ever_won and bot.is_puzzle:
        return say("The bot: {score}.", score=result_text(bot))
    if bot.ever_won:
        return say_count(
            "The bot won it in {count} move.",
            "The bot won it in {count} moves.",
            bot.best.moves,
        )
    return say("The bot got {home}.", home=home_text(bot.deal, bot.best.home))


def _card(challenge: Challenge, accent: int, lines: list[str], rows: list[Row]) -> Reply:
    title = dotted(challenge_name(challenge), challenge.contest.deal.variant.name)
    text = "\n".join(lines).strip()
    return Reply(rows=rows, details=f"### {title}\n{text}", accent=accent)


def _parties(challenge: Challenge) -> str:
    challenger = Name(challenge.challenger.name)
    if challenge.is_duel:
        return say(
            "**{name}** challenges **{friend}**.", name=challenger, friend=Name(challenge.opponent.name)
        )
    return say("**{name}** challenges anyone here.", name=challenger)


def _best(entry: StoredGame) -> Game:
    return entry.with_log(entry.best.log)
