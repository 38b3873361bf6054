"""Naming a result to offer, one player's tricks at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.display import terms
from bot.display.i18n import _
from engine.deal.board import Board
from engine.deal.offers import Tricks, claimed_result, distinct_results, scored_seats


class OfferAnswer(NamedTuple):
    label: str
    result: Tricks | None  # None where there is more to ask
    chosen: tuple[str, ...] = ()  # what to ask further with


class OfferStep(NamedTuple):
    question: str
    claim: OfferAnswer | None
    answers: list[OfferAnswer]


def offer_step(board: Board, seat: int, chosen: Sequence[str], names: Sequence[str]) -> OfferStep:
    """`chosen` is the answers so far, as they came from a client."""
    seats, results = scored_seats(board), distinct_results(board)
    for owner, count in zip(seats[:-1], chosen, strict=False):
        results = [tricks for tricks in results if str(tricks[owner]) == count] or results
    asked = seats[min(len(chosen), len(seats) - 1)]
    answers, game = [], board.contract if asked == board.declarer and not board.misere else None
    for taken in sorted({tricks[asked] for tricks in results}, reverse=not (board.misere or board.allpass)):
        fitting = [tricks for tricks in results if tricks[asked] == taken]
        label = terms.verdict(game, taken) if game else str(taken)
        answers.append(
            OfferAnswer(label, fitting[0] if len(fitting) == 1 else None, (*chosen[: len(seats)], str(taken)))
        )
    question = _("{name}: how does the contract end?") if game else _("{name}: how many tricks in the end?")
    claimed = None if chosen else claimed_result(board, seat)
    claim = _("I take no more") if board.misere or board.allpass else _("The rest are mine")
    if chosen and board.contract and board.declarer is not None and not board.misere:
        verdict = terms.verdict(board.contract, results[0][board.declarer])
        question = f"{terms.contract_name(board.contract)} {verdict}. {question}"
    return OfferStep(question.format(name=names[asked]), OfferAnswer(claim, claimed) if claimed else None, answers)
