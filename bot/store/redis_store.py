"""The store on Redis or Redis Cluster.

Documents fall into shards. A shard's keys share a hash tag, so that one script can write them together:

    preferans:{tag}:doc:KEY    a hash of revision, body and due
    preferans:{tag}:index      every KEY, sorted, for scans
    preferans:{tag}:due        KEYs by due time, for the kinds that format 1 has
    preferans:{tag}:schedule   the same for all other kinds
    preferans:{tag}:leases     who attends to which KEY, and until when
    preferans:{tag}:receipts   the last minute's writes
"""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from secrets import token_hex
from typing import Self
from zlib import crc32

from bot.store import redis_scripts as scripts
from bot.store.base import Budget, Document, Store
from bot.store.common import EARLY_SECONDS, SCAN_PAGE, in_first_schedule, to_bytes, to_text
from bot.store.redis_link import Argument, DamagedKeyError, RedisLink

# One tag in each eighth of a cluster's slots. Stored data depends on them: never change them.
SHARDS = tuple(f"preferans:{{{tag}}}:" for tag in ("bq", "wk", "ss", "fi", "ci", "vs", "rk", "gq"))
BUDGETS = "preferans:{budgets}"
_SCHEDULES = ("due", "schedule")
_FIELDS = ("revision", "body", "due")


def shard_of(key: str) -> str:
    return SHARDS[crc32(key.encode()) % len(SHARDS)]


def _document(key: str, fields: Sequence[bytes | None] | None) -> Document | None:
    """A record that was damaged by hand reads as a corrupt document, so that it harms no other."""
    if fields is None:
        return Document(key, 0, "", None)
    revision, body, due = fields
    if revision is None and body is None:
        return None
    try:
        return Document(key, int(revision or 0), to_text(body), float(due) if due else None)
    except ValueError:
        return Document(key, 0, to_text(body), None)


class RedisStore(Store):
    def __init__(self, link: RedisLink) -> None:
        self._link = link

    @classmethod
    async def open(cls, url: str) -> Self:
        return cls(await RedisLink.open(url))

    async def get(self, key: str) -> Document | None:
        try:
            return _document(key, await self._link.call("HMGET", f"{shard_of(key)}doc:{key}", *_FIELDS))
        except DamagedKeyError:
            return _document(key, None)

    async def put(self, key: str, body: str, revision: int, due: float | None = None) -> bool:
        if due is not None and math.isnan(due):
            # The script would fail after its first write, and Redis does not roll back.
            raise ValueError("a due time must be a number")
        return await self._write(scripts.PUT, key, revision, to_bytes(body), "" if due is None else due)

    async def delete(self, key: str, revision: int) -> bool:
        return await self._write(scripts.DELETE, key, revision)

    async def _write(self, script: str, key: str, revision: int, *arguments: Argument) -> bool:
        shard, schedule = shard_of(key), _SCHEDULES[0 if in_first_schedule(key) else 1]
        keys = (f"{shard}doc:{key}", f"{shard}index", shard + schedule, f"{shard}receipts")
        return bool(await self._link.run(script, keys, key, revision, token_hex(8), *arguments))

    async def scan(self, prefix: str = "") -> AsyncIterator[Document]:
        first = b"[" + prefix.encode()
        for shard in SHARDS:
            start = first
            while page := await self._link.call(
                "ZRANGEBYLEX", f"{shard}index", start, first + b"\xff", "LIMIT", 0, SCAN_PAGE
            ):
                keys = [key.decode() for key in page]
                records = await self._link.call_many([("HMGET", f"{shard}doc:{key}", *_FIELDS) for key in keys])
                for key, record in zip(keys, records, strict=True):
                    if document := _document(key, record):
                        yield document
                start = b"(" + page[-1]

    async def lease(self, key: str, owner: str, seconds: float) -> bool:
        leases = f"{shard_of(key)}leases"
        return bool(await self._link.run(scripts.LEASE, [leases], owner, key, math.ceil(seconds * 1000)))

    async def lease_due(self, owner: str, now: float, seconds: float, limit: int) -> dict[str, int]:
        limit = max(limit, 0)

        async def visit(shards: Sequence[str], claimed: int) -> tuple[dict[str, int], list[float]]:
            keys = [shard + name for shard in shards for schedule in _SCHEDULES for name in (schedule, "leases")]
            prefixes = [f"{shard}doc:" for shard in shards for _ in _SCHEDULES]
            held, waiting = await self._link.run(
                scripts.LEASE_DUE, keys, owner, now, math.ceil(seconds * 1000), limit, claimed, *prefixes
            )
            revisions = {key.decode(): int(revision) for key, revision in zip(held[::2], held[1::2], strict=True)}
            return revisions, [float(due) for due in waiting]

        if not self._link.clustered:
            return (await visit(SHARDS, limit))[0]
        # A cluster's script sees one shard: look at them all, then lease where the longest overdue are.
        surveys = await asyncio.gather(*(visit([shard], 0) for shard in SHARDS))
        oldest = sorted((due, shard) for shard, (_, dues) in zip(SHARDS, surveys, strict=True) for due in dues)
        shares = Counter(shard for _, shard in oldest[:limit])
        claims = await asyncio.gather(*(visit([shard], share) for shard, share in shares.items()))
        return {key: revision for held, _ in (*surveys, *claims) for key, revision in held.items()}

    async def release(self, key: str, owner: str) -> None:
        await self._link.run(scripts.RELEASE, [f"{shard_of(key)}leases"], owner, key)

    async def take(self, budgets: Sequence[Budget], shared: Budget) -> tuple[list[float], float]:
        arguments: list[Argument] = []
        for name, interval in (shared, *budgets):
            arguments += name, interval * 1e6
        waits = await self._link.run(scripts.TAKE, [BUDGETS], EARLY_SECONDS * 1e6, *arguments)
        return [wait / 1e6 for wait in waits[:-1]], waits[-1] / 1e6

    async def hold(self, name: str, seconds: float) -> None:
        await self._link.run(scripts.HOLD, [BUDGETS], name, (seconds + EARLY_SECONDS) * 1e6)

    async def close(self) -> None:
        await self._link.close()
