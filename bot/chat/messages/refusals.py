"""Saying no, with a way forward."""

import textwrap

from bot.chat.messages.controls import ref_of
from bot.chat.messages.voice import ChatVoice, say, voice_for
from bot.chat.messages.wording import full_name
from bot.chat.reply import BLUE, LABEL_LENGTH, ROUTE_LENGTH, ROW_WIDTH, Button, Reply, in_rows
from bot.chat.routes import route
from bot.records import Table
from bot.service.play import NoGame, NotYours
from bot.service.together import HasTable
from engine.phrases import reason_of
from engine.readings import ManyReadings
from engine.typed import write_wishes
from engine.variants import VARIANTS
from engine.wishes import Ambiguous
from render.stories import reading_label
from render.words import move_label


def refusal_reply(refusal: Exception, table: Table | None, lead: str = "", *, spoken: bool = False) -> Reply:
    """A refusal in words, with its offers. Without a `table`, `spoken` says how to name a card."""
    voice = ChatVoice(spoken=True) if spoken else voice_for(table)
    text = lead + voice.word(reason_of(refusal)) + (f"\n-# {full_name(table)}" if table else "")
    offers = _offers(refusal, table)
    if isinstance(refusal, ManyReadings) and len(offers) < len(refusal.readings):
        advice = say("Join the two ends of one move with a dash, as in 10-8, and put “then” between moves.")
        text = text.replace("\n", f" {advice}\n", 1)
    return Reply(text, in_rows(offers))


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
    if isinstance(refusal, ManyReadings) and table:
        routes = {route("meant", ref_of(table), write_wishes(each.wishes)): each for each in refusal.readings}
        return [
            Button(
                textwrap.shorten(reading_label(table.game, each, spoken=table.is_spoken), LABEL_LENGTH), to
            )
            for to, each in routes.items()
            if len(to) <= ROUTE_LENGTH
        ][: 2 * ROW_WIDTH]
    return []
