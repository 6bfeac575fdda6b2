"""A loopback relay in front of a server, which counts round trips, and can delay, cut or go silent."""

import asyncio
import socket
from contextlib import suppress


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Relay:
    def __init__(self, port, delay=0):
        self.round_trips, self._delay = 0, delay
        self._target, self._writers, self._silent = port, [], set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._server.close()

    def cut(self):
        for writer in self._writers:
            writer.close()

    def silence(self):
        self._silent.update(self._writers)

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, far_writer]
        last = []
        await asyncio.gather(
            self._pass(reader, far_writer, last, True), self._pass(far_reader, writer, last, False)
        )

    async def _pass(self, reader, writer, last, is_request):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                self.round_trips += is_request and last != [True]
                last[:] = [is_request]
                if is_request and self._delay:
                    await asyncio.sleep(self._delay)
                if writer not in self._silent:
                    writer.write(data)
        writer.close()
