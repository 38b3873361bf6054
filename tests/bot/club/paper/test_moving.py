"""A game between a sheet and a table: what goes along, and crashes on the way."""

from contextlib import suppress
from itertools import count

import pytest

from bot.club import finished
from bot.club.paper import counting, moving, people, writing
from bot.club.paper.course import course_of
from bot.club.paper.faults import PaperError
from bot.club.paper.notes import Halt
from bot.core import Core
from bot.store.base import StoreUnavailableError
from bot.store.opening import open_store
from tests.support.cards import SetCards
from tests.support.paper import ANNA, BORIS, GROUP, NAMES, VERA, books, figures, sheet_with

PLAYERS = (ANNA, BORIS, VERA)
OPENING = ["распасы 2 3 5"] * 3


@pytest.fixture
async def core(tmp_path):
    store = await open_store(None, tmp_path)
    yield (core := Core(store, SetCards(), pause=0))
    await core.scheduler.stop()
    core.workers.close()
    await store.close()


def agreed(sheet):
    sheet.id = "s"
    for who in PLAYERS:
        moving.agree_to_go_online(sheet, who)
    return sheet


def confirmed(sheet):
    writing.write(sheet, Halt(), 0)
    for seat, who in enumerate(PLAYERS):
        people.confirm(sheet, seat, who)
    return sheet


async def stopped(core, table_id):
    """Stored and counted."""
    document = await core.tables.load(table_id)
    table = document.table
    table.stage, table.current, table.stopped, table.endings, table.endings_counted = "finished", None, True, 1, 1
    assert await core.documents.save(document.key, document)
    await finished.count_table(core.documents, table)
    return table


async def test_classics_bombs_and_its_run_of_all_passes_go_there_and_back(core):
    sheet = agreed(sheet_with(*OPENING, "распасы 4 3 3, Аня втёмную", convention="classic"))
    await moving.open_table(core.documents, core.seating, sheet)
    back = moving.sheet_from(await stopped(core, sheet.online), GROUP, list(NAMES[:3]), BORIS)
    assert figures(back) == figures(sheet)
    sheet.online = None
    for each in (sheet, back):
        writing.write_text(each, "распасы 2 3 5, Боря втёмную\n" * 3 + "Аня 8, пас пас", 0)
    assert figures(back) == figures(sheet)
    assert [each.record for each in course_of(back).deals] == [each.record for each in course_of(sheet).deals[4:]]
    assert course_of(back).length == 8


def test_a_new_line_undoes_the_consent_and_the_opening_all_passes_are_finished_first():
    sheet = sheet_with()
    for who in PLAYERS:
        writing.write_text(sheet, "Аня в гору 1", 0)
        moving.agree_to_go_online(sheet, who)
    assert (sheet.going_online, sheet.online) == ([2], None)
    with pytest.raises(PaperError, match="OPENING_UNFINISHED"):
        moving.agree_to_go_online(sheet_with(OPENING[0], convention="classic"), ANNA)


@pytest.mark.parametrize("after_writing", [False, True])
async def test_a_game_counts_once_though_every_step_of_its_way_crashes(core, monkeypatch, after_writing):
    documents, put = core.documents, core.documents.store.put

    async def despite_crashes(step, *given):
        """Each try gets one write further."""
        for allowed in count():
            left = iter(range(allowed))

            async def crashing(*written, left=left, **how):
                if next(left, None) is not None:
                    return await put(*written, **how)
                if after_writing:
                    await put(*written, **how)
                raise StoreUnavailableError

            with monkeypatch.context() as patch, suppress(StoreUnavailableError):
                patch.setattr(documents.store, "put", crashing)
                await step(documents, *given)
                assert allowed
                break
        return await books(documents, GROUP.id)

    def once(*results):
        by_name = {who.name: whists for who, whists in zip(PLAYERS, results, strict=True)}
        return {name: (1, whists) for name, whists in by_name.items()}, by_name

    sheet = confirmed(sheet_with("Боря 8, пас пас", stake=1))
    sheet.id = "s"
    assert await despite_crashes(counting.count, sheet) == once(-20, 40, -20)
    writing.undo(sheet, 0)
    assert await despite_crashes(moving.open_table, core.seating, agreed(sheet)) == ({}, {})
    back = moving.sheet_from(await stopped(core, sheet.online), GROUP, list(NAMES[:3]), BORIS)
    assert await books(documents, GROUP.id) == once(-20, 40, -20)
    writing.write_text(back, "Вера 8, пас пас", 0)
    assert await despite_crashes(counting.count, confirmed(back)) == once(-40, 20, 20)
