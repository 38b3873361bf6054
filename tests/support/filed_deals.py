"""Finished deals and the table that they were played at, with no store and no commands."""

from dataclasses import replace
from fractions import Fraction

from bot.study.scored_deals import scored
from bot.tables.model import Room, Seat, Summary
from bot.tables.table import FiledDeal, Table
from bot.tables.view import view_of
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.deal.offers import possible_results
from engine.records.record import DealRecord, WrittenEntry
from engine.score.game import Game
from engine.score.series import Series
from engine.score.sheet import Sheet
from tests.support.deals import random_move, random_rules

NAMES = ("Anna", "Boris", "Vera", "Gleb")


def sheet_of(pool, mountain=None, whists=None):
    blank = Sheet.blank(len(pool))
    rows = tuple(tuple(map(Fraction, row)) for row in whists or blank.whists)
    return Sheet(tuple(map(Fraction, pool)), tuple(map(Fraction, mountain or blank.mountain)), rows)


def finished_view(game, names=NAMES, **state):
    seats = [Seat(user=seat + 1, name=names[seat]) for seat in range(len(game.sheet.pool))]
    table = Table(id="t", room=Room(-1), language="en", opener=1, rules=game.rules, touched=0, seats=seats)
    table.set_game(game)
    return view_of(table.model_copy(update={"stage": "finished"} | state), None)


def filed(game, deal):
    entries = tuple(map(WrittenEntry.of, game.entries(deal.outcome)))
    record = DealRecord.of(deal).model_copy(update={"entries": entries})
    return FiledDeal(summary=Summary(number=game.series.deals + 1, record=record), record=record, series=game.series)


def game_before(deal, pool=None):
    """One in which this deal could have been dealt."""
    terms = deal.board.terms
    bombs = tuple((bomb,) if bomb > 1 else () for bomb in terms.bombs[: terms.players])
    series = Series(terms.dealer, bombs, 0 if terms.compulsory else 20, terms.allpasses, terms.dark_allpasses)
    return Game(terms.rules, sheet_of(pool or [0] * terms.players), series)


def view_and_scored(game, deal, names=NAMES):
    return finished_view(game, names), scored(game.rules, game.sheet, filed(game, deal))


def random_game(random, deals):
    """Each finished deal with the game before it."""
    game = Game.start(random_rules(random), random.randint(2, 4), 0)
    game = replace(game, sheet=sheet_of([random.randint(0, game.rules.target) for _ in game.sheet.pool]))
    for _ in range(deals):
        deal = Deal.start(game.terms, Layout.shuffled(game.terms, random))
        while not deal.over:
            deal = deal.after(random_move(deal, random))
            if (results := possible_results(deal.board)) and random.random() < 0.5:
                # Random play would hardly ever give one player all the tricks.
                deal = deal.agreed(max(random.sample(results, min(len(results), random.choice([1, 20]))), key=max))
        yield game, deal
        game = game.after(deal.outcome)
