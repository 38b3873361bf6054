"""Short announcements about one of a table's players."""

from bot.display.i18n import _
from bot.display.names import html_names, mention
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def my_cards_button(bot_link: str) -> Button:
    return Button(_("My cards"), url=f"{bot_link}?start=hand")


def player_notice(view: TableView, kind: str, seat: int, bot_link: str) -> Page:
    text = {
        "mention": _("{name}, it is your turn."),
        "unreachable": _("{name}, I cannot write to you. Open our chat and press Start to get your cards."),
        "standin": _("{name}, a computer is playing for you. Take your seat back at any time."),
    }[kind]
    name = mention(html_names(view.seats)[seat], view.seats[seat].user)
    return Page(text.format(name=name), [[my_cards_button(bot_link)]])
