"""A sheet seen as a table is, so that the same words and pictures serve both."""

from bot.club.paper.course import Course
from bot.tables.model import Seat, Tempo
from bot.tables.table import Table
from bot.tables.view import TableView, view_of


def table_of(course: Course) -> Table:
    """One that stands where the sheet does, with nobody at it but names."""
    sheet = course.sheet
    table = Table(
        id=sheet.id,
        room=sheet.room,
        language=sheet.language,
        opener=None,
        stage="finished",
        stopped=sheet.halted,
        rules=sheet.rules,
        tempo=Tempo(deals=sheet.deal_limit),
        seats=[Seat(name=name) for name in sheet.names],
        touched=0,
    )
    table.set_game(course.game)
    return table


def sheet_view(course: Course) -> TableView:
    return view_of(table_of(course), None)
