"""Taking a settled sheet to the league and the debts, for those who have confirmed it."""

from dataclasses import replace

from bot.club import finished
from bot.club.finished import FinishedGame, Finisher, figures_of
from bot.club.paper.course import Course, course_of
from bot.club.paper.model import PaperSheet, Scribe
from bot.club.paper.people import fit_to_count
from bot.store.documents import Documents
from bot.tables.document import TableDocument, table_key
from engine.score.sheet import Sheet, whole


def finished_game(course: Course) -> FinishedGame:
    sheet, game = course.sheet, course.game
    deals, results, players = [each.record for each in course.deals], game.results, []
    for seat, (column, exact, result) in enumerate(zip(sheet.columns, results, whole(results), strict=True)):
        person = Scribe(name=column.name) if column.member is None else sheet.scribes[column.member]
        players.append(
            Finisher(
                user=person.user,
                name=person.name,
                surname=person.surname,
                exact=exact,
                result=result,
                figures=figures_of(deals, seat),
                confirmed=column.member is None or column.confirmed == sheet.version,
            )
        )
    return FinishedGame(
        id=sheet.id,
        room=sheet.room,
        ending=sheet.endings,
        ended=sheet.ended or sheet.touched,
        rules=game.rules,
        deals=course.length,
        players=tuple(players),
        pool_closed=game.sheet.closed(game.rules),
        paper=True,
        void=not deals and game.sheet == Sheet.blank(len(players)),
    )


async def count(documents: Documents, sheet: PaperSheet) -> None:
    """May be repeated."""
    if sheet.endings != sheet.endings_counted and fit_to_count(course := course_of(sheet)):
        await take_out_table(documents, sheet)
        await finished.count(documents, finished_game(course))


async def take_out_table(documents: Documents, sheet: PaperSheet) -> None:
    """The result of the table that the sheet goes on from."""
    found = await documents.load(TableDocument, table_key(sheet.from_table)) if sheet.from_table else None
    if found and (game := await finished.at_table(documents, found.table)):
        await finished.count(documents, replace(game, ending=game.ending + 1, void=True))
