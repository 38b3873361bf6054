from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.opening import open_store


@asynccontextmanager
async def opened(url):
    store = await open_store(url, Path("unused"))
    try:
        yield store
    finally:
        await store.close()
