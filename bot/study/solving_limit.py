"""Where problems and reviews are worked out, and how much of that one person may ask for."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from bot.store.documents import Documents, Stored

BURST = 10  # problems that a person may ask for at once
REST_SECONDS = 6  # after them, one in this time
T = TypeVar("T")

# Neither is the computers' pool, and a card's reply never waits behind a search for a puzzle.
_LONG = ThreadPoolExecutor(1, thread_name_prefix="solve-long")
_SHORT = ThreadPoolExecutor(1, thread_name_prefix="solve-short")


async def work_out(work: Callable[[], T], *, long: bool = False) -> T:
    """Off the event loop, in the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_LONG if long else _SHORT, copy_context().run, work)


class Allowance(Stored):
    rested_at: float = 0  # when the whole burst is his again
    warned_at: float = 0


async def spend(documents: Documents, user: int) -> int:
    """0 if the person may have one more problem, which is then counted; otherwise the seconds that he must wait."""
    while True:
        allowance, now = await _load(documents, user), time.time()
        allowance.rested_at = max(now, allowance.rested_at) + REST_SECONDS
        if (wait := allowance.rested_at - now - BURST * REST_SECONDS) > 0:
            return math.ceil(wait)
        if await _save(documents, user, allowance):
            return 0


async def may_warn(documents: Documents, user: int) -> bool:
    """True once a minute, so that telling a person to slow down does not itself flood a chat."""
    allowance, now = await _load(documents, user), time.time()
    if now < allowance.warned_at + 60:
        return False
    allowance.warned_at = now
    return await _save(documents, user, allowance)


async def _load(documents: Documents, user: int) -> Allowance:
    return await documents.load(Allowance, f"solving:{user}") or Allowance()


async def _save(documents: Documents, user: int, allowance: Allowance) -> bool:
    return await documents.save(f"solving:{user}", allowance, due=max(allowance.rested_at, allowance.warned_at + 60))
