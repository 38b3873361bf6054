"""A sheet's lines, one of them with what can be done to it, and the changes that were made."""

from collections.abc import Sequence

from bot.club.paper.course import WorkedLine
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.paper.desk import Desk
from bot.dialogs.paper.taps import tap
from bot.display.i18n import _
from bot.display.paper.lines import amendment_text, signature, told, what_it_wrote
from bot.display.text import lines, paragraphs

_A_PAGE = 6


def lines_screen(desk: Desk, page: int) -> Screen:
    sheet, worked = desk.sheet, desk.course.lines
    places = _page(len(worked), page)
    marks = {place: _mark(worked, place) for place in places}
    listed = [
        f"{marks[place]}. {told(worked[place].line.note, desk.names)} <i>{signature(sheet, worked[place].line)}</i>"
        for place in places
    ]
    how = _("Tap a line to correct it, or type a deal again after its number: <code>/write 1: …</code>")
    rows = [
        [desk.go(marks[place], "line", sheet.version, place) for place in places],
        _turning(desk, "lines", len(worked), page),
        [desk.go(_("Changes: {count}").format(count=len(sheet.amendments)), "changes")] * bool(sheet.amendments),
        desk.back(),
    ]
    text = paragraphs([lines(*listed), how]) if listed else _("Nothing is written on this sheet yet.")
    return Screen(desk.titled(_("Lines")), text, [row for row in rows if row])


def _mark(worked: Sequence[WorkedLine], place: int) -> str:
    """A deal's number. Any other line has that of the deal before it, and its own count after it."""
    deals, others = worked[place].before.series.deals, 0
    while place - others >= 0 and worked[place - others].line.note.kind != "deal":
        others += 1
    return f"{deals}+{others}" if others else str(deals + 1)


def changes_screen(desk: Desk, page: int) -> Screen:
    changes = desk.sheet.amendments
    text = paragraphs(amendment_text(desk.sheet, changes[place], desk.names) for place in _page(len(changes), page))
    rows = [_turning(desk, "changes", len(changes), page), desk.back("lines")]
    return Screen(desk.titled(_("Changes")), text, [row for row in rows if row])


def _page(count: int, page: int) -> range:
    """Page 0 has the latest."""
    return range(max(0, count - _A_PAGE * (page + 1)), max(0, count - _A_PAGE * page))


def _turning(desk: Desk, what: str, count: int, page: int) -> list[Choice]:
    earlier = desk.go(_("‹ Earlier"), what, page + 1) if count > _A_PAGE * (page + 1) else Choice("·")
    later = desk.go(_("Later ›"), what, page - 1) if page else Choice("·")
    return [earlier, later] if count > _A_PAGE else []


def line_screen(desk: Desk, place: int) -> Screen:
    worked, rows = desk.course.lines[place], []
    if worked.line.note.kind == "deal":
        why = desk.go(_("❓ Why"), "why", worked.before.series.deals + 1, anew=True)
        rows.append([tap(desk, _("✏️ Correct"), str(place), []), why])
    rows += [[desk.do(_("Take off"), "to", "drop", desk.sheet.version, place)], desk.back("lines")]
    return Screen(desk.titled(_("Lines")), what_it_wrote(desk.sheet, desk.view, worked), rows)


def drop_screen(desk: Desk, place: int) -> Screen:
    sheet = desk.sheet
    later = _("The later lines will be worked out again.") if place < len(sheet.lines) - 1 else None
    yes = desk.do(_("Yes, take it off"), "drop", sheet.version, place, style="danger")
    text = paragraphs([what_it_wrote(sheet, desk.view, desk.course.lines[place]), later])
    return Screen(desk.titled(_("Take this off?")), text, [[yes], desk.back()])
