"""Chooses the store that the settings name."""

from pathlib import Path

from bot.store.base import Store
from bot.store.embedded import EmbeddedStore
from bot.store.redis_link import address_of
from bot.store.redis_store import RedisStore

_FILE = "preferans.sqlite3"


async def open_store(redis_url: str | None, data_dir: Path) -> Store:
    """Redis if there is a URL, else the embedded store. Raises StoreUnavailableError rather than fall back."""
    if redis_url:
        return await RedisStore.open(redis_url)
    return await EmbeddedStore.open(data_dir / _FILE)


def describe_store(redis_url: str | None, data_dir: Path) -> str:
    """Which store that is, in words that are safe to log."""
    return f"Redis at {address_of(redis_url)}" if redis_url else str(data_dir / _FILE)
