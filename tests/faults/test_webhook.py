"""The way from Telegram to the bot's listener, broken and besieged."""

import asyncio
from contextlib import AsyncExitStack

import aiohttp

from bot.runtime.game_clock import Uptime
from bot.store.documents import Documents
from tests.support.company import Company
from tests.support.processes import MAIN, SECRET, eventually, webhook_settings
from tests.support.relay import Relay


def impatient(module, constant, seconds):
    """The code of a bot with one of its waits cut short."""
    return f"import bot.telegram.inbound.{module} as module; module.{constant} = {seconds}; {MAIN}"


async def health(settings):
    async with aiohttp.ClientSession() as web, web.get(f"http://{settings['PREFERANS_LISTEN']}/health") as reply:
        return reply.status, await reply.text()


async def left_out(store):
    return (await Documents(store).load(Uptime, "uptime")).lost > 2


async def test_a_webhook_that_telegram_cannot_reach_shows_in_health_and_stops_the_clock(stage):
    settings = webhook_settings()
    async with Relay(settings["PREFERANS_LISTEN"]) as front, stage.store() as store:
        settings["PREFERANS_WEBHOOK_URL"] = f"http://{front.address}/telegram"
        bot = await stage.start(code=impatient("webhook", "_QUIET_SECONDS", 0.1), **settings)
        company = await Company(stage).start()
        turn = await company.next_turn()
        await front.cut()
        company.press(turn)
        await bot.says("Telegram cannot deliver")
        status, cause = await health(settings)
        assert status == 503 and "PREFERANS_WEBHOOK_URL" in cause and "Connection failed" in cause

        before = await store.get("uptime")
        await asyncio.sleep(2.2)
        assert await store.get("uptime") == before
        await front.open()
        await company.move()
        await bot.says("again")
        await eventually(lambda: left_out(store), "the outage to be left off the clock")
        assert await health(settings) == (200, "ok")


async def test_stalled_clients_are_dropped_and_neither_stop_play_nor_fill_the_log(stage):
    settings = webhook_settings()
    few_files = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)); "
    bot = await stage.start(code=few_files + impatient("listener", "_STRANGER_SECONDS", 2), **settings)
    company = await Company(stage).start()
    signed = f"POST /telegram HTTP/1.1\r\nHost: x\r\nX-Telegram-Bot-Api-Secret-Token: {SECRET}\r\n"
    stalls = ("", "POST /tele", "\0junk\r\n\r\n", "POST /telegram HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
    async with AsyncExitStack() as stack:

        async def stall(words):
            reader, writer = await asyncio.open_connection(*settings["PREFERANS_LISTEN"].split(":"))
            stack.callback(writer.close)
            writer.write(words.encode())
            return reader

        clients = await asyncio.gather(*(stall(words) for words in stalls * 100))
        clients.append(await stall(f"{signed}Content-Length: 9\r\n\r\n{{"))
        await company.move(5)
        assert await health(settings) == (200, "ok")
        async with asyncio.timeout(30):
            await asyncio.gather(*(client.read() for client in clients), return_exceptions=True)
    await company.move()
    assert "stalled" in bot.log and len(bot.log.splitlines()) < 5
