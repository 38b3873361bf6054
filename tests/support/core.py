"""The bot without any front end."""

import asyncio
from contextlib import asynccontextmanager

from bot.core import Core
from bot.store.opening import open_store
from tests.support.cards import SetCards


@asynccontextmanager
async def running_core(data_dir, cards=None):
    store = await open_store(None, data_dir)
    core = Core(store, cards or SetCards(), pause=0)
    await core.clock.beat()
    polling = asyncio.create_task(core.scheduler.run())
    try:
        yield core
    finally:
        polling.cancel()
        await core.scheduler.stop()
        core.workers.close()
        await store.close()


async def until(condition):
    """Its first true result. It is a coroutine function."""
    async with asyncio.timeout(20):
        while not (result := await condition()):
            await asyncio.sleep(0.002)
        return result
