import asyncio

from bot.sandbox import Fault
from tests.support.company import Company
from tests.support.servers import RedisServer


async def test_a_missing_or_rejected_token_and_a_bad_setting_each_get_one_line(stage):
    cases = [
        ({"TELEGRAM_BOT_TOKEN": ""}, "TELEGRAM_BOT_TOKEN is not set"),
        ({"TELEGRAM_BOT_TOKEN": stage.sandbox.token + "x"}, "Telegram rejected TELEGRAM_BOT_TOKEN"),
        ({"PREFERANS_DM_PER_MINUTE": stage.sandbox.token}, "PREFERANS_DM_PER_MINUTE must be a number"),
    ]
    for settings, cause in cases:
        bot = await stage.launch(**settings)
        assert await bot.exited() == 2
        (line,) = bot.log.splitlines()
        assert cause in line


async def test_the_bot_waits_for_redis_and_for_telegram_and_says_so_once(stage, redis_installed, tmp_path):
    redis = RedisServer(tmp_path / "redis", password="hunter2")
    stage.sandbox.faults.next(Fault.SERVER_ERROR, "getMe")
    bot = await stage.launch(REDIS_URL=redis.url)
    await bot.says("cannot be reached")
    await asyncio.sleep(1.2)
    (line,) = bot.log.splitlines()
    assert f"Redis at 127.0.0.1:{redis.port}" in line and not stage.sandbox.connected
    with redis:
        await bot.says("is running")
        await Company(stage).open()
    assert "Telegram does not answer" in bot.log and "hunter2" not in bot.log
    assert not (stage.folder / "data").exists()
