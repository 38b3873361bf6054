"""`offline_TABLE` offers to finish a stopped game with real cards, and its action opens the sheet."""

from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.model import PaperSheet, sheet_key
from bot.club.paper.moving import may_leave_the_table, sheet_from, sheet_id_for
from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.groups import group_of
from bot.dialogs.paper.desk import SIGN, address_of, desk_for, sheets_of
from bot.dialogs.paper.dialog import post
from bot.dialogs.paper.home import home_screen
from bot.display.i18n import _
from bot.display.names import html_names, plain_names
from bot.display.text import paragraphs
from bot.tables.commands import SYSTEM, Supersede
from bot.tables.model import Room
from bot.tables.table import Table

NAME = "offline"


async def offers(caller: Caller, room: Room) -> list[Choice]:
    """The caller's games in that group that could go on with real cards."""
    tables = (each.table for each in await caller.study.directory.games_of(caller.who.id))
    return [
        Choice(_("Go on with: {names}").format(names=", ".join(plain_names(table.seats))), go=f"{NAME}_{table.id}")
        for table in tables
        if table.room.id == room.id and table.movable and not table.superseded
    ]


async def _found(caller: Caller, table_id: str) -> tuple[Table, Room, PaperSheet | None]:
    """With its group as it is now, and its sheet if it has one already."""
    found = await caller.study.tables.load(table_id) if table_id.isalnum() else None
    if not (found and found.table.movable):
        raise PaperError(Slip.NOT_MOVABLE)
    table = found.table
    group = await group_of(caller, str(table.room.id))
    room = table.room if group.id == table.room.id else group
    return table, room, await caller.study.documents.load(PaperSheet, sheet_key(sheet_id_for(table)))


async def _show(caller: Caller, table_id: str) -> Screen:
    table, _room, sheet = await _found(caller, table_id)
    if sheet:
        return home_screen(await desk_for(caller, sheet.id))
    text = [
        _("Sit clockwise: {names}. I will open a sheet with this game's score.").format(
            names=", ".join(html_names(table.seats))
        ),
        _("The online result stands until all the players confirm the sheet's settlement, which then replaces it."),
    ]
    yes = Choice(_("Open the sheet"), do=f"{NAME}_{table.id}", style="primary")
    return Screen(f"{SIGN} " + _("Real cards"), paragraphs(text), [[yes]])


async def _do(caller: Caller, table_id: str) -> str:
    table, room, sheet = await _found(caller, table_id)
    if not sheet:
        demand(may_leave_the_table(table, caller.who.id), Slip.NOT_MOVABLE)
        moved = sheet_from(table, room, plain_names(table.seats), caller.who)
        sheet = await sheets_of(caller.study).open(moved, caller.request)
    if not table.superseded:
        await caller.study.tables.execute(table.id, SYSTEM, Supersede())
    if sheet.room.id != caller.room.id:
        await post(caller, sheet, anew=True)
    return address_of(sheet)


OFFLINE = Dialog(_show, _do, in_groups=True)
