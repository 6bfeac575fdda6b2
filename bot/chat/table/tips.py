"""The words of the tips."""

from bot.chat.core.markup import say, say_count
from bot.model.player import Tip
from bot.model.session import GameSession


def tip_text(session: GameSession, tip: Tip) -> str:
    return say("💬 **Tip:** {tip}", tip=_tip(session, tip))


def _tip(session: GameSession, tip: Tip) -> str:
    match tip:
        case Tip.FIRST_MOVE:
            return say("Build down in red and black, and get every card home. Tap a move, or **Draw**.")
        case Tip.PUZZLE:
            return say("Build down in red and black, and get every card home. Each tap counts as one move.")
        case Tip.PEEK:
            return say(
                "Undo counts one **take-back** for each card that it hides again. Other undos are free."
            )
        case Tip.DRAW:
            stock = say_count(
                "You go through the stock only once, so play what you can before you draw.",
                "You go through the stock only {count} times, so play what you can before you draw.",
                session.stored.deal.variant.passes,
            )
            if session.is_spoken:
                return stock
            return f"{stock} " + say("⏩ draws until a card can be played.")
        case Tip.AUTOPLAY:
            return say("A card goes home by itself once no other card needs it.")
        case Tip.PARK:
            return say("Up to three Kings can wait in the **reserve**. The last one in leaves first.")
        case Tip.EMPTY_COLUMN:
            return say("Only a King, with any cards on it, can fill an empty column.")
        case Tip.BLUE_BUTTON:
            return say("A blue move has just come up. That doesn't make it the best one.")
    return say("Dead ends happen to everyone. Going back a few draws often finds a way.")
