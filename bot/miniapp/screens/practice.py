"""What a practice has in place of a game's settlement."""

from bot.dialogs.frame import Choice
from bot.display.i18n import _
from bot.display.practice import on_a_sheet, practice_verdict, table_headline, way_back, way_on
from bot.miniapp.screens.parts import Json, block, choice_control, control, opener, panel, plain_lines
from bot.tables import commands
from bot.tables.view import GameView, PracticeView, TableView


def finished_practice(view: TableView, game: GameView, practice: PracticeView) -> Json:
    onward = way_on(view, game)
    row = [
        opener(way_back(view), practice.back),
        *([opener(_("❓ Why"), f"why {game.last.number}")] if game.last else []),
        control(_("↻ Again"), commands.PractiseAgain(), style=None if onward else "primary"),
    ]
    working = [opener(_("The working"), "working")] if game.last and on_a_sheet(view) else []
    blocks = [
        block(working, lines=plain_lines(practice_verdict(view, game))),
        block([choice_control(Choice(onward[0], do=onward[1], style="primary"))] if onward else []),
        block(row),
    ]
    return panel("practice", table_headline(view), blocks)
