"""Saying no, with a way forward."""

from bot.chat.messages.controls import ref_of
from bot.chat.messages.voice import say, voice_for
from bot.chat.messages.wording import game_name
from bot.chat.reply import BLUE, Button, Reply, in_rows
from bot.chat.routes import route
from bot.records import Table
from bot.service.play import NoGame, NotYours
from bot.service.together import HasTable
from engine.phrases import reason_of
from engine.variants import VARIANTS
from engine.wishes import Ambiguous
from render.words import move_label


def refusal_reply(refusal: Exception, table: Table | None, lead: str = "") -> Reply:
    """`table` is the game that the refusal is about."""
    text = lead + voice_for(table).word(reason_of(refusal)) + (f"\n-# {game_name(table)}" if table else "")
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
    return []
