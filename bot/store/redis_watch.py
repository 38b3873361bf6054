"""Learning of other processes' writes from the receipts that every write leaves.

Unlike pub/sub, this loses nothing with a connection, asks no more of an ACL, and costs a writer nothing.
"""

import asyncio
import time
from collections.abc import Collection, Sequence
from secrets import token_hex
from zlib import crc32

from bot.store import redis_scripts as scripts
from bot.store.base import Report, StoreUnavailableError
from bot.store.redis_keys import document_key, shard_of
from bot.store.redis_link import RedisLink

_BUSY_SECONDS, _ALONE_SECONDS = 0.025, 0.25  # between looks, while other processes write and while none does
_COMPANY_SECONDS = 15  # every running process writes oftener than this
_SWEEP_SECONDS = 2  # between comparisons of all revisions: a write that a failover has lost leaves no receipt
_GAP_MILLISECONDS = 30_000  # receipts are kept for twice as long


def receipt(writer: str, key: str) -> str:
    """The release of format 1 writes only the last part."""
    return f"{writer} {_mark(key)} {token_hex(8)}"


def _mark(key: str) -> int:
    """A key may hold a person's id, which must not outlive his documents."""
    return crc32(key.encode())


class ReceiptWatch:
    """Of the shards that one script can read: all on one server, one in a cluster."""

    def __init__(self, link: RedisLink, shards: Sequence[str], writer: str, keys: Collection[str]) -> None:
        self._link, self._shards, self._writer, self._keys = link, shards, writer, keys
        self._read_at = 0  # on Redis's clock; 0 if anything may have happened since
        self._read: set[bytes] = set()  # the last look's receipts, since looks overlap by a millisecond
        self._sweep_at, self._alone_at = 0.0, time.monotonic() + _COMPANY_SECONDS

    async def run(self, report: Report) -> None:
        # On Python 3.11 a cluster's client may swallow a cancellation.
        while (task := asyncio.current_task()) and not task.cancelling():
            try:
                if self._keys:
                    await self._look(report)
            except StoreUnavailableError:
                self._read_at = 0
            busy = self._keys and self._read_at and time.monotonic() < self._alone_at
            await asyncio.sleep(_BUSY_SECONDS if busy else _ALONE_SECONDS)

    async def _look(self, report: Report) -> None:
        sets, since = [f"{shard}receipts" for shard in self._shards], self._read_at
        self._read_at, found = await self._link.run(scripts.RECEIPTS, sets, self._writer, since, _GAP_MILLISECONDS)
        if not 0 <= self._read_at - since <= _GAP_MILLISECONDS:
            self._sweep_at = time.monotonic() + _SWEEP_SECONDS
            for key in self._own_keys():
                report(key, None)
            return
        fresh, self._read = [each.split() for each in found if each not in self._read], set(found)
        if fresh:
            self._alone_at = time.monotonic() + _COMPANY_SECONDS
            marks = {int(parts[1]) for parts in fresh if len(parts) == 3}
            for key in [key for key in self._keys if _mark(key) in marks]:
                report(key, None)
        if time.monotonic() > self._sweep_at or any(len(parts) != 3 for parts in fresh):
            self._sweep_at = time.monotonic() + _SWEEP_SECONDS
            await self._sweep(report)

    async def _sweep(self, report: Report) -> None:
        if keys := self._own_keys():
            revisions = await self._link.run(scripts.ALL_REVISIONS, [document_key(key) for key in keys])
            for key, revision in zip(keys, revisions.split(), strict=True):
                report(key, int(revision))

    def _own_keys(self) -> list[str]:
        return [key for key in self._keys if shard_of(key) in self._shards]
