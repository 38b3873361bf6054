"""Announcements to a table's chat: a deal's result, or a word to one of its players."""

from bot.display.i18n import _
from bot.display.names import html_names, mention
from bot.display.results import hash_line, result_text
from bot.display.text import lines
from bot.tables.model import Summary
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def my_cards_button(bot_link: str) -> Button:
    return Button(_("My cards"), url=f"{bot_link}?start=hand")


def review_button(table_id: str, number: int) -> Button:
    return Button(_("🔍 Review deal {number}").format(number=number), f"r:{table_id}:{number}")


def result_page(view: TableView, summary: Summary) -> Page:
    """It replaces the message in which the deck's hash was published, and so keeps the hash."""
    text = lines(result_text(view, summary), hash_line(summary.number, summary.record.hash or ""))
    return Page(text, [[review_button(view.id, summary.number)]])


def player_notice(view: TableView, kind: str, seat: int, bot_link: str) -> Page:
    text = {
        "mention": _("{name}, it is your turn."),
        "unreachable": _("{name}, I cannot write to you. Open our chat and press Start to get your cards."),
        "standin": _("{name}, a computer is playing for you. Take your seat back at any time."),
    }[kind]
    name = mention(html_names(view.seats)[seat], view.seats[seat].user)
    return Page(text.format(name=name), [[my_cards_button(bot_link)]])
