"""What is wrong with a Redis is named at the start, with its cure and without any password."""

import traceback
from datetime import UTC, datetime

import pytest

from bot.settings import Settings
from bot.store import redis_fitness
from bot.store.base import StoreUnavailableError
from bot.store.opening import describe_store, open_store
from bot.store.redis_url import sentinel_url
from tests.support.redis_access import PASSWORD, TlsRedis, add_user, as_user, documented_acl
from tests.support.servers import RedisSentinels, SentinelServer, free_port
from tests.support.stores import opened

pytestmark = pytest.mark.usefixtures("redis_installed")


async def refusal(url):
    with pytest.raises(StoreUnavailableError) as failure:
        await open_store(url, None)
    assert "-secret" not in "".join(traceback.format_exception(failure.value))
    return str(failure.value)


async def test_each_rule_of_the_documented_acl_is_named_when_it_is_missing(redis_server):
    rules = documented_acl()
    for missing in rules[2:]:
        add_user(redis_server, [rule for rule in rules if rule != missing])
        assert f"lacks {missing} for" in await refusal(as_user(redis_server.url))
    add_user(redis_server, rules)
    assert "'select'" in await refusal(as_user(redis_server.url) + "/1")
    async with opened(as_user(redis_server.url)):
        assert not redis_server.client.keys()


async def test_so_is_each_that_a_cluster_adds(shared_cluster):
    rules = documented_acl("a cluster")
    for missing in rules[len(documented_acl()) :]:
        add_user(shared_cluster.nodes[0], [rule for rule in rules if rule != missing])
        assert f"lacks {missing} for" in await refusal(as_user(shared_cluster.url))


async def test_a_replica_and_a_user_who_may_only_read_are_good_for_a_backup_alone(redis_server):
    async with opened(redis_server.url) as store:
        await store.put("a", "", 0)
    add_user(redis_server, ["on", f">{PASSWORD}", "~preferans:*", "+hmget", "+zrangebylex"])
    redis_server.client.slaveof("127.0.0.1", free_port())
    assert "must lead to the master" in await refusal(redis_server.url)
    store = await open_store(as_user(redis_server.url), None, writing=False)
    assert [each.key async for each in store.scan()] == ["a"]
    await store.close()


async def test_a_version_that_is_too_old_is_refused(redis_url, monkeypatch):
    monkeypatch.setattr(redis_fitness, "LOWEST_VERSION", 99)
    assert "upgrade it to 99.0 or newer" in await refusal(redis_url)


async def test_only_a_policy_that_would_delete_games_is_a_risk(redis_server):
    for limit, policy, risky in [
        ("1gb", "allkeys-lru", True),
        ("1gb", "volatile-lru", False),
        (0, "allkeys-lru", False),
    ]:
        redis_server.client.config_set("maxmemory", limit)
        redis_server.client.config_set("maxmemory-policy", policy)
        async with opened(redis_server.url) as store:
            assert ["from allkeys-lru to noeviction" in risk for risk in store.risks] == [True] * risky


async def test_each_mistake_with_tls_is_told_apart(tmp_path, monkeypatch):
    with TlsRedis(tmp_path / "sound", "--tls-auth-clients", "yes") as redis:
        own = f"&ssl_certfile={redis.certificate}&ssl_keyfile={redis.certificate}"
        async with opened(redis.tls_url + own) as store:
            assert await store.put("a", "", 0)
        assert "ssl_certfile" in await refusal(redis.tls_url)
        assert "unknown authority: add ssl_ca_certs" in await refusal(f"rediss://127.0.0.1:{redis.tls_port}")
        assert "ssl_ca_certs names" in await refusal(redis.tls_url + ".missing")
        assert "use rediss://" in await refusal(f"redis://127.0.0.1:{redis.tls_port}")
        with monkeypatch.context() as patch:
            patch.setattr("bot.store.redis_link.CALL_SECONDS", 0.2)
            assert "does not speak TLS" in await refusal(f"rediss://127.0.0.1:{redis.port}")
    with TlsRedis(tmp_path / "misnamed", name="other.example") as redis:
        assert "for another name" in await refusal(redis.tls_url)
    with TlsRedis(tmp_path / "expired", not_after=datetime(2020, 1, 1, tzinfo=UTC)) as redis:
        assert "out of date" in await refusal(redis.tls_url)


async def test_each_mistake_with_sentinels_is_told_apart(tmp_path):
    with RedisSentinels(tmp_path) as redis:
        sentinel, master = redis.sentinels[0], redis.servers[0]
        for url, cause in [
            (redis.url.replace("master-secret", "wrong-secret"), "refused the user name or password"),
            (redis.url.replace("sentinel-secret", "wrong-secret"), "refused the sentinel_username or sentinel_pass"),
            (redis.url.replace("/games", "/cards"), "does not know that name, and watches games"),
            (redis.url.replace(str(sentinel.port), str(free_port())), "has no master: a sentinel cannot be reached"),
            (redis.url_with([master]).replace("sentinel-secret", "master-secret"), "is not a sentinel"),
            (redis.url + "&master-secret=1", "REDIS_URL is not usable"),
            (sentinel.url, "is a sentinel: write REDIS_URL as redis+sentinel://"),
        ]:
            assert cause in await refusal(url)

        add_user(sentinel, ["on", f">{PASSWORD}", "+sentinel|masters"])
        url = redis.url.replace("?", "/1?sentinel_username=preferans&").replace("sentinel-secret", PASSWORD)
        async with opened(url) as store:
            await store.put("a", "", 0)
        assert list(master.client.info("keyspace")) == ["db1"]


async def test_tls_covers_the_sentinels_and_the_master(tmp_path):
    with TlsRedis(tmp_path / "master") as master:
        port = str(free_port())
        sentinel = SentinelServer(tmp_path, *master.options, "--tls-port", port, "--tls-replication", "yes")
        (tmp_path / "sentinel.conf").write_text(f"sentinel monitor games 127.0.0.1 {master.tls_port} 1\n")
        with sentinel:
            url = f"rediss+sentinel://127.0.0.1:{port}/games"
            assert "a sentinel has a TLS certificate from an unknown authority" in await refusal(url)
            async with opened(f"{url}?ssl_ca_certs={master.authority}") as store:
                assert await store.put("a", "", 0)


def test_a_sentinels_url_takes_any_hosts_and_shows_no_password():
    url = Settings(
        redis_url="rediss+sentinel://me:p%2F@ss@one,[::1]:7,two:8/my%20games/2?sentinel_password=x"
    ).redis_url
    hosts = [("one", 26379), ("::1", 7), ("two", 8)]
    assert sentinel_url(url) == (hosts, "my games", "rediss://me:p%2F@ss@/2?sentinel_password=x")
    assert describe_store(url, None) == "Redis at one,[::1]:7,two:8/my%20games"
