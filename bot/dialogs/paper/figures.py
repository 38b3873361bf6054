"""A sheet's picture, its record and its arithmetic, by the same code as a table's."""

from functools import partial

from bot.club.paper.faults import Slip, demand
from bot.dialogs.frame import PulkaSheet, Screen
from bot.dialogs.paper import company
from bot.dialogs.paper.desk import Desk, address_of, sheet_title
from bot.dialogs.stats.views import to_our_chat
from bot.display.deal_working import explain_deal
from bot.display.i18n import _
from bot.display.options import deal_count
from bot.display.paper.why import scored_line
from bot.display.settlement import pulka_caption, pulka_picture
from bot.display.settlement_working import settlement_working
from bot.display.text import lines, paragraphs
from bot.runtime.workers import Lane
from engine.records.text import write_record


async def pulka_screen(desk: Desk) -> Screen:
    course, view, settled = desk.course, desk.view, desk.course.settled and not desk.sheet.online
    text = paragraphs([pulka_caption(view, settled), company.confirmations(desk) if settled else None])
    rows = [company.confirm_row(desk, "pulka"), *company.claim_rows(desk)] if settled else []
    rows.append([desk.go("🧮 " + _("The working"), "working", anew=True), desk.go(_("To the sheet"), anew=True)])
    if desk.caller.who.connection:
        paper = PulkaSheet(view, course.running, address_of(desk.sheet, "why", ""))
        return Screen(sheet_title(desk.sheet), text, rows, pulka=paper)
    picture = await desk.caller.study.workers.run(Lane.DRAWING, partial(pulka_picture, view, course.running, settled))
    return Screen(sheet_title(desk.sheet), text, rows, picture=picture)


def why_screen(desk: Desk, number: int) -> Screen:
    """The figures that stood before the first deal are under number 0."""
    demand(number <= desk.sheet.deals, Slip.NO_SUCH_DEAL, number=number)
    why = explain_deal(desk.view, scored_line(desk.course.deals[number - 1]))
    text = paragraphs([lines(*why.notes), *(entry.paragraph for entry in why.entries), why.bombs])
    return Screen(desk.titled(why.title), text, [[desk.go(_("To the sheet"))]])


def working_screen(desk: Desk) -> Screen:
    steps = settlement_working(desk.view, desk.course.game.sheet)
    text = paragraphs(step.paragraph for step in steps)
    return Screen(desk.titled(_("The working")), text, [[desk.go(_("To the sheet"))]])


def record_screen(desk: Desk) -> Screen:
    content = write_record(desk.course.record(desk.sheet.names)).encode()
    rows = [[to_our_chat(desk.caller.study.link(address_of(desk.sheet, "record")))], desk.back()]
    return Screen(desk.titled(deal_count(desk.sheet.deals)), "", rows, file=(f"pulka-{desk.sheet.id}.json", content))
