import logging
import os

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.card_page import chromium_path, new_page, open_browser
from tests.support.card_table import open_card_club
from tests.support.card_tour import HANDS

expect.set_options(timeout=20_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if chromium_path() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    async with open_browser() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def club(browser, tmp_path, caplog, cards):
    """In the browser's event loop. Every deal has `HANDS`."""
    cards.cards += HANDS
    async with open_card_club(tmp_path, cards=cards) as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest_asyncio.fixture(loop_scope="module")
async def page(browser, club):
    """Fails the test on any error in the page."""
    problems = []
    page = await new_page(browser, problems)
    yield page
    await page.close()
    assert problems == []
