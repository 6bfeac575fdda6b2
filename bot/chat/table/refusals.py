"""Saying no, with a way forward."""

import textwrap

from bot.chat.core.markup import ChatVoice, say, voice_for
from bot.chat.core.reply import BLUE, LABEL_LENGTH, ROUTE_LENGTH, Button, Reply, in_rows
from bot.chat.core.routes import route
from bot.chat.core.wording import full_name
from bot.chat.table.controls import ref_of
from bot.model.session import Table
from bot.service.games.permissions import NotYours
from bot.service.games.refs import NoGame
from bot.service.shared_tables.service import HasTable
from engine.notation.intents import Ambiguous, Wish
from engine.notation.parser import TwoMeanings, write_wishes
from engine.phrases import reason_of
from engine.variants import VARIANTS
from render.text.actions import reading_label
from render.text.moves import move_label


def refusal_reply(
    refusal: Exception, table: Table | None, lead: str = "", *, advice: str = "", spoken: bool = False
) -> Reply:
    """A refusal in words, with its offers. Without a `table`, `spoken` says how to name a card."""
    voice = ChatVoice(spoken=True) if spoken else voice_for(table)
    text = lead + voice.word(reason_of(refusal)) + advice + (f"\n-# {full_name(table)}" if table else "")
    return Reply(text, in_rows(_offers(refusal, table)))


def _offers(refusal: Exception, table: Table | None) -> list[Button]:
    if isinstance(refusal, NoGame):
        return [
            Button(say("Deal {variant}", variant=variant.name), route("deal", variant), BLUE)
            for variant in VARIANTS.values()
        ]
    if isinstance(refusal, HasTable):
        return [Button(say("Bring it to the bottom"), route("resume", refusal.game_id), BLUE)]
    if isinstance(refusal, NotYours) and not refusal.table.is_secret:
        return [Button(say("Play this deal yourself"), route("same", refusal.table.saved.id), BLUE)]
    if isinstance(refusal, Ambiguous) and table and table.game.view == refusal.view:
        labels = {move: move_label(refusal.view, move, spoken=table.is_spoken) for move in refusal.moves}
        return [Button(label, route("pick", ref_of(table), move)) for move, label in labels.items()]
    if isinstance(refusal, TwoMeanings) and table:
        answers = (_answer(table, wishes) for wishes in refusal.readings)
        return [button for button in answers if len(button.route) <= ROUTE_LENGTH]
    return []


def _answer(table: Table, wishes: list[Wish]) -> Button:
    label = textwrap.shorten(reading_label(wishes, spoken=table.is_spoken), LABEL_LENGTH)
    return Button(label, route("meant", ref_of(table), write_wishes(wishes)))
