"""The card table's page in a real browser, and a player who uses only what the page shows."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.card_table import launch_url
from tests.support.club import Club

PHONE = {"width": 390, "height": 760}
SETTLEMENT = ".board .place b:not(:empty)"

# Mostly passes and low bids, so that contracts get made and a pulka comes to its end.
_FOCUS_A_MOVE = """chance => {
  const all = [...document.querySelectorAll('[data-move]:not([aria-pressed=true])')];
  const of = pattern => all.filter(button => pattern.test(button.dataset.move));
  const liked = [of(/^discard/), chance < 0.7 ? of(/^look/) : [], chance < 0.45 ? of(/pass$/) : [],
                 of(/(bid|declare) \\d/).slice(0, 2), all].find(buttons => buttons.length);
  const chosen = liked?.[Math.floor(chance * 997) % liked.length];
  chosen?.focus();
  return chosen?.dataset.move;
}"""


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        yield browser
        await browser.close()


async def new_page(browser, problems, **options):
    """Adds to `problems` every error, CSP violation and request to another host."""
    page = await browser.new_page(**{"viewport": PHONE} | options)
    page.on("pageerror", problems.append)

    def logged(message):
        if message.type == "error" and "ERR_INTERNET_DISCONNECTED" not in message.text:  # a test's own doing
            problems.append(message.text)

    page.on("console", logged)
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or problems.append(request.url))
    return page


async def launch(page, club, person, table=None):
    await page.goto("about:blank")
    await page.goto(launch_url(club.address, club.sandbox.token, person, table))
    await page.wait_for_selector(".bar, .board")
    return page


def another_group(club, **how):
    """New people in a new group, on the same bot."""
    other = Club(club.sandbox, club.services, **how)
    other.address, other.page = club.address, club.page
    return other


async def focus_a_move(page, random):
    """Returns the move, or None if the page offers none. That costs no draw, or timing would change a seeded game."""
    unspent = random.getstate()
    if not (move := await page.evaluate(_FOCUS_A_MOVE, random.random())):
        random.setstate(unspent)
    return move


async def play_to_settlement(page, random):
    """By the keyboard. Returns the moves made."""
    made, waited_for = [], page.locator(f"[data-move], {SETTLEMENT}").first
    while True:
        if move := await focus_a_move(page, random):
            await page.keyboard.press("Enter")
            made.append(move)
        elif await page.locator(SETTLEMENT).count():
            return made
        else:
            await waited_for.wait_for(state="attached", timeout=120_000)


class Seats:
    """A started table whose players speak the protocol, so that a test can lead it to the position it wants."""

    async def start(self, club, players=3, options=""):
        self.club, self.people = club, await club.start(players, options)
        self.id = (await club.table()).id
        self.pages = [await club.page(person, self.id) for person in self.people]
        return self

    async def caught_up(self):
        version = (await self.club.document()).version
        await asyncio.gather(*(page.until(lambda page=page: page.scene["version"] >= version) for page in self.pages))

    async def on_turn(self):
        async with asyncio.timeout(20):
            while True:
                await self.caught_up()
                if found := next((page for page in self.pages if page.moves), None):
                    return found
                await asyncio.sleep(0.01)

    async def play(self, *moves):
        """None stands for any legal move."""
        for move in moves:
            page = await self.on_turn()
            refusal = await page.move(move or page.moves[0])
            assert not refusal, (move, page.moves, refusal)

    async def finish_deal(self):
        deals = (await self.club.table()).series.deals
        while (await self.club.table()).series.deals == deals:
            await self.caught_up()
            if page := next((page for page in self.pages if page.moves), None):
                await page.move(page.moves[0])
            else:
                await asyncio.sleep(0.01)
