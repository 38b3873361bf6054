"""Pages whose server or store fails under them. They connect again and repeat what went unanswered, as ours does."""

import asyncio
import signal
from contextlib import suppress

import aiohttp
import pytest

from bot.tables.document import TableDocument, table_key
from tests.support.card_table import Page, card_table_settings, init_data
from tests.support.company import Company
from tests.support.processes import MAIN, eventually


class Pages:
    def __init__(self, stage, session):
        own = card_table_settings()
        self.stage, self._session, self._address, self.made = stage, session, own["app_url"], []
        self.settings = {"PREFERANS_LISTEN": own["listen"], "PREFERANS_APP_URL": own["app_url"]}

    async def sit_down(self):
        await self.stage.start(**self.settings)
        self.company = await Company(self.stage).start()
        signed = (init_data(self.stage.sandbox.token, person) for person in self.company.people)
        self.all = [Page(self._session, self._address, each) for each in signed]
        for page in self.all:
            await page.open()

    async def reconnect(self):
        async def is_back():
            with suppress(aiohttp.ClientError):
                return not (await page.open(self.company.table)).closed

        for page in self.all:
            await page.close()
            await eventually(is_back, "the page to connect")

    async def tap(self):
        """Returns a way to send the same again."""
        page = await eventually(lambda: next((each for each in self.all if each.moves), None), "a turn")
        self.made.append(page.moves[0])
        command, name = f"{page.scene['deal']['token']}:{page.moves[0]}", f"move{len(self.made)}"
        await page.send(type="do", id=name, table=self.company.table, do=command)
        return lambda: page.do(command, id=name)

    async def check(self):
        """The store has each move once, and every page shows the turn that it has reached."""
        async with self.stage.store() as store:
            stored = await store.get(table_key(self.company.table))
        table = TableDocument.read(stored.key, stored.body).table
        assert list(table.current.moves) == self.made
        for page in self.all:
            await page.until(lambda page=page: page.scene["deal"]["token"] == table.turn.token)


@pytest.fixture
async def pages(redis_stage):
    async with aiohttp.ClientSession() as session:
        seated = Pages(redis_stage, session)
        await seated.sit_down()
        yield seated
        await asyncio.gather(*(page.close() for page in seated.all))


async def test_no_move_is_lost_or_doubled_whenever_the_process_ends(pages):
    for how, delay in ((signal.SIGKILL, 0), (signal.SIGKILL, 0.2), (signal.SIGTERM, 0)):
        repeat = await pages.tap()
        await asyncio.sleep(delay)
        assert await pages.stage.bot.end(how) == (0 if how == signal.SIGTERM else -how)
        for page in pages.all:
            await page.until(lambda page=page: page.closed)
        await pages.stage.start(**pages.settings)
        await pages.reconnect()
        assert await repeat() is None
        await pages.check()


async def test_a_move_made_while_the_store_is_away_is_made_when_it_is_back(pages, redis_server):
    redis_server.kill()
    repeat = await pages.tap()
    await eventually(lambda: any(page.closed for page in pages.all), "the mover to be told")
    redis_server.start()
    await pages.reconnect()
    assert await repeat() is None
    await pages.check()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_whoever_does_not_come_back_is_reminded_in_the_chat(pages, how):
    await pages.company.until(lambda: not pages.company.turn())
    await pages.stage.bot.end(how)
    async with pages.stage.store() as store:  # the next process waits less, and has to plan the table anew
        stored = await store.get(table_key(pages.company.table))
        await store.put(stored.key, stored.body, stored.revision, due=0)
    impatient = f"from bot.tables import absence; absence._REMINDERS['live'] = (0.5, 180, 600); {MAIN}"
    await pages.stage.launch(code=impatient, **pages.settings)
    turn = await pages.company.next_turn()
    assert pages.all[pages.company.people.index(turn.person)].moves
