"""What a shared table says that no other does: who did what."""

from dataclasses import replace
from functools import partial

from bot.chat.core.markup import plain, say, say_count
from bot.chat.core.reply import BLUE, Button, File, Reply
from bot.chat.core.routes import route
from bot.chat.core.wording import dotted, home_text, label_name
from bot.i18n.arguments import Name
from bot.model.game import GameState
from bot.model.session import GameSession
from bot.model.shared import Sharing, Together
from bot.service.shared_tables import authors
from render.credits import credits_png
from render.names import drawable
from render.text.actions import choices_in, story_of

# Above a picture, and for a screen reader.
_MOVES_NAMED = 2
_MOVES_SPOKEN = 4
# In characters: one line on a phone. A longer story is left to the picture.
_LINE_LENGTH = 42
_SHARES_DRAWN = 8


def sharing_of(session: GameSession) -> Sharing:
    assert session.shared
    return session.shared


def terms_text(session: GameSession) -> str:
    sharing = sharing_of(session)
    if sharing.for_help:
        return say("**{name}** asks for help: anyone may move", name=Name(sharing.name_of(sharing.dealer)))
    if sharing.mode == Together.RELAY:
        return say("relay: up to {moves} moves in a row each", moves=authors.RELAY_MOVES)
    return say("anyone here may move")


def last_moves(session: GameSession) -> str:
    """In the order in which they happened."""
    sharing = sharing_of(session)
    game = session.game
    lines = []
    length = game.action_count
    named = _MOVES_SPOKEN if session.is_spoken else _MOVES_NAMED
    for number in range(max(length - named, 0), length):
        before = game.rewind(number).position
        action = game.rewind(number + 1).last_action
        story = story_of(before, action, spoken=session.is_spoken)
        name = plain(sharing.name_of(sharing.authors[number]))
        if len(dotted(name, story)) > _LINE_LENGTH and not session.is_spoken:
            story = choices_in(before, action)
        lines.append(dotted(f"**{name}**", story))
    if (taken := session.stored.came_from - length) > 0:
        lines.append(
            say_count(
                "↩️ **{name}** took back {count} move.",
                "↩️ **{name}** took back {count} moves.",
                taken,
                name=Name(sharing.name_of(sharing.last_by)),
            )
        )
    return "\n".join(lines)


def ending_text(session: GameSession) -> str:
    sharing = sharing_of(session)
    stored = session.stored
    if sharing.is_replaced:
        return say("This table stood idle, and was replaced. /table shows the new one.")
    if stored.state != GameState.WON:
        return say(
            "**{name}** ended this game, with {home}.",
            home=home_text(stored.deal, session.game.view.cards_home),
            name=Name(sharing.name_of(sharing.last_by)),
        )
    return say_count(
        "🎉 **Won together in {count} move!**",
        "🎉 **Won together in {count} moves!**",
        session.game.move_number,
    )


def with_credits(session: GameSession, reply: Reply) -> Reply:
    """The picture of a win takes the place of the cards."""
    shares = authors.shares(session)
    rows = [
        (label_name(participant.name if participant else ""), participant, turned, home)
        for participant, turned, home in shares
    ]
    if len(shares) > _SHARES_DRAWN:
        rest = shares[_SHARES_DRAWN - 1 :]
        others = say_count("{count} other", "{count} others", len(rest))
        rows[_SHARES_DRAWN - 1 :] = [
            (others, None, sum(each.turned for each in rest), sum(each.home for each in rest))
        ]
    told = [
        say(
            "{name}: {turned}, {home}.",
            name=Name(name) if session.is_spoken else name,
            turned=say_count("{count} flipped", "{count} flipped", turned),
            home=say_count("{count} home", "{count} home", home),
        )
        for name, _, turned, home in rows
    ]
    footer = _record(sharing_of(session))
    if session.is_spoken:
        return replace(reply, details="\n".join([*told, *footer]))
    drawn = [
        (drawable(name, participant.handle if participant else ""), turned, home)
        for name, participant, turned, home in rows
    ]
    picture = partial(credits_png, drawn, footer)
    return replace(reply, file=File("together.png", picture, " ".join([*told, *footer]), is_slow=True))


def shared_too_reply(game_id: int) -> Reply:
    bring = Button(say("Show the table here"), route("resume", game_id), BLUE)
    return Reply(say("This channel also has a shared table."), [[bring]])


def quicker_text(session: GameSession) -> str:
    """For someone whose press or command came for a position that was gone."""
    sharing = sharing_of(session)
    name = Name(sharing.name_of(sharing.last_by))
    if sharing.is_replaced:
        return ending_text(session)
    if not sharing.last_by or session.now - session.stored.played_at >= authors.AWAY_SECONDS:
        return say("The game had moved on, so nothing was played. This is the table now.")
    return say("**{name}** was quicker, so your move wasn't played. Take another look.", name=name)


def _record(sharing: Sharing) -> list[str]:
    if not sharing.record:
        return []
    games, wins, fewest = sharing.record
    lines = [
        say_count(
            "This channel has won {wins} of {count} game.",
            "This channel has won {wins} of {count} games.",
            games,
            wins=wins,
        )
    ]
    if fewest and wins > 1:
        lines.append(say_count("Its shortest win: {count} move.", "Its shortest win: {count} moves.", fewest))
    return lines
