"""Chooses the store that the settings name."""

from pathlib import Path

from bot.store.base import Store
from bot.store.embedded import EmbeddedStore
from bot.store.redis_store import RedisStore


async def open_store(redis_url: str | None, data_dir: Path) -> Store:
    """Redis if there is a URL, else the embedded store. Raises StoreUnavailableError rather than fall back."""
    if redis_url:
        return await RedisStore.open(redis_url)
    return await EmbeddedStore.open(data_dir / "preferans.sqlite3")
