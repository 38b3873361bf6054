"""The listening socket, which neither a stalled client nor a crowd of them can use up."""

import asyncio
import logging
import sys
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Self, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError

log = logging.getLogger(__name__)
_STRANGER_SECONDS = 10  # to send a request's head, and again for its body and the reply
_FRIEND_SECONDS = 120  # between the requests of a connection that has proved itself
_MAX_CONNECTIONS = 512
_ACCEPTED_AT_ONCE, _BACKLOG = 16, 1024
_WARNING_SECONDS = 600


def _is_our_fault(record: logging.LogRecord) -> bool:
    """The server would log a traceback for each client that sends junk or hangs up."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


_server_log = logging.getLogger(f"{__name__}.server")
_server_log.addFilter(_is_our_fault)


def _connection_limit() -> int:
    """A quarter of the descriptors, so that the store and the calls to Telegram always have theirs."""
    if sys.platform == "win32":
        return _MAX_CONNECTIONS
    import resource

    allowed = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return _MAX_CONNECTIONS if allowed == resource.RLIM_INFINITY else min(_MAX_CONNECTIONS, allowed // 4)


class _Connections:
    """When it is full the oldest stranger makes room, since turning newcomers away would lock Telegram out."""

    def __init__(self) -> None:
        self._strangers: OrderedDict[asyncio.Transport, asyncio.TimerHandle] = OrderedDict()
        self._friends: OrderedDict[asyncio.Transport, asyncio.TimerHandle] = OrderedDict()
        self._limit, self._quiet_until = _connection_limit(), 0.0

    def admit(self, connection: asyncio.Transport) -> None:
        if len(self._strangers) + len(self._friends) >= self._limit:
            self._drop(next(iter(self._strangers or self._friends)))
            if time.monotonic() > self._quiet_until:
                self._quiet_until = time.monotonic() + _WARNING_SECONDS
                log.warning("PREFERANS_LISTEN has %d connections open: dropping stalled ones", self._limit)
        self.renew(connection)

    def renew(self, connection: asyncio.Transport, friend: bool = False) -> None:
        self.forget(connection)
        among, seconds = (self._friends, _FRIEND_SECONDS) if friend else (self._strangers, _STRANGER_SECONDS)
        among[connection] = asyncio.get_running_loop().call_later(seconds, self._drop, connection)

    def forget(self, connection: asyncio.Transport) -> None:
        if timer := self._strangers.pop(connection, None) or self._friends.pop(connection, None):
            timer.cancel()

    def _drop(self, connection: asyncio.Transport) -> None:
        self.forget(connection)
        connection.abort()


class _Counted(asyncio.Protocol):
    """aiohttp's own protocol sets no limit on the number of connections, nor on the time to send a request."""

    def __init__(self, http: asyncio.Protocol, connections: _Connections) -> None:
        self._http, self._connections = http, connections

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.admit(self._transport)
        self._http.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._http.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()


_CONNECTIONS = web.AppKey("connections", _Connections)


def befriend(request: web.Request) -> None:
    """The request has proved who sent it, so its connection outlasts strangers' until its next request or a while."""
    if request.transport:
        request.app[_CONNECTIONS].renew(request.transport, friend=True)


def release(request: web.Request) -> None:
    """For a socket that is to stay open, and whose handler counts and times it from now on."""
    if request.transport:
        request.app[_CONNECTIONS].forget(request.transport)


@web.middleware
async def _renew(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    if request.transport:
        request.app[_CONNECTIONS].renew(request.transport)
    return await handler(request)


class Listener:
    """Serves a site inside `async with`. Entering raises OSError if the address cannot be had."""

    def __init__(self, site: web.Application, host: str, port: int) -> None:
        self._connections = site[_CONNECTIONS] = _Connections()
        site.middlewares.append(_renew)
        self._runner = web.AppRunner(site, access_log=None, logger=_server_log, shutdown_timeout=0.5)
        self._address = host, port

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            loop = asyncio.get_running_loop()
            self._server = await loop.create_server(self._connect, *self._address, backlog=_ACCEPTED_AT_ONCE)
        except OSError:
            await self._runner.cleanup()
            raise
        # asyncio's one figure is both the kernel's queue, which should be long, and the number that it accepts before
        # any can be dropped, which takes descriptors.
        for listening in self._server.sockets:
            with listening.dup() as same:
                same.listen(_BACKLOG)
        return self

    async def __aexit__(self, *error: object) -> None:
        self._server.close()
        await self._runner.cleanup()

    def _connect(self) -> _Counted:
        assert self._runner.server
        return _Counted(self._runner.server(), self._connections)
