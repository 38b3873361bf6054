import asyncio

import pytest
from aiohttp import web
from telegram.error import BadRequest, Conflict
from telegram.ext import ApplicationBuilder, CommandHandler

from bot.sandbox import Fault, Sandbox


def texts(updates):
    return [update.message.text for update in updates]


@pytest.fixture
async def serve():
    runners = []

    async def serve(handler):
        app = web.Application()
        app.router.add_post("/hook", handler)
        runners.append(runner := web.AppRunner(app))
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{runner.addresses[0][1]}/hook"

    yield serve
    for runner in runners:
        await runner.cleanup()


async def test_a_whole_application_polls_and_replies(sandbox, boris):
    app = ApplicationBuilder().token(sandbox.token).base_url(f"{sandbox.url}/bot").build()
    app.add_handler(CommandHandler("start", lambda update, _: update.message.reply_text("Hello")))
    async with app:
        await app.updater.start_polling()
        await app.start()
        boris.say("/start")
        assert (await boris.chat.until(lambda: boris.chat.last)).text == "Hello"
        await sandbox.until(lambda: not sandbox.pending_updates)
        await app.updater.stop()
        await app.stop()
    assert not sandbox.errors


async def test_only_a_higher_offset_confirms(sandbox, bot, anna):
    anna.say("a")
    anna.say("b")
    first, second = await bot.get_updates()
    assert texts(await bot.get_updates(limit=1)) == ["a"]
    assert texts(await bot.get_updates(first.update_id + 1)) == texts(await bot.get_updates()) == ["b"]
    assert await bot.get_updates(second.update_id + 1) == ()
    sandbox.restart_update_ids(7)
    anna.say("c")
    assert [update.update_id for update in await bot.get_updates(second.update_id + 1)] == [7]


async def test_a_poll_that_repeats_its_offset_at_once_gets_one_update(sandbox, bot, anna, monkeypatch):
    monkeypatch.setattr(sandbox.world.clock, "now", lambda: sandbox.world.clock.skipped)
    anna.say("a")
    anna.say("b")
    assert [texts(await bot.get_updates()) for _ in range(2)] == [["a", "b"], ["a"]]
    sandbox.skip(0.5)
    assert texts(await bot.get_updates()) == ["a", "b"]


async def test_allowed_updates_are_remembered_and_presses_expire_first(sandbox, bot, anna):
    await bot.get_updates(allowed_updates=["message", "callback_query"])
    message = anna.edit(anna.say("a"), "b")
    anna.forge(message, "x")
    sandbox.skip(1)
    assert len(await bot.get_updates()) == 2
    sandbox.skip(151)
    assert texts(await bot.get_updates()) == ["a"]


async def test_a_second_poller_ends_the_first(sandbox, bot, anna):
    first = asyncio.create_task(bot.get_updates(timeout=30))
    await sandbox.until(lambda: sandbox.connected)
    second = asyncio.create_task(bot.get_updates(timeout=30))
    with pytest.raises(Conflict, match="terminated by other getUpdates"):
        await first
    anna.say("a")
    assert texts(await second) == ["a"]


async def test_repeated_and_reordered_updates(sandbox, inbox, anna):
    sandbox.faults.next(Fault.REPEATED_UPDATE)
    anna.say("a")
    assert [texts(await inbox()) for _ in range(3)] == [["a"], ["a"], []]
    sandbox.faults.next(Fault.REORDERED_UPDATE)
    anna.say("b")
    anna.say("c")
    sandbox.skip(1)
    assert texts(await inbox()) == ["c", "b"]
    sandbox.faults.next(Fault.REORDERED_UPDATE)
    anna.say("alone")
    assert texts(await inbox(timeout=10)) == ["alone"]


async def test_a_webhook_is_called_in_parallel_and_again_until_it_agrees(sandbox, bot, anna, serve):
    seen, both = [], asyncio.Barrier(2)

    async def hook(request):
        text = (await request.json())["message"]["text"]
        seen.append((text, request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        if len(seen) <= 2:
            await both.wait()
            return web.Response(status=500 if text == "a" else 204)
        return web.Response()

    await bot.set_webhook(await serve(hook), secret_token="s3cret")
    anna.say("a")
    anna.say("b")
    await sandbox.until(lambda: not sandbox.pending_updates)
    assert sorted(seen) == [("a", "s3cret"), ("a", "s3cret"), ("b", "s3cret")]
    assert "500" in (await bot.get_webhook_info()).last_error_message
    with pytest.raises(Conflict, match="webhook is active"):
        await bot.get_updates()


async def test_what_a_webhook_never_took_goes_to_the_poller(bot, anna, serve):
    tried = asyncio.Event()

    async def hook(request):
        tried.set()
        return web.Response(status=503)

    await bot.set_webhook(await serve(hook))
    anna.say("a")
    await tried.wait()
    await bot.delete_webhook()
    assert texts(await bot.get_updates()) == ["a"]


async def test_a_webhook_must_be_on_loopback(sandbox, bot):
    # No update is pending, so nothing would be sent even if one of these were accepted.
    for url in ("https://bot.invalid/hook", "http://localhost@bot.invalid/", "ftp://127.0.0.1/"):
        with pytest.raises(BadRequest, match="loopback"):
            await bot.set_webhook(url)
    assert not sandbox.connected


async def test_until_explains_a_timeout(sandbox, anna):
    anna.say("последнее")
    with pytest.raises(TimeoutError, match="последнее"):
        await sandbox.until(lambda: anna.chat.last, timeout=0)


async def test_an_observers_failure_fails_the_test():
    def no_aces(event):
        assert "As" not in event.text

    with pytest.raises(AssertionError, match="As"):
        async with Sandbox() as sandbox:
            sandbox.observe(no_aces)
            sandbox.person("Anna").say("As")
