"""Asking the players of a sheet to go on online, and offering a stopped table's game to real cards."""

from bot.club.paper.faults import PaperError, Slip
from bot.club.paper.model import PaperSheet, sheet_key
from bot.club.paper.moving import may_leave_the_table, sheet_from, sheet_id_for
from bot.dialogs.frame import Caller, Screen
from bot.dialogs.paper.desk import Desk, sheets_of
from bot.display.i18n import _
from bot.display.names import plain_names
from bot.display.settlement import settlement_text
from bot.display.text import paragraphs
from bot.tables.commands import SYSTEM, Supersede
from bot.tables.model import Room
from bot.tables.table import Table


def online_screen(desk: Desk) -> Screen:
    sheet = desk.sheet
    assert desk.view.game
    waiting = [
        name for name, column in zip(desk.names, sheet.columns, strict=True) if column.online_agreed != sheet.version
    ]
    text = [
        settlement_text(desk.view, desk.view.game, final=False),
        _("Once every player agrees to these figures, I deal the next hand at a table, and this sheet is closed."),
        _("To confirm: {names}").format(names=", ".join(waiting)),
    ]
    yes = desk.do("✅ " + _("I agree"), "online", sheet.version, style="success")
    return Screen(desk.heading, paragraphs(text), [[yes], [desk.go(_("Players"), "players"), *desk.back()]])


async def stopped_tables(caller: Caller, room: Room) -> list[Table]:
    """The caller's, in that group, whose game could go on with real cards."""
    study = caller.study
    tables = (each.table for each in await study.directory.games_of(caller.who.id) if each.table.room.id == room.id)
    return [
        table
        for table in tables
        if may_leave_the_table(table, caller.who.id)
        and not await study.documents.store.get(sheet_key(sheet_id_for(table)))
    ]


async def take_over(caller: Caller, room: Room, table_id: str) -> PaperSheet:
    """The table is closed first, so that the game cannot go on in both places."""
    study, sheets = caller.study, sheets_of(caller.study)
    found = await study.tables.load(table_id) if table_id.isalnum() else None
    if not found or found.table.room.id != room.id or not may_leave_the_table(found.table, caller.who.id):
        raise PaperError(Slip.NOT_MOVABLE)
    if earlier := await study.documents.load(PaperSheet, sheet_key(sheet_id_for(found.table))):
        return earlier
    table = (await study.tables.execute(table_id, SYSTEM, Supersede())).table
    return await sheets.open(sheet_from(table, plain_names(table.seats), caller.who), caller.request)
