"""A bot on the sandbox, and people who play through its buttons."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from random import Random

from bot.app import App
from bot.sandbox import UNLIMITED, Sandbox
from bot.settings import Settings
from bot.tables.commands import SYSTEM, Tick
from bot.tables.model import Room
from tests.support.buttons import action, live, moves, plausible
from tests.support.cards import SetCards
from tests.support.game_clock import pass_time
from tests.support.processes import all_handled

LIFTED = {"dm_per_minute": 1e7, "group_per_minute": 1e7, "total_per_second": 1e7}
NAMES = ("Анна", "Борис", "Вера", "Глеб")


@asynccontextmanager
async def running_bot(sandbox, data_dir, cards=None, **settings):
    """The bot in this process; yields its services, through which a test may look at what is stored."""
    chosen = LIFTED | {"pause_seconds": 0} | settings
    app = App(Settings(token=sandbox.token, api_url=sandbox.url, data_dir=data_dir, **chosen), cards or SetCards())
    task = asyncio.create_task(app.run())
    try:
        await asyncio.wait([task, app.ready], return_when=asyncio.FIRST_COMPLETED)
        yield app.ready.result() if app.ready.done() else task.result()
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def open_club(data_dir, names=NAMES, language="ru", **settings):
    async with Sandbox(limits=UNLIMITED) as sandbox, running_bot(sandbox, data_dir, **settings) as services:
        yield Club(sandbox, services, names, language)


class Club:
    """One group. It reads the store only to know when the screens have caught up, and to check them."""

    def __init__(self, sandbox, services, names=NAMES, language="ru", title="Клуб", **group):
        self.sandbox, self.services, self.random = sandbox, services, Random(1)
        self.people = [sandbox.person(name, language=language, started=True) for name in names]
        self.admin = sandbox.person("Админ", language=language, started=True)
        self.group = sandbox.group(title, [self.admin, *self.people], **group)
        self.room = None  # a topic's, or a private chat's

    async def document(self):
        return await self.services.directory.table_at(self.room or Room(self.group.id))

    async def table(self):
        found = await self.document()
        return found and found.table

    async def settle(self):
        """Wait until every update is handled and the table has nothing more to send or do."""
        async with asyncio.timeout(20):
            while True:
                found = await self.document()
                idle = not found or found.due is None or found.due > self.services.clock.wall(self.now) + 0.05
                handled = idle and await all_handled(self.sandbox, self.services.documents.store)
                if handled and not self.services.replies.busy and not await self._posts_owed():
                    again = await self.document()
                    if (again and again.revision) == (found and found.revision):
                        return found and found.table
                await asyncio.sleep(0.002)

    async def _posts_owed(self):
        soon = self.services.clock.wall(self.now) + 0.05
        return any([each.due and each.due <= soon async for each in self.services.documents.store.scan("post:")])

    @property
    def now(self):
        return self.services.clock.now()

    async def say(self, person, text, chat=None, **how):
        person.say(text, chat or self.group, **how)
        await self.settle()
        return (chat or self.group).last

    async def press(self, person, wanted, chat=None):
        """Press the button with that action on the live message, and return the pop-up's text."""
        message = live(chat or person.chat)
        button = next((b for b in message.buttons if action(b) == wanted), None)
        assert button, f"no {wanted!r} among {[action(b) for b in message.buttons]}\n{message.text}"
        answer = await person.press(message, button)
        await self.settle()
        return answer.text

    async def start(self, players=3, options=""):
        for person in self.people:
            person.say("/start")
        await self.say(self.people[0], f"/new {options}")
        for person in self.people[1:players]:
            await self.press(person, "join", self.group)
        await self.press(self.people[0], "go", self.group)
        return await self.seated()

    async def seated(self):
        """The people in the order of the hands: the first hand first, the dealer last."""
        table = await self.table()
        seats = table.seats[table.series.dealer + 1 :] + table.seats[: table.series.dealer + 1]
        return [next((person for person in self.people if person.id == seat.user), None) for seat in seats]

    def on_turn(self):
        return next((person for person in self.people if moves(live(person.chat))), None)

    async def step(self, *wanted):
        """Make these moves, or with none a plausible one, each by whoever has its button."""
        for move in wanted:
            await self.press(next(p for p in self.people if move in map(action, moves(live(p.chat)))), move)
        if not wanted:
            person = self.on_turn()
            assert person, live(self.group).text
            assert not await self.press(person, action(plausible(moves(live(person.chat)), self.random)))

    async def declare(self, contract, *further):
        """With rigged cards: the first hand wins the auction and names this contract. Starts a game if need be."""
        people = await self.seated() if await self.table() else await self.start()
        await self.step(
            "bid 6s", "pass", "pass", "pick 7h", "pick 8h", "discard 7h 8h", f"declare {contract}", *further
        )
        return people

    async def play_until(self, done, check=None):
        while not done(table := await self.table()):
            if check:
                check(table)
            await self.step()
        return table

    async def play_out(self, check=None):
        return await self.play_until(lambda table: table.stage == "finished", check)

    async def play_deal(self):
        deals = (await self.table()).series.deals
        return await self.play_until(lambda table: table.series.deals > deals)

    async def export(self):
        return json.loads((await self.say(self.people[0], "/export")).document.data)

    async def wait(self, seconds):
        """Move the game clock on, as if that long had passed with the bot running."""
        await pass_time(self.services, seconds)
        for _ in range(3):
            await self.services.tables.execute((await self.table()).id, SYSTEM, Tick())
            table = await self.settle()
        return table
