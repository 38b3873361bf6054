"""Finding what a panel needs, by its name."""

from functools import partial

from bot.club.directory import Visitor
from bot.dialogs import routes
from bot.dialogs.paper.shelf import open_sheets
from bot.miniapp import access
from bot.miniapp.screens import lobby, menus, personal, score
from bot.miniapp.screens.advice import advice_panel
from bot.miniapp.screens.dialogs import dialog_panel
from bot.miniapp.screens.parts import Json
from bot.miniapp.surroundings import Surroundings
from bot.runtime.workers import Lane
from bot.study.hints import best_moves
from bot.study.scored_deals import load_scored
from bot.tables import archive
from bot.tables.commands import MakeMove
from bot.tables.table import Table
from bot.tables.view import view_of


async def home_panel(around: Surroundings, who: Visitor, trouble: str | None = None, retry: str | None = None) -> Json:
    games = [each.table for each in await access.games_of(around, who)]
    listed = [(view_of(table, table.seat_of(who.id)), access.waits_for(table, who.id)) for table in games]
    sheets, novice = await open_sheets(around.study, who.id), await around.seating.is_novice(who.id)
    return personal.games_panel(listed, sheets, novice, around.bot_link, trouble, retry)


async def open_panel(around: Surroundings, who: Visitor, table: Table | None, name: str) -> Json | None:
    """None for one that does not exist, or no longer applies."""
    if name == "games":
        return await home_panel(around, who)
    if name == "settings":
        preferences = (await around.directory.account(who.id)).preferences
        return personal.settings_panel(preferences, await around.seating.is_novice(who.id))
    if routes.dialog_at(name):
        return dialog_panel(name, await routes.show(around.caller(who), name))
    if not table:
        return None
    view = view_of(table, table.seat_of(who.id), watcher=who.id)
    match name.split():
        case ["pulka"] if table.dealt:
            record = await archive.load_record(around.documents, table, [""] * len(table.lineup.everyone))
            return await around.workers.run(Lane.DRAWING, partial(score.pulka_panel, view, record))
        case ["why", number] if number.isascii() and number.isdigit() and 1 <= int(number) <= table.series.deals:
            return score.why_panel(view, await load_scored(around.documents, table, int(number)))
        case ["working"] if table.dealt:
            return score.working_panel(view)
        case ["hint"] if view.game and view.game.deal and view.allowed(MakeMove):
            return advice_panel(view.game.deal, await best_moves(around.workers, view))
        case ["rules"]:
            return lobby.rules_panel(view)
        case [menu, *rest]:
            return lobby.lobby_menu(view, menu) if table.stage == "lobby" else menus.menu(view, menu, rest)
    return None
