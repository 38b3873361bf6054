"""`paper_ID` is a sheet, and the words after it name one of its screens or actions.

An action that rests on what its screen showed carries the sheet's version, so a second tap on it writes nothing.
"""

from collections.abc import Callable
from functools import partial

from bot.club.paper import people, writing
from bot.club.paper.course import course_of
from bot.club.paper.faults import Slip, demand
from bot.club.paper.model import PaperSheet
from bot.club.paper.moving import agree_to_go_online
from bot.club.paper.notes import Halt
from bot.club.paper.questions import TapQuestion
from bot.dialogs.frame import Caller, Dialog, Screen, ToTable, read_number
from bot.dialogs.paper import company, figures, history, menus, taps
from bot.dialogs.paper.desk import Desk, address_of, desk_for, sheets_of
from bot.dialogs.paper.home import home_screen
from bot.dialogs.paper.online import online_screen
from bot.tables.refusals import RefusedError, Why, require

_PLAIN: dict[str, Callable[[Desk], Screen]] = {
    "": home_screen,
    "players": company.players_screen,
    "more": menus.more_screen,
    "help": menus.help_screen,
    "carry": menus.carry_screen,
    "rules": menus.rules_screen,
    "stop": menus.stop_screen,
    "working": figures.working_screen,
    "record": figures.record_screen,
}


def _number(word: str, below: int = 10_000) -> int:
    return read_number(word, below, digits=6)


async def _show(caller: Caller, address: str) -> Screen:
    sheet_id, *words = address.split("_")
    desk = await desk_for(caller, sheet_id)
    sheet = desk.sheet
    match words or [""]:
        case [page] if page in _PLAIN:
            return _PLAIN[page](desk)
        case ["online"]:
            return online_screen(desk) if desk.course.going else home_screen(desk)
        case ["pulka"]:
            return await figures.pulka_screen(desk)
        case ["why", number]:
            return figures.why_screen(desk, _number(number)) if _number(number) else history.lines_screen(desk, 0)
        case ["lines" | "changes" as what, *page]:
            screen = history.lines_screen if what == "lines" else history.changes_screen
            return screen(desk, _number(page[0]) if page else 0)
        case ["untie", seat]:
            return company.untie_screen(desk, _number(seat, len(sheet.columns)))
        case ["whose", seat]:
            return company.whose_screen(desk, _number(seat, len(sheet.columns)))
        case ["undo"]:
            return history.drop_screen(desk, len(sheet.lines) - 1) if sheet.lines else home_screen(desk)
        case ["line" | "drop" | "ask", version, *_rest] if version != str(sheet.version):
            return home_screen(desk)
        case ["line" | "drop" as what, _version, place]:
            about = history.line_screen if what == "line" else history.drop_screen
            return about(desk, _number(place, len(sheet.lines)))
        case ["ask", _version, place, answers] if isinstance(
            step := taps.step_at(desk.course, place, answers), TapQuestion
        ):
            return taps.question_screen(desk, place, answers, step)
    raise RefusedError(Why.STALE)


async def _do(caller: Caller, action: str) -> str | ToTable:
    head, _colon, text = action.partition(":")
    sheet_id, *words = head.split("_")
    desk = await desk_for(caller, sheet_id)
    sheet, who, seats = desk.sheet, caller.who, len(desk.sheet.columns)
    if caller.request in sheet.requests:
        return address_of(sheet)
    match words:
        case ["to", *page]:  # a screen that leads to a change: one who may make none must not turn the group's to it
            demand(people.may_write(sheet, who), Slip.NOT_A_WRITER)
            demand(sheet.lines or page != ["undo"], Slip.EMPTY)
            return address_of(sheet, *page)
        case ["ask", version, place, answers]:
            return await _answered(desk, version, place, answers)
        case ["write", version]:
            return await _write(desk, version, lambda found, by: writing.write_text(found, text, by))
        case ["drop", version, place]:
            return await _write(
                desk, version, lambda found, by: writing.correct(found, _number(place, len(found.lines)), None, by)
            )
        case ["stop", version]:
            return await _write(desk, version, lambda found, by: writing.write(found, Halt(), by))
        case ["agree", version]:
            return await _write(desk, version, lambda found, by: people.agree_to_start(found, who))
        case ["ok", version, seat, "" | "pulka"] if people.may_mistake(sheet, _number(seat, seats), who):
            return address_of(sheet, "whose", seat)
        case ["ok", version, seat, "" | "pulka" | "sure" as page]:
            await change(caller, sheet, partial(people.confirm, seat=_number(seat, seats), who=who), version)
            return address_of(sheet, page.removeprefix("sure"))
        case ["online", version]:
            await change(caller, sheet, partial(agree_to_go_online, who=who), version)
            return address_of(sheet, "online")
        case ["table"] if sheet.online:
            require(sheet.seat_of(who.id) is not None, Why.NOT_SEATED)
            return ToTable(sheet.online) if sheet.table_opened else address_of(sheet)
        case ["me", seat]:
            await change(caller, sheet, partial(people.claim, seat=_number(seat, seats), who=who))
            return address_of(sheet, "players")
        case ["admit" | "away" as what, seat, scribe]:
            decide = people.admit if what == "admit" else people.turn_away
            await change(caller, sheet, lambda found: decide(found, _number(seat, seats), _number(scribe), who))
            return address_of(sheet)
    raise RefusedError(Why.STALE)


async def _answered(desk: Desk, version: str, place: str, answers: str) -> str:
    sheet = desk.sheet
    demand(people.may_write(sheet, desk.caller.who), Slip.NOT_A_WRITER)
    demand(not sheet.online, Slip.MOVED)
    if version != str(sheet.version) and "-" not in answers:
        return address_of(sheet)  # the first tap, on a message that has fallen behind: it catches up
    demand(version == str(sheet.version), Slip.CHANGED)
    if isinstance(step := taps.step_at(desk.course, place, answers), TapQuestion):
        return address_of(sheet, "ask", version, place, answers)
    if place == taps.NEW:
        return await _write(desk, version, lambda found, by: writing.write(found, step, by))
    require(step.kind == "deal", Why.STALE)
    return await _write(desk, version, lambda found, by: writing.correct(found, int(place), step, by))


async def _write(desk: Desk, version: str, write: Callable[[PaperSheet, int], object]) -> str:
    caller = desk.caller
    return address_of(
        await change(caller, desk.sheet, lambda found: write(found, people.writer(found, caller.who)), version)
    )


async def change(
    caller: Caller, sheet: PaperSheet, make: Callable[[PaperSheet], object], version: str | None = None
) -> PaperSheet:
    """What is done away from the sheet's chat is shown there too."""

    def checked(found: PaperSheet) -> None:
        demand(version in (None, str(found.version)), Slip.CHANGED)
        make(found)

    changed = await sheets_of(caller.study).change(sheet.id, caller.request, checked)
    if caller.room.id != changed.room.id and changed.touched != sheet.touched:
        claimed = any(column.claimant is not None for column in changed.columns)
        proposed = bool(changed.going_online) and not sheet.going_online
        settled = changed.version != sheet.version and course_of(changed).settled
        await post(caller, changed, anew=claimed or proposed or settled)
    return changed


async def post(caller: Caller, sheet: PaperSheet, anew: bool) -> None:
    address = address_of(sheet)
    await caller.study.posts.post(address, sheet.room, address, sheet.language, edition=sheet.revision, anew=anew)


PAPER = Dialog(_show, _do, in_groups=True)
