"""Who may write on a sheet, whose column is whose, and for whom the settlement counts."""

from bot.club.directory import Visitor
from bot.club.paper.course import Course, course_of
from bot.club.paper.faults import Slip, demand
from bot.club.paper.likeness import same_name
from bot.club.paper.model import PaperSheet, Scribe

OPENER = 0


def scribe_of(sheet: PaperSheet, who: Visitor) -> int:
    """His place in the sheet's list, to which he is added if need be."""
    users = [scribe.user for scribe in sheet.scribes]
    if who.id not in users:
        sheet.scribes.append(Scribe(user=who.id, name=who.name, surname=who.surname))
    return [*users, who.id].index(who.id)


def takes_part(sheet: PaperSheet, user: int) -> bool:
    return sheet.scribes[OPENER].user == user or sheet.seat_of(user) is not None


def namesake_seat(sheet: PaperSheet, who: Visitor) -> int | None:
    """The one guest who bears his name. The bot cannot list a group, so this is how it comes to know the players."""
    known = next((place for place, scribe in enumerate(sheet.scribes) if scribe.user == who.id), None)
    if sheet.seat_of(who.id) is not None or (sheet.room.private and sheet.room.id != who.id):
        return None
    own = [name for name in (who.name, who.name.partition(" ")[0], who.surname, f"{who.name} {who.surname}") if name]
    alike = [seat for seat, name in enumerate(sheet.names) if any(same_name(name, each) for each in own)]
    exact = [seat for seat in alike if sheet.names[seat].casefold() == who.name.casefold()]
    if len(seats := exact or alike) != 1:
        return None
    column = sheet.columns[seats[0]]
    return seats[0] if column.member is None and known not in column.turned_away else None


def may_write(sheet: PaperSheet, who: Visitor) -> bool:
    return takes_part(sheet, who.id) or namesake_seat(sheet, who) is not None


def writer(sheet: PaperSheet, who: Visitor) -> int:
    """A guest who turns out to be him is tied to him on the way."""
    demand(may_write(sheet, who), Slip.NOT_A_WRITER)
    if (seat := namesake_seat(sheet, who)) is not None:
        _tie(sheet, seat, scribe_of(sheet, who))
    return scribe_of(sheet, who)


def claim(sheet: PaperSheet, seat: int, who: Visitor) -> None:
    """«That is me». Unless he is the opener or bears the name, it waits for a yes from someone who may write."""
    column = sheet.columns[seat]
    if sheet.user_at(seat) == who.id:
        return
    demand(column.member is None, Slip.NAME_TAKEN, seat)
    demand(sheet.seat_of(who.id) is None, Slip.ALREADY_PLAYING)
    if takes_part(sheet, who.id) or namesake_seat(sheet, who) == seat:
        _tie(sheet, seat, scribe_of(sheet, who))
    else:
        column.claimant = scribe_of(sheet, who)


def admit(sheet: PaperSheet, seat: int, claimant: int, who: Visitor) -> None:
    demand(takes_part(sheet, who.id), Slip.NOT_A_WRITER)
    if sheet.columns[seat].member != claimant:
        demand(sheet.columns[seat].claimant == claimant, Slip.CHANGED)
        _tie(sheet, seat, claimant)


def turn_away(sheet: PaperSheet, seat: int, scribe: int, who: Visitor) -> None:
    """Makes a guest of a member or a claimant. A result that counts for him cannot be shed in this way."""
    column = sheet.columns[seat]
    demand(takes_part(sheet, who.id), Slip.NOT_A_WRITER)
    if column.claimant == scribe:
        column.claimant = None
    elif column.member == scribe:
        demand(who.id in (sheet.scribes[OPENER].user, sheet.scribes[scribe].user), Slip.NOT_YOURS, seat)
        demand(not column.counted and not sheet.online, Slip.STAYS_TIED, seat)
        column.member = column.online_agreed = column.confirmed = None
    else:
        return
    column.turned_away = sorted({*column.turned_away, scribe})


def _tie(sheet: PaperSheet, seat: int, scribe: int) -> None:
    for column in sheet.columns:
        if column.claimant == scribe:
            column.claimant = None
    sheet.columns[seat].member, sheet.columns[seat].claimant = scribe, None


def may_mistake(sheet: PaperSheet, seat: int, who: Visitor) -> bool:
    """An opener who only keeps the score is apt to tick a guest's name, which would make that result his own."""
    unseated = takes_part(sheet, who.id) and sheet.seat_of(who.id) is None
    return unseated and sheet.columns[seat].member is None and namesake_seat(sheet, who) != seat


def confirm(sheet: PaperSheet, seat: int, who: Visitor) -> None:
    """The settlement as it stands. On a guest's column it is first a claim."""
    own = sheet.seat_of(who.id)
    demand(own == seat or (own is None and sheet.columns[seat].member is None), Slip.NOT_YOURS, seat)
    claim(sheet, seat, who)
    course, column = course_of(sheet), sheet.columns[seat]
    demand(course.settled, Slip.CHANGED)
    if column.member is not None and column.confirmed != sheet.version:
        column.confirmed = sheet.version
        if fit_to_count(course):
            sheet.endings += 1
            for each in sheet.columns:
                each.counted = each.confirmed == sheet.version


def holding_up(sheet: PaperSheet) -> list[int]:
    """A correction waits for all for whom an earlier result counts: else a loser could shed his loss by silence."""
    return [seat for seat, column in enumerate(sheet.columns) if column.counted and column.confirmed != sheet.version]


def fit_to_count(course: Course) -> bool:
    sheet = course.sheet
    return course.settled and any(each.confirmed == sheet.version for each in sheet.columns) and not holding_up(sheet)


def agree_to_start(sheet: PaperSheet, who: Visitor) -> None:
    sheet.start_agreed = sorted({*sheet.start_agreed, writer(sheet, who)})


def erase(sheet: PaperSheet, user: int) -> None:
    for place, scribe in enumerate(sheet.scribes):
        if scribe.user == user:
            sheet.scribes[place] = Scribe()
            for seat, column in enumerate(sheet.columns):
                column.claimant = None if column.claimant == place else column.claimant
                if column.member == place:
                    column.name = f"N{seat + 1}"  # the others may still type it in a line
