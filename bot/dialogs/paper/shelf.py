"""`sheets_GROUP` lists a chat's sheets, and its action opens one."""

from bot.club import rule_sets
from bot.club.paper.course import course_of
from bot.club.paper.model import PaperSheet
from bot.club.paper.sheets import new_sheet
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, Study, read_number
from bot.dialogs.groups import group_of
from bot.dialogs.paper.desk import SIGN, address_of, sheets_of
from bot.dialogs.paper.dialog import post
from bot.dialogs.paper.offline import offers
from bot.display.i18n import _, language
from bot.display.paper.opening import read_opening
from bot.display.text import paragraphs
from bot.tables.model import Room

NAME = "sheets"
_A_PAGE = 6


async def _show(caller: Caller, address: str) -> Screen:
    word, _bar, page = address.partition("_")
    skip = read_number(page or "0", digits=6)
    room, sheets = await group_of(caller, word), sheets_of(caller.study)
    rows = [[offer] for offer in await offers(caller, room)]
    rows += [[_choice(sheet)] for sheet in await sheets.at_hand(room.id, skip, _A_PAGE)]
    if len((await sheets.shelf(room.id)).sheets) > skip + _A_PAGE:
        rows.append([Choice(_("‹ Earlier"), go=f"{NAME}_{word}_{skip + _A_PAGE}")])
    text = [
        _("You play with real cards, and I keep the pulka."),
        _("Name the players clockwise from the dealer, then the rules:\n<code>/score Anna Boris Vera sochi 10</code>"),
        None if room.private else _("To finish an online game with real cards, first end it by /stop."),
    ]
    typed = Choice(_("Names and rules"), do=f"{NAME}_{word}:")
    return Screen(f"{SIGN} " + _("Real cards"), paragraphs(text), rows, typed=typed)


async def open_sheets(study: Study, user: int) -> list[Choice]:
    """Of the latest on which he plays or writes."""
    return [_choice(sheet) for sheet in await sheets_of(study).at_hand(user, count=3) if course_of(sheet).going]


def _choice(sheet: PaperSheet) -> Choice:
    going = course_of(sheet).going
    label = f"{SIGN if going else '🏁'} {sheet.number}. {', '.join(sheet.names)}"
    return Choice(label, go=address_of(sheet), style="primary" if going else None)


async def _do(caller: Caller, action: str) -> str:
    head, _colon, text = action.partition(":")
    sheet = await open_sheet(caller, await group_of(caller, head), text.strip().removeprefix("/score"))
    if sheet.room.id != caller.room.id:
        await post(caller, sheet, anew=True)
    return address_of(sheet)


async def open_sheet(caller: Caller, room: Room, text: str) -> PaperSheet:
    names, rules, deal_limit = read_opening(text, (await rule_sets.saved_in(caller.study.documents, room.id)).sets)
    sheet = new_sheet(room, caller.who, names, rules, language())
    sheet.deal_limit = deal_limit
    return await sheets_of(caller.study).open(sheet, caller.request)


SHELF = Dialog(_show, _do, in_groups=True)
