"""What a table that plays boards has in place of a game's settlement."""

from bot.display.boards import boards_headline, boards_verdict, standings_label
from bot.display.i18n import _
from bot.miniapp.screens.parts import Json, block, opener, panel, plain_lines
from bot.tables.view import BoardsView, TableView


def finished_boards(view: TableView, boards: BoardsView) -> Json:
    blocks = [
        block(lines=plain_lines(boards_verdict(view, boards))),
        block([opener("🎯 " + _("My mistakes"), f"costly_{view.id}")] * view.reviewable),
        block([opener(standings_label(), boards.billing.back, style="primary")]),
    ]
    return panel("boards", boards_headline(view, boards), blocks)
