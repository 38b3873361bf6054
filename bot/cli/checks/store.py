"""Whether the store can be opened, read and written."""

import os
from pathlib import Path

from bot.cli.checks.finding import Finding, Verdict
from bot.runtime.game_clock import Uptime
from bot.settings import Settings
from bot.store.backups import CLOCK_KEY
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, UnreadableError
from bot.store.opening import describe_store, open_store


async def check_store(settings: Settings) -> list[Finding]:
    place = describe_store(settings.redis_url, settings.data_dir)
    if not settings.redis_url:
        if obstacle := _in_the_way(Path(place)):
            return [Finding(Verdict.MEND, "store", f"PREFERANS_DATA_DIR: {obstacle}")]
        if not os.path.exists(place):
            return [Finding(Verdict.OK, "store", f"{place} will be made at the first start")]
    try:
        return [Finding(Verdict.OK, "store", place), *await _try(settings)]
    except StoreUnavailableError as error:
        setting = "REDIS_URL" if settings.redis_url else "PREFERANS_DATA_DIR"
        return [Finding(Verdict.MEND, "store", f"{setting}: {error}")]
    except UnreadableError as error:
        if error.newer:
            return [Finding(Verdict.MEND, "store", f"{place} was written by a newer version: upgrade preferans")]
        return [Finding(Verdict.NOTE, "store", f"{place} works, but its document {error}: the bot will replace it")]


def _in_the_way(file: Path) -> str | None:
    folder = next(parent for parent in file.absolute().parents if os.path.lexists(parent))
    if not os.path.isdir(folder):
        return f"{folder} is not a folder"
    for path in filter(os.path.exists, (folder, file)):
        if not os.access(path, os.W_OK):
            return f"this user may not write to {path}"
    return None


async def _try(settings: Settings) -> list[Finding]:
    store = await open_store(settings.redis_url, settings.data_dir)
    try:
        await Documents(store).load(Uptime, CLOCK_KEY)
        if settings.redis_url:  # a server that is full shows only on a write, and a lease leaves nothing behind
            await store.lease("check", "check", 1)
            await store.release("check", "check")
    finally:
        await store.close()
    return [Finding(Verdict.NOTE, "store", risk) for risk in store.risks]
