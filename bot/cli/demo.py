"""`batsford demo`: the real bot, in simcord's imitation of Discord."""

import asyncio
import logging
import time
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.chat.app.client import Client
from bot.chat.app.demo import MANAGER, add_skip_command
from bot.chat.app.scheduler import run_scheduler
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
# simcord's clock starts here.
_SIMCORD_EPOCH = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class _Clock:
    """Runs at the real rate, and can skip. simcord's own stands still, so it is moved to match."""

    def __init__(self) -> None:
        self._shift = _SIMCORD_EPOCH - time.time()
        self.preview: Any = None

    def __call__(self) -> float:
        now = time.time() + self._shift
        if self.preview:
            self.preview.env.backend.clock.elapsed = now - _SIMCORD_EPOCH
            # The page words "2 minutes ago" by this.
            self.preview.capture_time = self.preview.env.now()
        return now

    def skip(self, seconds: float) -> None:
        self._shift += seconds


def _look_harder_unattended(looks: Any, preview: Any) -> None:
    """simcord would freeze its page until a look had ended, and it redraws only after an action."""
    look = looks.look

    def redraw(*_: object) -> None:
        for page in [*preview._pages.values()]:
            preview._publish(page, reason="refresh")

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


def main(port: int, no_browser: bool) -> int:
    if not find_spec("simcord"):
        raise SetupError("The demo needs the demo extra: pip install '.[demo]' in the project's folder.")
    start_logging(level=logging.WARNING)
    with TemporaryDirectory(prefix="batsford-demo-") as folder:
        asyncio.run(_demo(Path(folder, "demo.db"), port, no_browser))
    return 0


async def _demo(file: Path, port: int, no_browser: bool) -> None:
    # It patches discord.py, so a connected bot must never import it.
    import simcord

    stop = stop_requested()
    clock = _Clock()
    restyle(file.parent)
    _take_every_tap()
    async with open_services(Database(f"sqlite:///{file}"), clock=clock) as services:
        client = Client(services, Settings(shard_count=1))
        add_skip_command(client, clock.skip)
        async with simcord.run(client, shard_count=1, settle_timeout=_SETTLE_SECONDS) as discord:
            discord.backend.bot_user.name = "Batsford"
            server = discord.create_guild("Batsford demo")
            channel = server.create_text_channel("solitaire")
            managers = server.create_role("Managers", permissions=MANAGER)
            players = [
                server.add_member(discord.create_user(name), roles=roles)
                for name, roles in zip(_PLAYERS, ([managers], []), strict=True)
            ]
            # The demo should open on a table, and not on a note for its manager.
            await services.admin.is_welcome_due(Actor(players[0].id, "", server.id)._replace(is_manager=True))
            await players[0].slash(channel, "new")
            scheduler = asyncio.create_task(run_scheduler(client, services))
            try:
                async with discord.preview(channel, viewers=players, layout="channel", port=port) as preview:
                    clock.preview = preview
                    _look_harder_unattended(services.deep_analysis, preview)
                    print(f"Play at {preview.url}\nPress Ctrl+C to stop. The demo's games are not kept.")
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
