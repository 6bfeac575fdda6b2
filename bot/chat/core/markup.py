"""Phrases as Discord shows them: the only place where a command, a time or a name gets its markup."""

import re
import unicodedata
from datetime import date
from functools import cache

from babel.lists import format_list

from bot.i18n.arguments import Moment, Name
from bot.model.names import visible
from bot.model.session import GameSession
from engine.cards import Card
from engine.phrases import ENGLISH, PhraseFormatter, Verbatim, current_language

_COMMAND = re.compile(r"(?<![\w`/}])/[a-z][a-z-]+")
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:/-]")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class ChatFormatter(PhraseFormatter):
    """For a message's text. Labels take no markup, so they use the engine's own formatters."""

    def template(self, text: str) -> str:
        return _with_commands_marked(text)

    def argument(self, value: object) -> str:
        match value:
            case Moment():
                # Discord shows this in the reader's own language and time zone.
                return f"<t:{value.timestamp}:{value.style}>"
            case Name():
                return plain(value.text)
            case Verbatim():
                return _inert(value.text)
            case date():
                return current_language().day(value)
            case list([first, *_]) if not isinstance(first, Card):
                return _with_and([self.argument(each) for each in value])
        return super().argument(value)


_WRITTEN = ChatFormatter()
_SPOKEN = ChatFormatter(spoken=True)
# For sentences that name no card, and so are the same in every display.
say = _WRITTEN.say
say_count = _WRITTEN.say_count


def formatter_for(session: GameSession | None) -> PhraseFormatter:
    return _SPOKEN if session and session.is_spoken else _WRITTEN


def plain(name: str) -> str:
    """A player's name as text that cannot format, link, ping, or turn the rest of its line around."""
    return _inert(visible(name)) or say("Someone")


def _with_and(words: list[str]) -> str:
    """Such as "Ann, Bob and Cy". A list that trails off has no last one."""
    if words[-1].startswith("…"):
        return ", ".join(words)
    code = current_language().code
    return format_list(words, locale="en_GB" if code == ENGLISH.code else code)


def _inert(typed: str) -> str:
    kept = (char for char in typed if unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS)
    text = _MARKUP.sub(r"\\\g<0>", " ".join("".join(kept).split())).replace("@", "@\u200b")
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


@cache
def _with_commands_marked(template: str) -> str:
    return _COMMAND.sub(r"`\g<0>`", template)
