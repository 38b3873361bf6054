"""Changing a sheet's lines. Each function refuses by raising, and its caller then stores nothing."""

import re
from collections.abc import Sequence

from bot.club.paper.course import Course, course_of, written
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.model import MOST_LINES, Amendment, PaperSheet
from bot.club.paper.notes import Carried, Halt, NextDeal, Note, PlayOn, ToldDeal
from bot.club.paper.reading import read_line

MOST_AT_ONCE = 60  # lines in one message
_KEPT_AMENDMENTS = 500
_NUMBERED = re.compile(
    r"(?:(?:(?:исправ\w+|fix|correct)\s+)?(?:сдач[ау]|раздач[ау]|deal|исправ\w+|fix|correct|[№#])\s*[№#]?(\d{1,4})\b[:.)]?"
    r"|(\d{1,4})[:.)])\s*(.+)",
    re.IGNORECASE | re.DOTALL,
)
# With these the first of several lines may be only the beginning of one.
_UNFINISHED = (Slip.NO_CALLS, Slip.NO_TRICKS, Slip.TRICKS_COUNT, Slip.NO_CONTRACT, Slip.UNREADABLE, Slip.NO_DECLARER)


def write_text(sheet: PaperSheet, text: str, by: int) -> None:
    """A line, or several, or one that is spread over several. «3: …» corrects the third deal."""
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    demand(rows, Slip.UNREADABLE)
    demand(len(rows) <= MOST_AT_ONCE, Slip.FULL)
    trial = sheet.model_copy(deep=True) if len(rows) > 1 else sheet
    for number, row in enumerate(rows, 1):
        try:
            _write_row(trial, row, by)
        except PaperError as error:
            if len(rows) == 1:
                raise
            error.line = number
            _write_as_one(sheet, rows, by, error)
            return
    for field in ("lines", "amendments", "start_agreed", "version"):
        setattr(sheet, field, getattr(trial, field))


def _write_as_one(sheet: PaperSheet, rows: Sequence[str], by: int, by_rows: PaperError) -> None:
    try:
        _write_row(sheet, "\n".join(rows), by)
    except PaperError:
        if by_rows.line > 1 or by_rows.slip not in _UNFINISHED:
            raise by_rows from None
        raise


def without_number(text: str) -> str:
    numbered = _NUMBERED.fullmatch(text)
    return numbered[3] if numbered else text


def _write_row(sheet: PaperSheet, row: str, by: int) -> None:
    course, numbered = course_of(sheet), _NUMBERED.fullmatch(row)
    number = int(numbered[1] or numbered[2]) if numbered else sheet.deals + 1
    writer = next((seat for seat, column in enumerate(sheet.columns) if column.member == by), None)
    if number == sheet.deals + 1:
        _append(course, read_line(without_number(row), sheet.names, course.game.terms, writer), by)
    elif (place := sheet.place_of_deal(number)) is not None:
        note = read_line(without_number(row), sheet.names, course.lines[place].before.terms, writer)
        demand(isinstance(note, ToldDeal), Slip.NO_CONTRACT)
        correct(sheet, place, note, by)
    else:
        raise PaperError(Slip.NO_SUCH_DEAL, number=number)


def write(sheet: PaperSheet, note: Note, by: int) -> None:
    _append(course_of(sheet), note, by)


def _append(course: Course, note: Note, by: int) -> None:
    """After the settlement an entry by hand is a correction, and a higher target reopens a sheet that had closed."""
    sheet = course.sheet
    demand(not sheet.online, Slip.MOVED)
    demand(len(sheet.lines) < MOST_LINES or isinstance(note, Halt), Slip.FULL)
    demand(not (course.settled and isinstance(note, ToldDeal | NextDeal | Halt)), Slip.SETTLED)
    demand(not (sheet.halted and isinstance(note, PlayOn)), Slip.SETTLED)
    demand(not (isinstance(note, ToldDeal) and awaits_start(course)), Slip.START_UNCONFIRMED)
    sheet.lines.append(written(course.game, note, by))
    sheet.version += 1
    if isinstance(note, Carried):
        sheet.start_agreed = []


def awaits_start(course: Course) -> bool:
    """Whether figures that were typed in are still to be confirmed: by every member, and by someone at least."""
    sheet = course.sheet
    members = {column.member for seat, column in enumerate(sheet.columns) if sheet.user_at(seat)}
    agreed = bool(sheet.start_agreed) and members <= set(sheet.start_agreed)
    return course.typed_in and not sheet.deals and not agreed


def correct(sheet: PaperSheet, place: int, note: Note | None, by: int) -> None:
    """Put that in a line's place, or with None take the line off. Later lines are worked out again."""
    demand(not sheet.online, Slip.MOVED)
    before, old = course_of(sheet).lines[place].before, sheet.lines[place]
    if note == old.note:
        return
    if note:
        sheet.lines[place] = written(before, note, old.by).model_copy(update={"corrected_by": by})
    else:
        del sheet.lines[place]
    course_of(sheet, anew_from=place)
    sheet.version += 1
    deal = before.series.deals + isinstance(old.note, ToldDeal)
    sheet.amendments.append(Amendment(by=by, version=sheet.version, deal=deal, was=old.note, now=note))
    del sheet.amendments[:-_KEPT_AMENDMENTS]
    if isinstance(old.note, Carried):
        sheet.start_agreed = []


def undo(sheet: PaperSheet, by: int) -> None:
    demand(sheet.lines, Slip.EMPTY)
    correct(sheet, len(sheet.lines) - 1, None, by)
