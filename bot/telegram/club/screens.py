"""The question before erasing oneself."""

from bot.display.i18n import _
from bot.display.text import paragraphs
from bot.telegram.page import Button, Page


def erase_page() -> Page:
    text = _(
        "Erase your name and figures? Your games against computers are deleted, and in the others your seat "
        "becomes nameless. Messages already sent stay in their chats. This cannot be undone."
    )
    debts = _(
        "What you owe or are owed stays in your group's tally as “Former player”, and is no longer tied to you. "
        "See /debts first."
    )
    daily = _("If you have played the deals of the day, a nameless mark bars a second try until the day turns.")
    return Page(paragraphs([text, debts, daily]), [[Button(_("Yes, erase"), "h:erase:", style="danger")]])
