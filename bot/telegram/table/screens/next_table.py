"""The questions before a chat opens one more table."""

from collections.abc import Sequence

from bot.display.i18n import _
from bot.display.names import html_names
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables.view import TableView
from bot.telegram.page import Button, Page

NEXT, NO = "next", "no"


def next_table_button(text: str) -> Button:
    return Button(text, f"nt:{NEXT}")


def no_seat_page(tables: Sequence[TableView]) -> Page:
    text = _("There is no free seat. Shall I open the next table, by the same rules?")
    return Page(paragraphs([_listed(tables), text]), [[next_table_button(_("Open the next table"))]])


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
