"""SQLite connections on threads of their own, so that the event loop never waits for the disk."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bot.store.base import StoreUnavailableError

LOCK_SECONDS = 5.0

Result = TypeVar("Result")


class _Query(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    durable: bool
    outcome: asyncio.Future[Any]


def unavailable(path: Path, cause: object) -> StoreUnavailableError:
    return StoreUnavailableError(f"the embedded store {path} cannot be used: {cause}")


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)


class Reader:
    """Runs whatever jobs have queued up in one go, and wakes the event loop once for them all."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._queue: deque[_Query] = deque()
        self._closed = False

    async def run(self, work: Callable[[sqlite3.Connection], Result], *, durable: bool = False) -> Result:
        if self._closed:
            raise unavailable(self._path, "it is closed")
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append(_Query(work, durable, outcome))
        self._thread.submit(self._drain)
        return await outcome

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await asyncio.wrap_future(self._thread.submit(self._connection.close))
            self._thread.shutdown()

    def _drain(self) -> None:
        if jobs := [self._queue.popleft() for _ in range(len(self._queue))]:
            jobs[0].outcome.get_loop().call_soon_threadsafe(self._deliver, jobs, self._perform(jobs))

    def _perform(self, jobs: list[_Query]) -> list[Any]:
        """Each job's result, or the exception that it ended in."""
        results = []
        for job in jobs:
            try:
                results.append(job.work(self._connection))
            except Exception as error:
                results.append(error)
        return results

    def _deliver(self, jobs: list[_Query], results: list[Any]) -> None:
        for job, result in zip(jobs, results, strict=True):
            if job.outcome.cancelled():
                continue
            if isinstance(result, sqlite3.Error):
                job.outcome.set_exception(unavailable(self._path, result))
            elif isinstance(result, Exception):
                job.outcome.set_exception(result)
            else:
                job.outcome.set_result(result)


class Writer(Reader):
    """Commits the queued jobs together: one fsync serves them all, and there is none unless a job is durable."""

    _syncing: bool | None = None

    def _perform(self, jobs: list[_Query]) -> list[Any]:
        try:
            return self._commit(jobs)
        except Exception as error:
            if len(jobs) == 1 or isinstance(error, sqlite3.OperationalError):
                return [error] * len(jobs)
            # The fault is one job's, not the disk's: the others must not share it.
            return [self._perform([job])[0] for job in jobs]

    def _commit(self, jobs: list[_Query]) -> list[Any]:
        durable = any(job.durable for job in jobs)
        if durable != self._syncing:
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._syncing = durable
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            return [job.work(self._connection) for job in jobs]
