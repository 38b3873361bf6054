"""Whist, half-whist or pass."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first
from engine.analysis.hand_strength import trump_number
from engine.analysis.knowledge import Piles
from engine.analysis.opponent_model import return_habit, whist_chance, whist_habit
from engine.analysis.outcome_values import (
    bonus_talon,
    fined,
    nearest_wholes,
    outcome_whists,
    prospects,
    tricks_by_player,
)
from engine.analysis.sampling import Layouts
from engine.analysis.thinking import Thinking, tally
from engine.analysis.weighing import defender_tricks
from engine.cards import Suit
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.deal.whisting import Whisting
from engine.moves import HALF, OPEN, PASS, WHIST, Verb
from engine.score.entries import Outcome
from engine.solver import solve_bits

_LAYOUTS = 100
_DECLARER_JUDGEMENT = {6: 1.22, 7: 1.15}  # how much likelier a layout is for each trick that it gives him
# How often the defence drops a trick that it would take if it saw all the cards.
_SLIP_OPEN, _SLIP_CLOSED = 0.06, 0.15


def first_share(piles: Piles, declarer: int, trump: Suit | None) -> float:
    """The part of the defence's tricks that falls to the hand on the declarer's left, judged by who holds what."""
    own, left, right = piles[declarer], piles[(declarer + 1) % 3], piles[(declarer + 2) % 3]
    number = trump_number(trump)
    first = defender_tricks(left, right, own, number)
    return float(first / (first + defender_tricks(right, left, own, number)))


def whist_calls(view: View, thinking: Thinking) -> list[Appraisal]:
    whisting = view.board.whisting
    assert whisting
    peeks = [call for call in view.legal_moves if call.verb is Verb.PEEK]
    # A look at one hand costs the dealer nothing, and open play costs a lone whister nothing.
    calls = [call for call in (OPEN, PASS, HALF, WHIST) if call in view.legal_moves]
    thinking = thinking.among(peeks[:1] or calls)
    drawn, values = thinking.sample(view, max(4, thinking.solves(_LAYOUTS))), _WhistValues(view, whisting)
    drawn = values.as_the_declarer_judged(drawn)
    outlooks = {call: values.outlook(whisting.after(call), drawn) for call in calls}
    contract = prospects(whisting.contract, tally(drawn, values.solved))
    ranked = best_first(
        Appraisal(call, whists, (*contract, Reason(Code.OWN_TRICKS, tricks), Reason(Code.FINE, min(1.0, fine))))
        if call in (WHIST, OPEN)
        else Appraisal(call, whists, contract)
        for call, (whists, tricks, fine) in outlooks.items()
    )
    return [*(Appraisal(peek, ranked[0].whists, (Reason(Code.FREE_LOOK),)) for peek in peeks), *ranked]


class _Outlook(NamedTuple):
    whists: float
    tricks: float  # that the viewer writes
    fine: float  # its chance


class _WhistValues:
    """Follows the calls to their end: one's own are chosen, the other defender's come from his cards."""

    def __init__(self, view: View, whisting: Whisting) -> None:
        assert view.seat is not None
        self._view, self._seat, self._terms, self._contract = view, view.seat, whisting.terms, whisting.contract
        self._place = self._terms.order.index(whisting.declarer)
        self._splits = cache(self._closed_splits)
        self.solved = cache(lambda piles: solve_bits(piles[:3], self._place, 0, self._contract.trump, False))

    def as_the_declarer_judged(self, drawn: Layouts) -> Layouts:
        """He judges his hand better than the count does, so low games go a little better than sampled ones."""
        tilt = _DECLARER_JUDGEMENT.get(self._contract.level, 1)
        tilted = [(piles, chance * tilt ** self.solved(piles)) for piles, chance in drawn]
        total = sum(chance for _, chance in tilted)
        return [(piles, chance / total) for piles, chance in tilted]

    def outlook(self, whisting: Whisting, drawn: Layouts) -> _Outlook:
        turn = whisting.turn
        if turn is None:
            return self._after_calls(whisting, drawn)
        calls = [call for call in (WHIST, OPEN, HALF, PASS) if not whisting.refusal(call)]
        if turn == self._seat:
            return max(self.outlook(whisting.after(call), drawn) for call in calls)
        if whisting.choosing or whisting.compulsory or turn == self._terms.sitting_out:
            return self.outlook(whisting.after(PASS if PASS in calls else calls[0]), drawn)
        place = self._terms.order.index(turn)
        habit = return_habit(whisting) if whisting.calls[turn] else whist_habit(whisting, turn)
        whisted, declined = [], []
        for piles, chance in drawn:
            bold = chance * whist_chance(piles[place], self._contract.trump, habit)
            whisted.append((piles, bold))
            declined.append((piles, chance - bold))
        either = self.outlook(whisting.after(WHIST), whisted), self.outlook(whisting.after(calls[1]), declined)
        return _Outlook(*map(sum, zip(*either, strict=True)))

    def _closed_splits(self, piles: Piles) -> list[tuple[tuple[int, int], float]]:
        """The chances of the declarer's and the first defender's tricks where both whist."""
        share = first_share(piles, self._place, self._contract.trump)
        return [
            ((tricks, first), likely * split)
            for tricks, likely in nearest_wholes(min(TRICKS, self.solved(piles) + _SLIP_CLOSED))
            for first, split in nearest_wholes(share * (TRICKS - tricks))
        ]

    def _after_calls(self, whisting: Whisting, drawn: Layouts) -> _Outlook:
        terms, declarer = self._terms, whisting.declarer
        if not drawn:
            return _Outlook(0, 0, 0)
        splits: dict[tuple[int, int], float] = defaultdict(float)
        if len(whisting.whisters) == 2:
            for piles, chance in drawn:
                for split, likely in self._splits(piles):
                    splits[split] += chance * likely
        elif whisting.whisters:
            slip = _SLIP_OPEN if whisting.open else _SLIP_CLOSED
            for solved, chance in enumerate(tally(drawn, self.solved)):
                for tricks, likely in nearest_wholes(min(TRICKS, solved + slip)) if chance else ():
                    splits[tricks, 0] += chance * likely
        results: dict[tuple[int, ...] | None, float] = {
            tricks_by_player(terms, declarer, *split): chance for split, chance in splits.items()
        } or {None: sum(chance for _, chance in drawn)}
        talon = bonus_talon(terms, self._view.talon)
        whists = written = fine = 0.0
        for taken, chance in results.items():
            outcome = Outcome(
                declarer, self._contract, whisting.calls, taken, False, self._view.board.multiplier, talon
            )
            whists += chance * outcome_whists(terms, outcome)[self._seat]
            if taken and self._seat in whisting.whisters:
                written += chance * (TRICKS - taken[declarer] if len(whisting.whisters) == 1 else taken[self._seat])
                fine += chance * (self._seat in fined(terms, outcome))
        return _Outlook(whists, written, fine)
