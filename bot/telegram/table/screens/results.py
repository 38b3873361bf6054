"""A finished deal's message."""

from bot.display.i18n import _
from bot.display.results import hash_line, result_text
from bot.display.text import lines
from bot.tables.model import Summary
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def review_button(table_id: str, number: int) -> Button:
    return Button(_("🔍 Review deal {number}").format(number=number), f"r:{table_id}:{number}")


def result_page(view: TableView, summary: Summary) -> Page:
    """It replaces the message in which the deck's hash was published, and so keeps the hash."""
    text = lines(result_text(view, summary), hash_line(summary.number, summary.record.hash or ""))
    return Page(text, [[review_button(view.id, summary.number)]])
