"""Saying no, with a way forward."""

import textwrap

from bot.chat.core.game_buttons import game_buttons
from bot.chat.core.markup import ChatFormatter, formatter_for, say
from bot.chat.core.reply import BLUE, LABEL_LENGTH, ROUTE_LENGTH, Button, Reply, in_rows
from bot.chat.core.routes import route
from bot.chat.core.wording import full_name
from bot.chat.table.controls import ref_of
from bot.model.game import GameState
from bot.model.session import GameSession
from bot.service.games.permissions import NotYours
from bot.service.games.refs import GameOver, NoGame
from bot.service.shared_tables.service import HasTable
from engine.notation.intents import Ambiguous, MoveIntent
from engine.notation.parser import TwoMeanings, write_intents
from engine.phrases import phrase, reason_of
from render.text.actions import reading_label
from render.text.moves import move_label


def refusal_reply(
    refusal: Exception, session: GameSession | None, lead: str = "", *, advice: str = "", spoken: bool = False
) -> Reply:
    """A refusal in words, with its offers. Without a `table`, `spoken` says how to name a card."""
    formatter = ChatFormatter(spoken=True) if spoken else formatter_for(session)
    text = (
        lead + formatter.word(_reason(refusal)) + advice + (f"\n-# {full_name(session)}" if session else "")
    )
    return Reply(text, in_rows(_offers(refusal, session)))


def _reason(refusal: Exception) -> str:
    if not isinstance(refusal, GameOver):
        return reason_of(refusal)
    session = refusal.session
    if session.shared:
        return phrase("That shared game is over. /new deals another, and /games lists yours.")
    if session.in_live_contest:
        return phrase(
            "Your try is over, so this game cannot change. /new deals another, and /games lists yours."
        )
    if session.contest:
        return phrase("Time is up for this game. /new deals another, and /games lists yours.")
    if session.stored.state == GameState.WON:
        return phrase("You won this game. /restart replays the deal, and /new deals another.")
    return phrase("You resigned this game. /restart replays the deal, and /new deals another.")


def _offers(refusal: Exception, session: GameSession | None) -> list[Button]:
    if isinstance(refusal, NoGame):
        return game_buttons()
    if isinstance(refusal, HasTable):
        return [Button(say("Show the table here"), route("resume", refusal.game_id), BLUE)]
    if isinstance(refusal, NotYours) and not refusal.session.is_secret:
        return [Button(say("Play this deal yourself"), route("same", refusal.session.stored.id), BLUE)]
    if isinstance(refusal, Ambiguous) and session and session.game.view == refusal.view:
        labels = {move: move_label(refusal.view, move, spoken=session.is_spoken) for move in refusal.moves}
        return [Button(label, route("pick", ref_of(session), move)) for move, label in labels.items()]
    if isinstance(refusal, TwoMeanings) and session:
        answers = (_answer(session, intents) for intents in refusal.readings)
        return [button for button in answers if len(button.route) <= ROUTE_LENGTH]
    return []


def _answer(session: GameSession, intents: list[MoveIntent]) -> Button:
    label = textwrap.shorten(reading_label(intents, spoken=session.is_spoken), LABEL_LENGTH)
    return Button(label, route("meant", ref_of(session), write_intents(intents)))
