"""The coach's answer to "Can this still be won?", and the steps of a winning line."""

from dataclasses import replace

from bot.chat.messages.controls import ref_of
from bot.chat.messages.table import scene_reply
from bot.chat.messages.wording import game_name
from bot.chat.reply import BLUE, Button, Reply
from bot.chat.routes import route
from bot.records import Table
from bot.service.analysis import Analysis
from bot.service.coach import Step
from bot.service.play import Ref
from engine.coach.solver import Verdict
from engine.game import Game
from render.table import Scene
from render.words import action_text, count


def progress_reply(table: Table, searches: int) -> Reply:
    doing = (
        f"Looking back through your game: {count(searches, 'position')} done…"
        if searches
        else "Looking for a win from here…"
    )
    return Reply(f"-# {game_name(table)}\n🔎 {doing}")


def analysis_reply(table: Table, analysis: Analysis) -> Reply:
    verdict, last_won, first_lost, winning_log = analysis
    game, heading = table.game, f"-# {game_name(table)}\n"
    answer = (
        "**No, this can't be won any more.**"
        if verdict == Verdict.LOST
        else "**I can't tell whether this can be won.**"
    )
    if last_won is None:
        return Reply(f"{heading}{answer} {_without_a_win(game, first_lost)}")

    line = replace(game, done=winning_log, undone="")
    walk = Button("Step through a win", route("step", ref_of(table), 0))
    if verdict == Verdict.WINNABLE:
        length = count(line.move_count - game.move_count, "move")
        return Reply(f"{heading}**Yes, this can still be won.** I found a win {length} from here.", [[walk]])

    view = game.rewind(last_won).view
    played, wins = (action_text(view, g.actions[last_won], spoken=table.is_spoken) for g in (game, line))
    there = (
        f"Here, {_place(game, last_won)}, it could still be won. You played **{played}**; **{wins}** wins."
    )
    if first_lost == last_won + 1:
        extent = "That was the move that lost it."
    elif first_lost is None:
        extent = "I proved nothing about the positions since, so your move may be fine too."
    else:
        extent = (
            f"The game was lost between here and move {game.rewind(first_lost).move_count}; "
            "I can't prove just where."
        )
    rewind = Button("Rewind to here", route("go", ref_of(table), 0), BLUE)
    scene = Scene(view, marked=line.actions[last_won][0], marked_as="This wins")
    return scene_reply(table, scene, f"{heading}{answer}\n{there} {extent}", [[rewind, walk]])


def step_reply(step: Step) -> Reply:
    table, line, game, number, steps = step
    ref, scene = Ref(table.saved.id, line.revision), Scene.of(game)
    text = "Every card is home."
    if number < steps:
        action = game.redo().last_action
        scene = scene._replace(marked=action[0], marked_as=f"Step {number + 1}")
        text = f"Step {number + 1} of {steps}: **{action_text(game.view, action, spoken=table.is_spoken)}**"
    buttons = [
        Button("Back", route("step", ref, number - 1), enabled=number > 0),
        Button("Next", route("step", ref, number + 1), BLUE, number < steps),
        Button("Skip 10", route("step", ref, number + 10), enabled=number < steps),
        Button("Play from here", route("go", ref, number), enabled=number < steps),
    ]
    return scene_reply(table, scene, f"-# {game_name(table)} · a winning line\n{text}", [buttons])


def _without_a_win(game: Game, first_lost: int | None) -> str:
    if first_lost is None:
        return "In the time that I have, I found neither a win nor a proof that there is none."
    if first_lost == 0:
        return "This deal could never be won, so it was nothing you did."
    return (
        f"It was lost {_place(game, first_lost)} at the latest, and I found no win from any earlier position."
    )


def _place(game: Game, actions: int) -> str:
    return f"after move {game.rewind(actions).move_count}" if actions else "at the deal"
