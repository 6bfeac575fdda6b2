"""The REST side: it keeps messages, holds the bot to Discord's deadline and limits, and fails on request."""

import asyncio
import json
import math
import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

from bot.i18n import CODES, language_for
from tests.support.standin import payloads
from tests.support.standin.gateway import Gateway
from tests.support.standin.limits import broken_layout, broken_limits
from tests.support.standin.payloads import APPLICATION_ID, EPHEMERAL, LAYOUT, Json
from tests.support.standin.queueing import Waits, waited_since, waits_of

TOKEN = "stand-in.bot.token"
DEADLINE_SECONDS = 3
# How long a test waits for what must come. It is long, so that a slow machine passes too.
PATIENCE_SECONDS = 180
_KEPT_SECONDS = 30
_NONCE_SECONDS = 180
_TOKEN_SECONDS = 15 * 60
_ENTRY_POINT = 4
_MOST_FILES = 10
# It only ends a loading state, so that the answer can be public.
_INTERIM = {language_for(code).template("Ready.") for code in CODES}
_LOADING, _SILENT, _UPDATE, _CHOICES, _FORM = 5, 6, 7, 8, 9


@dataclass
class Interaction:
    payload: Json
    expires: float  # by the stand-in's clock
    waits: Waits  # as they stood when it was sent
    sent_at: float = field(default_factory=time.perf_counter)
    answered_after: float | None = None
    deferred: bool = False
    is_loading: bool = False
    original: Json | None = None
    shown: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)

    async def message(self, seconds: float = PATIENCE_SECONDS) -> Json:
        """The next thing that its player sees."""
        return await asyncio.wait_for(self.shown.get(), seconds)


@dataclass
class Fault:
    request: str  # a pattern for "METHOD /path"
    status: int = 0  # 0 only delays
    code: int = 0
    delay: float = 0
    until: Callable[[], object] = lambda: True  # it is held back for longer, until this is true
    retry_after: float = 0.2
    is_global: bool = False
    lands: bool = False  # the request has its effect, and only the answer is lost
    hangs_up: bool = False


class _InvalidBodyError(Exception):
    """Its arguments are the rules that were broken."""


class StandIn:
    # In tests, but in no benchmark, the deadline stands still while either side waits for a core.
    excuses_a_busy_machine = False

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.pids = [os.getpid()]  # its own, and the bots'
        self.clock, self.limited_until = clock, 0.0
        self.deadline_seconds: float = DEADLINE_SECONDS
        self.uploads: dict[str, list[Json]] = {}  # by message, with those that only a component shows
        self.readers: dict[str, int] = {}  # of each private message
        self.deleted_channels: set[int] = set()
        self.archived_threads: set[int] = set()
        self.roles: list[Json] = []
        self.pings: list[Json] = []  # the new messages that notified anyone
        self.weather: Callable[[str], Fault | None] = lambda _request: None  # for faults at random
        self.on_write: Callable[[Json], None] = lambda _message: None
        self._nonces: dict[str, tuple[str, float]] = {}
        self.gateway = Gateway()
        self.interactions: dict[str, Interaction] = {}
        self.messages: dict[str, Json] = {}
        self.commands: list[Json] = []
        self.requests: list[str] = []
        self.faults: list[Fault] = []
        self.complaints: list[str] = []
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0}
        self.latency = 0.0
        self.most_at_once = self._at_once = 0

    async def __aenter__(self) -> Self:
        application = web.Application(client_max_size=10 * 2**20)
        application.add_routes(
            [web.get("/", self.gateway.connect), web.route("*", "/api{path:.*}", self._rest)]
        )
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        address = "{}:{}".format(*self._runner.addresses[0])
        self.api_url, self.gateway.url = f"http://{address}/api", f"ws://{address}/"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def files(self) -> dict[str, set[str]]:
        """The names of each message's files."""
        return {id_: {file["filename"] for file in files} for id_, files in self.uploads.items()}

    def begin(self, payload: Json) -> Interaction:
        """Expect an answer to this interaction."""
        waits = waits_of(self.pids) if self.excuses_a_busy_machine else {}
        interaction = Interaction(payload, self.clock() + _TOKEN_SECONDS, waits)
        return self.interactions.setdefault(payload["token"], interaction)

    async def deliver(self, payload: Json, shard: int = 0) -> Interaction:
        interaction = self.begin(payload)
        await self.gateway.sessions[shard].dispatch("INTERACTION_CREATE", payload)
        return interaction

    def forget_answered(self) -> None:
        """Keeps a long run's memory level."""
        long_ago = time.perf_counter() - _KEPT_SECONDS
        self.interactions = {
            token: each for token, each in self.interactions.items() if each.sent_at > long_ago
        }
        self.requests.clear()

    async def _rest(self, request: web.Request) -> web.Response:
        line, body = f"{request.method} {request.match_info['path']}", await _body(request)
        self.requests.append(line)
        if self.latency:
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            await asyncio.sleep(self.latency)
            self._at_once -= 1
        is_limited = not re.match(r"\w+ /(interactions|webhooks)/", line)
        if is_limited and self.clock() < self.limited_until:
            return _error(429, 0, self.limited_until - self.clock(), True)
        if fault := next((fault for fault in self.faults if re.search(fault.request, line)), None):
            self.faults.remove(fault)
        if fault := fault or self.weather(line):
            await asyncio.sleep(fault.delay)
            while not fault.until():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            if fault.is_global:
                self.limited_until = self.clock() + fault.retry_after
            if fault.lands:
                self._answer(request, line, body)
            if fault.hangs_up:
                request.transport.close()
            if fault.status:
                return _error(fault.status, fault.code, fault.retry_after, fault.is_global)
        return self._answer(request, line, body)

    def _answer(self, request: web.Request, line: str, body: Any) -> web.Response:
        try:
            return self._route(request, line, body)
        except _InvalidBodyError as error:
            self.complaints += error.args
            return _error(400, 50035)

    def _route(self, request: web.Request, line: str, body: Any) -> web.Response:
        if isinstance(body, dict) and (broken := [*broken_limits(body.get("data") or body)]):
            raise _InvalidBodyError(*broken)
        match line.replace(" /", "/").split("/"):
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(self.interactions[token], body)
            case [method, "webhooks", _, token, *rest]:
                return self._webhook(method, self.interactions[token], rest[-1] if rest else "", body)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        return self._as_bot(line.replace(" /", "/").split("/"), body, request.query)

    def _as_bot(self, words: list[str], body: Any, query: Any) -> web.Response:
        match words:
            case [_, "channels", channel_id, *_] if int(channel_id) in self.deleted_channels:
                return _error(404, 10003)
            case ["PATCH", "channels", channel_id, *_] if int(channel_id) in self.archived_threads:
                return _error(400, 50083)
            case ["GET", "channels", channel_id]:
                return _json(payloads.channel(int(channel_id)))
            case ["GET", "guilds", _, "channels"]:
                return _json([])
            case ["GET", "guilds", _, "roles"]:
                return _json(self.roles)
            case ["GET", "attachments", _]:
                return _error(404, 0)
            case ["GET", "users", "@me"]:
                return _json(payloads.BOT_USER)
            case ["GET", "oauth2", "applications", "@me"]:
                return _json(payloads.APPLICATION)
            case ["GET", "gateway", "bot"]:
                return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins})
            case ["GET", "gateway"]:
                return _json({"url": self.gateway.url})
            case [method, "applications", _, "commands"]:
                if method == "PUT":
                    if _ENTRY_POINT in {each["type"] for each in self.commands} - {
                        each["type"] for each in body
                    }:
                        return _error(400, 50240)
                    self.commands = [
                        command | {"id": "1", "application_id": APPLICATION_ID} for command in body
                    ]
                is_whole = method == "PUT" or query.get("with_localizations") == "true"
                return _json(
                    [
                        {k: v for k, v in each.items() if is_whole or "localiz" not in k}
                        for each in self.commands
                    ]
                )
            case ["POST", "channels", channel_id, "messages"]:
                return self._post(channel_id, body)
            case [method, "channels", _, "messages", message_id]:
                return self._change(method, self.messages.get(message_id), body)
        self.complaints.append(f"no such route: {words}")
        return _error(404, 0)

    def _post(self, channel_id: str, body: Json) -> web.Response:
        earlier, until = self._nonces.get(body.get("nonce", ""), ("", 0))
        if body.get("enforce_nonce") and self.clock() < until:
            return _json(self.messages[earlier]) if earlier in self.messages else _error(404, 10008)
        self.archived_threads.discard(int(channel_id))
        message = self._write(payloads.new_message(channel_id), body)
        self._nonces[body.get("nonce", "")] = (message["id"], self.clock() + _NONCE_SECONDS)
        return _json(message)

    def _callback(self, interaction: Interaction, body: Json) -> web.Response:
        age, kind = time.perf_counter() - interaction.sent_at, body["type"]
        if interaction.answered_after is not None:
            return _error(400, 40060)
        if age - waited_since(interaction.waits) > self.deadline_seconds:
            self.complaints.append("an answer came after the deadline")
            return _error(404, 10062)
        if kind == _LOADING and body.get("data", {}).get("flags", 0) & ~EPHEMERAL:
            raise _InvalidBodyError("a loading state takes only the ephemeral flag")
        if kind in (_CHOICES, _FORM):
            interaction.answered_after = age
            interaction.original = interaction.payload.get("message")
            interaction.shown.put_nowait(body["data"])
            return _json({"interaction": {"id": interaction.payload["id"], "type": 3}})
        pressed = interaction.payload.get("message")
        if kind in (_SILENT, _UPDATE):
            original = self.messages.get(pressed["id"], pressed)
        else:
            original = self._answer_to(interaction)
        # A silent deferral changes nothing, so it cannot bring a deleted message back.
        message = original if kind == _SILENT else self._write(original, body.get("data", {}))
        interaction.original = original
        interaction.answered_after, interaction.deferred = age, kind in (_LOADING, _SILENT)
        interaction.is_loading = kind == _LOADING
        answer = {
            "id": interaction.payload["id"],
            "type": 2,
            "response_message_id": message["id"],
            "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
        }
        if interaction.deferred:
            return _json({"interaction": answer})
        if _shows_something(body.get("data", {})):
            interaction.shown.put_nowait(message)
        return _json({"interaction": answer, "resource": {"type": kind, "message": message}})

    def _webhook(self, method: str, interaction: Interaction, message_id: str, body: Json) -> web.Response:
        if interaction.original is None:
            return _error(404, 10015)
        if self.clock() > interaction.expires:
            return _error(401, 50027)
        was_loading, interaction.is_loading = interaction.is_loading, False
        if method == "POST" and was_loading:
            # It takes over the loading message, and is as private as that.
            method, message_id = "PATCH", "@original"
        if method == "POST":
            message = self._write(self._answer_to(interaction), body)
            interaction.shown.put_nowait(message)
            return _json(message)
        message = self.messages.get(interaction.original["id"] if message_id == "@original" else message_id)
        response = self._change(method, message, body)
        if message and method == "PATCH" and _shows_something(body):
            interaction.shown.put_nowait(dict(message))
        return response

    def _answer_to(self, interaction: Interaction) -> Json:
        """A new message, which if it is private only this interaction's player can read."""
        message = payloads.new_message(interaction.payload["channel_id"])
        self.readers[message["id"]] = payloads.sender_of(interaction.payload)
        return message

    def _change(self, method: str, message: Json | None, body: Json) -> web.Response:
        if not message:
            return _error(404, 10008)
        if method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        return _json(self._write(message, body))

    def _write(self, message: Json, body: Json) -> Json:
        """Store a change, and give the message as it now is."""
        id_, is_new = message["id"], message["id"] not in self.messages
        after = dict(message)
        for key, cleared in {"content": "", "embeds": [], "components": []}.items():
            if key in body:
                after[key] = body[key] or cleared
        if body.get("flags") is not None:
            # Whether a message is private never changes.
            after["flags"] = body["flags"] & LAYOUT | message["flags"] & EPHEMERAL
            if is_new:
                after["flags"] |= body["flags"] & EPHEMERAL
        files = self.uploads.get(id_, [])
        if "attachments" in body:
            files = self._files_after(message, body["attachments"])
        if broken := [*broken_layout(message, after, files)]:
            raise _InvalidBodyError(*broken)
        message |= after | {"attachments": [] if after["flags"] & LAYOUT else files}
        if files or id_ in self.uploads:
            self.uploads[id_] = files
        allowed = body.get("allowed_mentions") or {}
        if is_new and (allowed.get("users") or allowed.get("roles")):
            self.pings.append(message)
        self.messages[message["id"]] = message
        self.on_write(message)
        return dict(message)

    def _files_after(self, message: Json, listed: list[Json]) -> list[Json]:
        """An upload is listed by a small number, and gets an id. An id keeps a file that is still there."""
        held = {file["id"]: file for file in self.uploads.get(message["id"], ())}
        files = []
        for file in listed:
            if int(file["id"]) < _MOST_FILES:
                files.append(file | {"id": str(payloads.snowflake()), "size": 0, "url": "", "proxy_url": ""})
            elif str(file["id"]) in held:
                files.append(held[str(file["id"])])
        return files


def _shows_something(body: Json) -> bool:
    """An edit that only resets a menu does not."""
    return bool(body.get("content") or body.get("components")) and body.get("content") not in _INTERIM


async def _body(request: web.Request) -> Any:
    try:
        raw = await request.read()
    except ConnectionError:
        raise web.HTTPBadRequest(text="the bot was killed in the middle of this request") from None
    if request.content_type.startswith("multipart"):
        # The JSON part comes first, and is one line.
        raw = raw.partition(b"\r\n\r\n")[2].partition(b"\r\n")[0]
    return json.loads(raw or "{}")


def _json(value: object, status: int = 200) -> web.Response:
    # discord.py wants exactly this content type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "stand-in"}
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _error(status: int, code: int, retry_after: float = 0.2, is_global: bool = False) -> web.Response:
    said = {
        "message": "refused by the stand-in",
        "code": code,
        "retry_after": retry_after,
        "global": is_global,
    }
    response = _json(said, status)
    if status == 429:
        response.headers["Retry-After"] = str(math.ceil(retry_after))
    if is_global:
        response.headers["X-RateLimit-Global"] = "true"
    return response
