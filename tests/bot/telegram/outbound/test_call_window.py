import asyncio
import time
from random import Random

import pytest

from bot.telegram.outbound import call_window
from bot.telegram.outbound.call_window import CallWindow

SECOND = 0.1


@pytest.fixture(autouse=True)
def ten_times_as_fast(monkeypatch):
    monkeypatch.setattr(call_window, "_WINDOW_SECONDS", SECOND)
    monkeypatch.setattr(call_window, "_LONGEST_TRIP_SECONDS", 10 * SECOND)  # a busy machine's stall is no held call


async def test_no_second_holds_more_arrivals_than_the_limit_however_unevenly_calls_travel():
    window, random, arrivals = CallWindow(30), Random(1), []

    async def call():
        async with window.place():
            await asyncio.sleep(random.uniform(0.1, 0.3) * SECOND)
            arrivals.append(time.monotonic())

    await asyncio.gather(*(call() for _ in range(150)))
    assert min(later - first for first, later in zip(arrivals, arrivals[30:], strict=False)) >= SECOND


async def test_a_held_call_gives_up_its_place():
    window = CallWindow(1)

    async def call():
        async with window.place():
            pass

    async with window.place():
        other = asyncio.create_task(call())
        await asyncio.wait([other], timeout=10)
        assert other.done()
