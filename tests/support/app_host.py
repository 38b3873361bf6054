"""The sandbox's page in a browser, as the host of a Mini App."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.card_page import new_page, open_browser

expect.set_options(timeout=20_000)


@asynccontextmanager
async def open_host(url, **options):
    """Fails at the end if the page or the app in it had an error."""
    problems = []
    async with open_browser() as browser:
        page = await new_page(browser, problems, **options)
        await page.goto(url)
        yield page
        assert not problems


async def app_in(page):
    return await (await page.wait_for_selector("#host iframe")).content_frame()


async def cover_edges(page, padding):
    """A desktop browser has no notch, so this stands in for `env(safe-area-inset-…)`."""
    await page.locator("#host-safe-area").evaluate("(area, padding) => area.style.padding = padding", padding)
