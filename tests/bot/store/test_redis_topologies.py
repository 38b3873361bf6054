"""The store while Redis moves its data or its master about."""

import asyncio
from contextlib import suppress

import pytest

from bot.store.base import StoreUnavailableError
from bot.store.redis_keys import shard_of
from tests.support.processes import eventually
from tests.support.servers import RedisSentinels, RedisServer, wait_for_replica
from tests.support.stores import carry, opened


async def test_resharding_drops_nothing_from_the_schedules_and_holds_up_no_other_shard(cluster_url, shared_cluster):
    moving = ["table:a", next(key for number in range(99) if shard_of(key := f"cup:{number}") == shard_of("table:a"))]
    async with opened(cluster_url) as store:
        for key in (*moving, "table:b"):
            await store.put(key, "", 0, due=1)
        assert len(await store.lease_due("me", 2, 60, 5)) == 3
        meanwhile = []
        for moved in shared_cluster.reshard(shard_of("table:a")):
            with suppress(StoreUnavailableError):
                meanwhile += [await store.lease_due("me", 2, 60, 5)] if moved.endswith(("a", "due")) else []
        assert await store.lease_due("me", 2, 60, 5) == dict.fromkeys((*moving, "table:b"), 1)
        assert ["table:b" in due for due in meanwhile] == [True, True]


async def test_on_a_cluster_too_a_document_removed_by_hand_is_due_no_more(cluster_url, shared_cluster):
    async with opened(cluster_url) as store:
        await store.put("table:a", "", 0, due=1)
        node = shared_cluster.master_of(shard_of("table:a")).client
        node.delete(f"{shard_of('table:a')}doc:table:a")
        assert await store.lease_due("me", 2, 60, 5) == {}
        assert not node.exists(f"{shard_of('table:a')}due")


async def test_after_a_switchover_behind_one_address_the_first_write_finds_the_new_master(redis_server, tmp_path):
    """As with a DNS name or a balancer: new connections reach the new master, and old ones stay where they were."""

    async def forward(from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", master.port)
        await asyncio.gather(carry(from_client, to_redis), carry(from_redis, to_client))

    master, address = redis_server, await asyncio.start_server(forward, "127.0.0.1", 0)
    with RedisServer(tmp_path, "--slaveof", "127.0.0.1", str(master.port)) as heir:
        async with address, opened(f"redis://127.0.0.1:{address.sockets[0].getsockname()[1]}") as store:
            await asyncio.gather(*(store.put(str(number), "", 0) for number in range(8)))
            wait_for_replica(master, heir)
            heir.client.slaveof()
            master.client.slaveof("127.0.0.1", heir.port)
            master = heir
            redis_server.client.config_set("masterauth", "keeps it stale")
            assert await store.put("0", "new", 1)
            assert {each.body for each in await asyncio.gather(*(store.get("0") for _ in range(8)))} == {"new"}


@pytest.fixture
def sentinels(redis_installed, tmp_path):
    """Their first master cannot be told to step down."""
    with RedisSentinels(tmp_path, "--rename-command", "SLAVEOF", "", "--rename-command", "REPLICAOF", "") as running:
        yield running


async def test_a_master_that_the_sentinels_have_replaced_is_left_though_it_would_still_take_writes(sentinels, tmp_path):
    old, new = sentinels.roles()
    dead = RedisServer(tmp_path / "never started")
    async with opened(sentinels.url_with([dead, *sentinels.sentinels])) as store:

        async def reads_the_new_master():
            return (await store.get("a")).body == "new"

        await store.put("a", "old", 0)
        wait_for_replica(old, new)
        sentinels.switch_over()
        await eventually(lambda: new.client.role()[0] == b"master", "the promotion")
        new.client.hset(f"{shard_of('a')}doc:a", "body", "new")
        await eventually(reads_the_new_master, "the store to follow")
        assert old.client.role()[0] == b"master"

        sentinels.sentinels[0].kill()
        await asyncio.sleep(0.3)
        assert await store.put("a", "needs no sentinel", 1)
