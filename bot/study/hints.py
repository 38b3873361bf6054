"""Advice on a player's turn, from his own view."""

from random import Random

from bot.runtime.workers import Lane, Workers
from bot.tables.commands import MakeMove
from bot.tables.refusals import Why, require
from bot.tables.view import TableView
from engine.analysis.appraisal import Appraisal
from engine.players import analyse

_SHOWN = 3


async def best_moves(workers: Workers, view: TableView) -> list[Appraisal]:
    """The same whenever he asks in one turn."""
    require(not (view.practice and view.practice.lesson), Why.IN_LESSON)
    require(view.coached, Why.NO_COACH)
    deal, moves = view.game and view.game.deal, [command.move for command in view.allowed(MakeMove)]
    require(moves, Why.NOT_YOUR_TURN)
    assert deal
    weighed = await workers.run(Lane.SHORT_SEARCH, lambda: analyse(deal.cards, Random(deal.turn)))
    return [each for each in weighed if each.move in (*moves, *deal.cards.free_moves)][:_SHOWN]
