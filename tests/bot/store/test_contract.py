"""What every store promises."""

import asyncio
import time

import pytest

from bot.store.base import Budget, Document

UNLIMITED = Budget("all", 0)


async def test_a_write_needs_the_current_revision(store, other):
    assert await store.get("a") is None
    assert not await store.put("a", "early", 1)
    assert await store.put("a", "one", 0, due=1798165866.123456)
    assert await other.get("a") == Document("a", 1, "one", 1798165866.123456)
    assert not await other.put("a", "again", 0)
    assert not await other.put("a", "ahead", 2)
    assert await other.put("a", "two", 1)
    assert await store.get("a") == Document("a", 2, "two", None)


async def test_another_writers_identical_write_is_a_conflict(store, other):
    assert await store.put("a", "same", 0)
    assert not await other.put("a", "same", 0)
    assert not await store.put("a", "same", 0)


async def test_a_delete_needs_the_current_revision_and_takes_the_due_time_along(store):
    assert not await store.delete("a", 0)
    await store.put("a", "one", 0, due=1)
    assert not await store.delete("a", 2)
    assert await store.delete("a", 1)
    assert not await store.delete("a", 1)
    assert await store.get("a") is None
    assert [each async for each in store.scan()] == []
    assert await store.lease_due("me", 10, 60, 10) == {}
    assert await store.put("a", "anew", 0)


@pytest.mark.parametrize("body", ["", "Пуля ♠ 🃏\r\n\0'\"", "not \udcff\udcc3 UTF-8", "x" * 300_000], ids=len)
async def test_any_key_and_body_come_back_as_they_were(store, body):
    key = "стол:{odd} *'1"
    await store.put(key, body, 0, due=0)
    assert await store.get(key) == Document(key, 1, body, 0)
    assert [each async for each in store.scan("стол")] == [Document(key, 1, body, 0)]


async def test_a_bad_write_harms_none_beside_it(store):
    writes = store.put("a", "", 0), store.put("b", "", 0, due=float("nan")), store.put("c", "", 0)
    first, bad, last = await asyncio.gather(*writes, return_exceptions=True)
    assert (first, type(bad), last) == (True, ValueError, True)
    assert await store.get("b") is None


async def test_racing_writers_lose_no_increment(store, other):
    async def increment(through):
        while True:
            found = await through.get("count")
            if await through.put("count", str(int(found.body) + 1), found.revision):
                return

    await store.put("count", "0", 0)
    await asyncio.gather(*(increment(through) for through in (store, other) * 8))
    assert await store.get("count") == Document("count", 17, "16", None)


async def test_a_scan_gives_each_match_once_across_pages(store, monkeypatch):
    monkeypatch.setattr("bot.store.embedded.SCAN_PAGE", 3)
    monkeypatch.setattr("bot.store.redis_store.SCAN_PAGE", 3)
    tables = [f"table:{number}" for number in range(150)] + ["table:", "table:я"]
    others = ["table", "table;", "Table:1", "t%:1", "t*:1"]
    await asyncio.gather(*(store.put(key, key, 0) for key in tables + others))
    assert sorted([each.body async for each in store.scan("table:")]) == sorted(tables)
    assert sorted([each.key async for each in store.scan()]) == sorted(tables + others)
    assert [each.key for prefix in ("t%", "t*") async for each in store.scan(prefix)] == ["t%:1", "t*:1"]


async def test_a_lease_keeps_others_out_but_stops_no_write(store, other):
    assert await store.lease("a", "first one", 60)
    assert await store.lease("a", "first one", 60)
    assert not await other.lease("a", "second", 60)
    assert await other.put("a", "written", 0)
    await other.release("a", "second")
    assert not await other.lease("a", "second", 60)
    await store.release("a", "first one")
    assert await other.lease("a", "second", 60)


async def test_a_lease_runs_out(store, other):
    await store.put("a", "", 0, due=1)
    assert await store.lease_due("dead", 10, 0.03, 1) == {"a": 1}
    await store.lease("b", "dead", 0.03)
    await asyncio.sleep(0.06)
    assert await other.lease("b", "heir", 60)
    assert await other.lease_due("heir", 10, 60, 1) == {"a": 1}
    assert await store.lease_due("dead", 10, 60, 1) == {}


async def test_the_longest_overdue_are_leased_first(store, other):
    for number in range(30):
        await store.put(f"t{number}", "", 0, due=100 + number)
    await store.put("never", "", 0)
    assert await store.lease_due("me", 99, 60, 5) == {}
    assert await store.lease_due("me", 120, 60, 3) == {"t0": 1, "t1": 1, "t2": 1}
    assert await other.lease_due("you", 120, 60, 2) == {"t3": 1, "t4": 1}
    assert set(await store.lease_due("me", 120, 60, 1)) == {"t0", "t1", "t2", "t5"}
    assert set(await other.lease_due("you", 120, 60, 99)) == {"t3", "t4"} | {f"t{n}" for n in range(6, 21)}
    assert (await store.get("t0")).due == 100


async def test_both_schedules_are_served_as_one(store):
    keys = ["table:a", "tournament:a", "problem:a", "restored:a"]
    for due, key in enumerate(keys):
        await store.put(key, "", 0, due)
    assert [(await store.get(key)).due for key in keys] == [0, 1, 2, 3]
    assert set(await store.lease_due("me", 10, 60, 3)) == set(keys[:3])
    await store.put("table:a", "", 1)
    await store.put("tournament:a", "", 1)
    assert await store.lease_due("me", 10, 60, 3) == {"problem:a": 1, "restored:a": 1}


async def test_a_held_document_is_reported_while_it_is_due(store):
    await store.put("a", "", 0, due=1)
    await store.lease("a", "me", 60)
    assert await store.lease_due("me", 10, 60, 0) == {"a": 1}
    await store.put("a", "", 1, due=20)
    assert await store.lease_due("me", 10, 60, 5) == {}
    assert await store.lease_due("me", 20, 60, 0) == {"a": 2}
    await store.put("a", "", 2)
    assert await store.lease_due("me", 20, 60, 5) == {}


async def test_a_short_lease_is_renewed_when_it_is_reported(store, other):
    await store.put("a", "", 0, due=1)
    await store.lease("a", "me", 0.2)
    assert await store.lease_due("me", 10, 60, 1) == {"a": 1}
    await asyncio.sleep(0.25)
    assert not await other.lease("a", "you", 60)


async def test_racing_schedulers_never_hold_the_same_document(store, other):
    await asyncio.gather(*(store.put(f"t{number}", "", 0, due=number) for number in range(40)))
    for _ in range(4):
        mine, yours = await asyncio.gather(store.lease_due("me", 99, 60, 10), other.lease_due("you", 99, 60, 10))
        assert not mine.keys() & yours.keys()
    assert len(mine | yours) == 40


async def test_a_budget_gives_one_turn_an_interval_to_everyone_together(store, other):
    slow, slower = Budget("a", 1000), Budget("b", 2000)
    assert await store.take([slow], UNLIMITED) == ([0], 0)
    waits, shared = await other.take([slow, slower, slower], UNLIMITED)
    assert (waits, shared) == (pytest.approx([1000, 0, 2000], rel=0.05), 0)


async def test_the_shared_budget_goes_to_the_first_that_is_free(store):
    busy, first, second, shared = Budget("busy", 5000), Budget("a", 9000), Budget("b", 9000), Budget("bot", 1000)
    await store.take([busy], UNLIMITED)
    waits, shared_wait = await store.take([busy, first, second], shared)
    assert [*waits, shared_wait] == pytest.approx([5000, 0, 1000, 1000], rel=0.05)
    assert await store.take([], shared) == ([], pytest.approx(1000, rel=0.05))
    assert await store.take([second], UNLIMITED) == ([0], 0)


async def test_idle_time_saves_up_no_turns(store):
    budget = Budget("a", 0.04)
    await store.take([budget], UNLIMITED)
    await asyncio.sleep(0.15)
    (first, second), _ = await store.take([budget, budget], UNLIMITED)
    assert (first, second) == (0, pytest.approx(0.04, abs=1e-5))


async def test_tiny_intervals_grant_25_milliseconds_of_turns_at_once(store):
    waits, _ = await store.take([Budget(str(number), 1) for number in range(20)], Budget("bot", 0.0045))
    assert [wait == 0 for wait in waits] == [True] * 6 + [False] * 14


async def test_racing_takers_get_one_turn_between_them(store, other):
    answers = await asyncio.gather(*(each.take([Budget("a", 1000)], UNLIMITED) for each in (store, other) * 10))
    assert [waits for waits, _ in answers].count([0]) == 1


async def test_a_hold_is_never_shortened(store, other):
    await store.hold("a", 1000)
    await store.hold("a", 1)
    assert await other.take([Budget("a", 0), Budget("b", 0)], UNLIMITED) == (pytest.approx([1000, 0], rel=0.05), 0)
    await store.hold(UNLIMITED.name, 2000)
    waits, shared = await other.take([Budget("b", 0)], UNLIMITED)
    assert [*waits, shared] == pytest.approx([2000, 2000], rel=0.05)


@pytest.fixture
def set_clock_back(connect, request, monkeypatch):
    """By an hour. A real Redis keeps its clock, and has all the times that it stored moved forward instead."""

    def move_stored_times(client):
        for key in client.keys("preferans:{budgets}"):
            for name in client.zrange(key, 0, -1):
                client.zincrby(key, 3600e6, name)
        for key in client.keys("*:leases"):
            for name, lease in client.hgetall(key).items():
                ends, owner = lease.split(b" ", 1)
                client.hset(key, name, b"%d %s" % (int(ends) + 3600_000, owner))

    def set_back():
        match request.node.callspec.params["connect"]:
            case "redis":
                move_stored_times(request.getfixturevalue("shared_redis").client)
            case "cluster":
                for node in request.getfixturevalue("shared_cluster").nodes:
                    move_stored_times(node.client)
            case _:
                monkeypatch.setattr(time, "time", lambda now=time.time: now() - 3600)

    return set_back


async def test_a_clock_set_back_lengthens_no_budget_or_hold(store, other, set_clock_back):
    quick, slow, held, shared = Budget("a", 0.01), Budget("b", 500), Budget("c", 0), Budget("bot", 0.01)
    await store.take([quick, slow], shared)
    await store.hold(held.name, 1000)
    set_clock_back()
    await other.take([], shared)
    await asyncio.sleep(0.03)
    assert (await other.take([quick, slow, held], shared))[0] == pytest.approx([0, 500, 1000], rel=0.05)


async def test_nor_does_a_hold_that_comes_first_hide_the_change(store, set_clock_back):
    await store.take([Budget("a", 500)], UNLIMITED)
    set_clock_back()
    await store.hold("b", 1000)
    waits, _ = await store.take([Budget("a", 500), Budget("b", 0)], UNLIMITED)
    assert waits == pytest.approx([500, 1000], rel=0.05)


async def test_a_clock_set_back_lengthens_no_lease_and_ends_none(store, other, set_clock_back):
    await store.put("a", "", 0, due=1)
    await store.lease("a", "dead", 30)
    await store.lease("b", "dead", 30)
    set_clock_back()
    assert await other.lease_due("heir", 10, 30, 1) == {}
    assert not await other.lease("b", "heir", 30)
    for _ in range(2):
        due, leased = await other.lease_due("heir", 10, 0.03, 1), await other.lease("b", "heir", 0.03)
        await asyncio.sleep(0.06)
    assert (due, leased) == ({"a": 1}, True)
