import io

import aiohttp
import pytest
import telegram
from PIL import Image
from telegram.request import HTTPXRequest

from bot.sandbox import UNLIMITED, Sandbox


@pytest.fixture
async def sandbox():
    async with Sandbox(limits=UNLIMITED) as sandbox:
        yield sandbox


@pytest.fixture
async def bot(sandbox):
    """The real client library. Plain HTTP needs no certificates, and loading them would take most of each test."""
    request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
    async with telegram.Bot(sandbox.token, f"{sandbox.url}/bot", request=request, get_updates_request=request) as bot:
        yield bot


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def call(sandbox, http):
    """A raw JSON call, for what the library would not send or would reword."""

    async def call(method, **fields):
        async with http.post(f"{sandbox.url}/bot{sandbox.token}/{method}", json=fields) as reply:
            body = await reply.json()
        assert reply.status == body.get("error_code", 200)
        return body

    return call


@pytest.fixture
def anna(sandbox):
    return sandbox.person("Анна", started=True)


@pytest.fixture
def boris(sandbox):
    return sandbox.person("Boris", language="en")


@pytest.fixture
def group(sandbox, anna, boris):
    return sandbox.group("Клуб", [anna, boris])


@pytest.fixture
def png():
    def png(width=40, height=30):
        picture = io.BytesIO()
        Image.new("RGB", (width, height), "green").save(picture, "PNG")
        return picture.getvalue()

    return png


@pytest.fixture
def inbox(bot):
    """Fetches the updates that are new since the last time."""
    offset = 0

    async def inbox(timeout=0):
        nonlocal offset
        updates = await bot.get_updates(offset, timeout=timeout)
        offset = max([offset, *(update.update_id + 1 for update in updates)])
        return updates

    return inbox
