"""The questions before a chat opens one more table, and the seats that can be had instead."""

from collections.abc import Iterator, Sequence

from bot.display import newcomers
from bot.display.i18n import _
from bot.display.names import html_names
from bot.display.refusals import refusal_text
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables.commands import AnswerNewcomer, AskForSeat
from bot.tables.refusals import Why
from bot.tables.view import TableView
from bot.telegram.page import Button, Page
from bot.telegram.table.button_data import button

NEXT, NO = "next", "no"


def next_table_button(text: str) -> Button:
    return Button(text, f"nt:{NEXT}")


def seats_page(tables: Sequence[TableView], user: int) -> Page:
    """For someone with no seat, from his views of the open tables."""
    rows = [[each] for view in tables for each in _seat_buttons(view)]
    free = any(view.stage == "lobby" and view.has_room for view in tables)
    if not tables:
        text = _("The game is over. Shall I open the next table, by the same rules?")
    elif rows or free:
        text = newcomers.how_seats_are_taken()
    else:
        text = _("There is no free seat. Shall I open the next table, by the same rules?")
    left_one = any(user in (each.leaver.user for each in view.lineup.handovers) for view in tables)
    following = next_table_button(_("Sit at the next table") if free else _("Open the next table"))
    return Page(
        paragraphs([_listed(tables), refusal_text(Why.SEAT_GIVEN_UP) if left_one else None, text]), [*rows, [following]]
    )


def _seat_buttons(view: TableView) -> Iterator[Button]:
    for asking in view.allowed(AskForSeat):
        yield button(view.id, labelled(view.number, newcomers.seat_label(view, asking)), asking)
    if view.game and (newcomer := view.game.newcomer) and view.stage == "playing":
        for answer in view.allowed(AnswerNewcomer):
            yield button(view.id, labelled(view.number, newcomers.answer_label(view, newcomer, answer)), answer)


def another_table_page(tables: Sequence[TableView], request: int) -> Page:
    free = any(view.stage == "lobby" and view.has_room for view in tables)
    text = lines(
        _("A table is already open here. Open another beside it?"),
        _("There are free seats: /join takes one.") if free else None,
    )
    answers = [Button(_("Open another table"), f"nt:{request}"), Button(_("No need"), f"nt:{NO}")]
    return Page(paragraphs([_listed(tables), text]), [answers])


def _listed(tables: Sequence[TableView]) -> str:
    return lines(*("🃏 " + labelled(view.number, ", ".join(html_names(view.seats))) for view in tables))
