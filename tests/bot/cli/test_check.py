import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.miniapp.site import PAGE
from tests.support.company import Company
from tests.support.processes import open_stage, webhook_settings
from tests.support.relay import Relay
from tests.support.servers import free_port


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path) as opened:
        yield opened


async def to_mend(stage, **settings):
    check = await stage.launch("check", **settings)
    status = await check.exited()
    faults = [line for line in check.log.splitlines() if line.startswith(("mend", "preferans:"))]
    assert status == (2 if faults else 0), check.log
    return "\n".join(faults)


async def test_before_the_first_start_it_tries_everything_and_changes_nothing(stage):
    stage.sandbox.person("Anna").say("/start")
    assert not await to_mend(stage, **webhook_settings())
    assert f"@{stage.sandbox.username}" in stage.bot.log and "arrives" in stage.bot.log
    assert set(stage.sandbox.call_counts) == {"getMe", "getWebhookInfo"}
    assert stage.sandbox.pending_updates == 1 and not (stage.folder / "data").exists()


async def test_a_bot_that_is_polling_does_not_notice(stage):
    bot = await stage.start(**(listening := {"PREFERANS_LISTEN": f"127.0.0.1:{free_port()}"}))
    company = await Company(stage).start()
    assert not await to_mend(stage, **listening)
    assert "a bot is running" in stage.bot.log
    await company.move()
    assert not stage.sandbox.errors and "WARNING" not in bot.log.replace("WARNING Slow path", "")


async def test_each_fault_names_its_setting_and_hides_no_other(stage):
    (stage.folder / "file").touch()
    (stage.folder / "preferans.sqlite3").write_text("not a database" * 100)
    nobody = f"127.0.0.1:{free_port()}"
    for settings, causes in [
        ({"TELEGRAM_PROXY": "proxy"}, ["TELEGRAM_PROXY must be"]),
        ({"TELEGRAM_BOT_TOKEN": "", "PREFERANS_DATA_DIR": "file/data"}, ["TOKEN is not set", "file is not a folder"]),
        ({"TELEGRAM_BOT_TOKEN": "1:wrong", "PREFERANS_DATA_DIR": "."}, ["rejected TELEGRAM_BOT_TOKEN", "DATA_DIR"]),
        (
            {"TELEGRAM_API_URL": f"http://{nobody}", "REDIS_URL": f"redis://{nobody}"},
            ["set TELEGRAM_PROXY", "REDIS_URL"],
        ),
        ({"TELEGRAM_API_URL": f"{stage.sandbox.url}/api"}, ["HTTP 404, not from the Bot API"]),
        ({"PREFERANS_LISTEN": f"127.0.0.1:{stage.sandbox.port}"}, ["PREFERANS_LISTEN: cannot listen"]),
        (webhook_settings(f"http://{nobody}/hook"), ["PREFERANS_WEBHOOK_URL cannot be reached"]),
        (webhook_settings(f"{stage.sandbox.url}/hook"), ["HTTP 404", "forward its path"]),
    ]:
        faults = await to_mend(stage, **settings)
        assert all(cause in faults for cause in causes), faults


async def test_a_running_webhook_is_tried_from_here_and_as_telegram_sees_it(stage):
    settings = webhook_settings()
    async with Relay(settings["PREFERANS_LISTEN"]) as front:
        settings["PREFERANS_WEBHOOK_URL"] = f"http://{front.address}/telegram"
        await stage.start(**settings)
        assert not await to_mend(stage, **settings)
        assert "PREFERANS_WEBHOOK_SECRET" in await to_mend(stage, **settings | {"PREFERANS_WEBHOOK_SECRET": "other"})
        assert not await to_mend(stage) and "will remove" in stage.bot.log
        await front.cut()
        stage.sandbox.person("Anna").say("/start")
        assert "Telegram cannot deliver" in await to_mend(stage, **settings)
    assert (stage.sandbox.call_counts["setWebhook"], stage.sandbox.call_counts["deleteWebhook"]) == (1, 0)


async def test_redis_is_left_as_it_was_and_one_that_is_full_is_noticed(stage, redis_server):
    assert not await to_mend(stage, REDIS_URL=redis_server.url)
    assert not redis_server.client.keys()
    redis_server.client.config_set("maxmemory", 1)
    assert "out of memory" in await to_mend(stage, REDIS_URL=redis_server.url)


def card_table(address="http://{listen}/app/"):
    listen = f"127.0.0.1:{free_port()}"
    return {"PREFERANS_LISTEN": listen, "PREFERANS_APP_URL": address.format(listen=listen)}


async def test_the_card_table_is_tried_with_or_without_a_running_bot(stage):
    settings = card_table("http://{listen}/app")
    assert not await to_mend(stage, **settings)
    assert "its socket opens" in stage.bot.log and "@BotFather" in stage.bot.log
    stage.sandbox.profile.main_app = settings["PREFERANS_APP_URL"]
    await stage.start(**settings)
    assert not await to_mend(stage, **settings)
    assert "its socket opens" in stage.bot.log and "@BotFather" not in stage.bot.log


async def test_a_wrong_way_to_the_card_table_is_named(stage):
    async def front(request):
        page = (PAGE / "index.html").read_text() if request.path.startswith("/no-upgrade/") else "Welcome to nginx"
        return web.Response(text=page)

    site = web.Application()
    site.router.add_get("/{path:.*}", front)
    async with TestServer(site) as server:
        for settings, cause in [
            (card_table("http://{listen}/"), "HTTP 404: it must lead to /app/"),
            (card_table(f"http://127.0.0.1:{free_port()}/app/"), "PREFERANS_APP_URL cannot be reached"),
            (card_table(str(server.make_url("/app/"))), "some other page"),
            (card_table(str(server.make_url("/no-upgrade/"))), "pass Upgrade on"),
            (card_table() | {"TELEGRAM_API_URL": "", "TELEGRAM_BOT_TOKEN": ""}, "PREFERANS_APP_URL must be https://"),
        ]:
            assert cause in await to_mend(stage, **settings)
