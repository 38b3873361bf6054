"""`sheets_GROUP` lists a chat's sheets, and its action opens one: from names and rules, or from a table."""

from bot.club import rule_sets
from bot.club.paper.course import course_of
from bot.club.paper.model import PaperSheet
from bot.club.paper.sheets import new_sheet
from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.groups import group_of
from bot.dialogs.paper.desk import SIGN, address_of, sheets_of
from bot.dialogs.paper.dialog import post
from bot.dialogs.paper.moving import stopped_tables, take_over
from bot.display.i18n import _, language
from bot.display.names import plain_names
from bot.display.paper.opening import read_opening
from bot.display.text import paragraphs
from bot.tables.model import Room
from bot.tables.refusals import Why, require

NAME = "sheets"
_A_PAGE = 6


async def _show(caller: Caller, address: str) -> Screen:
    word, _bar, page = address.partition("_")
    require(not page or (page.isascii() and page.isdigit() and len(page) < 7), Why.STALE)
    room, sheets, skip = await group_of(caller, word), sheets_of(caller.study), int(page or 0)
    rows = [
        [
            Choice(
                _("Go on with: {names}").format(names=", ".join(plain_names(table.seats))),
                do=f"{NAME}_{word}_{table.id}",
            )
        ]
        for table in await stopped_tables(caller, room)
    ]
    rows += [[_choice(sheet)] for sheet in await sheets.at_hand(room.id, skip, _A_PAGE)]
    if len((await sheets.shelf(room.id)).sheets) > skip + _A_PAGE:
        rows.append([Choice(_("‹ Earlier"), go=f"{NAME}_{word}_{skip + _A_PAGE}")])
    text = [
        _("You play with real cards, and I keep the pulka."),
        _("Name the players clockwise from the dealer, then the rules:\n<code>/score Anna Boris Vera sochi 10</code>"),
    ]
    typed = Choice(_("Names and rules"), do=f"{NAME}_{word}:")
    return Screen(f"{SIGN} " + _("Real cards"), paragraphs(text), rows, typed=typed)


def _choice(sheet: PaperSheet) -> Choice:
    going = course_of(sheet).going
    label = f"{SIGN if going else '🏁'} {sheet.number}. {', '.join(sheet.names)}"
    return Choice(label, go=address_of(sheet), style="primary" if going else None)


async def _do(caller: Caller, action: str) -> str:
    head, _colon, text = action.partition(":")
    word, _bar, table_id = head.partition("_")
    room = await group_of(caller, word)
    if table_id:
        sheet = await take_over(caller, room, table_id)
    else:
        sheet = await open_sheet(caller, room, text.strip().removeprefix("/score"))
    if sheet.room.id != caller.room.id:
        await post(caller, sheet, anew=True)
    return address_of(sheet)


async def open_sheet(caller: Caller, room: Room, text: str) -> PaperSheet:
    names, rules, deal_limit = read_opening(text, (await rule_sets.saved_in(caller.study.documents, room.id)).sets)
    sheet = new_sheet(room, caller.who, names, rules, language())
    sheet.deal_limit = deal_limit
    return await sheets_of(caller.study).open(sheet, caller.request)


SHELF = Dialog(_show, _do, in_groups=True)
