"""Short announcements to a table's chat about one of its players."""

from bot.display.i18n import _, speaking
from bot.display.names import html_names, mention
from bot.tables.model import Notice
from bot.tables.view import TableView
from bot.telegram.page import Button, Page


def my_cards_button(bot_link: str) -> Button:
    return Button(_("My cards"), url=f"{bot_link}?start=hand")


def player_notice(view: TableView, notice: Notice, bot_link: str) -> Page:
    with speaking(view.language):
        name = mention(html_names(view.seats)[notice.subject], view.seats[notice.subject].user)
        text = {
            "mention": _("{name}, it is your turn."),
            "unreachable": _("{name}, I cannot write to you. Open our chat and press Start to get your cards."),
            "standin": _("{name}, a computer is playing for you. Take your seat back at any time."),
        }[notice.kind]
        return Page(text.format(name=name), [[my_cards_button(bot_link)]])
