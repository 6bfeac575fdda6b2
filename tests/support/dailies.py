"""What players do with a daily, through the real bot."""

import re
from itertools import count

from engine.coach.lines import with_line
from engine.coach.puzzles import short_win
from engine.moves import DRAW
from tests.support.friends import ANN, bring_half_way
from tests.support.stock import quick_win


async def attempt(person, peeks=0, variant="batsford"):
    """It is set down as half way home, which gives 2 stars. More peeks are a worse result."""
    await person.slash("settings", autoplay=False)
    await person.slash("daily", variant=variant)
    await bring_half_way(person.world.services, await person.stored())
    for _ in range(peeks):
        await person.slash("draw")
        await person.slash("undo")
    await person.slash("draw")
    return await person.resign()


async def begin_daily(person):
    """As `attempt`, but it is left unfinished."""
    await person.slash("daily")
    await bring_half_way(person.world.services, await person.stored())
    return await person.press("Draw")


async def solve_puzzle(person):
    """By the solver's line, press by press."""
    await person.slash("settings", autoplay=True)
    await person.slash("puzzle", daily=True)
    game = (await person.stored()).game
    for first, *rest in with_line(game, short_win(game.position)).actions:
        if "Finish" in person.last.buttons:
            return await person.press("Finish")
        await person.slash("move", move="draw until playable" if DRAW in rest else str(first))
    return person.last


async def forget(person):
    await person.slash("forget")
    await person.press("Delete everything")


async def exclude(manager, name):
    """Or put them back, if they are off the boards."""
    await manager.slash("setup")
    await manager.press("Leaderboards")
    await manager.choose(name)


def stars(board):
    """This week's."""
    this_week = board.text.partition("**Last week**")[0]
    return {name: int(number) for name, number in re.findall(r"(\w+) · (\d+) ?(?:star|⭐)", this_week)}


async def play_until(person, is_there, short_by=0):
    """Along a winning line of their current game."""
    session = await person.stored()
    line = quick_win(session.game)
    moves = next(number for number in count() if is_there(line.after_moves(number).view))
    there = line.after_moves(moves - short_by)
    actor = ANN._replace(
        id=person.member.id, name=session.stored.owner.name, guild_id=person.channel.guild.id
    )
    await person.world.services.play.advance(actor, session, [session.stored.with_log(there.done)])
    return await person.slash("table")


async def win(person):
    return await play_until(person, lambda view: view.won)
