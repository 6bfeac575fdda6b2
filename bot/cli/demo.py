"""`batsford demo`: the real bot, in simcord's imitation of Discord."""

import asyncio
import logging
import time
import webbrowser
from contextlib import suppress
from contextvars import Context
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.chat.app.client import Client
from bot.chat.app.demo import MANAGER, add_skip_command, post_again
from bot.chat.app.scheduler import run_scheduler
from bot.cli.demo_folder import DATABASE, FOLDER, holding_folder, read_skipped, save_skipped
from bot.cli.demo_style import restyle
from bot.cli.signals import stop_requested
from bot.db.database import Database
from bot.errors import SetupError
from bot.logs import start_logging
from bot.model.player import Actor
from bot.service.coach.deep_analysis import Progress
from bot.service.games.refs import Ref
from bot.service.services import open_services
from bot.settings import Settings

_PLAYERS = ("Player One", "Player Two")
# simcord waits for the bot to fall idle after each action, and an analysis takes a while.
_SETTLE_SECONDS = 120
# simcord makes ids from the time. Made at this one, in seconds on its clock, they are the same at each start.
_FOUNDED = 24 * 3600


class _Clock:
    """The real time, and all that was ever skipped. simcord's own stands still, so it is moved to match."""

    def __init__(self) -> None:
        self.skipped = read_skipped()
        self.discord: Any = None
        self.preview: Any = None

    def __call__(self) -> float:
        now = time.time() + self.skipped
        if self.discord:
            self.discord.backend.clock.advance(max(now - self.discord.now().timestamp(), 0))
        if self.preview:
            # The page words "2 minutes ago" by this.
            self.preview.capture_time = self.discord.now()
        return now

    def skip(self, seconds: int) -> None:
        save_skipped(self.skipped + seconds)
        self.skipped += seconds
        # If simcord's clock jumped any later, it would time out whatever /skip was then waiting for.
        self()


def _look_harder_unattended(looks: Any, preview: Any) -> None:
    """simcord would freeze its page until a look had ended, and it redraws only after an action."""
    look = looks.look

    def redraw(*_: object) -> None:
        for page in [*preview._pages.values()]:
            # In the bot's context time.monotonic is simcord's clock, by which every page has long expired.
            Context().run(preview._publish, page, reason="refresh")

    async def unattended(actor: Actor, ref: Ref, progress: Progress) -> object:
        async def shown(*so_far: Any) -> bool:
            goes_on = await progress(*so_far)
            redraw()
            return goes_on

        if press := asyncio.current_task():
            press.add_done_callback(redraw)
        return await preview.env.external_wait(look(actor, ref, shown), reason="a harder look")

    looks.look = unattended


def _take_every_tap() -> None:
    """simcord drops a tap if its page has been redrawn since, as during a harder look. Discord does not."""
    from simcord.preview._actions import ACTION_SPECS

    for kind in ("click", "select"):
        object.__setattr__(ACTION_SPECS[kind], "revision_bound", False)


def main(port: int, no_browser: bool, fresh: bool) -> int:
    if not find_spec("simcord"):
        raise SetupError("The demo needs the demo extra. Install again with it, as in: pip install '.[demo]'")
    start_logging(level=logging.WARNING)
    with holding_folder(fresh=fresh), TemporaryDirectory(prefix="batsford-demo-") as styles:
        restyle(Path(styles))
        _take_every_tap()
        asyncio.run(_demo(port, no_browser))
    return 0


def _found_server(discord: Any) -> tuple[Any, list[Any]]:
    """Its channel and its players. Kept games know them by their ids, which depend on this order."""
    discord.backend.clock.elapsed = _FOUNDED
    discord.backend.bot_user.name = "Batsford"
    server = discord.create_guild("Batsford demo")
    channel = server.create_text_channel("solitaire")
    managers = server.create_role("Managers", permissions=MANAGER)
    return channel, [
        server.add_member(discord.create_user(name), roles=roles)
        for name, roles in zip(_PLAYERS, ([managers], []), strict=True)
    ]


async def _fill_channel(client: Client, channel: Any, player: Any) -> None:
    services = client.services
    manager = Actor(player.id, "", channel.guild.id, channel.id, is_manager=True)
    # The demo should open on a table, and not on a note for its manager.
    await services.admin.is_welcome_due(manager)
    await post_again(client, channel.guild.id, await services.daily.today(manager))
    has_a_table = await services.play.current_id(manager) or await services.shared_tables.live_here(manager)
    await player.slash(channel, "table" if has_a_table else "new")


def _greeting(url: str, skipped: int) -> str:
    ahead = f"Its clock is {skipped // 3600} h ahead, after /skip. " if skipped else ""
    return (
        f"Play at {url}\nPress Ctrl+C to stop. The demo's games are kept in {FOLDER.absolute()}.\n"
        f"{ahead}To delete the games and begin again, add --fresh."
    )


async def _demo(port: int, no_browser: bool) -> None:
    # It patches discord.py, so a connected bot must never import it.
    import simcord

    stop = stop_requested()
    clock = _Clock()
    async with open_services(Database(f"sqlite:///{DATABASE}"), clock=clock) as services:
        # simcord remembers no command.
        await services.forget_syncs()
        client = Client(services, Settings(shard_count=1))
        add_skip_command(client, clock.skip)
        async with simcord.run(client, shard_count=1, settle_timeout=_SETTLE_SECONDS) as discord:
            channel, players = _found_server(discord)
            await discord.settle()
            clock.discord = discord
            await _fill_channel(client, channel, players[0])
            scheduler = asyncio.create_task(run_scheduler(client, services))
            try:
                async with discord.preview(channel, viewers=players, layout="channel", port=port) as preview:
                    clock.preview = preview
                    _look_harder_unattended(services.deep_analysis, preview)
                    print(_greeting(preview.url, clock.skipped))
                    if not no_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    closed = asyncio.create_task(preview.wait_closed())
                    closed.add_done_callback(lambda _: stop.set())
                    await stop.wait()
            except OSError as error:
                raise SetupError(f"Cannot serve the demo on port {port}: {error.strerror}.") from None
            finally:
                scheduler.cancel()
                with suppress(asyncio.CancelledError):
                    await scheduler
