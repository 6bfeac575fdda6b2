"""What a table says when every card is home."""

from bot.chat.core.markup import say, say_count
from bot.chat.core.wording import dotted, label_name
from bot.chat.table.day_status import gives_stars
from bot.i18n.arguments import Name
from bot.model.session import GameSession
from bot.model.stars import stars_of
from bot.service.challenges.matches import finishers
from render.names import drawable
from render.scene import Win


def win_of(session: GameSession) -> Win:
    stored = session.stored
    name = drawable(label_name(stored.owner.name), stored.handle)
    return Win(name, result_line(session), stars_of(stored) if gives_stars(session) else 0)


def win_text(win: Win) -> str:
    """For the picture's description."""
    stars = say_count("{count} star", "{count} stars", win.stars) if win.stars else None
    return dotted(win.name, win.result, stars)


def result_line(session: GameSession) -> str:
    """In a challenge, bringing every card home is not yet winning."""
    game = session.game
    if game.is_puzzle:
        return say_count("Solved in {count} move", "Solved in {count} moves", game.move_number)
    if session.challenge:
        return say_count("Cleared in {count} move", "Cleared in {count} moves", game.move_number)
    return say_count("Won in {count} move", "Won in {count} moves", game.move_number)


def still_to_play(session: GameSession) -> str:
    duel = session.challenge
    if not (duel and duel.friend and session.in_live_contest):
        return ""
    # An open duel that this player has finished waits for the other.
    if session.stored.player_id not in finishers(duel, session.entries):
        return ""
    rival = duel.challenger if session.stored.player_id == duel.friend.id else duel.friend
    return say("{name} is still to play.", name=Name(rival.name)) if rival.id else ""
