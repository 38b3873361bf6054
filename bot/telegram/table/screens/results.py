"""A finished deal's message."""

from bot.display.i18n import _
from bot.display.results import hash_line, result_text
from bot.display.text import lines
from bot.tables.model import Summary
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def review_button(table_id: str, number: int) -> Button:
    return Button(_("🔍 Review deal {number}").format(number=number), f"r:{table_id}:{number}")


def why_button(table_id: str, number: int) -> Button:
    """Like `working_button`, it never edits the message that it stands under."""
    return Button(_("❓ Why, deal {number}").format(number=number), f"w:why:{table_id}:{number}")


def working_button(table_id: str, deals: int) -> Button:
    """For the sheet as it stood after that many deals."""
    return Button(_("🧮 The working"), f"w:working:{table_id}:{deals}")


def result_page(view: TableView, summary: Summary) -> Page:
    """It replaces the message in which the deck's hash was published, and so keeps the hash."""
    text = lines(result_text(view, summary), hash_line(summary.number, summary.record.hash or ""))
    return Page(text, [[review_button(view.id, summary.number)]])
