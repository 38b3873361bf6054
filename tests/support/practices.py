"""Practices made from the deals of rule tests."""

from dataclasses import replace

from bot.study.practice import practice_deal
from bot.tables.model import Seat
from engine.score.series import Series


def practice_of(deal, seat=0, names=("Anna", "Boris", "Vera"), **how):
    """From where the deal stands. Its players were users 11, 12 and so on."""
    terms = deal.board.terms
    seats = [Seat(user=user, name=name) for user, name in enumerate(names, 11)]
    series = replace(Series.start(terms.players, terms.dealer), deals=7, allpasses=terms.allpasses)
    return practice_deal(terms.rules, series, seats, deal.layout, deal.moves, seat, **{"back": "learn"} | how)
