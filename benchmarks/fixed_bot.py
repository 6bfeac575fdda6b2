"""The floor and the plain baseline: discord.py answering everything with one table and its buttons.

With `plain`, the picture is saved as a default RGBA PNG at each press. Only the load benchmark runs this.
"""

import sys
from dataclasses import replace

import discord

from benchmarks.table import save_plainly
from bot.chat.app.connection import redirect
from bot.chat.table.message import table_reply
from bot.model.game import Deal, StoredGame
from bot.model.parties import Person
from bot.model.player import Player
from bot.model.session import GameSession
from bot.settings import load_settings
from engine.coach.hints import follow_hints
from engine.game import Game
from engine.variants import BATSFORD
from render.scene import Scene
from render.table import draw_table, table_png


def main(plain: bool) -> None:
    settings = load_settings()
    redirect(settings)
    game = follow_hints(Game(BATSFORD, 2)).rewind(60)
    stored = StoredGame(1, Person(1, "user1"), Deal(game.variant, game.seed), 0, done=game.done)
    reply = table_reply(GameSession(stored, Player(1), None, 0))
    png, picture = table_png(Scene.of(game)), draw_table(Scene.of(game)).convert("RGBA")
    client = discord.AutoShardedClient(intents=discord.Intents.none())

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        answer = replace(reply, file=reply.file._replace(data=save_plainly(picture) if plain else png))
        if interaction.message:
            await interaction.response.edit_message(**answer.to_edit())
        else:
            await interaction.response.send_message(**answer.to_send())

    client.run(settings.token)


if __name__ == "__main__":
    main(sys.argv[1:] == ["plain"])
