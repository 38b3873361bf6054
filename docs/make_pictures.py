"""Makes the README's pictures by playing a pulka in the demo: `make pictures`."""

import asyncio
import shutil
import socket
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright
from pydantic import SecretStr

from bot.app import App
from bot.sandbox import UNLIMITED, Demo, Sandbox, set_up_demo
from bot.settings import Settings
from bot.tables.card_source import Shuffle
from bot.tables.model import Room
from bot.tables.table import Table
from bot.telegram.request import Services
from engine.players import choose

PICTURES = Path(__file__).parent / "pictures"
LIFTED = {"dm_per_minute": 1e6, "group_per_minute": 1e6, "total_per_second": 1e6}


def worth_showing(table: Table) -> bool:
    """A choice of cards in the middle of a contract's early trick, a few deals in."""
    board = table.deal.board
    mid_trick = board.play and len(board.play.done) in (1, 2) and len(board.play.trick.plays) == 2
    if not (table.series.deals >= 2 and mid_trick and board.actor is not None and board.declarer is not None):
        return False
    return len(table.deal.view(board.actor).legal_moves) >= 3


async def play(demo: Demo, services: Services, until_worth_showing: bool) -> Table:
    """Each person moves as a computer of the normal level would."""
    random = Random(1)
    while (found := await services.directory.table_at(Room(demo.group.id))) and (table := found.table).active:
        if until_worth_showing and worth_showing(table):
            break
        actor = table.deal.actor or 0
        person = next(person for person in demo.people.values() if person.id == table.seats[actor].user)
        move = choose("normal", table.deal.view(actor), random)
        message = person.chat.messages[-1]
        await person.forge(message, f"t:{table.id}:{table.turn.token}:{move}")
    assert table
    return table


async def main(folder: Path) -> None:
    async with Sandbox(page=True, limits=UNLIMITED) as sandbox, async_playwright() as playwright:
        demo = set_up_demo(sandbox)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            host, port = probe.getsockname()
        sandbox.profile.main_app = f"http://{host}:{port}/app/"
        settings = Settings(
            token=SecretStr(sandbox.token),
            api_url=sandbox.url,
            data_dir=folder,
            pause_seconds=0,
            listen=(host, port),
            app_url=sandbox.profile.main_app,
        )
        app = App(settings.model_copy(update=LIFTED), Shuffle(Random(7)))
        running = asyncio.create_task(app.run())
        services = await app.ready
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 780, "height": 780}, device_scale_factor=1.5)
        await page.goto(f"{sandbox.url}/?lang=en")
        await sandbox.until(lambda: demo.language == "en")
        anna, *friends = list(demo.people.values())[:3]
        for person in (anna, *friends):
            person.say("/start")
        for person, command in ((anna, "/new sochi 10"), *((friend, "/join") for friend in friends), (anna, "/go")):
            person.say(command, demo.group)
        await anna.chat.until(lambda: anna.chat.find("deal 1"))
        table = await play(demo, services, until_worth_showing=True)
        assert table.active, "this pulka has no position worth showing: try another seed"
        on_turn = next(key for key, who in demo.people.items() if table.seat_of(who.id) == table.deal.actor)
        await page.click(f"[data-as={on_turn}]")
        await page.locator("[data-chat=group] [data-url*=startapp]").last.click()
        await page.frame_locator("iframe").locator("[data-move]").first.wait_for()
        await page.click("[data-tab=group]")
        for friend, remark in zip(friends, ("Take your time", "Last pulka for tonight, I promise"), strict=True):
            friend.say(remark, demo.group)
        await page.locator(".top, #tabs").evaluate_all("bars => bars.forEach(bar => bar.hidden = true)")
        await page.wait_for_timeout(2000)
        await page.screenshot(path=PICTURES / "table.png")
        await page.close()
        await play(demo, services, until_worth_showing=False)
        post = await demo.group.until(lambda: demo.group.find("Settlement"))
        assert post.photo
        (PICTURES / "pulka.png").write_bytes(post.photo.data)
        running.cancel()
        await asyncio.wait([running])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
