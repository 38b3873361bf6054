"""The card table's page in Chromium, at a phone's size: its first load, its answer to a tap, and whole games.

python -m benchmarks.page [load] [tap] [games]
"""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.measuring import report
from tests.support.card_page import SETTLEMENT, Seats, launch, new_page, open_browser, play_to_settlement
from tests.support.card_table import open_card_club

CONVENTIONS = ("sochi", "leningrad", "rostov", "classic")
SLOWDOWN, TAPS = 4, 30
TOUCH_SECONDS = 0.08

# From the finger's landing, and from its leaving, by the event's own time, to just after the first frame drawn since.
_TIME_TAPS = """() => {
  for (const type of ['pointerdown', 'click']) addEventListener(type, event => {
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => (timed[type] = performance.now() - event.timeStamp);
    requestAnimationFrame(() => afterFrame.port2.postMessage(0));
  });
}"""
_COLOUR = "card => getComputedStyle(card).backgroundColor"
_TRANSFERRED = """() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""


@asynccontextmanager
async def fresh_club(**settings):
    with TemporaryDirectory(prefix="preferans-benchmark-") as folder:
        async with open_card_club(Path(folder), **settings) as club:
            yield club


async def load(browser, problems):
    async with fresh_club() as club:
        seats, page = await Seats().start(club), await new_page(browser, problems)
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text.encode())))
        await launch(page, club, seats.people[0], seats.id)
        size = (await page.evaluate(_TRANSFERRED) + sum(map(len, frames))) / 1000
        report("first load, with headers and the first scene", f"{size:.0f} KB", "under 150 KB", size < 150)
        await page.close()


async def tap(browser, problems):
    """The first hand's cards in all-passes, with the animations on. Only the page is slowed."""
    async with fresh_club(pause_seconds=0.05) as club:
        seats, page = await Seats().start(club, 3, "sochi 200"), await new_page(browser, problems, has_touch=True)
        await launch(page, club, seats.people[0], seats.id)
        await page.evaluate(_TIME_TAPS)
        session = await page.context.new_cdp_session(page)
        await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        times = {"lights": [], "raises": [], "plays": []}
        while len(times["plays"]) < TAPS:
            player = await seats.on_turn()
            move = "pass" if "pass" in player.moves else player.moves[0]
            if player is not seats.pages[0] or move == "pass" or len(player.moves) == 1:  # a forced card plays itself
                await player.move(move)
                continue
            version = player.scene["version"]
            await page.wait_for_selector(f".cloth:not(.finale) [data-move='{move}']")
            for found, raised in ((times["raises"], 1), (times["plays"], 0)):
                await asyncio.sleep(0.5)
                await page.evaluate("window.timed = {}")
                card = page.locator(f"[data-move='{move}']")
                box, colour = await card.bounding_box(), await card.evaluate(_COLOUR)
                finger = [{"x": box["x"] + 12, "y": box["y"] + 25}]
                await session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
                await asyncio.sleep(TOUCH_SECONDS)
                assert await card.evaluate(_COLOUR) != colour
                await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
                await asyncio.sleep(0.15)
                timed = await (await page.wait_for_function("() => timed.click && timed")).json_value()
                times["lights"].append(timed["pointerdown"])
                found.append(timed["click"])
                assert await page.locator(f".raised[data-move='{move}']").count() == raised, (move, raised)
            await player.until(lambda player=player, version=version: player.scene["version"] > version)
        for what, found in times.items():
            p95 = quantiles(found, n=20)[-1]
            figures = f"{median(found):.0f} ms, p95 {p95:.0f} ms"
            report(f"a tap that {what} a card, {SLOWDOWN}× slower", figures, "under 50 ms", p95 < 50)
        await page.close()


async def games(browser, problems):
    """Every seat is a page, and every move a key pressed in it."""
    for convention in CONVENTIONS:
        for players in (2, 3, 4):
            async with fresh_club() as club:
                people = await club.start(players, f"{convention} 2")
                pages = [await launch(await new_page(browser, problems), club, person) for person in people]
                made = await asyncio.gather(*(play_to_settlement(page, Random(i)) for i, page in enumerate(pages)))
                table = await club.table()
                settled = table.stage == "finished" and await pages[0].locator(SETTLEMENT).count() == players
                figures = f"{table.series.deals} deals, {sum(map(len, made))} moves"
                report(f"{convention} for {players}", figures, "settled", settled)
                await asyncio.gather(*(page.close() for page in pages))


async def main(names):
    parts, problems = {part.__name__: part for part in (load, tap, games)}, []
    if unknown := set(names) - parts.keys():
        sys.exit(f"No such part: {', '.join(sorted(unknown))}. There are {', '.join(parts)}.")
    async with open_browser() as browser:
        for name in names or parts:
            await parts[name](browser, problems)
    report("errors in the page", str(problems or 0), "none", not problems)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
