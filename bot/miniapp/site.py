"""The card table's routes: its page, and the socket with the limits on it."""

import asyncio
import gzip
import mimetypes
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic_core import to_json

from bot.display.i18n import _, speaking
from bot.miniapp.connection import Connection
from bot.miniapp.requests import MAX_BYTES, Do, GoTo, Hello, Open, PageRequest, read_request
from bot.miniapp.screens.parts import Json
from bot.miniapp.sign_in import Launch, SignInError, sign_in
from bot.miniapp.surroundings import Surroundings
from bot.runtime.rate_limit import RateLimit, Spending
from bot.store.base import StoreUnavailableError

PAGE = Path(__file__).parent / "page"
MOST_OF_ONE_PERSON = 6
_MOST_CONNECTIONS = 10_000
_HELLO_SECONDS, _HEARTBEAT_SECONDS, _SEND_SECONDS = 8, 25, 10
_ANY, _COSTLY = RateLimit(60, 0.04), RateLimit(20, 0.5)  # of one person's requests, and of those that read much
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors https://web.telegram.org",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


class _File(NamedTuple):
    body: bytes
    compressed: bytes
    content_type: str
    tag: str

    @staticmethod
    def read(path: Path) -> "_File":
        body = path.read_bytes()
        kind = "text/javascript" if path.suffix == ".js" else mimetypes.guess_type(path.name)[0] or "text/plain"
        return _File(body, gzip.compress(body), kind, f'"{blake2b(body, digest_size=8).hexdigest()}"')


def _connection_limit() -> int:
    """Half of the descriptors that the process may have, once it has asked for as many as it needs."""
    if sys.platform == "win32":
        return _MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * _MOST_CONNECTIONS)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return _MOST_CONNECTIONS if soft == resource.RLIM_INFINITY else min(_MOST_CONNECTIONS, soft // 2)


class CardTableSite:
    """`signed_in` tells the listener that a socket is no stranger's. A `host` may frame the page, as Telegram does."""

    def __init__(self, around: Surroundings, signed_in: Callable[[web.Request], None], host: str = "") -> None:
        self._around, self._signed_in = around, signed_in
        self._files = {path.name: _File.read(path) for path in PAGE.iterdir() if path.is_file()}
        policy = f"{_HEADERS['Content-Security-Policy']} {host}".strip()
        self._headers = _HEADERS | {"Content-Security-Policy": policy}
        self._sockets: dict[int, list[web.WebSocketResponse]] = {}  # by person, oldest first
        self._count, self._limit, self._spending = 0, _connection_limit(), Spending()
        self._stopping = False

    def add_to(self, site: web.Application) -> None:
        routes = {"/app/ws": self._socket, "/app/": self._file, "/app/{name}": self._file, "/app": _to_page}
        site.add_routes(web.get(path, handler) for path, handler in routes.items())
        site.on_shutdown.append(self._close_all)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if not (file := self._files.get(request.match_info.get("name", "index.html"))):
            raise web.HTTPNotFound
        headers = self._headers | {"ETag": file.tag}
        if file.tag in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        packed = "gzip" in request.headers.get("Accept-Encoding", "")
        headers |= {"Content-Encoding": "gzip"} if packed else {}
        body = file.compressed if packed else file.body
        return web.Response(body=body, content_type=file.content_type, charset="utf-8", headers=headers)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        # Compression would keep a few hundred kilobytes for each socket.
        socket = web.WebSocketResponse(max_msg_size=MAX_BYTES, heartbeat=_HEARTBEAT_SECONDS, compress=False, timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError, TimeoutError):
            if launch := await self._hello(socket):
                self._signed_in(request)
                await self._serve(socket, launch)
        await socket.close()
        return socket

    async def _hello(self, socket: web.WebSocketResponse) -> Launch | None:
        async with asyncio.timeout(_HELLO_SECONDS):
            hello = await _receive(socket)
        if not isinstance(hello, Hello):
            return None
        try:
            launch = sign_in(hello.init_data, self._around.token, self._around.documents.time.now())
        except SignInError as error:
            await _send(socket, {"type": "fatal", "text": _in_both_languages(partial(_refusal, error.expired))})
            return None
        if self._count >= self._limit or not self._spending.allows((launch.who.id, "hello"), _COSTLY):
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
            return None
        return launch._replace(table=hello.table or launch.table)

    async def _serve(self, socket: web.WebSocketResponse, launch: Launch) -> None:
        user, connection = launch.who.id, Connection(self._around, launch.who, partial(_send, socket))
        own = self._sockets.setdefault(user, [])
        own.append(socket)
        self._count += 1
        try:
            if len(own) > MOST_OF_ONE_PERSON:
                with speaking(launch.who.language or "ru"), suppress(ConnectionError):
                    oldest = own.pop(0)
                    await _send(oldest, {"type": "fatal", "text": _("The card table is open in another window.")})
                    await oldest.close()
            await connection.begin(launch.table)
            while request := await _receive(socket):
                await self._pace(user, request)
                await connection.handle(request)
        except StoreUnavailableError:
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
        finally:
            self._count -= 1
            self._sockets[user] = [other for other in self._sockets.get(user, ()) if other is not socket]
            if not self._sockets[user]:
                del self._sockets[user]
            await asyncio.shield(connection.end(for_good=not self._stopping))

    async def _pace(self, user: int, request: PageRequest) -> None:
        """A flood is read slowly rather than refused, so that a fast player never loses a move."""
        costly = isinstance(request, GoTo) or (isinstance(request, Open) and request.panel in ("pulka", "games"))
        costly |= isinstance(request, Do) and request.do.startswith(("new:", "prefer:"))
        limit = _COSTLY if costly else _ANY
        while not self._spending.allows((user, limit), limit):
            await asyncio.sleep(limit.seconds)

    async def _close_all(self, site: web.Application) -> None:
        self._stopping = True
        sockets = [socket for own in self._sockets.values() for socket in own]
        await asyncio.gather(*(socket.close(code=WSCloseCode.SERVICE_RESTART, drain=False) for socket in sockets))


async def _to_page(request: web.Request) -> web.StreamResponse:
    raise web.HTTPFound(f"app/{'?' if request.query_string else ''}{request.rel_url.raw_query_string}")


async def _receive(socket: web.WebSocketResponse) -> PageRequest | None:
    """None when it has closed, or has sent what no page of ours would."""
    message = await socket.receive()
    with suppress(ValueError):
        return read_request(message.data) if message.type is WSMsgType.TEXT else None
    return None


async def _send(socket: web.WebSocketResponse, reply: Json) -> None:
    try:
        async with asyncio.timeout(_SEND_SECONDS):
            await socket.send_frame(to_json(reply), WSMsgType.TEXT)
    except TimeoutError:
        await socket.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
        raise ConnectionResetError("the page does not read") from None


def _refusal(expired: bool) -> str:
    if expired:
        return _("This window has been open too long. Close it, and open the card table again.")
    return _("Open the card table from Telegram, with the bot's button.")


def _in_both_languages(text: Callable[[], str]) -> str:
    """What was not signed cannot be trusted even for its language."""
    with speaking("ru"):
        russian = text()
    with speaking("en"):
        return f"{russian}\n{text()}"
