"""A bot with its card table on, and people who use it without a browser."""

import asyncio
import hmac
import json
import socket
import time
from contextlib import asynccontextmanager
from itertools import count
from urllib.parse import quote, urlencode

import aiohttp

from tests.support.club import open_club

_CONTROL_KINDS = {"do", "open", "table", "href"}


def init_data(token, person, age=0, **more):
    """As Telegram signs it."""
    fields = {"auth_date": str(int(time.time() - age)), "user": json.dumps(person.to_json()), **more}
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    return urlencode(fields | {"hash": hmac.digest(key, signed.encode(), "sha256").hex()})


def launch_url(address, token, person, table=None):
    """For a browser with no Telegram around it."""
    data = init_data(token, person, **({"start_param": table} if table else {}))
    return f"{address}#tgWebAppData={quote(data, safe='')}&tgWebAppVersion=8.0&tgWebAppPlatform=web"


def card_table_settings():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {"listen": f"127.0.0.1:{port}", "app_url": f"http://127.0.0.1:{port}/app/"}


@asynccontextmanager
async def open_card_club(data_dir, **settings):
    """A `Club` with `address`, and `await club.page(person)`."""
    own = card_table_settings()
    async with open_club(data_dir, **own, **settings) as club, aiohttp.ClientSession() as session:
        pages = []

        async def page(person, table=None):
            pages.append(await Page(session, club.address, init_data(club.sandbox.token, person)).open(table))
            return pages[-1]

        club.address, club.page, club.session = own["app_url"], page, session
        try:
            yield club
        finally:
            await asyncio.gather(*(each.close() for each in pages))


def controls_in(value):
    if isinstance(value, dict):
        yield from (
            [value]
            if "label" in value and "value" not in value and value.keys() & {"do", "open", "table", "href"}
            else []
        )
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from controls_in(item)


class Page:
    """Speaks the page's protocol, and keeps all that it was sent."""

    _ids = count()

    def __init__(self, session, address, signed):
        self._session, self._address, self._signed = session, address, signed
        self.received, self.scene, self.panel, self.home, self.closed = [], None, None, None, False
        self._news = asyncio.Event()

    async def open(self, table=None):
        self._socket, self.closed, seen = (
            await self._session.ws_connect(self._address + "ws"),
            False,
            len(self.received),
        )
        self._reader = asyncio.create_task(self._read())
        await self.send(type="hello", initData=self._signed, table=table)
        await self.until(lambda: self.closed or any(each["type"] in ("scene", "home") for each in self.received[seen:]))
        return self

    async def close(self):
        await self._socket.close()
        await self._reader

    async def _read(self):
        async for message in self._socket:
            self.received.append(reply := json.loads(message.data))
            if reply["type"] in ("scene", "home"):
                self.scene, self.home = (reply, None) if reply["type"] == "scene" else (None, reply["panel"])
            self.panel = reply["panel"] if reply["type"] == "panel" else self.panel
            self._news.set()
        self.closed = True
        self._news.set()

    async def until(self, condition, seconds=20):
        async with asyncio.timeout(seconds):
            while not (result := condition()):
                self._news.clear()
                await self._news.wait()
            return result

    async def send(self, **request):
        await self._socket.send_json(request)

    async def _answer(self, kind, seen, **fields):
        def found():
            return next((r for r in self.received[seen:] if r["type"] == kind and fields.items() <= r.items()), None)

        return await self.until(found)

    async def do(self, text, id=None, type="do"):
        """Returns the refusal, if any."""
        id, seen = id or f"r{next(self._ids)}", len(self.received)
        table = self.scene and self.scene["table"]
        await self.send(type=type, id=id, table=table, **{"do" if type == "do" else "text": text})
        return (await self._answer("done", seen, id=id))["refusal"]

    async def say(self, text):
        return await self.do(text, type="say")

    async def move(self, move):
        return await self.do(f"{self.scene['deal']['token']}:{move}")

    async def show(self, name):
        seen = len(self.received)
        await self.send(type="open", panel=name)
        return (await self._answer("panel", seen))["panel"]

    async def tap(self, *labels):
        """Each is the start of a control's label, in the open panel or else on the screen."""
        for label in labels:
            found = next(c for c in controls_in([self.panel, self.scene, self.home]) if c["label"].startswith(label))
            if "open" in found:
                await self.show(found["open"])
            elif refusal := await self.do(found["do"]):
                return refusal
        return None

    @property
    def moves(self):
        deal = self.scene and self.scene["deal"]
        if not deal:
            return []
        discard = ["discard " + " ".join(self.scene["seats"][deal["turn"]]["hand"][:2])] if deal["discarding"] else []
        return [*discard, *(each["move"] for each in deal["moves"])]
