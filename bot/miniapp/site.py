"""The card table's routes: its page and its socket."""

import gzip
import mimetypes
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from bot.miniapp.surroundings import Surroundings
from bot.miniapp.switchboard import Switchboard

PAGE = Path(__file__).parent / "page"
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


class CardTableSite:
    """A `host` may frame the page, as Telegram does."""

    def __init__(self, around: Surroundings, signed_in: Callable[[web.Request], None], host: str = "") -> None:
        self._switchboard = Switchboard(around, signed_in)
        self._files = {path.name: _File.read(path) for path in PAGE.iterdir() if path.is_file()}
        policy = f"{_HEADERS['Content-Security-Policy']} {host}".strip()
        self._headers = _HEADERS | {"Content-Security-Policy": policy}

    def add_to(self, site: web.Application) -> None:
        routes = {"/ws": self._switchboard.answer, "/": self._file, "/{name}": self._file, "": _to_page}
        site.add_routes(web.get(f"/app{path}", handler) for path, handler in routes.items())
        site.on_shutdown.append(self._switchboard.stop)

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


async def _to_page(request: web.Request) -> web.StreamResponse:
    raise web.HTTPFound(f"app/{'?' if request.query_string else ''}{request.rel_url.raw_query_string}")
