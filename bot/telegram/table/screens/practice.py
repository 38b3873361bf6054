"""What a practice has in place of a game's last screen and its menu."""

from bot.display.i18n import _
from bot.display.practice import on_a_sheet, practice_verdict, table_headline, way_back, way_on
from bot.display.results import ending, last_tricks, result_brief, seat_names
from bot.display.text import lines, paragraphs
from bot.tables import commands
from bot.tables.view import GameView, PracticeView, TableView
from bot.telegram.dialog_pages import action_button, dialog_button
from bot.telegram.page import Button, Page, Row
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens.results import why_button, working_button


def finished_practice(view: TableView, game: GameView, practice: PracticeView) -> Page:
    names, last = seat_names(view), game.last
    cards = lines(last_tricks(last, names), ending(last, names)) if last and not practice.lesson else None
    written = f"<blockquote>{result_brief(view, last)}</blockquote>" if last else None
    text = paragraphs([lines(f"🃏 <b>{table_headline(view)}</b>", cards, written), practice_verdict(view, game)])
    onward = way_on(view, game)
    row = [
        dialog_button(way_back(view), practice.back),
        *([why_button(view.id, last.number)._replace(text=_("❓ Why"))] if last else []),
        button(view.id, _("↻ Again"), commands.PractiseAgain(), None if onward else "primary"),
    ]
    working = [[working_button(view.id, game.deals)]] if last and on_a_sheet(view) else []
    return Page(text, [*working, *([[action_button(*onward)]] if onward else []), row])


def practice_rows(view: TableView) -> list[Row]:
    again, close = commands.PractiseAgain(), commands.ClosePractice()
    return [
        [button(view.id, _("↻ From the start"), again), button(view.id, _("Give it up"), close)],
        [button(view.id, _("Layout"), ChatAction.SHOW_LAYOUT), Button(_("⚙️ Settings"), "o:")],
    ]
