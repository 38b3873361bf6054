"""Sitting down at a group's table, and losing one's seat by leaving the group."""

from functools import partial

from bot.display.i18n import _, speaking
from bot.display.names import as_html
from bot.tables import commands
from bot.tables.document import TableDocument
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Listener
from bot.tables.table import Table
from bot.telegram.members import is_member
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services
from bot.telegram.table.addressee import is_named, number_typed, table_meant
from bot.telegram.table.opening import open_tables
from bot.telegram.table.screens.links import join_link
from bot.telegram.table.screens.next_table import no_seat_page
from bot.telegram.table.state import chat_state

_UNSEEN = "unseen"  # in place of the token of rules that a person may not have been shown


async def join_typed(request: Request) -> None:
    request.require_person()
    if not (found := await _table_to_join(request)):
        request.reply(no_seat_page(await open_tables(request)))
        return
    state = chat_state(found)
    shown = state.screen(found.table.room.id).version >= state.rules_version
    await _sit_down(request, found.table, found.table.rules_token if shown else _UNSEEN)


async def _table_to_join(request: Request) -> TableDocument | None:
    """Unless he names one or has one, the first with a free seat. None if tables are open, and all are taken."""
    tables = [each for each in await request.services.directory.tables_at(request.room) if each.table.active]
    named = number_typed(request) is not None or any(is_named(request, each) for each in tables)
    own = any(each.table.seat_of(request.who.id) is not None for each in tables)
    if named or own or not tables or request.room.private:
        return await table_meant(request)
    return next((each for each in tables if each.table.stage == "lobby" and each.table.has_room), None)


async def join_pressed(request: Request, found: TableDocument, seen: str, then: Listener) -> PopUp:
    """A press in the group proves that he is in it. A newcomer is seated at once, and then sent to press Start."""
    request.require_person()
    table, seen = found.table, seen or _if_unchanged(found)
    require(request.room.id == table.room.id, Why.NOT_A_MEMBER)
    started = (await request.services.directory.account(request.who.id)).started
    if started or table.seat_of(request.who.id) is None:
        await _sit_down(request, table, seen, then)
    if not started:
        return PopUp(url=join_link(request.services.bot_link, table.id))
    with speaking(await request.own_language()):
        return PopUp(_("You are at the table."))


async def join_by_link(request: Request, table_id: str) -> None:
    document = await request.services.tables.load(table_id)
    if not document or not (table := document.table).active:
        raise RefusedError(Why.TABLE_CLOSED)
    if table.seat_of(request.who.id) is None:
        require(not table.solo, Why.NOT_A_MEMBER)
        await request.require_member(table.room)
        await _sit_down(request, table, _if_unchanged(document))
    if table.stage == "lobby":
        text = _("You are at the table in “{group}”. Your cards will come here when the game starts.")
        request.reply(Page(text.format(group=as_html(table.room.title))))


def _if_unchanged(found: TableDocument) -> str:
    """A link, or a button of format 1, names no rules, and may be older than they are."""
    return _UNSEEN if chat_state(found).rules_version else found.table.rules_token


async def _sit_down(request: Request, table: Table, seen: str, then: Listener | None = None) -> None:
    seat = table.seat_of(request.who.id)
    if seat is not None and not table.seats[seat].agreed:
        await request.execute(table.id, commands.ConfirmRules(seen), then)
    else:
        await request.services.seating.sit_down(table, request.who, request.update, then, seen)


async def left_group(services: Services, group: int, user: int) -> None:
    for room in await services.directory.rooms_in(group):
        for found in await services.directory.tables_at(room):
            await services.seating.unseat(found.table, user)


async def unseat_departed(request: Request, table: Table) -> bool:
    return await request.services.seating.unseat_departed(
        table, request.who.id, partial(is_member, request.services.bot)
    )
