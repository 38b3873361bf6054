"""Where a layout is found: the address that carries a problem whole, and the problem that a finished deal makes."""

from engine.deal.deal import Deal
from engine.problems import Compass, GameKind, Problem, pack_problem


def problem_address(problem: Problem) -> str:
    """Of the dialog that shows it, with its answer, the constructor and playing it out each a tap away."""
    return f"problem_{pack_problem(problem)}"


def layout_address(deal: Deal, tricks: int = 0, seat: int | None = None) -> str | None:
    """For a review: a finished deal after so many tricks, or as many as were played. An all-pass asks about `seat`.

    The first hand is West. None where three hands have nothing to play: at the end, and in an all-pass of two.
    """
    assert deal.over
    board, play, order = deal.board, deal.board.play, deal.board.terms.order
    begun = (*play.done, play.trick) if play else ()
    ahead = begun[min(tricks, len(begun) - 1) :]
    west, east, south = (
        tuple(sorted((*deal.hands[own], *(card for trick in ahead for by, card in trick.plays if by == own))))
        for own in order
    )
    if not west or (board.allpass and board.terms.players == 2):
        return None
    hands, leader = (west, east, south), Compass(order.index(ahead[0].leader) if ahead else 0)
    if (contract := board.contract) and board.declarer is not None:
        game, declarer = GameKind.MISERE if contract.misere else GameKind.TRICKS, Compass(order.index(board.declarer))
        level = contract.level if len(begun) == len(ahead) else 0  # an ending does not know the tricks before it
        return problem_address(Problem(hands, declarer, leader, game, contract.trump, level or None))
    talon = deal.layout.talon[len(begun) - len(ahead) :] if board.terms.talon_leads else ()
    asked, talon_wins = Compass(order.index(seat) if seat in order else 0), bool(talon) and board.terms.players == 4
    return problem_address(Problem(hands, asked, leader, GameKind.ALL_PASS, talon=talon, talon_wins=talon_wins))
