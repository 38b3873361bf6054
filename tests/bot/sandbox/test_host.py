"""The host, as Telegram's own script sees it."""

import time
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MenuButtonWebApp, WebAppInfo

from bot.miniapp.sign_in import sign_in
from bot.sandbox import UNLIMITED, Sandbox, set_up_demo
from tests.support.app_host import app_in, cover_edges, open_host

SCRIPT = Path(__file__).parents[3] / "node_modules/@twa-dev/sdk/dist/telegram-web-apps.js"
PAGE = """<!doctype html><script src="telegram.js"></script><script>
  const app = Telegram.WebApp, heard = [];
  for (const name of ["backButtonClicked", "activated", "deactivated"]) app.onEvent(name, () => heard.push(name));
  app.ready();
</script>"""


@pytest.fixture
async def sandbox():
    if not SCRIPT.exists():
        pytest.skip("Telegram's script is not installed: run `npm ci`")

    async def serve(request):
        if request.path == "/telegram.js":
            return web.FileResponse(SCRIPT)
        return web.Response(text=PAGE, content_type="text/html")

    site = web.Application()
    site.router.add_get("/{name:.*}", serve)
    async with TestServer(site) as app, Sandbox(page=True, limits=UNLIMITED, main_app=str(app.make_url("/"))) as opened:
        yield opened


@pytest.fixture
def demo(sandbox):
    return set_up_demo(sandbox)


@pytest.fixture
async def page(chromium, sandbox, demo):
    async with open_host(f"{sandbox.url}/?lang=en") as opened:
        yield opened


async def launched(page):
    app = await app_in(page)
    await app.wait_for_function("window.Telegram?.WebApp.initData")
    return app


def keyboard(**button):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Open", **button)]])


async def test_a_groups_link_opens_the_app_and_every_event_gets_through(sandbox, demo, page, bot, inbox):
    boris = demo.people["boris"]
    await bot.send_message(demo.group.id, "Table", reply_markup=keyboard(url=f"{bot.link}?startapp=t_1"))
    for selector in ("[data-tab=group]", "[data-as=boris]", "[data-url]"):
        await page.click(selector)
    app = await launched(page)

    who, table = sign_in(await app.evaluate("app.initData"), sandbox.token, time.time())
    assert (who.id, who.language, table) == (boris.id, "en", "t_1")
    seen = "[app.initDataUnsafe.user.first_name, app.version, app.platform, app.colorScheme, app.themeParams.bg_color]"
    assert await app.evaluate(seen) == ["Boris", "8.0", "web", "light", "#ffffff"]

    await page.click("#host-theme")
    await app.wait_for_function("app.colorScheme === 'dark' && app.themeParams.bg_color === '#17212b'")
    for height in (600, 700):
        await page.set_viewport_size({"width": 390, "height": height})
        await app.wait_for_function("height => app.isExpanded && app.viewportStableHeight === height", arg=height - 44)
    await cover_edges(page, "0 2px 34px 4px")
    await app.wait_for_function("Object.values(app.safeAreaInset).join() === '0,34,4,2'")

    await expect(page.locator("#host-back")).to_be_hidden()
    await app.evaluate("app.BackButton.show()")
    await page.click("#host-back")
    await page.click("#host-group")
    await expect(page.locator("[data-chat=group]")).to_be_visible()
    await page.click("#host-tab")
    await app.wait_for_function("heard.join() === 'backButtonClicked,deactivated,activated'")

    for choice, allowed in (("cancel", False), ("allow", True)):
        await app.evaluate("() => { window.answer = new Promise(resolve => app.requestWriteAccess(resolve)) }")
        await page.click(f"#write-access [value={choice}]")
        assert await app.evaluate("answer") == boris.chat.started == allowed
    assert (await inbox())[0].message.write_access_allowed

    await app.evaluate("link => app.openTelegramLink(link)", f"{bot.link}?start=review")
    assert (await inbox(30))[0].message.text == "/start review"
    await expect(page.locator("[data-chat=boris]")).to_be_visible()
    await app.evaluate("() => { setTimeout(app.close) }")
    await expect(page.locator("iframe")).to_have_count(0)


async def test_a_private_button_and_the_menu_button_open_their_own_addresses(sandbox, demo, page, bot):
    await page.set_viewport_size({"width": 1280, "height": 700})
    address, vera = sandbox.profile.main_app, demo.people["vera"]
    vera.say("/start")
    await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(address + "menu")))
    await bot.send_message(vera.id, "Hand", reply_markup=keyboard(web_app=WebAppInfo(address + "hand?table=1")))
    await page.click("[data-tab=vera]")
    for opener, opened in (("[data-app]", "hand?table=1"), ("[data-chat=vera] .app-menu", "menu")):
        await page.click(opener)
        app = await launched(page)
        assert app.url.startswith(f"{address}{opened}#")
        user = await app.evaluate("app.initDataUnsafe.user")
        assert (user["id"], user["allows_write_to_pm"]) == (vera.id, True)
        assert await app.evaluate("new Promise(resolve => app.requestWriteAccess(resolve))")
        await expect(page.locator("[data-chat=vera]")).to_be_visible()
        await page.click("#host-close")
