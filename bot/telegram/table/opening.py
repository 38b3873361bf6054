"""/new, and the buttons that open a table."""

from contextlib import suppress

from bot.display.i18n import _, speaking
from bot.display.typed_sets import read_rules_in
from bot.store.documents import UnreadableError
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.tables.view import TableView, outline_of
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request
from bot.telegram.table import lobby
from bot.telegram.table.screens.next_table import NEXT, NO, another_table_page


async def new(request: Request) -> None:
    request.require_person()
    if request.text and (table := await _own_lobby(request)):
        await lobby.change_rules(request, table, request.text)
    else:
        await _open_or_ask(request)


async def answered(request: Request) -> PopUp | None:
    request.require_person()
    seating = request.services.seating
    require(not request.room.private, Why.STALE)
    if request.text == NO:
        request.edit(Page(_("No other table is opened.")))
        return None
    if request.text == NEXT:
        await seating.sit_at_next(request.room, request.who, request.update)
    else:
        await _open_as_asked(request)
        request.edit(Page(_("Another table is open below.")))
    with speaking(await request.own_language()):
        return PopUp(_("You are at the table."))


async def open_tables(request: Request) -> list[TableView]:
    found = await request.services.directory.tables_at(request.room)
    return [outline_of(each.table, None) for each in found if each.table.active]


async def _open_or_ask(request: Request) -> None:
    services, room = request.services, request.room
    choice = await read_rules_in(services.documents, room, request.text)
    try:
        await services.seating.open(room, request.who, choice, request.update)
    except RefusedError as error:
        if error.why is not Why.TABLE_OPEN or room.private:
            raise
        await services.directory.change_room(room, lambda state: state.note_asked(request.update, request.text))
        request.reply(another_table_page(await open_tables(request), request.update))


async def _open_as_asked(request: Request) -> None:
    """In the name of the request that asked, so that no number of taps opens more than one."""
    require(request.text.isascii() and request.text.isdigit(), Why.STALE)
    asking, state = int(request.text), await request.services.directory.room(request.room)
    require(asking in state.asked, Why.STALE)
    choice = await read_rules_in(request.services.documents, request.room, state.asked[asking])
    await request.services.seating.open(request.room, request.who, choice, asking, beside=True)


async def _own_lobby(request: Request) -> Table | None:
    """The latest that he has opened, unless this very request did, and has come again after a crash."""
    directory = request.services.directory
    with suppress(UnreadableError):
        if not (await directory.room(request.room)).opened_by(request.update):
            tables = (each.table for each in reversed(await directory.tables_at(request.room)))
            return next((each for each in tables if each.stage == "lobby" and each.opener == request.who.id), None)
    return None
