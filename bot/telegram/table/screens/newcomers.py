"""Changing players: the question between two deals, its outcome, and a leaver's last screen."""

from bot.display import newcomers
from bot.display.i18n import _
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables.commands import AnswerNewcomer
from bot.tables.view import GameView, NewcomerView, TableView
from bot.telegram.page import Button, Page
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens.next_table import next_table_button
from bot.telegram.table.screens.notices import my_cards_button


def asking_button(view: TableView) -> Button:
    return button(view.id, newcomers.asking_label(), ChatAction.SHOW_SEATS)


def interval_page(view: TableView, game: GameView, newcomer: NewcomerView, top: str) -> Page:
    text = [
        lines(top, *newcomers.score_lines(view, game)),
        lines(f"❓ <b>{newcomers.question(view, newcomer)}</b>", *newcomers.terms_lines(view, game, newcomer)),
        lines(*newcomers.awaited_lines(view, newcomer)),
    ]
    answers = [
        button(view.id, newcomers.answer_label(view, newcomer, each), each, "success" if each.yes else None)
        for each in view.allowed(AnswerNewcomer)
    ]
    return Page(paragraphs(text), [answers])


def change_page(view: TableView, deal: int, bot_link: str) -> Page:
    return Page(labelled(view.number, newcomers.change_text(view, deal)), [[my_cards_button(bot_link)]])


def no_change_page(view: TableView) -> Page:
    text = _("The game goes on with the same players.")
    return Page(labelled(view.number, text), [[next_table_button(_("Open the next table"))]])
