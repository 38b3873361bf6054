"""Whole games on the kinds of Redis that operators run. Here a test orders each failover, so that none hangs on timing;
in benchmarks/failovers.py Redis finds the dead master itself.
"""

from bot.store.redis_keys import shard_of
from tests.support.company import Company
from tests.support.fault_runs import fail_over, reshard_during_play
from tests.support.processes import open_stage
from tests.support.redis_access import TlsRedis, add_user, as_user, documented_acl
from tests.support.servers import RedisCluster, RedisSentinels


async def test_a_game_outlives_its_master_under_sentinel(redis_installed, tmp_path):
    with RedisSentinels(tmp_path) as redis:
        async with open_stage(tmp_path, redis.url) as stage:
            await stage.start()
            company = await Company(stage).start()
            await fail_over(company, *redis.roles(), promote=redis.switch_over)
            await company.finish()
            await stage.bot.stop()
            assert "-secret" not in stage.bot.log


async def test_a_game_outlives_a_resharding_and_its_master_in_a_cluster(redis_installed, tmp_path):
    with RedisCluster(tmp_path) as cluster:
        async with open_stage(tmp_path, as_user(cluster.url)) as stage:
            for node in cluster.nodes:
                add_user(node, documented_acl("a cluster"))
            await stage.start()
            company = await Company(stage).start()
            await reshard_during_play(company, cluster)
            master = cluster.master_of(shard_of(f"table:{company.table}"))
            replica = cluster.add_replica(master)
            add_user(replica, documented_acl("a cluster"))
            await fail_over(company, master, replica, promote=lambda: replica.cluster("FAILOVER", "TAKEOVER"))
            await company.finish()


async def test_a_game_is_played_backed_up_and_restored_over_tls_under_the_documented_acl(redis_installed, tmp_path):
    with TlsRedis(tmp_path) as redis:
        add_user(redis, documented_acl())
        async with open_stage(tmp_path, as_user(redis.tls_url)) as stage:
            bot = await stage.start()
            company = await Company(stage).start()
            await company.move(2)
            await company.next_turn()
            assert await (await stage.launch("backup", "saved")).exited() == 0, stage.bot.log
            await bot.stop()
            redis.flush()
            assert await (await stage.launch("restore", "saved")).exited() == 0, stage.bot.log
            await stage.start()
            await company.finish()
            assert await company.games_counted() == [1, 1, 1]
        assert {entry["object"] for entry in redis.client.acl_log()} <= {"info", "client", "client|setinfo"}
