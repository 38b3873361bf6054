"""What bidding and passing are worth, in whists."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from operator import itemgetter, mul
from typing import NamedTuple

from engine.analysis.allpass_model import expected_tricks
from engine.analysis.appraisal import Appraisal, Code, Reason
from engine.analysis.hand_strength import defence_tricks, estimator
from engine.analysis.knowledge import ASIDE, Piles
from engine.analysis.opponent_model import margin
from engine.analysis.outcome_values import (
    bonus_talon,
    calls_of,
    declarer_whists,
    nearest_wholes,
    outcome_whists,
    trick_chances,
    tricks_by_player,
)
from engine.analysis.sampling import Layouts
from engine.analysis.thinking import mean
from engine.analysis.weighing import misere_risk, safest_discard
from engine.cards import Suit, from_bits, to_bits
from engine.contracts import MISERE, Bid, Contract
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.moves import PASS, Verb
from engine.players.declaring import SPREAD, estimated_whists, games_from, playable_games
from engine.score.entries import Outcome
from engine.solver import solve_bits
from engine.terms import Terms

_RIVAL_STOPS = 0.25  # how often a rival who could bid on does not
_ALLPASS_SPREAD = 1.6  # of the tricks taken, around the count
_TALON_WINS = (0, 0, 0, 0.1, 0.3, 0.6, 0.9, 1)  # by rank: how often everyone can duck under the dealer's card


class Gain(NamedTuple):
    whists: float  # over passing
    makes: float  # the chance, if the bid wins the auction
    tricks: float


class BidValues:
    """What bidding and passing lead to in a layout. Each player's choices there rest on his own cards alone."""

    def __init__(self, view: View, counted_for: int | None = None) -> None:
        """What the viewer's pass is worth may be counted for the dealer who sits out."""
        assert view.seat is not None
        self._counted_for = view.seat if counted_for is None else counted_for
        self._terms, self._auction, self._seat = view.board.terms, view.board.auction, view.seat
        self._place = self._terms.order.index(view.seat)
        self._rivals = {
            seat: self._terms.order.index(seat)
            for seat in self._terms.defenders(view.seat)
            if seat not in self._auction.out
        }
        self._standing = self._auction.standing or Bid(Contract(self._auction.lowest_level, Suit.SPADES))
        self._passing = cache(self._after_pass)
        self._game, self._whists = cache(self._best_game), cache(self._whists_by_tricks)

    def passing(self, drawn: Layouts) -> Appraisal:
        whists = mean(drawn, self._passing)
        if self._auction.standing:
            return Appraisal(PASS, whists)
        allpass = mean(drawn, lambda piles: self._bidder(piles, self._standing.step) is None)
        return Appraisal(PASS, whists, (Reason(Code.ALLPASS, min(1.0, allpass)),))

    def gain(self, bid: Bid, drawn: Layouts, solved: bool) -> Gain:
        """Over passing. Where a rival would bid on, it mostly comes to the same."""
        gain = makes = tricks = 0.0
        outbidding = bid.step + 1
        for piles, chance in drawn:
            contract, whists, chances = self._declaring(bid, piles, solved)
            outbid = self._bidder(piles, outbidding) is not None
            gain += chance * (sum(map(mul, whists, chances)) - self._passing(piles)) * (_RIVAL_STOPS if outbid else 1)
            makes += chance * (chances[0] if contract.misere else sum(chances[contract.level :]))
            tricks += chance * sum(map(mul, range(TRICKS + 1), chances))
        return Gain(gain, makes, tricks)

    def tricks_in(self, bid: Bid, drawn: Layouts, solved: bool) -> list[float]:
        """The chance of each number of the viewer's tricks, if the bid wins the auction."""
        by_layout = ([chance * each for each in self._declaring(bid, piles, solved)[2]] for piles, chance in drawn)
        return [sum(chances) for chances in zip(*by_layout, strict=True)]

    def _bidder(self, piles: Piles, step: int) -> int | None:
        for seat, place in self._rivals.items():
            if margin(piles[place], place == 0, step) >= 0:
                return seat
        return None

    def _best_game(self, seat: int, level: int, trump: Suit | None, tenths: int, talon: int) -> tuple[float, Contract]:
        options = [game for game in games_from(Contract(level, trump)) if game.level <= max(level, (tenths + 5) / 10)]
        expected = {game: estimated_whists(self._whists(seat, game, talon), tenths / 10) for game in options}
        game = max(expected, key=expected.__getitem__)
        return expected[game], game

    def _whists_by_tricks(self, seat: int, contract: Contract, talon: int) -> list[float]:
        return declarer_whists(self._terms, seat, contract, self._terms.bombs[seat], from_bits(talon) if talon else ())

    def _plan(self, seat: int, bid: Bid, piles: Piles) -> tuple[float, Contract, int, float]:
        """The whists expected by the count, the contract, the hand after the discard, and its count."""
        place = self._terms.order.index(seat)
        cards, count = piles[place] | (0 if bid.no_talon else piles[ASIDE]), estimator(place == 0)
        talon, plans = self._scored_talon(bid, piles), []
        for lowest in playable_games(cards, bid):
            trump = lowest.trump
            tricks, discard = (count.tricks(cards, trump), 0) if bid.no_talon else count.discards(cards, trump)[0]
            plans.append((*self._game(seat, lowest.level, trump, round(10 * tricks), talon), cards ^ discard, tricks))
        return max(plans, key=itemgetter(0))

    def _scored_talon(self, bid: Bid, piles: Piles) -> int:
        scored = self._terms.rules.talon_bonus and not bid.no_talon
        return to_bits(bonus_talon(self._terms, from_bits(piles[ASIDE]))) if scored else 0

    def _declaring(self, bid: Bid, piles: Piles, solved: bool) -> tuple[Contract, list[float], Sequence[float]]:
        """The contract, and by the tricks taken its whists and their chances."""
        if bid.contract.misere:
            contract, hand, whists = MISERE, piles[self._place], self._whists(self._seat, MISERE, 0)
            if not bid.no_talon:
                hand |= piles[ASIDE]
                hand ^= safest_discard(hand)
            counted = _around(min(misere_risk(hand), 9))
        else:
            _, contract, hand, count = self._plan(self._seat, bid, piles)
            whists = self._whists(self._seat, contract, self._scored_talon(bid, piles))
            counted = trick_chances(round(10 * count), SPREAD)
        if not solved:
            return contract, whists, counted
        hands = [hand if place == self._place else piles[place] for place in range(3)]
        return contract, whists, _around(solve_bits(hands, self._place, 0, contract.trump, contract.misere))

    def _after_pass(self, piles: Piles) -> float:
        auction, terms, bid = self._auction, self._terms, self._standing
        declarer = auction.holder if auction.standing else self._bidder(piles, bid.step)
        if declarer is None:
            multiplier = 1 << terms.dark_doublings if auction.dark_passers else 1
            whists = allpass_whists(terms, self._counted_for, multiplier)
            return float(sum(map(mul, whists, self._allpass_chances(piles))))
        multiplier = terms.bombs[declarer] * (2 if auction.dark else 1)
        if bid.contract.misere:  # taken as made three times in four, and otherwise one down
            return -0.5 * multiplier * declarer_whists(terms, declarer, MISERE, 1)[0] / (terms.players - 1)
        _, contract, _, tricks = self._plan(declarer, bid, piles)
        counts = {
            seat: 0.2 + defence_tricks(piles[terms.order.index(seat)], contract.trump)
            for seat in terms.defenders(declarer)
        }
        share = counts[terms.defenders(declarer)[0]] / sum(counts.values())
        # Figures are rounded to quarters, so that the answers can be remembered.
        game = contract if terms.stalingrad(contract) else Contract(contract.level)
        return multiplier * _defence_whists(
            terms, self._counted_for, declarer, game, round(4 * tricks) / 4, round(4 * share) / 4
        )

    def _allpass_chances(self, piles: Piles) -> Sequence[float]:
        """Of each number of tricks."""
        terms = self._terms
        if self._counted_for == terms.sitting_out:
            return _around(sum(_TALON_WINS[card.rank] for card in from_bits(piles[ASIDE])) * terms.talon_leads)
        counts = {
            seat: expected_tricks(piles[terms.order.index(seat)], turn, len(terms.bidders))
            for turn, seat in enumerate(terms.bidders)
        }
        own = counts[self._seat] + (TRICKS - sum(counts.values())) / len(counts)
        return trick_chances(round(10 * own), _ALLPASS_SPREAD)


@lru_cache(maxsize=256)
def _around(tricks: float) -> tuple[float, ...]:
    chances = dict(nearest_wholes(tricks))
    return tuple(chances.get(whole, 0.0) for whole in range(TRICKS + 1))


@lru_cache(maxsize=4096)
def _defence_whists(
    terms: Terms, seat: int, declarer: int, contract: Contract, count: float, first_share: float
) -> float:
    """Whisting beside the other defender, or letting the game go if that is better."""
    defenders = terms.defenders(declarer)
    both_whist, both_pass = (calls_of(terms, dict.fromkeys(defenders, call)) for call in (Verb.WHIST, Verb.PASS))

    def whisted(tricks: int, first: int) -> float:
        taken = tricks_by_player(terms, declarer, tricks, first)
        return outcome_whists(terms, Outcome(declarer, contract, both_whist, taken))[seat]

    played = sum(
        chance * split * whisted(tricks, first)
        for tricks, chance in enumerate(trick_chances(round(10 * count), SPREAD))
        if chance > 0.005
        for first, split in nearest_wholes(first_share * (TRICKS - tricks))
    )
    if terms.stalingrad(contract):
        return played
    return max(played, outcome_whists(terms, Outcome(declarer, contract, both_pass))[seat])


@lru_cache(maxsize=256)
def allpass_whists(terms: Terms, seat: int, multiplier: int) -> list[float]:
    """By the player's own tricks; the rest fall to the others by chance."""

    def outcome(own: int, first: int) -> Outcome:
        if seat != terms.sitting_out:
            return Outcome(None, None, tricks=tricks_by_player(terms, seat, own, first), multiplier=multiplier)
        # What the dealer writes hardly depends on how the other three divide their tricks.
        taken = {seat: own} | {other: (TRICKS - own + place) // 3 for place, other in enumerate(terms.bidders)}
        return Outcome(None, None, tricks=tuple(taken[each] for each in range(terms.players)), multiplier=multiplier)

    whists = []
    for own in range(TRICKS + 1):
        rest = TRICKS - own
        outcomes = (outcome(own, first) for first in range(rest + 1))
        whists.append(
            sum(comb(rest, first) * outcome_whists(terms, outcome)[seat] for first, outcome in enumerate(outcomes))
            / 2**rest
        )
    return whists
