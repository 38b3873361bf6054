"""Two webhook processes on one store."""

from collections import Counter
from contextlib import asynccontextmanager
from itertools import cycle

import aiohttp
from aiohttp import web

from tests.support.processes import later_by, webhook_settings
from tests.support.servers import free_port


@asynccontextmanager
async def two_replicas(stage, clocks=(0, 0), **settings):
    """Behind a balancer that takes turns and never learns that one is dead. Yields how many updates each took."""
    port, taken = free_port(), Counter()
    own = [webhook_settings(f"http://127.0.0.1:{port}/telegram") for _ in range(2)]
    addresses = cycle(each["PREFERANS_LISTEN"] for each in own)

    async def forward(request):
        address, body = next(addresses), await request.read()
        try:
            async with session.post(f"http://{address}/telegram", data=body, headers=request.headers) as reply:
                taken[address] += reply.ok
                return web.Response(status=reply.status)
        except aiohttp.ClientError:
            return web.Response(status=502)

    balancer = web.Application()
    balancer.router.add_post("/telegram", forward)
    runner = web.AppRunner(balancer, shutdown_timeout=0.1)
    await runner.setup()
    try:
        async with aiohttp.ClientSession() as session:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            codes = map(later_by, clocks)
            for bot in [await stage.launch(code=next(codes), **each, **settings) for each in own]:
                await bot.says("is running")
            yield taken
    finally:
        await runner.cleanup()
