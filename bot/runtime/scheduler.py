"""Finds the documents that are due, in this process's writes and in the store, and has their jobs run."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from bot.runtime import metrics
from bot.runtime.game_clock import GameClock
from bot.runtime.jobs import D, Planner
from bot.runtime.leases import Leases
from bot.runtime.runner import FAULT_SECONDS, Runner, Runtime, report_fault
from bot.runtime.tasks import Tasks
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, Stored, UnreadableError

_POLL_SECONDS = 0.1


class _Kind(NamedTuple):
    model: type[Stored]
    planners: list[Callable[[], Planner[Any]]]  # with none, its due time is when it expires


class _SetAside(NamedTuple):
    """A document whose jobs could not be planned is left alone for a while, or until it changes."""

    until: float
    revision: int
    newer: bool  # a replica of a newer version may take it


class Scheduler:
    """A kind of document is the part of its key before the first colon. One that nobody registered is left alone."""

    def __init__(self, documents: Documents, clock: GameClock) -> None:
        self._documents, self._leases = documents, Leases(documents.store)
        self._runtime = Runtime(documents, clock, self._leases)
        self._kinds: dict[str, _Kind] = {}
        self._runners: dict[str, Runner[Any]] = {}
        self._busy: dict[str, int] = {}  # the keys being worked on, and their latest known revisions
        self._set_aside: dict[str, _SetAside] = {}
        self._tasks = Tasks()
        self._stopping = False

    def plan(self, model: type[D], planner: Callable[[], Planner[D]]) -> None:
        """Each due document of this kind gets a planner of its own from here, beside those of other features."""
        self._kinds.setdefault(model.kind, _Kind(model, [])).planners.append(planner)

    def expire(self, model: type[Stored]) -> None:
        """Documents of this kind are deleted when they are due."""
        self._kinds[model.kind] = _Kind(model, [])

    async def save(self, key: str, document: Stored) -> bool:
        """Store a document under its lock, and start on its jobs without waiting for the next poll.

        If it is owed any it is due at once, in case this process dies now. If not, this one write is all that it costs.
        """
        kind, now = self._kinds[document.kind], self._documents.time.now()
        due: float | None = now
        runner = None if key in self._runners else self._new_runner(key, kind)
        if runner:
            with suppress(Exception):  # the runner will meet the fault again, and report it
                due = runner.first_due(document, now)
        if not await self._documents.save(key, document, due):
            return False
        if not self._stopping and (due == now or key in self._runners):
            self._runner(key, kind, document.revision, runner).written(document)
        return True

    async def run(self) -> None:
        while True:
            try:
                await self._runtime.clock.catch_up()
                unwanted = sum(aside.newer for aside in self._set_aside.values())
                for key, revision in (await self._leases.due(self._documents.time.now(), unwanted)).items():
                    await self._found_due(key, revision)
            except StoreUnavailableError:
                await asyncio.sleep(5 * _POLL_SECONDS)
            await asyncio.sleep(_POLL_SECONDS)

    async def stop(self) -> None:
        """Let the jobs that have begun finish and be noted; the rest stays due for the next process."""
        self._stopping = True
        for runner in self._runners.values():
            runner.stop()
        await self._tasks.finish(2)
        await self._leases.release_all()

    async def _found_due(self, key: str, revision: int) -> None:
        aside, kind = self._set_aside.get(key), self._kinds.get(key.partition(":")[0])
        if aside and aside.revision == revision and aside.until > time.monotonic():
            if aside.newer:
                await self._leases.release(key)
        elif kind and kind.planners:
            self._runner(key, kind, revision).found_due(revision)
        elif key not in self._busy:
            self._start(key, revision, partial(self._expire, key, kind, revision))

    async def _expire(self, key: str, kind: _Kind | None, revision: int) -> None:
        if not kind:
            raise UnreadableError(key, newer=True)
        try:
            await self._documents.load(kind.model, key)
        except UnreadableError as error:
            if error.newer:  # its due time may mean something else by now
                raise
        await self._documents.store.delete(key, revision)

    def _new_runner(self, key: str, kind: _Kind) -> Runner[Any]:
        return Runner(self._runtime, key, kind.model, [make() for make in kind.planners])

    def _runner(self, key: str, kind: _Kind, revision: int, ready: Runner[Any] | None = None) -> Runner[Any]:
        if key not in self._runners:
            self._runners[key] = ready or self._new_runner(key, kind)
            self._start(key, revision, self._runners[key].run)
        self._busy[key] = revision
        return self._runners[key]

    def _start(self, key: str, revision: int, work: Callable[[], Awaitable[None]]) -> None:
        self._busy[key] = revision
        self._tasks.start(self._work_on(key, work))

    async def _work_on(self, key: str, work: Callable[[], Awaitable[None]]) -> None:
        earlier = self._set_aside.pop(key, None)
        try:
            with metrics.BUSY.track_inprogress(), suppress(StoreUnavailableError):
                await work()
        except Exception as error:
            if not earlier or earlier.revision != self._busy[key]:
                report_fault(key, error)
            newer = isinstance(error, UnreadableError) and error.newer
            self._set_aside[key] = _SetAside(time.monotonic() + FAULT_SECONDS, self._busy[key], newer)
        finally:
            del self._busy[key]
            self._runners.pop(key, None)
