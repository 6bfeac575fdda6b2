"""A challenge's card, which at the close becomes its result."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.chat.challenges import match
from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import BLUE, GREEN, RED, Button, File, Reply, Row
from bot.chat.core.routes import route
from bot.chat.core.standings import attempts_text, page_buttons, page_text, rival_menu
from bot.chat.core.wording import (
    allowance_text,
    bounded,
    contest_name,
    deal_number,
    dotted,
    label_name,
    level_text,
    mention,
    peek_text,
    result_text,
)
from bot.chat.table.outcome import outcome_text, rivalry_text
from bot.i18n.arguments import Moment, Name
from bot.model.contest import Contest, ContestState, Headway, Rules, Turnout
from bot.model.game import SavedGame
from bot.model.standings import Page
from bot.service.challenges import matches
from bot.service.challenges.matches import finishers
from bot.service.challenges.scoreboard import Scoreboard
from bot.service.challenges.service import binds_its_challenger, is_waiting_for_nobody
from bot.service.contests.rules import kind_of
from bot.service.games.allowance import HINTS, PEEKS
from bot.service.games.progress import page_of, placed
from engine.game import Game
from render.charts import LINE_COLOURS, Line, race_png
from render.names import drawable

_LIST_LENGTH = 1500

_GREEN = 0x1F7A4D
_GOLD = 0xFFCC48
*_PLAYER_KEYS, _BOT_KEY = LINE_COLOURS


def card_reply(card: Scoreboard, turnout: Turnout | None = None) -> Reply:
    """A challenge's public message. Without a `turnout`, the card must hold every attempt."""
    contest, entries, _ = card
    if contest.state == ContestState.OPEN:
        return _invitation(card, turnout or matches.turnout(contest, entries))
    if contest.state == ContestState.CLOSED:
        see_all = Button(say("All standings"), route("result", contest.id))
        return _result(card, 0, None, lambda more: [see_all] if more else [])
    rows: list[Row] = []
    if contest.state == ContestState.DECLINED:
        fate = say("**It was declined.**")
    else:
        fate = say("**It was cancelled.**")
        # Or else a duel that is cancelled at once would be a ping that nobody could stop.
        if contest.friend_id and not contest.against_bot:
            rows.append([Button(say("No duels from them"), route("block", contest.id))])
    return Reply(rows=rows, embed=_embed(contest, None, _parties(contest), fate))


def card_copy(card: Scoreboard, reader: int | None, page: int = 0) -> Reply:
    """The card for one reader. Only the public one takes Play, Decline and Cancel."""
    contest, entries, _ = card
    done = finishers(contest, entries)

    def turning(more: bool) -> list[Button]:
        if page or more:
            return page_buttons(("standings", str(contest.id)), page, more)
        return []

    if contest.state == ContestState.CLOSED:
        return _result(card, page, reader, turning)
    if contest.state != ContestState.OPEN or reader not in done:
        return Reply(embed=card_reply(card).embed)
    finished = [entry for entry in entries if entry.player_id in done]
    if contest.whole.is_match:
        so_far = match.page_of_match(contest, finished, page, reader)
        more = so_far.more
        scores = match.own_scores(contest, entries, reader)
        if len(done) > 1:
            scores += "\n\n" + match.match_text(contest, so_far)
    else:
        shown = page_of(finished, page, reader)
        more = shown.more
        scores = attempts_text(shown)
    lead = say(
        "Only those who have finished see this. It closes {when}.",
        when=Moment(contest.deadline, relative=True),
    )
    others = len({entry.player_id for entry in entries} - done)
    if others:
        playing = say_count("{count} is still playing.", "{count} are still playing.", others)
    else:
        playing = ""
    embed = _embed(contest, _GREEN, "\n\n".join(filter(None, (lead, scores, playing))))
    return Reply(rows=[turning(more)] if turning(more) else [], embed=embed)


def deal_reply(deal: Scoreboard, reader: int) -> Reply:
    """One deal of a match, as if it had been a challenge of its own."""
    page = page_of(deal.entries, 0, reader)
    return _charted(deal, page, [f"**{deal_number(deal.contest).capitalize()}**"], [])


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


def _invitation(card: Scoreboard, turnout: Turnout) -> Reply:
    contest, entries, _ = card
    parties = f"{_parties(contest)}\n{rivalry_text(contest, entries)}".strip()
    lines = [_presence(card, each) for each in turnout.earliest]
    people = bounded(lines, _LIST_LENGTH, turnout.entrants - len(lines))
    embed = _embed(contest, _GREEN, parties, _terms(contest), _rules(contest), "", people)

    friend = None if contest.against_bot else contest.friend_id
    buttons = [Button(say("Play"), route("join", contest.id), GREEN)]
    if friend:
        buttons.append(Button(say("Decline"), route("decline", contest.id)))
    has_played = any(entry.has_moved for entry in entries if entry.player_id == contest.challenger_id)
    if not (has_played and binds_its_challenger(contest)):
        buttons.append(Button(say("Cancel"), route("cancel", contest.id)))
    if is_waiting_for_nobody(contest, turnout):
        buttons.append(Button(say("Close now"), route("close", contest.id), BLUE))
    if friend:
        text = say("{friend}, you have been challenged!", friend=mention(friend))
    else:
        text = ""
    return Reply(text, [buttons], embed=embed, mentions=[friend] if friend and not contest.quiet else [])


def _terms(contest: Contest) -> str:
    terms = [_deal(contest)]
    if contest.strict:
        terms.append(say("Strict undo: a turned card stays turned."))
    if contest.rules == Rules.LIMITED:
        terms.append(say("Each attempt has {allowance}.", allowance=allowance_text(HINTS, PEEKS, contest)))
        if not (contest.strict or contest.is_puzzle):
            terms.append(peek_text())
    else:
        terms.append(say("Help is unlimited."))
    return " ".join(terms)


def _rules(contest: Contest) -> str:
    closes = Moment(contest.deadline, relative=True)
    if contest.whole.is_match:
        scoring = match.rules_text(contest)
        return say("One attempt at each, in private. {rules} Closes {when}.", rules=scoring, when=closes)
    if contest.par:
        return say("One attempt each, in private. The fewest presses win. Closes {when}.", when=closes)
    return say("One attempt each, in private. Most cards home wins. Closes {when}.", when=closes)


def _deal(contest: Contest) -> str:
    if contest.whole.is_match:
        return match.terms_text(contest)
    if contest.is_puzzle:
        return say("A puzzle: every card is in view, and it takes about two minutes.")
    if not contest.secret:
        return say("Open deal: seed {seed} is known, so anyone can practise it.", seed=str(contest.seed))
    if contest.level:
        return say("A secret deal, {level} and proven winnable.", level=level_text(contest.level))
    return say("A secret deal, proven winnable.")


def _presence(card: Scoreboard, entrant: Headway) -> str:
    target = matches.score_to_beat(card.contest, card.entries)
    if target and target.player_id == entrant.player_id:
        return say(
            "🎯 {name} set the score to beat: {score}", name=Name(entrant.name), score=result_text(target)
        )
    return match.progress_text(card.contest, entrant)


def _result(
    card: Scoreboard, number: int, reader: int | None, paging: Callable[[bool], list[Button]]
) -> Reply:
    contest, entries, _ = card
    lead = [*filter(None, (outcome_text(entries, contest=contest), rivalry_text(contest, entries)))]
    rematch = Button(say("Rematch"), route("rematch", contest.id), BLUE)
    if not contest.whole.is_match:
        page = page_of(entries, number, reader)
        return _charted(card, page, lead, [[rematch, *paging(page.more)]])
    grid = match.page_of_match(contest, entries, number, reader)
    embed = _embed(contest, _GOLD, *lead, "", match.match_text(contest, grid))
    if not grid.lines:
        return Reply(rows=[[rematch, *paging(False)]], embed=embed)
    file = match.grid_file(contest, grid)
    embed.set_image(url=f"attachment://{file.name}")
    return Reply(rows=[[rematch, *paging(grid.more)], match.deals_menu(contest)], file=file, embed=embed)


def _charted(card: Scoreboard, page: Page[SavedGame], lead: list[str], rows: list[Row]) -> Reply:
    contest, entries, bot = card
    charted = list(zip(placed(entries), _PLAYER_KEYS, strict=False))
    keys = {entry.id: key for (_, entry), key in charted}
    curves = [
        Line(_best(entry), f"{place}.", key, drawable(label_name(entry.player_name), entry.handle))
        for (place, entry), key in charted
    ]

    def describe(entry: SavedGame) -> str:
        return (
            f"{keys.get(entry.id, '▪️')} **{plain(entry.player_name)}**\n{result_text(entry, among=entries)}"
        )

    parts = [*lead, "", page_text(page, describe) or ("" if rows else say("Nobody played it."))]
    if bot and not contest.against_bot:
        parts.append(f"{_BOT_KEY} {_bots_score(bot)}")
        curves.append(Line(_best(bot), say("Bot"), _BOT_KEY))
    embed = _embed(
        contest, _GOLD, *parts, "", "" if contest.is_puzzle else say("Seed {seed}", seed=str(contest.seed))
    )

    reply = Reply(rows=rows + (rival_menu(page.lines) if curves[1:] else []), embed=embed)
    if not charted:
        return reply
    ends = [f"{line.label} {line.name}: {line.game.view.cards_home}".replace(" :", ":") for line in curves]
    story = say("A chart of cards home, move by move. At the end: {ends}.", ends=ends)
    embed.set_image(url="attachment://race.png")
    return replace(reply, file=File("race.png", partial(race_png, curves), story, is_slow=True))


def _bots_score(bot: SavedGame) -> str:
    if bot.ever_won and bot.is_puzzle:
        return say("The bot: {score}.", score=result_text(bot))
    if bot.ever_won:
        return say_count(
            "The bot, playing blind, won in {count} move.",
            "The bot, playing blind, won in {count} moves.",
            bot.best_moves,
        )
    return say_count(
        "The bot, playing blind, got {count} home.",
        "The bot, playing blind, got {count} home.",
        bot.best_home,
    )


def _embed(contest: Contest, colour: int | None, *lines: str) -> discord.Embed:
    return discord.Embed(
        title=dotted(contest_name(contest), contest.variant.name),
        description="\n".join(lines).strip(),
        colour=colour,
    )


def _parties(contest: Contest) -> str:
    challenger = Name(contest.challenger_name)
    if kind_of(contest).is_head_to_head:
        return say("**{name}** challenges **{friend}**.", name=challenger, friend=Name(contest.friend_name))
    return say("**{name}** challenges anyone here.", name=challenger)


def _best(entry: SavedGame) -> Game:
    return entry.with_log(entry.best_log)
