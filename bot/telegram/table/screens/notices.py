"""Short announcements about a table's players, and their talk."""

from collections.abc import Iterable

from bot.display.i18n import _
from bot.display.names import as_html, html_names, mention
from bot.display.table_label import labelled
from bot.display.text import lines
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def my_cards_button(bot_link: str) -> Button:
    return Button(_("My cards"), url=f"{bot_link}?start=hand")


def player_notice(view: TableView, kind: str, seat: int, bot_link: str) -> Page:
    text = {
        "mention": _("{name}, it is your turn."),
        "answer": _("{name}, the table is waiting for your answer."),
        "unreachable": _("{name}, I cannot write to you. Open our chat and press Start to get your cards."),
        "standin": _("{name}, a computer is playing for you. Take your seat back at any time."),
    }[kind]
    name = mention(html_names(view.seats)[seat], view.seats[seat].user)
    return Page(labelled(view.number, text.format(name=name)), [[my_cards_button(bot_link)]])


def talk_lines(view: TableView, remarks: Iterable[tuple[int, str]]) -> str:
    names = html_names(view.seats)
    return lines(*(f"💬 <b>{names[seat]}:</b> {as_html(text)}" for seat, text in remarks))


def talk_notice(view: TableView, remarks: Iterable[tuple[int, str]]) -> Page:
    return Page(labelled(view.number, talk_lines(view, remarks)))
