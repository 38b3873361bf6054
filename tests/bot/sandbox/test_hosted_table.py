"""Our own card table in its two kinds of host: a web client's frame, and a native client's view."""

import json
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from bot.sandbox import UNLIMITED, Sandbox, set_up_demo
from tests.support.app_host import app_in, cover_edges, open_host
from tests.support.card_table import card_table_settings
from tests.support.club import running_bot

MENU, PANEL = ".bar > button:last-child", "[role=dialog]"
NATIVE_CLIENT = """
window.sent = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => sent.push([type, JSON.parse(data)]) };
"""


@pytest.fixture
async def sandbox(chromium, tmp_path):
    settings = card_table_settings()
    async with (
        Sandbox(page=True, limits=UNLIMITED, main_app=settings["app_url"]) as sandbox,
        running_bot(sandbox, tmp_path, **settings),
    ):
        yield sandbox


async def keeps_clear(app, top, bottom):
    """Waits until the bar and the hand are that far from the edges."""
    await app.wait_for_function(
        """([top, bottom]) => {
          const boxes = [...document.querySelectorAll('.bar button, [data-card]')].map(n => n.getBoundingClientRect());
          return boxes.every(box => box.top >= top && box.bottom <= innerHeight - bottom + 1);
        }""",
        arg=[top, bottom],
    )


async def test_in_a_frame_a_newcomer_sits_down_and_the_table_follows_its_host(sandbox):
    demo = set_up_demo(sandbox, on_open=lambda anna: anna.say("/new", demo.group))
    boris = demo.people["boris"]
    async with open_host(f"{sandbox.url}/?lang=en") as page:
        for selector in ("[data-tab=group]", "[data-as=boris]", "[data-url*=startapp]"):
            await page.click(selector)
        app = await app_in(page)
        await app.get_by_role("button", name="Join").click()
        await page.click("#write-access [value=allow]")
        await sandbox.until(lambda: boris.chat.started)
        demo.people["anna"].say("/go", demo.group)
        await app.wait_for_selector("[data-card]")

        await expect(app.locator("html")).to_have_attribute("data-theme", "light")
        await page.click("#host-theme")
        await expect(app.locator(".bar")).to_have_css("background-color", "rgb(23, 33, 43)")
        await cover_edges(page, "0 0 60px")
        await keeps_clear(app, 0, 60)

        await app.click(MENU)
        await expect(app.locator(PANEL)).to_be_visible()
        await page.click("#host-back")
        await expect(app.locator(PANEL)).to_have_count(0)
        await expect(page.locator("#host-close")).to_be_visible()

        await page.click("[data-play-as=anna]")
        await expect(page.frame_locator("iframe").locator(".seat.near")).to_contain_text("Anna")
        await page.click("#write-access [value=cancel]")
        assert not demo.people["anna"].chat.started


async def test_a_native_client_is_spoken_to_through_its_proxy(sandbox):
    anna = sandbox.person("Anna", language="en")
    await sandbox.until(lambda: anna.menu_button)
    url = anna.launch().url + "&tgWebAppThemeParams=" + quote(json.dumps({"bg_color": "#101010"}))
    anna.say("/new")
    await sandbox.until(lambda: anna.chat.live)
    async with open_host("about:blank") as page:

        async def tell(event, data=None):
            await page.evaluate("([event, data]) => Telegram.WebView.receiveEvent(event, data)", [event, data])

        await page.add_init_script(NATIVE_CLIENT)
        await page.goto(url)
        await page.wait_for_selector("[data-card]")
        sent = dict(await page.evaluate("sent"))
        assert {"web_app_ready", "web_app_expand", "web_app_request_write_access"} <= sent.keys()
        assert sent["web_app_setup_swipe_behavior"] == {"allow_vertical_swipe": False}

        await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        await tell("theme_changed", {"theme_params": {"bg_color": "#ffffff"}})
        await expect(page.locator("html")).to_have_attribute("data-theme", "light")
        await tell("safe_area_changed", {"top": 47, "bottom": 34, "left": 0, "right": 0})
        await tell("content_safe_area_changed", {"top": 46, "bottom": 0, "left": 0, "right": 0})
        await keeps_clear(page, 47 + 46, 34)

        await page.click(MENU)
        await expect(page.locator(PANEL)).to_be_visible()
        await tell("back_button_pressed")
        await expect(page.locator(PANEL)).to_have_count(0)
        shown = [data["is_visible"] for event, data in await page.evaluate("sent") if event.endswith("back_button")]
        assert shown == [True, False]
