"""Failovers that Redis decides on by itself, and wrong clocks. It runs the `redis-server` that is first on PATH.

python -m benchmarks.failovers games    two replicas play through each fault; a lost or repeated move is an error
python -m benchmarks.failovers losses   how many confirmed writes each kind of failover loses
python -m benchmarks.failovers clock    Redis's own clock is changed in mid-game; needs libfaketime
"""

import argparse
import asyncio
import os
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count, product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import report
from bot.store.base import StoreUnavailableError
from bot.store.redis_keys import shard_of
from tests.support.company import Company
from tests.support.fault_runs import fail_over
from tests.support.processes import open_stage
from tests.support.replicas import two_replicas
from tests.support.servers import RedisCluster, RedisSentinels, RedisServer
from tests.support.stores import opened

DEAD_AFTER_MS = 2000
FAULTS = {"killed": RedisServer.kill, "frozen": RedisServer.freeze}


@contextmanager
def watched_redis(kind: str, folder: Path):
    """Yields the servers, and what gives the master and the replica for a key."""
    if kind == "Sentinel":
        with RedisSentinels(folder, count=3, down_after=DEAD_AFTER_MS) as redis:
            yield redis, lambda key: redis.roles()
    else:
        with RedisCluster(folder, "--cluster-node-timeout", str(DEAD_AFTER_MS)) as redis:
            yield redis, lambda key: (master := redis.master_of(shard_of(key)), redis.add_replica(master))


async def games(folder: Path) -> None:
    for kind in ("Sentinel", "Cluster"):
        for name, fault in FAULTS.items():
            with watched_redis(kind, folder / kind / name) as (redis, pair):
                async with open_stage(folder, redis.url) as stage, two_replicas(stage, clocks=(0, -3600)):
                    company = await Company(stage).start()
                    servers = await asyncio.to_thread(pair, f"table:{company.table}")
                    seconds = await fail_over(company, *servers, fault=fault)
                    await company.finish()
                    assert not company.posts("it is your turn")
            report(f"{kind}, master {name}: play goes on after", f"{seconds:.1f} s")
    with RedisCluster(folder / "resharded") as redis:
        async with open_stage(folder, redis.url) as stage, two_replicas(stage):
            companies = [await Company(stage, seed=seed).start() for seed in range(6)]
            playing = asyncio.gather(*(company.play(2, think=0.1) for company in companies))
            moves = 0
            while not playing.done():
                await asyncio.to_thread(list, redis.reshard(shard_of(f"table:{companies[moves % 6].table}")))
                moves += 1
                await asyncio.sleep(0.5)
            await playing
            for company in companies:
                await company.settle()
    report("Cluster: slots moved while six tables played", str(moves))


async def losses(folder: Path) -> None:
    for kind, name in [*product(("Sentinel", "Cluster"), ("killed", "switched")), ("Sentinel", "paused, switched")]:
        with watched_redis(kind, folder / kind / name) as (redis, pair):
            master, replica = pair("0")
            async with opened(redis.url) as store:
                confirmed = []
                writing = asyncio.create_task(write_on(store, confirmed))
                await asyncio.sleep(1)
                if name.startswith("paused"):
                    master.client.client_pause(10_000, all=False)
                if name == "killed":
                    master.kill()
                elif kind == "Sentinel":
                    redis.switch_over()
                else:
                    replica.cluster("FAILOVER")
                await asyncio.sleep(15)
                writing.cancel()
                assert replica.client.role()[0] == b"master" and time.monotonic() - confirmed[-1][1] < 1
                lost = [when for key, when in confirmed if not await store.get(key)]
        span = f", over {lost[-1] - lost[0]:.1f} s" if lost else ""
        report(f"{kind}, master {name}: confirmed writes lost", f"{len(lost)} of {len(confirmed)}{span}")


async def write_on(store, confirmed: list) -> None:
    for key in (key for key in map(str, count()) if shard_of(key) == shard_of("0")):
        with suppress(StoreUnavailableError):
            await store.put(key, "", 0)
            confirmed.append((key, time.monotonic()))
        await asyncio.sleep(0.01)


async def clock(folder: Path) -> None:
    dial, redis = folder / "dial", RedisServer(folder / "redis")
    dial.write_text("+0")
    library = subprocess.check_output(["faketime", "now", "printenv", "LD_PRELOAD"], text=True).strip()
    faked = {"FAKETIME_TIMESTAMP_FILE": str(dial), "FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    redis.environment = os.environ | faked | {"LD_PRELOAD": library}
    with redis:
        async with open_stage(folder, redis.url) as stage:
            await stage.start(PREFERANS_DM_PER_MINUTE="600")
            company = await Company(stage).start()
            for error in (-3600, 3600, -7200):
                await company.move(2)
                dial.write_text(f"{error:+}")
                assert abs(redis.client.time()[0] - time.time() - error) < 5
                began = time.monotonic()
                await stage.restart(PREFERANS_DM_PER_MINUTE="600")
                await company.move(2)
                report(
                    f"Redis's clock off by {error} s, the bot killed: moves after", f"{time.monotonic() - began:.1f} s"
                )
            await company.finish()


if __name__ == "__main__":
    runs = {run.__name__: run for run in (games, losses, clock)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("run", choices=runs)
    with TemporaryDirectory(prefix="preferans-benchmark-") as temporary:
        asyncio.run(runs[parser.parse_args().run](Path(temporary)))
