import asyncio
import threading

from bot.runtime.rate_limit import RateLimit
from bot.runtime.workers import Lane, Workers


def test_a_burst_is_allowed_and_then_one_in_each_interval():
    limit, rested_at, waits = RateLimit(burst=2, seconds=10), 0, []
    for now in (100, 100, 100, 104, 110, 110):
        rested_at, wait = limit.spend(rested_at, now)
        waits.append(wait)
    assert waits == [0, 0, 10, 6, 0, 10]


async def test_work_waits_behind_its_own_lane_alone_even_if_the_caller_ahead_has_gone():
    workers, began, finish = Workers(), threading.Event(), threading.Event()
    ahead = asyncio.create_task(workers.run(Lane.DRAWING, lambda: began.set() or finish.wait(20)))
    await asyncio.to_thread(began.wait, 20)
    ahead.cancel()
    behind = asyncio.create_task(workers.run(Lane.DRAWING, finish.is_set))
    assert await workers.run(Lane.SHORT_SEARCH, lambda: "done") == "done"
    finish.set()
    assert await behind
    workers.close()
