"""The gateway: sessions that can be dropped and resumed."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.standin import payloads
from tests.support.standin.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    recent: deque[Json] = field(default_factory=lambda: deque(maxlen=200))
    resumes: int = 0

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        self.recent.append({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        with suppress(ConnectionError):
            await self.socket.send_json(self.recent[-1])


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.is_down, self.refused = False, 0
        self.sessions: dict[int, Session] = {}
        self.identified: asyncio.Queue[int] = asyncio.Queue()

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        if self.is_down:
            self.refused += 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type == WSMsgType.TEXT:
                await self._receive(socket, frame.json())
        return socket

    async def _receive(self, socket: web.WebSocketResponse, frame: Json) -> None:
        data = frame["d"]
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif frame["op"] == _IDENTIFY:
            shard = data["shard"][0]
            session = self.sessions[shard] = Session(socket)
            ready = {
                "user": payloads.BOT_USER,
                "guilds": [],
                "shard": data["shard"],
                "application": payloads.APPLICATION,
            }
            await session.dispatch(
                "READY", ready | {"session_id": str(shard), "resume_gateway_url": self.url}
            )
            self.identified.put_nowait(shard)
        elif frame["op"] == _RESUME:
            session = self.sessions[int(data["session_id"])]
            session.socket, session.resumes = socket, session.resumes + 1
            for missed in [event for event in session.recent if event["s"] > data["seq"]]:
                await socket.send_json(missed)
            await session.dispatch("RESUMED", {})
