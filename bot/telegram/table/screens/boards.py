"""What a table that plays boards has in place of a game's last screen and its menu."""

from bot.display.boards import boards_headline, boards_verdict, standings_label
from bot.display.i18n import _
from bot.display.text import lines, paragraphs
from bot.tables import commands
from bot.tables.view import BoardsView, TableView
from bot.telegram.dialog_pages import dialog_button
from bot.telegram.page import Button, Page, Row
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens.keyboards import Keyboard
from bot.telegram.table.screens.results import costly_button, review_button, why_button


def finished_boards(view: TableView, boards: BoardsView, last_result: str | None) -> Page:
    numbers = range(1, len(boards.results) + 1)
    rows = [[why_button(view.id, number), *[review_button(view.id, number)] * view.reviewable] for number in numbers]
    rows.append([*[costly_button(view.id)] * view.reviewable, dialog_button(standings_label(), boards.billing.back)])
    heading = f"🃏 <b>{boards_headline(view, boards)}</b>"
    return Page(paragraphs([lines(heading, last_result), boards_verdict(view, boards)]), rows)


def board_rows(keyboard: Keyboard, boards: BoardsView) -> list[Row]:
    view = keyboard.view
    away = keyboard.menu(_("🤖 Play for me"), "standin") if view.allowed(commands.StepAway) else keyboard.inert()
    return [
        *([[why_button(view.id, len(boards.results))]] if boards.results else []),
        [away, dialog_button(standings_label(), boards.billing.back)],
        [button(view.id, _("Layout"), ChatAction.SHOW_LAYOUT), Button(_("⚙️ Settings"), "o:")],
    ]
