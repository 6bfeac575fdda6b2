"""A rival's game, as another entrant sees it."""

from bot.chat.core.markup import formatter_for, say
from bot.chat.core.reply import BLUE, Button, Reply
from bot.chat.core.routes import route
from bot.chat.core.wording import game_name, result_text
from bot.chat.table.message import scene_reply
from bot.i18n.arguments import Name
from bot.service.coach.rivals import Rivalry, winner_of
from engine.fork import Fork
from engine.moves import DRAW
from engine.rules import carried
from render.scene import Scene, Win
from render.text.moves import action_text


def rival_reply(rivalry: Rivalry) -> Reply:
    own, rival = rivalry
    text = say(
        "**{name}** ended here. Their best: {score}", name=Name(rival.owner.name), score=result_text(rival)
    )
    buttons = [
        Button(
            say("Where we differed"),
            route("fork", rival.id),
            BLUE,
            rival.id != own.stored.id and own.stored.has_moved,
        ),
        Button(say("Watch the replay"), route("watch", rival.id)),
    ]
    return scene_reply(
        own,
        Scene.still(rival.line_played)._replace(win=Win(winner_of(rivalry))),
        f"-# {game_name(own)}\n{text}",
        [buttons],
    )


def fork_reply(rivalry: Rivalry, fork: Fork) -> Reply:
    own, rival = rivalry
    view = fork.game.view
    choices = formatter_for(own).say(
        "You played **{own}** (gold), and {name} played **{theirs}** (blue).",
        own=action_text(view, (fork.move,), spoken=own.is_spoken),
        name=Name(rival.owner.name),
        theirs=action_text(fork.other_view, (fork.other_move,), spoken=own.is_spoken),
    )
    where = say("You first chose differently at your move {number}.", number=fork.game.move_number + 1)
    # With autoplay set differently, their move may need a card that you had yet to send home.
    is_in_view = fork.other_move == DRAW or carried(view, fork.other_move) == carried(
        fork.other_view, fork.other_move
    )
    scene = Scene.still(fork.game)._replace(
        marked=fork.other_move if is_in_view else None, marked_as=say("Their move"), played=fork.move
    )
    buttons = [
        Button(say("Try it from here"), route("retry", rival.id), BLUE),
        Button(say("Their last table"), route("final", rival.id)),
    ]
    return scene_reply(own, scene, f"-# {game_name(own)}\n{where} {choices}", [buttons])
