import asyncio
import tempfile
import time
import traceback

import pytest
from redis.crc import key_slot

from bot.store.base import Budget, Document, StoreUnavailableError
from bot.store.opening import open_store
from bot.store.redis_keys import BUDGETS, SHARDS, shard_of
from tests.support.processes import eventually
from tests.support.servers import SLOTS, RedisCluster, RedisServer, free_port, wait_until
from tests.support.stores import carry, opened


@pytest.fixture
async def store(redis_server):
    async with opened(redis_server.url) as store:
        await store.put("a", "kept", 0, due=1)
        yield store


class LossyProxy:
    """Stands before Redis. When `meanwhile` is set, it runs that in place of passing on the next reply."""

    def __init__(self, port):
        self.port = port
        self.meanwhile = None

    async def serve(self, from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.port)
        requests = asyncio.create_task(carry(from_client, to_redis))
        while reply := await from_redis.read(65536):
            if meanwhile := self.meanwhile:
                self.meanwhile = None
                await meanwhile()
                break
            to_client.write(reply)
        to_client.close()
        await requests


async def test_a_write_sent_again_reports_success_whatever_happened_in_between(redis_server, store):
    await store.delete("loads the script", 1)
    proxy = LossyProxy(redis_server.port)
    server = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
    async with server, opened(f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}") as unlucky:
        proxy.meanwhile = lambda: store.put("a", "theirs", 2)
        assert await unlucky.put("a", "mine", 1)
        assert await store.get("a") == Document("a", 3, "theirs", None)

        proxy.meanwhile = lambda: store.delete("b", 1)
        assert await unlucky.put("b", "mine", 0)
        assert await store.get("b") is None

        proxy.meanwhile = lambda: store.put("a", "anew", 0)
        assert await unlucky.delete("a", 3)
        assert (await store.get("a")).body == "anew"


async def test_a_crash_loses_no_write_or_hold_and_needs_no_reopening(redis_server, store):
    await store.hold("chat", 1000)
    redis_server.kill()
    with pytest.raises(StoreUnavailableError, match="cannot be reached"):
        await store.put("a", "lost", 1)
    redis_server.start()
    assert await store.lease_due("me", 2, 60, 5) == {"a": 1}
    assert (await store.take([Budget("chat", 1)], Budget("all", 1)))[0][0] > 900
    redis_server.restart()
    assert await store.put("a", "next", 1)


async def test_leases_and_turns_stay_out_of_the_append_only_file_and_idling_writes_nothing(redis_server, store):
    def persistence():
        return redis_server.client.info("persistence")

    size = persistence()["aof_current_size"]
    await store.lease_due("me", 2, 60, 5)
    await store.take([Budget("chat", 1000)], Budget("all", 0))
    changes = persistence()["rdb_changes_since_last_save"]
    assert await store.lease_due("me", 2, 60, 5) == {"a": 1}
    await store.take([Budget("chat", 1000)], Budget("all", 0))
    assert persistence()["rdb_changes_since_last_save"] == changes
    await store.release("a", "me")
    assert persistence()["aof_current_size"] == size


@pytest.mark.parametrize("fault", ["out of memory", "read-only"])
async def test_a_refused_write_changes_nothing_and_later_goes_through(redis_server, store, fault):
    if fault == "out of memory":
        start, end = ("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "maxmemory", 0)
    else:
        start, end = ("REPLICAOF", "127.0.0.1", free_port()), ("REPLICAOF", "NO", "ONE")
    redis_server.client.execute_command(*start)
    with pytest.raises(StoreUnavailableError, match=fault):
        await store.put("a", "refused", 1, due=5)
    assert await store.get("a") == Document("a", 1, "kept", 1)
    redis_server.client.execute_command(*end)
    assert await store.put("a", "next", 1)


async def test_a_redis_that_is_loading_says_so(redis_server, store):
    redis_server.client.mset({f"filler{number}": "x" * 200 for number in range(3000)})
    redis_server.client.bgrewriteaof()
    wait_until(lambda: not redis_server.client.info("persistence")["aof_rewrite_in_progress"], "the rewrite")
    redis_server.kill()
    redis_server.options += ["--key-load-delay", "10000", "--loading-process-events-interval-bytes", "1024"]
    redis_server.start(wait=False)

    async def refusal():
        with pytest.raises(StoreUnavailableError) as failure:
            await store.get("a")
        return "cannot be reached" not in str(failure.value) and str(failure.value)

    assert "still loading" in await eventually(refusal, "Redis to listen")


async def test_a_silent_redis_times_out_and_no_late_reply_is_taken_for_another(redis_server, store, monkeypatch):
    await store.put("b", "other", 0)
    redis_server.freeze()
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.redis_link.CALL_SECONDS", 0.2)
        failures = await asyncio.gather(*(store.get("a") for _ in range(50)), return_exceptions=True)
    assert all("does not answer in time" in str(failure) for failure in failures)
    redis_server.thaw()
    assert {each.body for each in await asyncio.gather(*(store.get("b") for _ in range(300)))} == {"other"}


async def test_a_key_damaged_by_hand_harms_no_other(redis_server, store):
    for key in ("overwritten", "removed"):
        await store.put(key, "", 0, due=1)
    redis_server.client.set(f"{shard_of('overwritten')}doc:overwritten", "oops")
    redis_server.client.delete(f"{shard_of('removed')}doc:removed")
    assert await store.lease_due("me", 2, 60, 5) == {"a": 1}
    assert await store.get("overwritten") == Document("overwritten", 0, "", None)
    assert {each.key async for each in store.scan()} == {"a", "overwritten"}


async def test_no_error_shows_the_password(redis_installed, tmp_path):
    with RedisServer(tmp_path, password="right-secret") as server:
        async with opened(server.url) as store:
            assert await store.put("a", "", 0)
        for url, cause in [
            (server.url.replace("right", "wrong"), "refused the user name or password"),
            (f"redis://127.0.0.1:{server.port}", "refused the user name or password"),
            (f"redis://127.0.0.1:{free_port()}?password=right-secret", "cannot be reached"),
            (f"{server.url}/99", "DB index is out of range"),
            (f"{server.url}?right-secret=1", "REDIS_URL is not usable"),
        ]:
            with pytest.raises(StoreUnavailableError, match=cause) as failure:
                await open_store(url, tmp_path / "data")
            assert "-secret" not in "".join(traceback.format_exception(failure.value))
    assert not (tmp_path / "data").exists()


async def test_a_unix_socket_serves_too(redis_installed, tmp_path):
    with tempfile.TemporaryDirectory() as short, RedisServer(tmp_path, "--unixsocket", f"{short}/s"):
        async with opened(f"unix://{short}/s") as store:
            assert await store.put("a", "", 0)


def test_the_shards_spread_evenly_over_a_cluster_and_never_move():
    assert [key_slot(shard.encode()) * len(SHARDS) // SLOTS for shard in SHARDS] == list(range(8))
    assert shard_of("table:a") == "preferans:{fi}:"


async def test_a_cluster_serves_again_after_a_node_crashes(redis_installed, tmp_path):
    keys = [f"table:{number}" for number in range(30)]
    with RedisCluster(tmp_path) as cluster:
        async with opened(cluster.url) as store:
            for key in keys:
                await store.put(key, "", 0, due=1)
            assert all(node.client.dbsize() for node in cluster.nodes)
            cluster.nodes[0].kill()
            assert set() < set(await store.lease_due("me", 2, 60, 99)) < set(keys)
            with pytest.raises(StoreUnavailableError):
                await open_store(cluster.url, tmp_path)
            cluster.nodes[0].start()
            cluster.wait_until_whole()
            assert await store.lease_due("me", 2, 60, 99) == dict.fromkeys(keys, 1)


async def test_budgets_that_format_1_left_before_the_clock_was_set_back_hold_nothing_up(redis_server, store):
    then = (time.time() + 3600) * 1e6
    redis_server.client.zadd(BUDGETS, {"total": then, "chat:1": then + 100e6})
    waits, shared = await store.take([Budget("chat:1", 1)], Budget("total", 0.01))
    assert [*waits, shared] == pytest.approx([100, 0], abs=0.1)
