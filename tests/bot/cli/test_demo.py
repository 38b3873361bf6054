"""`preferans demo`, played in a real Chromium at a phone's width."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.card_page import open_browser

PHONE = {"width": 390, "height": 844}


@pytest.fixture
async def demo_url(tmp_path):
    """The demo must ignore a token and a Redis, even broken ones."""
    env = os.environ | {"PREFERANS_PAUSE_SECONDS": "0", "TELEGRAM_BOT_TOKEN": "junk", "REDIS_URL": "junk"}
    command = Path(sys.executable).with_name("preferans")
    demo = await asyncio.create_subprocess_exec(command, "demo", "--port", "0", env=env, cwd=tmp_path, stdout=-1)
    try:
        yield re.search(r"http://127\.0\.0\.1:\d+/", (await asyncio.wait_for(demo.stdout.readline(), 60)).decode())[0]
    finally:
        demo.terminate()
        assert await asyncio.wait_for(demo.wait(), 20) == 0


async def test_a_deal_against_computers_is_played_by_tapping(demo_url, chromium):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport=PHONE)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto(demo_url + "?lang=en")
        chat = page.locator("[data-chat=anna]")
        result = chat.locator("[data-callback^='r:']")
        # Passing, and marking no cards, is enough to get through any deal.
        move = chat.locator("[data-callback$=':pass'], [data-callback*=':play ']")
        taps = 0
        async with asyncio.timeout(120):
            while not await result.count() or not taps:
                data = await move.evaluate_all("buttons => buttons.map(button => button.dataset.callback)")
                if data:
                    button = chat.locator(f"[data-callback='{data[0]}']")
                    await button.click()
                    await expect(button).to_have_count(0, timeout=30_000)
                    taps += 1
                await asyncio.sleep(0.02)
        await expect(chat.locator(".message", has_text="Deal 1").first).to_contain_text(
            re.compile("to the (pool|mountain)")
        )
        assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert not errors
        await browser.close()


async def test_it_opens_on_a_game_at_the_card_table_with_the_group_a_tap_away(demo_url, chromium):
    async with open_browser() as browser:
        page = await browser.new_page(viewport=PHONE, locale="en")
        await page.goto(demo_url.replace("127.0.0.1", "localhost"))
        table, group = page.frame_locator("#host iframe"), page.locator("[data-chat=group]")
        await table.locator("[data-move=pass]").wait_for()
        await expect(table.locator("[data-card]")).to_have_count(10)
        box = await page.locator("#host iframe").bounding_box()
        assert box["width"] == PHONE["width"] and box["height"] > 0.9 * PHONE["height"]
        await expect(group).to_be_hidden()
        await page.click("#host-group")
        await expect(group).to_be_visible()

        await page.click("#host-tab")
        await page.set_viewport_size({"width": 1280, "height": 800})
        chat, box = await group.bounding_box(), await page.locator("#host iframe").bounding_box()
        assert await group.is_visible() and chat["x"] + chat["width"] <= box["x"]
        await page.click("[data-language=ru]")
        await expect(table.locator("[data-move=pass]")).to_contain_text("Пас", timeout=30_000)
        await page.reload()
        await table.locator("[data-move=pass]").wait_for()
