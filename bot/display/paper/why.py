"""A told deal in the form in which a played one is explained."""

from bot.club.paper.course import WorkedLine
from bot.club.paper.deals import outcome_of
from bot.club.paper.notes import ToldDeal
from bot.study.scored_deals import Reasons, ScoredDeal
from engine.deal.auction import Auction
from engine.deal.board import Board, Phase
from engine.moves import Move, Verb
from engine.score.entries import merged


def scored_line(worked: WorkedLine) -> ScoredDeal:
    deal, game, reasons = worked.line.note, worked.before, None
    assert isinstance(deal, ToldDeal)
    outcome = outcome_of(deal, game.terms)
    items = tuple(game.sheet.items(game.terms, outcome))
    if set(merged(item.entry for item in items)) == set(merged(worked.entries)):
        # Of the auction only its winner and the dark calls are known, and nothing else bears on the score.
        passes = tuple((seat, Move(Verb.PASS, dark=True)) for seat in outcome.dark_passers)
        auction = Auction(game.terms, None, passes, holder=deal.declarer, blind=frozenset(deal.dark))
        board = Board(game.terms, Phase.OVER, auction, outcome.contract, deal.conceded, agreed=deal.tricks)
        reasons = Reasons(board, items, game.series.bomb_news(game.rules, outcome))
    return ScoredDeal(game.series.deals + 1, worked.entries, reasons)
