"""Asking the players of a sheet to go on online."""

from bot.dialogs.frame import Screen
from bot.dialogs.paper.desk import Desk
from bot.display.i18n import _
from bot.display.settlement import settlement_text
from bot.display.text import paragraphs


def online_screen(desk: Desk) -> Screen:
    sheet = desk.sheet
    assert desk.view.game
    waiting = [name for seat, name in enumerate(desk.names) if seat not in sheet.going_online]
    text = [
        settlement_text(desk.view, desk.view.game, final=False),
        _("Once every player agrees to these figures, I deal the next hand at a table, and this sheet is closed."),
        _("To confirm: {names}").format(names=", ".join(waiting)),
    ]
    yes = desk.do("✅ " + _("I agree"), "online", sheet.version, style="success")
    return Screen(desk.heading, paragraphs(text), [[yes], [desk.go(_("Players"), "players"), *desk.back()]])
