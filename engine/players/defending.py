"""Whist, half-whist or pass."""

from collections import defaultdict
from functools import cache

from engine.analysis.bits import SUIT_BITS, members
from engine.analysis.opponent_model import whist_chance
from engine.analysis.outcome_values import bonus_talon, nearest_wholes, outcome_whists, tricks_by_player
from engine.analysis.sampling import sample_layouts
from engine.analysis.thinking import Layouts, Piles, Thinking
from engine.cards import Suit
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.deal.whisting import Whisting
from engine.moves import CLOSED, HALF, OPEN, PASS, WHIST, Move, Verb
from engine.score.entries import Outcome
from engine.solver import solve_bits

_LAYOUTS = 100
# How often the defence drops a trick that it would take if it saw all the cards.
_SLIP_OPEN, _SLIP_CLOSED = 0.06, 0.15


def first_share(piles: Piles, declarer: int, trump: Suit | None) -> float:
    """The part of the defence's tricks that falls to the hand on the declarer's left, judged by who holds what."""
    own, hands, counts = piles[declarer], (piles[(declarer + 1) % 3], piles[(declarer + 2) % 3]), [0.1, 0.1]
    for suit, cards in enumerate(SUIT_BITS):
        rounds = (own & cards).bit_count()
        tops = list(members((own | hands[0] | hands[1]) & cards))[::-1][: max(rounds, trump is None)]
        for side, hand in enumerate(hands):
            length = (hand & cards).bit_count()
            counts[side] += min(sum(hand >> card & 1 for card in tops), length) * (0.7 if length == 1 else 1)
            counts[side] += 0.5 * max(0, length - 2) if suit == trump else 0
    return counts[0] / sum(counts)


def whist_call(view: View, thinking: Thinking) -> Move:
    calls = [call for call in view.legal_moves if call != CLOSED]
    # A look at one hand costs the dealer nothing, and open play costs a lone whister nothing.
    peek = next((call for call in calls if call.verb is Verb.PEEK), None)
    if peek or len(calls) == 1:
        return peek or calls[0]
    whisting = view.board.whisting
    assert whisting
    drawn, values = sample_layouts(view, thinking, max(4, thinking.solves(_LAYOUTS))), _WhistValues(view, whisting)
    return max(calls, key=lambda call: values.expected_whists(whisting.after(call), drawn))


class _WhistValues:
    """Follows the calls to their end: one's own are chosen, the other defender's come from his cards."""

    def __init__(self, view: View, whisting: Whisting) -> None:
        assert view.seat is not None
        self._view, self._seat, self._terms, self._contract = view, view.seat, whisting.terms, whisting.contract
        self._place = self._terms.order.index(whisting.declarer)
        self._solved = cache(lambda piles: solve_bits(piles[:3], self._place, 0, self._contract.trump, False))

    def expected_whists(self, whisting: Whisting, drawn: Layouts) -> float:
        turn = whisting.turn
        if turn is None:
            return self._after_calls(whisting, drawn)
        calls = [call for call in (WHIST, OPEN, HALF, PASS) if not whisting.refusal(call)]
        if turn == self._seat:
            return max(self.expected_whists(whisting.after(call), drawn) for call in calls)
        if whisting.choosing or whisting.compulsory or turn == self._terms.sitting_out:
            return self.expected_whists(whisting.after(PASS if PASS in calls else calls[0]), drawn)
        place, eagerness = self._terms.order.index(turn), 0.2 if whisting.calls[turn] else 1
        whisted, declined = [], []
        for piles, chance in drawn:
            bold = chance * eagerness * whist_chance(piles[place], self._contract)
            whisted.append((piles, bold))
            declined.append((piles, chance - bold))
        if_he_whists = self.expected_whists(whisting.after(WHIST), whisted)
        return if_he_whists + self.expected_whists(whisting.after(calls[1]), declined)

    def _after_calls(self, whisting: Whisting, drawn: Layouts) -> float:
        terms, declarer = self._terms, whisting.declarer
        results: dict[tuple[int, ...] | None, float] = defaultdict(float)
        slip = _SLIP_OPEN if whisting.open else _SLIP_CLOSED
        for piles, chance in drawn:
            if not whisting.whisters:
                results[None] += chance
                continue
            share = first_share(piles, self._place, self._contract.trump) if len(whisting.whisters) == 2 else 1
            for tricks, likely in nearest_wholes(min(TRICKS, self._solved(piles) + slip)):
                for first, split in nearest_wholes(share * (TRICKS - tricks)):
                    results[tricks_by_player(terms, declarer, tricks, first)] += chance * likely * split
        talon = bonus_talon(terms, self._view.talon)
        return sum(
            chance
            * outcome_whists(terms, Outcome(declarer, self._contract, whisting.calls, tricks, talon=talon))[self._seat]
            for tricks, chance in results.items()
        )
