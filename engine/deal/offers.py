"""Cutting play short by consent: the results that may be offered, and who must accept."""

from itertools import product

from engine.deal.board import Board, Phase
from engine.score.entries import earnings

Tricks = tuple[int, ...]


def possible_results(board: Board) -> list[Tricks]:
    """Every way in which the tricks that are left could be shared out."""
    play, taken, terms = board.play, board.tricks, board.terms
    if board.phase is not Phase.PLAY or not play or not taken:
        return []
    talon_tricks = max(0, 2 - len(play.done)) if board.allpass and terms.talon_leads else 0
    limits = [talon_tricks if seat == terms.sitting_out else play.left for seat in range(terms.players)]
    return [
        tuple(count + more for count, more in zip(taken, shares, strict=True))
        for shares in product(*(range(limit + 1) for limit in limits))
        if sum(shares) == play.left
    ]


def scored_seats(board: Board) -> tuple[int, ...]:
    """The players whose own tricks decide the score."""
    terms, declarer = board.terms, board.declarer
    if declarer is None:
        return tuple(range(terms.players))
    if board.misere or (board.whisting and len(board.whisting.whisters) == 1):
        return (declarer,)
    return (declarer, *terms.defenders(declarer))


def distinct_results(board: Board) -> list[Tricks]:
    """The possible results, one for each way of scoring."""
    seats = scored_seats(board)
    return list({tuple(tricks[seat] for seat in seats): tricks for tricks in possible_results(board)}.values())


def affected(board: Board) -> frozenset[int]:
    """Those who play the cards, and those whose entries still depend on them."""
    assert board.play
    results = [set(earnings(board.terms, board.outcome(tricks))) for tricks in distinct_results(board)]
    varying = set.union(*results) - set.intersection(*results)
    return frozenset(entry.seat for entry in varying) | {board.controller(seat) for seat in board.play.order}


def may_offer(board: Board, seat: int) -> bool:
    return board.phase is Phase.PLAY and bool(board.play) and seat in map(board.controller, board.terms.bidders)


def claimed_result(board: Board, seat: int) -> Tricks | None:
    """The result of «the rest are mine», or «I take no more», where those words settle every score."""
    declarer = board.declarer
    if not may_offer(board, seat) or (board.misere and seat != declarer):
        return None
    # A lone whister's tricks are not scored apart, so his claim is that the declarer takes no more.
    counted = seat if declarer is None or seat in scored_seats(board) else declarer
    results = distinct_results(board)
    best = (min if board.misere or declarer is None or counted != seat else max)(tricks[counted] for tricks in results)
    results = [tricks for tricks in results if tricks[counted] == best]
    return results[0] if len(results) == 1 else None
