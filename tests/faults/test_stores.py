import resource
import shutil
import sys

import aiohttp
import pytest

from tests.support.buttons import moves
from tests.support.company import Company
from tests.support.fault_runs import store_outage
from tests.support.processes import eventually
from tests.support.servers import free_port


async def test_a_game_outlives_a_redis_that_is_killed_starved_and_cut_off(redis_stage, redis_server):
    port = free_port()
    bot = await redis_stage.start(PREFERANS_LISTEN=f"127.0.0.1:{port}")
    company = await Company(redis_stage).start()
    await store_outage(company, redis_server.kill, redis_server.start)
    await store_outage(company, redis_server.freeze, redis_server.thaw)

    def limit_memory(limit):
        return lambda: redis_server.client.config_set("maxmemory", limit)

    await store_outage(company, limit_memory(1), limit_memory(0))
    await company.finish()
    for cause in ("cannot be reached", "does not answer in time", "is out of memory", "The store is back"):
        await bot.says(cause)

    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:

        async def health_is(status):
            async with web.get("/health") as reply:
                return reply.status == status

        await eventually(lambda: health_is(200), "good health")
        redis_server.kill()
        await eventually(lambda: health_is(503), "bad health")
    await bot.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
async def test_a_game_outlives_a_full_disk(stage, company):
    def limit_files(size):
        return lambda: resource.prlimit(stage.bot.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    # Room for the log, but for no further page of the store's journal.
    await store_outage(company, limit_files(4096), limit_files(resource.RLIM_INFINITY))
    await stage.bot.says("disk")
    await stage.restart()
    await company.finish()


async def test_after_a_failover_that_forgets_a_move_a_press_and_a_command_bring_the_screens_back(
    redis_stage, redis_server, tmp_path
):
    await redis_stage.start()
    company = await Company(redis_stage).start()
    first, hand = await company.next_turn()
    redis_server.freeze()
    shutil.copytree(redis_server.folder, tmp_path / "replica")
    redis_server.thaw()
    await first.press(hand, "pass")
    second, lost = await company.until(lambda: (turn := company.turn()) and turn.person is not first and turn)
    await redis_stage.caught_up()
    redis_server.kill()
    redis_server.folder = tmp_path / "replica"
    redis_server.start()

    second.press(lost, "pass")
    await company.until(lambda: not moves(company.screen(second.chat)))
    first.say("/hand")
    await company.until(lambda: company.screen(first.chat).looks_like(hand))
    await company.finish()
