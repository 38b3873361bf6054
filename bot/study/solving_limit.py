"""How many problems one person may ask for. It is kept in the store, since solving loads every replica."""

import math
from typing import Literal

from bot.runtime.rate_limit import RateLimit
from bot.store.documents import Documents, Stored
from bot.tables.refusals import RefusedError, Why

LIMIT = RateLimit(burst=10, seconds=6)


class SolvingSpent(Stored):
    kind = "solving"
    format: Literal[1] = 1

    rested_at: float = 0
    warned_at: float = 0  # unused, but part of format 1


async def spend(documents: Documents, user: int) -> int:
    """0 if the person may have one more problem, which is then counted; otherwise the seconds that he must wait."""
    while True:
        spent = await _load(documents, user)
        spent.rested_at, wait = LIMIT.spend(spent.rested_at, documents.time.now())
        if wait or await _save(documents, user, spent):
            return math.ceil(wait)


async def require_turn(documents: Documents, user: int) -> None:
    if wait := await spend(documents, user):
        raise RefusedError(Why.TOO_MANY_PROBLEMS, wait)


def spent_key(user: int) -> str:
    return f"{SolvingSpent.kind}:{user}"


async def _load(documents: Documents, user: int) -> SolvingSpent:
    return await documents.load(SolvingSpent, spent_key(user)) or SolvingSpent()


async def _save(documents: Documents, user: int, spent: SolvingSpent) -> bool:
    return await documents.save(spent_key(user), spent, due=spent.rested_at)
