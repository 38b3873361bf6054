"""The scheduler, on a kind of document that only this file knows."""

import asyncio
import time
from typing import Literal

import pytest

from bot.runtime import runner
from bot.runtime.jobs import Job, Planner
from bot.store.documents import Stored
from tests.support.core import running_core, until


class Chores(Stored):
    kind = "chores"
    format: Literal[1] = 1

    left: list[str] = []
    not_before: float = 0


class Housekeeper(Planner):
    def __init__(self, work):
        self.work = work

    def jobs(self, document):
        for name in document.left if time.time() >= document.not_before else ():
            yield Job(name, lambda begin, name=name: self.run(name, begin))

    def next_wake(self, document):
        return document.not_before if time.time() < document.not_before else None

    async def run(self, name, begin):
        await self.work(name, begin)
        return lambda document: document.left.remove(name)


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        yield running


async def give(core, work, *chores, **fields):
    core.scheduler.plan(Chores, lambda: Housekeeper(work))
    await core.documents.save("chores:1", Chores(left=list(chores), **fields), due=0)


async def left(core):
    return (await core.documents.load(Chores, "chores:1")).left


async def only_left(core, *chores):
    return await left(core) == list(chores)


async def test_each_job_runs_once_when_its_time_comes_and_the_document_is_then_due_no_more(core):
    done, start = [], time.time() + 0.3

    async def work(name, begin):
        done.append((name, time.time() >= start))

    await give(core, work, "a", "b", not_before=start)
    await until(lambda: only_left(core))
    assert (sorted(done), (await core.documents.store.get("chores:1")).due) == ([("a", True), ("b", True)], None)


async def test_a_job_that_crashes_is_tried_again_and_holds_up_no_other(core, monkeypatch):
    monkeypatch.setattr(runner, "FAULT_SECONDS", 0.05)
    broken = {"a"}

    async def work(name, begin):
        assert name not in broken

    await give(core, work, "a", "b")
    await until(lambda: only_left(core, "a"))
    broken.clear()
    await until(lambda: only_left(core))


async def test_a_shutdown_waits_for_a_job_that_has_begun_and_leaves_the_rest_due(core):
    begun = asyncio.Event()

    async def work(name, begin):
        if name == "begun":
            await begin()
            begun.set()
        await asyncio.sleep(0.1)

    await give(core, work, "waiting", "begun")
    await begun.wait()
    await core.scheduler.stop()
    assert await left(core) == ["waiting"]
    assert await core.documents.store.lease_due("heir", time.time(), 60, 5)


async def test_what_is_due_expires_only_if_this_version_knows_its_kind_and_format(core):
    store = core.documents.store
    kept = {"tournament:1": '{"format": 1}', "problem:newer": '{"format": 2}'}
    for due, (key, body) in enumerate([*kept.items(), ("problem:corrupt", "{"), ("solving:1", '{"format": 1}')]):
        await store.put(key, body, 0, due)

    async def expired():
        return not await store.get("solving:1") and not await store.get("problem:corrupt")

    await until(expired)
    await asyncio.sleep(0.3)
    assert {key: (await store.get(key)).body for key in kept} == kept


async def test_a_save_that_leaves_nothing_owed_is_the_only_write_and_its_wake_is_kept(core):
    done, start = [], time.time() + 0.5

    async def work(name, begin):
        done.append(name)

    core.scheduler.plan(Chores, lambda: Housekeeper(work))
    assert await core.scheduler.save("chores:1", chores := Chores(left=["a"], not_before=start))
    assert chores.due == pytest.approx(start, abs=0.05)
    await until(lambda: only_left(core))
    assert (done, (await core.documents.store.get("chores:1")).revision) == (["a"], 2)


async def test_a_planners_fault_does_not_keep_a_document_from_being_saved(core):
    class Broken(Planner):
        def jobs(self, document):
            raise LookupError

    core.scheduler.plan(Chores, Broken)
    assert await core.scheduler.save("chores:1", Chores(left=["a"]))
    assert await left(core) == ["a"] and (await core.documents.store.get("chores:1")).due
