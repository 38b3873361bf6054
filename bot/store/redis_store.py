"""The store on Redis or Redis Cluster."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import suppress
from secrets import token_hex
from typing import NamedTuple, Self

from bot.store import redis_scripts as scripts
from bot.store.base import Budget, Document, Report, Store, StoreUnavailableError
from bot.store.common import EARLY_SECONDS, SCAN_PAGE, in_first_schedule, to_bytes, to_text
from bot.store.redis_fitness import examine
from bot.store.redis_keys import BUDGETS, SHARDS, document_key, shard_of
from bot.store.redis_link import Argument, DamagedKeyError, RedisLink
from bot.store.redis_watch import ReceiptWatch, receipt

_SCHEDULES = ("due", "schedule")
_FIELDS = ("revision", "body", "due")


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


def _revisions(reply: Sequence[bytes]) -> dict[str, int]:
    return {key.decode(): int(revision) for key, revision in zip(reply[::2], reply[1::2], strict=True)}


class _Survey(NamedTuple):
    held: dict[str, int]
    waiting: list[float]  # the due times of documents that nobody holds


class RedisStore(Store):
    def __init__(self, link: RedisLink, risks: Sequence[str] = ()) -> None:
        self._link, self.risks = link, risks
        self._writer = token_hex(4)

    @classmethod
    async def open(cls, url: str, writing: bool = True) -> Self:
        link = await RedisLink.open(url)
        try:
            server = await examine(link, writing)
        except BaseException:
            await link.close()
            raise
        if server.clustered:
            await link.close()
            link = await RedisLink.open(url, clustered=True)
        return cls(link, [link.describe(risk) for risk in server.risks])

    async def get(self, key: str) -> Document | None:
        try:
            return _document(key, await self._link.call("HMGET", document_key(key), *_FIELDS))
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
        keys = (document_key(key), f"{shard}index", shard + schedule, f"{shard}receipts")
        return bool(await self._link.run(script, keys, key, revision, receipt(self._writer, key), *arguments))

    async def scan(self, prefix: str = "") -> AsyncIterator[Document]:
        first = b"[" + prefix.encode()
        for shard in SHARDS:
            start = first
            while page := await self._link.call(
                "ZRANGEBYLEX", f"{shard}index", start, first + b"\xff", "LIMIT", 0, SCAN_PAGE
            ):
                keys = [key.decode() for key in page]
                records = await self._link.call_many([("HMGET", document_key(key), *_FIELDS) for key in keys])
                for key, record in zip(keys, records, strict=True):
                    if document := _document(key, record):
                        yield document
                start = b"(" + page[-1]

    async def watch(self, keys: Collection[str], report: Report) -> None:
        async with asyncio.TaskGroup() as watches:
            for shards in [(shard,) for shard in SHARDS] if self._link.clustered else [SHARDS]:
                watches.create_task(ReceiptWatch(self._link, shards, self._writer, keys).run(report))

    async def lease(self, key: str, owner: str, seconds: float) -> bool:
        leases = f"{shard_of(key)}leases"
        return bool(await self._link.run(scripts.LEASE, [leases], owner, key, math.ceil(seconds * 1000)))

    async def lease_due(self, owner: str, now: float, seconds: float, limit: int) -> dict[str, int]:
        limit = max(limit, 0)

        async def visit(shards: Sequence[str], claimed: int) -> _Survey:
            keys = [shard + name for shard in shards for schedule in _SCHEDULES for name in (schedule, "leases")]
            # In a cluster a script may touch only the keys that it declares: any other may be on its way elsewhere.
            prefixes = [] if self._link.clustered else [f"{shard}doc:" for shard in shards for _ in _SCHEDULES]
            held, unread, waiting = await self._link.run(
                scripts.LEASE_DUE, keys, owner, now, math.ceil(seconds * 1000), limit, claimed, *prefixes
            )
            revisions = _revisions(held) | await self._read_revisions([key.decode() for key in unread], now)
            return _Survey(revisions, [float(due) for due in waiting])

        async def visit_each(shares: dict[str, int]) -> dict[str, _Survey]:
            """A shard that is moving, or has lost its node, holds up no other."""
            found = await asyncio.gather(*(visit([s], share) for s, share in shares.items()), return_exceptions=True)
            surveys = {shard: each for shard, each in zip(shares, found, strict=True) if isinstance(each, _Survey)}
            for error in found:
                if isinstance(error, BaseException) and not (surveys and isinstance(error, StoreUnavailableError)):
                    raise error
            return surveys

        if not self._link.clustered:
            return (await visit(SHARDS, limit)).held
        # A cluster's script sees one shard: look at them all, then lease where the longest overdue are.
        surveys = await visit_each(dict.fromkeys(SHARDS, 0))
        oldest = sorted((due, shard) for shard, survey in surveys.items() for due in survey.waiting)
        with suppress(StoreUnavailableError):
            surveys |= await visit_each(Counter(shard for _, shard in oldest[:limit]))
        return {key: revision for survey in surveys.values() for key, revision in survey.held.items()}

    async def _read_revisions(self, keys: Sequence[str], now: float) -> dict[str, int]:
        """Of those that are still due."""
        revisions: dict[str, int] = {}
        for shard in set(map(shard_of, keys)):
            own = [key for key in keys if shard_of(key) == shard]
            declared = [*(shard + schedule for schedule in _SCHEDULES), *(document_key(key) for key in own)]
            revisions |= _revisions(await self._link.run(scripts.REVISIONS, declared, now, *own))
        return revisions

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
