"""A game that goes on elsewhere: from a sheet to a table, or from a table to a sheet.

The score goes along, and so does all that the next deal depends on. Only the game's last part is counted.
"""

import secrets
from collections.abc import Iterator
from dataclasses import replace

from bot.club import finished
from bot.club.directory import Visitor
from bot.club.paper import writing
from bot.club.paper.counting import finished_game, take_out_table
from bot.club.paper.course import course_of, marks_of
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.model import Column, PaperSheet, Scribe
from bot.club.paper.notes import Carried, NextDeal, Note
from bot.club.paper.people import OPENER, scribe_of, writer
from bot.club.paper.view import table_of
from bot.club.seating import Seating
from bot.store.documents import Documents
from bot.tables.model import Room, Tempo
from bot.tables.table import CarriedScore, Table
from engine.score.entries import Entry
from engine.score.game import Game


def agree_to_go_online(sheet: PaperSheet, who: Visitor) -> None:
    """To these figures and this stake. The last yes closes the sheet, and a job then opens the table."""
    writer(sheet, who)
    demand(not sheet.online, Slip.MOVED)
    demand((course := course_of(sheet)).going, Slip.SETTLED)
    demand(not (course.game.terms.compulsory and sheet.deals), Slip.OPENING_UNFINISHED)
    seat = sheet.seat_of(who.id)
    if seat is None or sheet.room.private:
        raise PaperError(Slip.GUESTS_STAY)
    sheet.columns[seat].online_agreed = sheet.version
    if all(column.online_agreed == sheet.version and sheet.user_at(at) for at, column in enumerate(sheet.columns)):
        sheet.online = secrets.token_hex(6)


async def open_table(documents: Documents, seating: Seating, sheet: PaperSheet) -> None:
    """May be repeated."""
    assert sheet.online
    course = course_of(sheet)
    await take_out_table(documents, sheet)
    if sheet.endings:
        await finished.count(documents, replace(finished_game(course), ending=sheet.endings + 1, void=True))
    table, series = table_of(course), course.game.series
    table.id, table.stage, table.seats, table.opener = sheet.online, "lobby", [], sheet.user_at(0)
    table.rules = _without_opening(course.game).rules
    table.tempo = Tempo(deals=sheet.deal_limit and sheet.deal_limit - series.deals)
    table.carried = CarriedScore(totals=table.totals, series=replace(series, deals=0), deals=course.length)
    members = (sheet.scribes[column.member] for column in sheet.columns if column.member is not None)
    await seating.go_on(table, [Visitor(each.user, each.name, None, each.surname) for each in members if each.user])


def may_leave_the_table(table: Table, user: int) -> bool:
    """Not before its result is counted, or that could be written over the sheet's."""
    return table.movable and table.seat_of(user) is not None and table.endings == table.endings_counted


def sheet_id_for(table: Table) -> str:
    """So that one table leads to one sheet."""
    return f"t{table.id}"


def sheet_from(table: Table, room: Room, names: list[str], who: Visitor) -> PaperSheet:
    game = _without_opening(table.game)
    sheet = PaperSheet(
        id=sheet_id_for(table),
        from_table=table.id,
        earlier_deals=table.length,
        number=0,
        room=room,
        language=table.language,
        rules=game.rules,
        deal_limit=table.tempo.deals and table.tempo.deals - game.series.deals,
        scribes=[Scribe(user=who.id, name=who.name, surname=who.surname)],
        columns=[],
    )
    for name, seat in zip(names, table.seats, strict=True):
        member = scribe_of(sheet, Visitor(seat.user or 0, seat.name, None, seat.surname))
        sheet.columns.append(Column(name=name, member=member, counted=True))
    for note in _notes(game):
        writing.write(sheet, note, OPENER)
    sheet.start_agreed = list(range(len(sheet.scribes)))  # nobody has typed these figures
    return sheet


def _without_opening(game: Game) -> Game:
    """Classic's opening all-passes are not played over again."""
    return replace(game, rules=game.rules.changed(opening_rounds=0)) if game.series.deals else game


def _notes(game: Game) -> Iterator[Note]:
    sheet, series = game.sheet, game.series
    for seat, own in enumerate(series.bombs):
        yield from (NextDeal(bomb=(seat, factor)) for factor in own)
    yield NextDeal(
        dealer=series.dealer,
        allpasses=series.allpasses or None,
        dark_allpasses=series.dark_allpasses,
        redeals=series.redeals,
    )
    entries = [Entry("pool", seat, figure) for seat, figure in enumerate(sheet.pool)]
    entries += (Entry("mountain", seat, figure) for seat, figure in enumerate(sheet.mountain))
    for seat, row in enumerate(sheet.whists):
        entries += (Entry("whists", seat, figure, on) for on, figure in enumerate(row) if on != seat)
    yield Carried(marks=marks_of(entries))
