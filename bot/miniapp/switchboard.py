"""Who may have a socket, and how fast it is listened to."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from bot.display.explain import explain
from bot.display.i18n import _, speaking
from bot.miniapp.connection import Connection
from bot.miniapp.line import Line
from bot.miniapp.requests import Hello, Ping, is_costly
from bot.miniapp.sign_in import Launch, SignInError, sign_in
from bot.miniapp.surroundings import Surroundings
from bot.runtime import metrics
from bot.runtime.rate_limit import RateLimit, Spending
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError

MOST_OF_ONE_PERSON = 6
_MOST_SOCKETS = 10_000
_HELLO_SECONDS = 8
_ANY, _COSTLY = RateLimit(60, 0.04), RateLimit(20, 0.5)  # for one person, over all his sockets


class Switchboard:
    """`signed_in` tells the listener that a socket is no stranger's. An address may be a proxy's, so none counts."""

    def __init__(self, around: Surroundings, signed_in: Callable[[web.Request], None]) -> None:
        self._around, self._signed_in = around, signed_in
        self._lines: dict[int, list[Line]] = {}  # by person, oldest first
        self._count, self._limit, self._spending = 0, _socket_limit(), Spending()
        self._stopping, self._tasks = False, Tasks()

    async def answer(self, request: web.Request) -> web.StreamResponse:
        line = Line(request)
        await line.socket.prepare(request)
        if launch := await self._hello(line):
            self._signed_in(request)
            self._add(launch, line)
            try:
                await self._serve(launch, line)
            finally:
                self._remove(launch.who.id, line)
        return line.socket

    async def stop(self, site: web.Application) -> None:
        self._stopping = True
        await asyncio.gather(*(line.end("stopping") for own in self._lines.values() for line in own))
        await self._tasks.finish(0)

    async def _hello(self, line: Line) -> Launch | None:
        try:
            async with asyncio.timeout(_HELLO_SECONDS):
                hello = await line.receive()
            if not isinstance(hello, Hello):
                await line.end("junk")
                return None
            launch = sign_in(hello.init_data, self._around.token, self._around.documents.time.now())
        except TimeoutError:
            await line.end("silent")
        except SignInError as error:
            await line.end("unsigned", _refusal(error.expired))
        else:
            user = launch.who.id
            if not self._stopping and self._count < self._limit and self._spending.allows((user, Hello), _COSTLY):
                return launch._replace(table=hello.table or launch.table)
            await line.end("busy")
        return None

    def _add(self, launch: Launch, line: Line) -> None:
        own = self._lines.setdefault(launch.who.id, [])
        own.append(line)
        self._count += 1
        metrics.SOCKETS.inc()
        if len(own) > MOST_OF_ONE_PERSON:
            with speaking(launch.who.language or "ru"):
                self._tasks.start(own.pop(0).end("displaced", _("The card table is open in another window.")))

    def _remove(self, user: int, line: Line) -> None:
        self._count -= 1
        metrics.SOCKETS.dec()
        if line in (own := self._lines.get(user, [])):
            own.remove(line)
            if not own:
                del self._lines[user]

    async def _serve(self, launch: Launch, line: Line) -> None:
        connection = Connection(self._around, launch.who, line.send, self._spending)
        listening = self._tasks.start(self._listen(launch.who.id, line, connection))
        try:
            await connection.run(launch.table)
        except StoreUnavailableError:
            await line.end("store")  # the page connects again, and repeats what it had sent
        except Exception as error:
            with speaking(connection.language):
                await line.end("failed", explain(error))
        finally:
            listening.cancel()
        if not self._stopping:  # the page will soon be back, so its chat need not stir
            with suppress(StoreUnavailableError):
                await connection.withdraw()

    async def _listen(self, user: int, line: Line, connection: Connection) -> None:
        """A flood is read slowly rather than refused, so that a fast player never loses a move."""
        try:
            while not line.ended:
                request = await line.receive()
                limit = _COSTLY if is_costly(request) else _ANY
                while not line.ended and not self._spending.allows((user, limit), limit):
                    await asyncio.sleep(limit.seconds)
                if isinstance(request, Ping):
                    await line.send({"type": "pong"})  # out of turn, or a slow command would pass for a dead socket
                elif request:
                    await connection.take(request)
        finally:
            connection.finish()


def _socket_limit() -> int:
    """Half of the descriptors that the process may have, once it has asked for as many as it needs."""
    if sys.platform == "win32":
        return _MOST_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(hard, 2 * _MOST_SOCKETS)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return _MOST_SOCKETS if soft == resource.RLIM_INFINITY else min(_MOST_SOCKETS, soft // 2)


def _refusal(expired: bool) -> str:
    """In both languages, since what was not signed cannot be trusted even for that."""
    texts = []
    for language in ("ru", "en"):
        with speaking(language):
            texts.append(
                _("This window has been open too long. Close it, and open the card table again.")
                if expired
                else _("Open the card table from Telegram, with the bot's button.")
            )
    return "\n".join(texts)
