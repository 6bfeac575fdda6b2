"""A challenge's card, which at the close becomes its result."""

from functools import partial

import discord

from bot.chat.messages.wording import bounded, contest_name, dotted, plain, result_text, when
from bot.chat.reply import BLUE, GREEN, Button, File, Reply
from bot.chat.routes import route
from bot.records import Contest, ContestKind, ContestState, GameState, SavedGame
from bot.service.challenges import Card
from bot.service.history import placed
from engine.game import Game
from render.charts import LINE_COLOURS, Line, race_png

_LIST_LENGTH = 3000
_GREEN, _GOLD = 0x1F7A4D, 0xFFCC48
*_PLAYER_KEYS, _BOT_KEY = LINE_COLOURS


def card_reply(card: Card) -> Reply:
    contest = card.contest
    if contest.state == ContestState.OPEN:
        return _invitation(card)
    if contest.state == ContestState.CLOSED:
        return _result(card)
    return Reply(embed=_embed(contest, None, _parties(contest), f"**It was {contest.state.value}.**"))


def card_copy(card: Card) -> Reply:
    """The card for one reader. Only the public one takes Play, Decline and Cancel."""
    reply = card_reply(card)
    return Reply(embed=reply.embed) if card.contest.state == ContestState.OPEN else reply


def _invitation(card: Card) -> Reply:
    contest, entries, _ = card
    deal = (
        "A secret deal, proven winnable"
        if contest.secret
        else f"Open deal: seed {contest.seed} is known, so anyone can practise it"
    )
    undo = "Strict undo: a turned card stays turned" if contest.strict else "Unlimited undo"
    people = [
        f"{'▶️' if entry.state == GameState.OPEN else '🏁'} {plain(entry.player_name)} "
        f"{'is playing' if entry.state == GameState.OPEN else 'has finished'}"
        for entry in entries
    ]
    terms = (
        f"{deal}. {undo}.\nOne attempt each, in private. Most cards home wins. "
        f"Closes {when(contest.deadline)}."
    )
    embed = _embed(
        contest,
        _GREEN,
        _parties(contest),
        terms,
        "",
        bounded(people, _LIST_LENGTH) or "Nobody has begun yet.",
    )

    friend = None if contest.against_bot else contest.friend_id
    buttons = [Button("Play", route("join", contest.id), GREEN)]
    if friend:
        buttons.append(Button("Decline", route("decline", contest.id)))
    buttons.append(Button("Cancel", route("cancel", contest.id)))
    return Reply(
        f"<@{friend}>, you have been challenged!" if friend else "", [buttons], embed=embed, ping=friend
    )


def _result(card: Card) -> Reply:
    contest, entries, bot = card
    standings = placed(entries)
    keys = dict(zip((entry.id for _, entry in standings), _PLAYER_KEYS, strict=False))
    lines = [
        f"{keys.get(entry.id, '▪️')} **{place}. {plain(entry.player_name)}**\n{result_text(entry)}"
        for place, entry in standings
    ]
    curves = [
        Line(_best(entry), _ordinal(place), keys[entry.id]) for place, entry in standings if entry.id in keys
    ]
    parts = [_outcome(standings), "", bounded(lines, _LIST_LENGTH)]
    if bot and not contest.against_bot:
        score = f"won in {bot.best_moves} moves" if bot.ever_won else f"got {bot.best_home} home"
        parts.append(f"{_BOT_KEY} The bot, without peeking, {score}.")
        curves.append(Line(_best(bot), "Bot", _BOT_KEY))
    embed = _embed(contest, _GOLD, *parts, "", f"Seed {contest.seed}")

    chart = None
    if standings:
        ends = ", ".join(f"{line.label} {line.game.view.cards_home}" for line in curves)
        chart = File(
            "race.png", partial(race_png, curves), f"A chart of cards home, move by move. At the end: {ends}."
        )
        embed.set_image(url=f"attachment://{chart.name}")
    return Reply(rows=[[Button("Rematch", route("rematch", contest.id), BLUE)]], file=chart, embed=embed)


def _embed(contest: Contest, colour: int | None, *lines: str) -> discord.Embed:
    return discord.Embed(
        title=dotted(contest_name(contest), contest.variant.name), description="\n".join(lines), colour=colour
    )


def _parties(contest: Contest) -> str:
    rival = f"**{plain(contest.friend_name)}**" if contest.kind == ContestKind.DUEL else "anyone here"
    return f"**{plain(contest.challenger_name)}** challenges {rival}."


def _outcome(standings: list[tuple[int, SavedGame]]) -> str:
    winners = [entry for place, entry in standings if place == 1]
    if len(winners) == 1:
        return f"🏆 **{plain(winners[0].player_name)}** wins!"
    if winners:
        return f"🤝 A tie: {len(winners)} share first place."
    return "The challenge is over." if standings else "Nobody played."


def _best(entry: SavedGame) -> Game:
    return Game(entry.variant, entry.seed, entry.best_log)


def _ordinal(place: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")
