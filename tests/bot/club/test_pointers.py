"""A person's list of tables, and the end of solo games that he abandoned."""

import json
from itertools import count

import pytest

from bot.club.directory import Visitor, account_key
from bot.tables import commands
from bot.tables.commands import Actor
from bot.tables.model import Room
from bot.tables.options import TypedOptions
from tests.support.core import running_core, until
from tests.support.game_clock import pass_time
from tests.support.leagues import finished

ANNA, DAY, REQUESTS = Visitor(1001, "Anna", "en"), 24 * 3600, count(1)


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        yield running


async def opened(core, room):
    await core.seating.open(room, ANNA, TypedOptions(), next(REQUESTS))
    return (await core.directory.table_at(room)).table.id


async def abandoned(core, room):
    table_id = await opened(core, room)
    await core.tables.execute(table_id, Actor(ANNA.id), commands.Stop(), next(REQUESTS))
    return table_id


async def seated_at(core):
    return [each.table.id for each in await core.directory.tables_of(ANNA.id)]


async def test_abandoned_tables_neither_pile_up_nor_push_out_one_that_is_open(core):
    kept = await opened(core, Room(-1))
    for _ in range(55):
        await abandoned(core, Room(-2))
    assert await seated_at(core) == [kept]
    assert len((await core.directory.account(ANNA.id)).tables) == 2


async def test_open_tables_are_all_kept_however_many(core):
    assert [await opened(core, Room(-group)) for group in range(1, 53)] == await seated_at(core)


async def test_a_table_that_format_1_dropped_from_a_full_list_is_found_again(core):
    lost, store = await opened(core, Room(-1)), core.documents.store
    full = {"format": 1, "started": True, "language": None, "tables": [f"gone{each}" for each in range(50)]}
    assert await store.put(account_key(ANNA.id), json.dumps(full), (await store.get(account_key(ANNA.id))).revision)
    assert await seated_at(core) == [lost]
    await opened(core, Room(-2))
    account = await core.directory.account(ANNA.id)
    assert (account.overflowed, account.tables[0], len(account.tables)) == (False, lost, 5)


async def test_a_solo_game_with_no_finished_deal_is_deleted_after_a_week(core):
    await core.tables.create(finished("real", (1, 2), (ANNA.id, 0, 0), ANNA.id), commands.SYSTEM, commands.Tick())
    idle = await opened(core, Room(ANNA.id))

    async def days_pass(days):
        await pass_time(core, days * DAY)
        for table_id in ("real", idle):
            await core.tables.execute(table_id, commands.SYSTEM, commands.Tick())

    async def waits_days():
        return ((await core.tables.load(idle)).due or 0) > core.clock.wall(core.clock.now()) + DAY / 2

    async def gone():
        return not await core.tables.load(idle)

    await days_pass(6)
    await until(waits_days)
    await days_pass(1.1)
    await until(gone)
    assert await core.tables.load("real")
