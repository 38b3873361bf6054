"""Serves the chat page: its files, a live feed over a WebSocket, and what its people do."""

import asyncio
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from bot.sandbox.demo import Demo
from bot.sandbox.feed import PageFeed
from bot.sandbox.messages import SentButton
from bot.sandbox.wire import ApiError, Json
from bot.sandbox.world import World

T = TypeVar("T")
_FOLDER = Path(__file__).with_name("page")
# Spelled out because Windows can map .js to text/plain, which browsers refuse for modules.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_APPS = " ".join(f"{scheme}://{host}:*" for scheme in ("http", "https") for host in ("127.0.0.1", "localhost"))
_HEADERS = {
    "Content-Security-Policy": f"default-src 'self'; frame-src {_APPS}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ChatPage:
    def __init__(self, world: World, app: web.Application) -> None:
        self.demo: Demo | None = None
        self._world = world
        self._files = {file.name: file for file in _FOLDER.iterdir() if file.suffix in _TYPES}
        app.router.add_get("/", self._static)
        app.router.add_get("/page/{name}", self._static)
        app.router.add_get("/files/{id}", self._attachment)
        app.router.add_get("/feed", self._feed)
        app.router.add_post("/do/{action:say|press|open|language|launch|allow}", self._act)

    def _ready_demo(self) -> Demo:
        if self.demo is None:
            raise web.HTTPServiceUnavailable(text="The page has no people yet: call set_up_demo().")
        return self.demo

    async def _static(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info.get("name", "index.html"))
        if file is None:
            raise web.HTTPNotFound
        return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], charset="utf-8", headers=_HEADERS)

    async def _attachment(self, request: web.Request) -> web.Response:
        file = self._world.files.get(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        return web.Response(body=file.data, content_type=file.content_type, headers=_HEADERS)

    async def _feed(self, request: web.Request) -> web.WebSocketResponse:
        demo, socket = self._ready_demo(), web.WebSocketResponse(compress=False)
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="The feed is a WebSocket.")
        try:
            demo.page_opened(request.query.get("lang", demo.language))
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        await socket.prepare(request)
        sender = asyncio.create_task(self._send_changes(socket, PageFeed(self._world, demo)))
        try:
            await socket.receive()  # the page sends nothing, so this ends when it closes
        finally:
            sender.cancel()
            await asyncio.gather(sender, return_exceptions=True)
        return socket

    async def _send_changes(self, socket: web.WebSocketResponse, feed: PageFeed) -> None:
        while True:
            await socket.send_json(await self._world.journal.until(feed.changes, timeout=None))

    async def _act(self, request: web.Request) -> web.Response:
        try:
            return web.json_response(await _do(self._ready_demo(), request.match_info["action"], await request.json()))
        except (ValueError, ApiError) as error:
            return web.json_response({"error": str(error)}, status=400)
        except TimeoutError as error:
            return web.json_response({"error": str(error)}, status=504)


async def _do(demo: Demo, action: str, body: object) -> Json:
    def field(name: str, kind: type[T]) -> T:
        value = body.get(name) if isinstance(body, dict) else None
        if not isinstance(value, kind):
            raise ValueError(f"{name} must be given as {kind.__name__}")
        return value

    def chosen(name: str, among: dict[str, T]) -> T:
        if (key := field(name, str)) not in among:
            raise ValueError(f"there is no {name} {key!r}")
        return among[key]

    if action == "language":
        demo.set_language(field("language", str))
    elif action == "say":
        chosen("person", demo.people).say(field("text", str), chosen("chat", demo.chats))
    elif action == "open":
        chosen("person", demo.people).open(field("url", str))
    elif action == "allow":
        chosen("person", demo.people).allow_writing()
    elif action == "launch":
        person = chosen("person", demo.people)
        assert isinstance(body, dict)
        link = field("url", str) if "url" in body else None
        return {"url": person.launch(SentButton("", app=field("app", str)) if "app" in body else link).url}
    else:
        message = chosen("chat", demo.chats).get(field("message", int))
        if message is None:
            raise ValueError("the message is gone")
        answer = await chosen("person", demo.people).forge(message, field("data", str))
        return {"text": answer.text, "alert": answer.alert, "url": answer.url}
    return {}
