from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.store.opening import open_store


@asynccontextmanager
async def opened(url):
    store = await open_store(url, Path("unused"))
    try:
        yield store
    finally:
        await store.close()


async def carry(source, sink):
    """One direction of a proxy."""
    with suppress(ConnectionError):
        while data := await source.read(65536):
            sink.write(data)
    sink.close()
