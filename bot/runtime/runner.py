"""Runs one document's jobs for as long as it is owed any, and writes down their results."""

import asyncio
import logging
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.runtime import metrics
from bot.runtime.game_clock import GameClock
from bot.runtime.jobs import D, Job, Planner, Result
from bot.runtime.leases import Leases
from bot.runtime.tasks import wait_for_event
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents, UnreadableError

log = logging.getLogger(__name__)
FAULT_SECONDS = 30  # what has failed for no passing reason is tried again after this long
_GATHER_SECONDS = 0.25  # how long a result waits for the document's other jobs, so that one write notes them all
_OUTAGE_SECONDS = 0.5
_UNLOAD_SECONDS = 1  # a document whose jobs wait longer is dropped from memory: thousands may be waiting


@dataclass(frozen=True, slots=True)
class Runtime:
    documents: Documents
    clock: GameClock
    leases: Leases


class Runner(Generic[D]):
    def __init__(self, runtime: Runtime, key: str, model: type[D], planners: Sequence[Planner[D]]) -> None:
        self._documents, self._clock, self._leases = runtime.documents, runtime.clock, runtime.leases
        self._key, self._model, self._planners = key, model, planners
        self._document: D | None = None
        self._current = False
        self._unloaded_revision = 0
        self._running: dict[Hashable, asyncio.Task[Result[D] | None]] = {}
        self._begun: set[Hashable] = set()
        self._woken = asyncio.Event()
        self._stopping = False

    def first_due(self, document: D, now: float) -> float | None:
        """For a document that is about to be stored, before `run`: `now` if it is owed a job."""
        for planner in self._planners:
            planner.update(document)
        wake = self._next_wake(document)
        owed = any(True for planner in self._planners for _job in planner.jobs(document))
        return now if owed else self._due(document, False, wake)

    def written(self, document: D) -> None:
        """This process has just stored the document."""
        self._document, self._current = document, True
        self._woken.set()

    def found_due(self, revision: int) -> None:
        if (self._document.revision if self._document else self._unloaded_revision) < revision:
            self._current = False
            self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self._woken.set()

    async def run(self) -> None:
        try:
            while True:
                self._woken.clear()
                try:
                    wait = await self._step()
                except StoreUnavailableError:
                    self._forget()
                    wait = _OUTAGE_SECONDS
                if not self._running and not self._woken.is_set() and (wait is None or self._stopping):
                    return
                unload = asyncio.get_running_loop().call_later(_UNLOAD_SECONDS, self._unload)
                await wait_for_event(self._woken, wait)
                unload.cancel()
        finally:
            for task in self._running.values():
                task.cancel()

    def _unload(self) -> None:
        if self._document:
            self._unloaded_revision, self._document, self._current = self._document.revision, None, False

    def _forget(self) -> None:
        self._current = False
        for planner in self._planners:
            planner.forget()

    async def _step(self) -> float | None:
        """Start what is owed, and say how soon to look again while jobs run."""
        self._stopping |= not await self._leases.hold(self._key)
        if self._stopping:
            for name, task in list(self._running.items()):
                if name not in self._begun and not task.done():
                    self._running.pop(name).cancel()
            if not self._running:
                return None
        await self._clock.catch_up()
        document, owed, wake = await self._write_results()
        if not document or self._stopping:
            return None
        for job in [job for job in owed if job.first] or owed:
            if job.name not in self._running:
                self._running[job.name] = task = asyncio.create_task(self._perform(job))
                task.add_done_callback(self._job_done)
        if self._running:
            return None if wake is None else wake - self._clock.now()
        if (expiry := self._expiry(document)) is not None and expiry <= self._clock.now():
            await self._documents.store.delete(self._key, document.revision)
        return None

    async def _write_results(self) -> tuple[D | None, list[Job[D]], float | None]:
        """Note what the finished jobs did, together with the next due time. Returns what is owed, and the next wake."""
        async with self._documents.lock(self._key):
            finished = {name: task.result() for name, task in self._running.items() if task.done()}
            results = list(filter(None, finished.values()))
            while True:
                if not self._current:
                    self._document, self._current = await self._documents.load(self._model, self._key), True
                if not (document := self._document):
                    owed, wake = [], None
                    break
                for result in results:
                    result(document)
                updated = [planner.update(document) for planner in self._planners]
                # In this order, so that a moment that comes between the two is a job or a wake, and never neither.
                wake = self._next_wake(document)
                owed = [job for planner in self._planners for job in planner.jobs(document)]
                due = self._due(document, bool(owed), wake)
                unchanged = not results and not any(updated) and _same_time(due, document.due)
                if unchanged or await self._documents.save(self._key, document, due):
                    break
                self._forget()
            for name in finished:
                del self._running[name]
            return document, owed, wake

    def _due(self, document: D, owed: bool, wake: float | None) -> float | None:
        """While anything is owed the document stays due, so that after a crash any process takes it up."""
        if owed:
            now = self._documents.time.now()
            return min(document.due or now, now)
        moment = _earliest((wake, self._expiry(document)))
        return None if moment is None else self._clock.wall(moment)

    def _next_wake(self, document: D) -> float | None:
        return _earliest(planner.next_wake(document) for planner in self._planners)

    def _expiry(self, document: D) -> float | None:
        return _earliest(planner.expires_at(document) for planner in self._planners)

    async def _perform(self, job: Job[D]) -> Result[D] | None:
        async def begin() -> D | None:
            self._begun.add(job.name)
            if not await self._leases.hold(self._key):
                return None
            loaded = self._document or await self._documents.load(self._model, self._key)
            return self._document or loaded  # a later one may have been written during the load

        try:
            return await job.run(begin)
        except StoreUnavailableError:
            wait = _OUTAGE_SECONDS
        except Exception as error:
            # The document's other jobs go on: a corrupt league must not keep a settlement from being posted.
            report_fault(self._key, error)
            wait = FAULT_SECONDS
        finally:
            self._begun.discard(job.name)
        await asyncio.sleep(wait)
        return None

    def _job_done(self, task: asyncio.Task[Result[D] | None]) -> None:
        if self._begun:
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._wake_for_results)
        else:
            self._woken.set()

    def _wake_for_results(self) -> None:
        if any(task.done() for task in self._running.values()):
            self._woken.set()


def report_fault(key: str, error: Exception) -> None:
    if isinstance(error, UnreadableError):
        log.error("%s, and is left as it is", error)
        metrics.FAULTS.labels("newer" if error.newer else "corrupt").inc()
    else:
        log.error("A job of %s failed; it will be tried again", key, exc_info=error)
        metrics.FAULTS.labels("crash").inc()


def _earliest(moments: Iterable[float | None]) -> float | None:
    return min((moment for moment in moments if moment is not None), default=None)


def _same_time(first: float | None, second: float | None) -> bool:
    return first is second if first is None or second is None else abs(first - second) < 0.02
