"""A table that a newer version wrote is left as it is, and so is all that points to it."""

import pytest

from bot.club.directory import Visitor
from bot.club.erasure import erase
from bot.store.documents import UnreadableError
from bot.tables.model import Room
from bot.tables.options import TypedOptions
from tests.support.core import running_core

ANNA = Visitor(1, "Anna", "en")
CHANGES = {
    "another table": lambda core: core.seating.open(Room(-1), ANNA, TypedOptions(), request_id=2),
    "a new group id": lambda core: core.seating.move_group(-1, -2),
    "erasure": lambda core: erase(core.documents, core.tables, core.directory, core.seating.keepers, ANNA.id),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
async def test_nothing_is_moved(tmp_path, change):
    async with running_core(tmp_path) as core:
        await core.scheduler.stop()
        await core.seating.open(Room(-1), ANNA, TypedOptions(), request_id=1)
        store, table = core.documents.store, await core.directory.table_at(Room(-1))
        assert await store.put(table.key, '{"format": 99}', table.revision)
        before = [document async for document in store.scan()]
        with pytest.raises(UnreadableError, match="newer"):
            await change(core)
        assert [document async for document in store.scan()] == before
