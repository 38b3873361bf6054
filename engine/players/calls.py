"""Reading the calls that a view allows."""

from engine.contracts import Bid
from engine.deal.view import View
from engine.moves import Move, Verb


def open_calls(view: View) -> list[Move]:
    """The calls of a player who has seen his cards, the cheapest first."""
    return [call for call in view.legal_moves if not call.dark]


def bid_of(view: View, call: Move) -> Bid | None:
    """What a call undertakes."""
    return view.board.auction.standing if call.verb is Verb.HOLD else call.bid


def look(view: View) -> Move | None:
    """The move that picks up the viewer's cards, while they are face down."""
    return next((move for move in view.free_moves if move.verb is Verb.LOOK), None)
