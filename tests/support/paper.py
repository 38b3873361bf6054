"""Sheets for real cards: written on without a store, or through the chat."""

import pytest

from bot.club import league
from bot.club.debts import tallies
from bot.club.debts.netting import balances
from bot.club.directory import Visitor
from bot.club.paper import writing
from bot.club.paper.course import course_of
from bot.club.paper.faults import PaperError
from bot.club.paper.sheets import new_sheet
from bot.tables.model import Room
from engine.records.replay import score_record
from engine.records.text import write_record
from engine.rules import Rules
from tests.support.core import until

NAMES = ("Аня", "Боря", "Вера", "Глеб")
ANNA, BORIS, VERA, STRANGER = (
    Visitor(10**9 + number, name, "ru") for number, name in enumerate(("Анна", "Борис", "Вера", "Зоя"), 1)
)
GROUP = Room(-100, title="Клуб")


def sheet_with(*lines, players=3, names=NAMES, **rules):
    sheet = new_sheet(GROUP, ANNA, names[:players], Rules(**rules), "ru")
    for line in lines:
        writing.write_text(sheet, line, 0)
    return sheet


def slip_of(*lines, **how):
    """Why the last line is refused."""
    sheet = sheet_with(*lines[:-1], **how)
    with pytest.raises(PaperError) as refused:
        writing.write_text(sheet, lines[-1], 0)
    return refused.value.slip


def figures(sheet):
    """The pool, the mountain and the whists. The exported record must give the same."""
    course = course_of(sheet)
    scored = score_record(write_record(course.record(sheet.names)))
    assert (scored.sheet, scored.finished) == (course.game.sheet, course.settled)
    return [*scored.sheet.pool], [*scored.sheet.mountain], [list(row) for row in scored.sheet.whists]


async def tap(club, person, *labels, chat=None):
    """On the chat's last message with buttons. Returns the last pop-up."""
    for label in labels:
        answer = await person.press((chat or club.group).live, label)
        await settle(club)
    return answer.text


async def settle(club):
    """Until sheets, too, are owed nothing."""

    async def idle():
        return not any([each.due async for each in club.services.documents.store.scan("sheet:")])

    await club.settle()
    await until(idle)
    await club.settle()


async def books(documents, group):
    """By name: each member's games and whists in the league, and everyone's balance of debts."""
    ledger, tally = await league.of_group(documents, group), await tallies.of_group(documents, group)
    rows = ledger.standings().get("people", {})
    return (
        {ledger.members[number].name: (row.games, row.whists) for number, row in rows.items()},
        {tally.parties[party].name: amount for party, amount in balances(tally.debts).items()},
    )
