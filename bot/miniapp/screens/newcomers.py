"""Changing players: the seats that a watcher may ask for, and the question between two deals."""

from bot.display import newcomers
from bot.display.i18n import _
from bot.miniapp.screens.parts import Json, block, control, next_table, panel, plain, plain_lines
from bot.tables.commands import AnswerNewcomer, AskForSeat
from bot.tables.view import GameView, NewcomerView, TableView


def seats_panel(view: TableView) -> Json:
    seats = [control(newcomers.seat_label(view, each), each) for each in view.allowed(AskForSeat)]
    told = newcomers.how_seats_are_taken() if seats else _("No seat can be taken at this table now.")
    blocks = [block(seats, lines=[told], layout="list"), block([next_table(_("Open the next table"))])]
    return panel("seats", newcomers.asking_label(), blocks)


def waiting_block(view: TableView, newcomer: NewcomerView) -> Json:
    title, *lines = plain_lines(newcomers.waiting_text(view, newcomer))
    return block(_answers(view, newcomer), title=title, lines=lines)


def interval_panel(view: TableView, game: GameView, newcomer: NewcomerView) -> Json:
    """The answers stand below all that they agree to."""
    blocks = [
        block(lines=plain_lines(*newcomers.score_lines(view, game))),
        block(lines=plain_lines(*newcomers.terms_lines(view, game, newcomer))),
        block(_answers(view, newcomer), lines=plain_lines(*newcomers.awaited_lines(view, newcomer))),
    ]
    return panel("interval", plain(newcomers.question(view, newcomer)), blocks)


def _answers(view: TableView, newcomer: NewcomerView) -> list[Json]:
    return [
        control(newcomers.answer_label(view, newcomer, each), each, style=each.yes and "primary")
        for each in view.allowed(AnswerNewcomer)
    ]
