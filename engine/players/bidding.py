"""The auction: dark calls, bidding by the count, and bidding by expected whists."""

from random import Random

from engine.analysis.hand_strength import misere_risk
from engine.analysis.opponent_model import margin
from engine.analysis.sampling import sample_layouts
from engine.analysis.thinking import Thinking
from engine.cards import to_bits
from engine.contracts import Bid
from engine.deal.view import View
from engine.moves import PASS, Move, Verb
from engine.players.bid_values import BidValues
from engine.players.calls import bid_of, open_calls

_DARK_PASS = Move(Verb.PASS, dark=True)
_LAYOUTS, _SOLVED_LAYOUTS = 80, 120
_CLOSE = 4  # a gain within this many times the game's value is checked with the solver
_CAUTION = 2.5  # the whists by which opening the bidding must beat an all-pass: near a tie, people pass


def dark_call(view: View, random: Random) -> Move | None:
    """A dark bid loses. A dark pass gives up the odd game for a bomb, which pays while one has none.

    It seldom starts a round of dark passes, or a table of computers would play little else.
    """
    board = view.board
    if view.seat is None or _DARK_PASS not in view.legal_moves or board.terms.bombs[view.seat] > 1:
        return None
    return _DARK_PASS if board.auction.dark_passers or random.random() < 0.25 else None


def _choices(view: View, stand_in: bool) -> dict[Move, Bid]:
    """The cheapest call of each kind: a game or a misère, with the talon or without."""
    kinds: dict[tuple[bool, bool], tuple[Move, Bid]] = {}
    for call in open_calls(view):
        bid = bid_of(view, call)
        if (
            bid
            and not (bid.contract.misere and stand_in)
            and not (bid.no_talon and (bid.contract.misere, False) in kinds)
        ):
            kinds.setdefault((bid.contract.misere, bid.no_talon), (call, bid))
    return dict(kinds.values())


def _own_hand(view: View) -> tuple[int, int]:
    assert view.seat is not None
    return to_bits(view.hands[view.seat] or ()), view.board.terms.order.index(view.seat)


def call_by_count(view: View, stand_in: bool) -> Move:
    hand, place = _own_hand(view)
    for call, bid in _choices(view, stand_in).items():
        if bid.contract.misere:
            if misere_risk(hand) <= (0 if bid.no_talon else 0.8):
                return call
        elif margin(hand, place == 0, Bid(bid.contract).step) >= bid.no_talon:
            return call
    return PASS


def call_by_expected_whists(view: View, thinking: Thinking, stand_in: bool) -> Move:
    hand, place = _own_hand(view)
    choices = {
        call: bid
        for call, bid in _choices(view, stand_in).items()
        if (misere_risk(hand) < 2.2 if bid.contract.misere else margin(hand, place == 0, Bid(bid.contract).step) > -2)
    }
    if not choices:
        return PASS
    values = BidValues(view)
    drawn = sample_layouts(view, thinking, thinking.layouts(_LAYOUTS, at_least=20), spacing=5)
    gains, rate = {PASS: 0.0}, view.board.terms.rules.traits.rate
    caution = 0 if view.board.auction.standing else _CAUTION * rate
    for call, bid in choices.items():
        gains[call] = values.gain(bid, drawn, solved=False)
        close = abs(gains[call] - caution) < _CLOSE * bid.contract.value * rate
        if (close or bid.contract.misere) and thinking.solves(_SOLVED_LAYOUTS) >= 20:
            more = sample_layouts(view, thinking, thinking.solves(_SOLVED_LAYOUTS), spacing=5)
            trust = 1 if bid.contract.misere else 0.7
            gains[call] += trust * (values.gain(bid, more, solved=True) - gains[call])
        gains[call] -= caution
    return max(gains, key=gains.__getitem__)
