"""A TCP relay on loopback, which a test may cut: it stands for a TLS proxy or a balancer."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target, host="127.0.0.1", ssl=None):
        self._target, self._host, self._port, self._ssl = target.split(":"), host, 0, ssl
        self._server, self._writers = None, set()

    @property
    def address(self):
        return f"{self._host}:{self._port}"

    async def __aenter__(self):
        await self.open()
        return self

    async def __aexit__(self, *_):
        await self.cut()

    async def open(self):
        self._server = await asyncio.start_server(self._serve, self._host, self._port, ssl=self._ssl)
        self._port = self._server.sockets[0].getsockname()[1]

    async def cut(self):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0.01)

    async def _serve(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection(*self._target)
        except OSError:
            writer.close()
            return
        self._writers |= {writer, far_writer}
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
