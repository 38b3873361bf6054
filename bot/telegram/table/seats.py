"""Sitting down at a group's table, and losing one's seat by leaving the group."""

from functools import partial

from bot.display.i18n import _, speaking
from bot.display.names import as_html
from bot.tables import commands
from bot.tables.document import TableDocument
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.service import Listener
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.telegram.members import is_member
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services, too_fast
from bot.telegram.table.addressee import is_named, number_typed, table_meant
from bot.telegram.table.screens.links import join_link
from bot.telegram.table.screens.next_table import seats_page
from bot.telegram.table.state import chat_state

_UNSEEN = "unseen"  # in place of the token of rules that a person may not have been shown


async def join_typed(request: Request) -> None:
    request.require_person()
    found = await _table_to_join(request)
    if not found or not (request.room.private or _has_seat_for(found.table, request.who.id)):
        request.reply(await _seats_page(request))
        return
    state = chat_state(found)
    shown = state.screen(found.table.room.id).version >= state.rules_version
    await _sit_down(request, found.table, found.table.rules_token if shown else _UNSEEN)


def _has_seat_for(table: Table, user: int) -> bool:
    return table.stage == "lobby" or (table.active and table.seat_of(user) is not None)


async def _seats_page(request: Request) -> Page:
    found, user = await request.services.directory.tables_at(request.room), request.who.id
    return seats_page([view_of(each.table, None, watcher=user) for each in found if each.table.active], user)


async def seats_pressed(request: Request, table: Table) -> PopUp | None:
    request.require_person()
    require(table.seat_of(request.who.id) is None, Why.ALREADY_SEATED)
    with speaking(await request.chat_language()):
        posted = request.reply(await _seats_page(request))
    return None if posted else too_fast()


async def seat_pressed(request: Request, table: Table, asking: commands.AskForSeat) -> PopUp:
    """Someone new to the bot is sent to press Start, or he would sit down and get no cards."""
    request.require_person()
    require(request.room.id == table.room.id, Why.NOT_A_MEMBER)
    await request.services.seating.ask_for_seat(table.id, request.who, asking, request.update)
    if not (await request.services.directory.account(request.who.id)).started:
        return PopUp(url=join_link(request.services.bot_link, table.id))
    with speaking(await request.own_language()):
        return PopUp(_asked_text(), alert=True)


async def after_answer(request: Request, table: Table, answer: commands.AnswerNewcomer) -> PopUp | None:
    """A request that is withdrawn in mid-deal changes only a line of a message that may be far away."""
    if answer.yes or table.seat_of(request.who.id) is not None:
        return None
    with speaking(await request.own_language()):
        return PopUp(_("Your request is withdrawn."))


def _asked_text() -> str:
    return _(
        "You have asked for a seat. If the game goes on after this deal, the group's table will ask you to confirm "
        "the score and the stake. /leave withdraws the request."
    )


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
    if table.asked_by(request.who.id):
        request.reply(Page(_asked_text()))
    elif table.seat_of(request.who.id) is None:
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
