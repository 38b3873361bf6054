"""Chooses the store that the settings name."""

from pathlib import Path

from bot.store.base import Store
from bot.store.embedded import EmbeddedStore
from bot.store.redis_store import RedisStore
from bot.store.redis_url import address_of

_FILE = "preferans.sqlite3"


async def open_store(redis_url: str | None, data_dir: Path, *, writing: bool = True) -> Store:
    """Redis if there is a URL, else the embedded store. Raises StoreUnavailableError rather than fall back.

    Unless it is for `writing`, a Redis replica or a user who may only read will do.
    """
    if redis_url:
        return await RedisStore.open(redis_url, writing)
    return await EmbeddedStore.open(data_dir / _FILE)


def describe_store(redis_url: str | None, data_dir: Path) -> str:
    """Which store that is, in words that are safe to log."""
    return f"Redis at {address_of(redis_url)}" if redis_url else str(data_dir / _FILE)
