import asyncio
import time

from bot.runtime import lulls
from bot.runtime.lulls import Lulls


async def keep_busy(rounds):
    for _ in range(rounds):
        time.sleep(0.006)
        await asyncio.sleep(0)


async def test_work_waits_until_the_loop_has_nothing_else_to_do(monkeypatch):
    monkeypatch.setattr(lulls, "_PATIENCE_SECONDS", 60)
    busy = asyncio.create_task(keep_busy(10))
    await Lulls().wait()
    assert busy.done()


async def test_it_is_not_kept_waiting_for_ever(monkeypatch):
    monkeypatch.setattr(lulls, "_PATIENCE_SECONDS", 0.02)
    busy = asyncio.create_task(keep_busy(10_000))
    await Lulls().wait()
    assert not busy.done()
    busy.cancel()
