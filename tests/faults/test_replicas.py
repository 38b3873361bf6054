import asyncio

import aiohttp

from bot.sandbox import Fault, Limits
from bot.telegram.inbound.web import MAX_BODY_BYTES
from tests.support.company import Company
from tests.support.processes import SECRET, open_stage, webhook_settings
from tests.support.replicas import two_replicas

HEADER = "X-Telegram-Bot-Api-Secret-Token"


async def test_two_replicas_on_a_cluster_finish_their_games_though_one_is_killed(tmp_path, cluster_url):
    async with open_stage(tmp_path, cluster_url) as stage, two_replicas(stage) as taken:
        companies = await asyncio.gather(*(Company(stage, seed=seed).start() for seed in range(2)))
        stage.sandbox.faults.randomly({Fault.REPEATED_UPDATE: 0.3, Fault.REORDERED_UPDATE: 0.02}, seed=1)
        games = asyncio.gather(*(company.play(1) for company in companies))
        await companies[0].until(lambda: len(companies[0].presses) > 3)
        assert len(+taken) == 2
        await stage.bots[0].kill()
        await games
        for company in companies:
            await company.settle()
            assert await company.games_counted() == [1, 1, 1]


async def test_replicas_share_the_budgets(tmp_path, redis_url):
    # Each alone would send 30 a second; the sandbox leaves room only for the jitter of a loaded machine.
    async with (
        open_stage(tmp_path, redis_url, Limits(None, None, 45)) as stage,
        two_replicas(stage, PREFERANS_TOTAL_PER_SECOND="30") as taken,
    ):
        people = [stage.sandbox.person(f"Guest {number}") for number in range(60)]
        for person in people:
            person.say("/help")
        await stage.sandbox.until(lambda: all(person.chat.last for person in people), 60)
        assert min(taken.values()) >= 25 and not stage.sandbox.errors[429] and not stage.sandbox.held_calls


async def test_the_webhook_wants_its_secret_and_a_small_update_and_metrics_count_it(stage):
    settings = webhook_settings()
    await stage.start(**settings)
    company = await Company(stage).start()
    signed = {HEADER: SECRET}
    async with aiohttp.ClientSession(f"http://{settings['PREFERANS_LISTEN']}") as session:
        for headers, body, status in [
            ({}, '{"update_id": 1}', 403),
            ({HEADER: SECRET + "x"}, '{"update_id": 1}', 403),
            (signed, '{"update_id": 1}' + " " * MAX_BODY_BYTES, 413),
            (signed, "[" * 10_000, 400),
            (signed, b"\xff", 400),
            (signed, '{"update_id": "1"}', 400),
            (signed, '{"update_id": 1, "callback_query": 5}', 200),
            (signed, '{"update_id": 2, "of_a_later_api": {}}', 200),
        ]:
            async with session.post("/telegram", data=body, headers=headers) as reply:
                assert reply.status == status, body[:40]
        await company.finish()
        async with session.get("/health") as health, session.get("/metrics") as metrics:
            assert await health.text() == "ok"
            figures = dict(line.rsplit(" ", 1) for line in (await metrics.text()).splitlines() if line[0] != "#")
    assert float(figures['preferans_updates_total{outcome="done"}']) >= len(company.presses)
    assert float(figures['preferans_deliveries_total{outcome="done"}']) >= len(company.presses)
    await stage.bot.stop()
