"""Erasing a person's name and figures.

The store is searched for his id, since no list of where he has been can be trusted to be whole: format 1 cut its lists
short, and a lobby that he left still knows him. Every step can be repeated.
"""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress

from bot.club import league
from bot.club.directory import Directory, account_key
from bot.club.keepers import Keeper
from bot.club.ledger import page_key
from bot.club.rooms import RoomState
from bot.store.base import Document
from bot.store.documents import Documents, UnreadableError
from bot.tables import archive
from bot.tables.commands import SYSTEM, ErasePerson
from bot.tables.document import TableDocument, table_key
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Tables


async def erase(
    documents: Documents, tables: Tables, directory: Directory, keepers: Sequence[Keeper], user: int
) -> None:
    """A document that has his id and cannot be read is an error, raised once all the others are done."""
    unreadable: list[UnreadableError] = []

    @contextmanager
    def going_on() -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            unreadable.append(error)

    for each in await directory.tables_of(user, every=True):
        _require_done_with(each, user)
    for keeper in keepers:
        await keeper.require_done_with(user)
    table_ids = []
    async for stored in documents.mentioning(table_key(""), user):
        with going_on():
            found = TableDocument.read(stored.key, stored.body)
            _require_done_with(found, user)
            table_ids.append(found.table.id)
    for table_id in table_ids:
        with going_on():
            await _from_table(documents, tables, table_id, user)
    for keeper in reversed(keepers):  # posts last, since another's step may make one
        with going_on():
            await keeper.erase(user)
    with going_on():
        await _remove_figures(documents, user)
    async for stored in _ledgers_with(documents, user):
        with going_on():
            await league.erase_member(documents, stored.key, user)
    async for stored in documents.store.scan(f"{RoomState.kind}:{user}:"):
        await documents.remove(stored.key)
    await documents.remove(account_key(user))
    if unreadable:
        raise unreadable[0]


def _require_done_with(found: TableDocument, user: int) -> None:
    table = found.table
    counted = table.endings == table.endings_counted and not table.lessons_passed
    if table.seat_of(user) is not None:
        require(counted and (table.practice or not table.active), Why.STILL_PLAYING)
    elif table.lineup.place_of(user) is not None:
        # Or a leaver could have his loss entered in nobody's name.
        require(not (table.active and table.rules.stake), Why.RESULT_PENDING)
        require(counted, Why.STILL_PLAYING)
    # A watcher who was forgotten in mid-deal could come back and see a second hand.
    require(not table.current or user not in table.current.looks, Why.STILL_PLAYING)


async def _from_table(documents: Documents, tables: Tables, table_id: str, user: int) -> None:
    if not (found := await tables.load(table_id)):
        return
    _require_done_with(found, user)  # its target may have been raised during the search
    if found.table.room.id == user:
        await archive.remove_deals(documents, found.table)
        await documents.remove(league.counted_key(table_id))
        await documents.remove(found.key)
    else:
        with suppress(RefusedError):
            await tables.execute(table_id, SYSTEM, ErasePerson(user))


async def _remove_figures(documents: Documents, user: int) -> None:
    own = await league.of_person(documents, user)
    for number in range(own.pages + 1):  # a crash may have left one more than it counts
        await documents.remove(page_key(own, number))
    await documents.remove(league.figures_key(user))


async def _ledgers_with(documents: Documents, user: int) -> AsyncIterator[Document]:
    for prefix in (league.LEAGUES, league.FIGURES):
        async for stored in documents.mentioning(prefix, user):
            yield stored
