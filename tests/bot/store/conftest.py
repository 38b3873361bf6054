"""`store` and `other` stand for two processes on the same data."""

import fakeredis
import pytest

from bot.store.opening import open_store
from bot.store.redis_link import RedisLink
from bot.store.redis_store import RedisStore


@pytest.fixture(params=["embedded", "fakeredis", "redis", "cluster"])
def connect(request, tmp_path):
    if request.param == "fakeredis":
        server = fakeredis.FakeServer()

        async def fake():
            return RedisStore(RedisLink(fakeredis.FakeAsyncRedis(server=server, protocol=2), "redis://fake"))

        return fake
    url = None if request.param == "embedded" else request.getfixturevalue(f"{request.param}_url")
    return lambda: open_store(url, tmp_path)


@pytest.fixture
async def store(connect):
    opened = await connect()
    yield opened
    await opened.close()


@pytest.fixture
async def other(connect):
    opened = await connect()
    yield opened
    await opened.close()
