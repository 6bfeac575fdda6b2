"""The words of the tips."""

from bot.chat.core.markup import say, say_count
from bot.chat.core.wording import peek_text
from bot.model.player import Tip
from bot.model.session import GameSession


def tip_text(session: GameSession, tip: Tip) -> str:
    return say("💬 **Tip:** {tip}", tip=_tip(session, tip))


def _tip(session: GameSession, tip: Tip) -> str:
    match tip:
        case Tip.FIRST_MOVE:
            return say(
                "Get all 104 cards home, Ace to King. Columns build down in alternating colours, and each "
                "button is a whole move. Prefer one that flips a card, and **Draw** when none helps."
            )
        case Tip.PUZZLE:
            return say(
                "Get every card home, Ace to King. Columns build down in alternating colours, and only a "
                "King "
                "fills an empty one. **Par** is how many presses I needed."
            )
        case Tip.PEEK:
            return peek_text()
        case Tip.DRAW:
            stock = say_count(
                "The stock has one pass only, and each draw buries the last. Use up the table first.",
                "The stock has {count} passes, and each draw buries the last. Use up the table first.",
                session.stored.deal.variant.passes,
            )
            if session.is_spoken:
                return stock
            return f"{stock} " + say("⏩ draws until a card can be played.")
        case Tip.AUTOPLAY:
            return say("A card goes home by itself once no other can need it. /settings can turn that off.")
        case Tip.PARK:
            return say(
                "A King can wait in the **reserve** until a column is empty. It holds three, and only the "
                "last one in can leave."
            )
        case Tip.EMPTY_COLUMN:
            return say("Only a King, with any cards on it, can fill an empty column.")
    return say("This is a hard game, and dead ends are part of it. Going back a few draws often finds a way.")
