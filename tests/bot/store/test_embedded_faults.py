import asyncio
import random
import resource
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bot.store.base import Budget, Document, StoreUnavailableError
from bot.store.embedded import EmbeddedStore

COUNTER = """
import asyncio, pathlib, sys
from bot.store.embedded import EmbeddedStore

async def count():
    store = await EmbeddedStore.open(pathlib.Path(sys.argv[1]))
    while True:
        found = await store.get("count")
        revision = found.revision if found else 0
        if await store.put("count", f"{revision + 1:5000}", revision, due=revision + 1):
            print(revision + 1, flush=True)

asyncio.run(count())
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "store"


@pytest.fixture
async def store(path):
    opened = await EmbeddedStore.open(path)
    await opened.put("a", "kept", 0, due=1)
    yield opened
    await opened.close()


async def test_killed_processes_lose_no_confirmed_write_and_confirm_none_twice(path):
    chance, confirmed = random.Random(1), []
    counters = [subprocess.Popen([sys.executable, "-c", COUNTER, path], stdout=subprocess.PIPE) for _ in range(3)]
    try:
        for counter in counters:
            confirmed += [int(counter.stdout.readline()) for _ in range(chance.randint(5, 30))]
            counter.kill()
            confirmed += map(int, counter.communicate()[0].split())
    finally:
        for counter in counters:
            counter.kill()
    store = await EmbeddedStore.open(path)
    found = await store.get("count")
    await store.close()
    assert len(set(confirmed)) == len(confirmed)
    assert int(found.body) == found.due == found.revision >= max(confirmed)


async def test_a_full_disk_refuses_writes_until_there_is_room(store):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(StoreUnavailableError, match="disk"):
            await store.put("a", "x" * 1_500_000, 1)
        assert await store.get("a") == Document("a", 1, "kept", 1)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert await store.put("a", "x" * 1_500_000, 1)


async def test_reads_and_an_idle_scheduler_go_on_while_a_write_waits(store, path):
    await store.lease_due("me", 2, 60, 5)
    with closing(sqlite3.connect(path, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(store.put("a", "next", 1))
        abandoned = asyncio.create_task(store.put("b", "", 0))
        assert (await store.get("a")).body == "kept"
        assert await store.lease_due("me", 2, 60, 5) == {"a": 1}
        assert not write.done()
        abandoned.cancel()
    assert await write


async def test_only_documents_are_synced(store):
    def synced():
        return store._writer._connection.execute("PRAGMA synchronous").fetchone() == (2,)

    await store.take([Budget("chat", 1)], Budget("all", 1))
    assert not synced()
    await store.put("a", "next", 1)
    assert synced()


async def test_one_bad_job_does_not_fail_those_committed_with_it(store):
    keys = ["b", "c", "\ud800", "d"]
    results = await asyncio.gather(*(store.put(key, "", 0) for key in keys), return_exceptions=True)
    assert [result is True for result in results] == [True, True, False, True]


async def test_only_the_owner_can_read_the_files(store, path):
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}


async def test_a_closed_store_is_unavailable(store):
    await store.close()
    with pytest.raises(StoreUnavailableError, match="closed"):
        await store.get("a")


async def test_a_file_that_cannot_serve_is_named_and_left_alone(tmp_path):
    (tmp_path / "text").write_text("no database " * 100)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer:
        newer.execute("PRAGMA user_version = 2")
    for name, cause in [("text", "not a database"), ("text/store", "not a folder"), ("newer", "newer release")]:
        with pytest.raises(StoreUnavailableError, match=f"{name}.*{cause}"):
            await EmbeddedStore.open(tmp_path / name)
    assert (tmp_path / "text").read_text() == "no database " * 100


async def test_budgets_that_format_1_left_before_the_clock_was_set_back_hold_nothing_up(tmp_path):
    store = await EmbeddedStore.open(tmp_path / "store")
    with closing(sqlite3.connect(tmp_path / "store")) as db, db:
        then = time.time() + 3600
        db.executemany("INSERT INTO budgets VALUES (?, ?)", [("total", then), ("chat:1", then + 100)])
    waits, shared = await store.take([Budget("chat:1", 1)], Budget("total", 0.01))
    await store.close()
    assert [*waits, shared] == pytest.approx([100, 0], abs=0.1)
