"""Reaching Discord, serving it, and leaving it with no work half done."""

import asyncio
import logging
import platform
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord
import yarl

from bot.chat.app.client import Client
from bot.chat.app.clock import DiscordClock
from bot.chat.app.health import serving_health
from bot.chat.app.scheduler import note_uptime, run_scheduler
from bot.errors import SetupError
from bot.service.services import Services
from bot.settings import Settings

log = logging.getLogger(__name__)

LOGIN_SECONDS = 120
DRAIN_SECONDS = 25
_REFUSED = (
    "Discord refused DISCORD_TOKEN. It may have been reset, or be another secret. Open your application at "
    "https://discord.com/developers/applications, choose Reset Token on its Bot page, and put the new token "
    "in the old one's place, in .env or the environment."
)
_CLOSE_CAUSES = {
    4004: _REFUSED,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards. Raise SHARD_COUNT, or leave it empty.",
}


class TokenRefused(SetupError):
    """Discord knows no bot by this token."""


async def serve(
    settings: Settings,
    services: Services,
    clock: DiscordClock,
    stop: asyncio.Event,
    announce: Callable[[str], None],
) -> None:
    """Answer players until `stop` is set. `announce` is given the invite link."""
    redirect(settings)
    with named_failures():
        async with Client(services, settings, clock) as client, serving_health(client, settings):
            serving = asyncio.create_task(_serve(client, settings, announce))
            stopping = asyncio.create_task(stop.wait())
            await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
            log.info("Stopping, once the work in hand is done")
            with suppress(TimeoutError):
                await asyncio.wait_for(client.dispatcher.locks.drain(), DRAIN_SECONDS)
            stopping.cancel()
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving


def redirect(settings: Settings) -> None:
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


@contextmanager
def named_failures() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRefused(_REFUSED) from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            _CLOSE_CAUSES.get(error.code, f"Discord closed the connection with code {error.code}.")
        ) from None
    except discord.RateLimited as limit:
        raise SetupError(
            f"Discord asks this bot to wait {limit.retry_after:.0f} s. Start it again then."
        ) from None
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord answered with an error: {error.status} {error.text[:200]}. Try again later, "
            "and check DISCORD_API_URL if it is set."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(
            f"The certificate of {error.host} was not accepted: {error.certificate_error}. "
            + _certificate_advice()
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        host = yarl.URL(discord.http.Route.BASE).host
        cause = str(error) or "it timed out"
        raise SetupError(
            f"Cannot reach Discord at {host} ({cause}). Check the network, and DISCORD_API_URL if it is set."
        ) from None


def _certificate_advice() -> str:
    checks = "this machine's clock and its CA certificates, and any proxy in between."
    if platform.system() == "Darwin":
        return (
            'If this Python is from python.org, run "Install Certificates.command", which is in its folder '
            f"under Applications. Otherwise check {checks}"
        )
    return f"Check {checks}"


async def _serve(client: Client, settings: Settings, announce: Callable[[str], None]) -> None:
    await asyncio.wait_for(client.login(settings.require_token()), LOGIN_SECONDS)
    await client.services.begin_serving(settings.token)
    announce(client.invite_link())
    loops = [
        asyncio.create_task(
            run_scheduler(client, client.services, presses=lambda: client.dispatcher.locks.in_hand)
        ),
        asyncio.create_task(note_uptime(client)),
    ]
    try:
        await _spare_logins(client, settings)
        await client.connect()
    finally:
        for loop in loops:
            loop.cancel()
        await asyncio.wait(loops)


async def _spare_logins(client: Client, settings: Settings) -> None:
    """Discord resets the token of a bot that uses up its day's logins. So once half are gone, pace them."""
    advised, _, limit = await client.http.get_bot_gateway()
    if limit["remaining"] < limit["total"] / 2:
        shards = len(settings.shard_ids or range(settings.shard_count or advised))
        seconds = limit["reset_after"] / 1000 * min(2 * shards / max(limit["remaining"], 1), 1)
        log.warning("Only %d logins are left for today, so this one waits %d s", limit["remaining"], seconds)
        await asyncio.sleep(seconds)
