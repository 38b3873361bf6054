"""What a contract tells the others about its declarer's hand and discard."""

from functools import cache
from itertools import combinations_with_replacement
from math import exp, inf, log
from random import Random

from engine.analysis.bits import SUIT_BITS, below, members
from engine.analysis.hand_strength import estimator, likely_trumps, misere_discards, misere_risk
from engine.analysis.knowledge import ASIDE, Knowledge, Piles
from engine.analysis.opponent_model import ODD_CARD, log_chance, lowest_games
from engine.contracts import Bid
from engine.deal.board import Board

_TEMPERATURE = 0.15  # a discard or a trump that is worse by this many tricks is e times rarer
_MISERE_TEMPERATURE = 0.45  # a misère's discard is often meant to mislead


class DeclarerModel:
    """Weights are logarithms of likelihoods."""

    def __init__(self, board: Board, place: int, knowledge: Knowledge, odd: int) -> None:
        assert board.contract and board.auction.standing
        self.place, self._contract, self._odd = place, board.contract, odd
        self.discard_is_likely_low = board.talon_taken and not board.misere
        self._played, self._possible = knowledge.played[place], knowledge.possible[place]
        self._discarded, self._dark = board.talon_taken, board.auction.dark
        self._estimator = estimator(place == 0)
        lowest = lowest_games(Bid(board.auction.standing.contract).step)
        self._levels = {game.trump: game.level for game in lowest}
        self._raised = board.contract not in lowest
        self._alternatives = cache(self._weigh_alternatives)
        self._discards = cache(self._low_discards)

    def weight(self, cards: int, aside: int) -> float:
        hand, weight = cards | self._played, -ODD_CARD * (cards & self._odd).bit_count()
        if self._contract.misere:
            return (
                weight - (misere_risk(hand) / _MISERE_TEMPERATURE + self._alternatives(hand | aside)) * self._discarded
            )
        level, trump = self._contract.level, self._contract.trump
        tricks = self._estimator.tricks(hand, trump)
        if level < 10:
            weight += log_chance((level + 1.05 - tricks) / 0.15)
        if self._raised:
            weight += log_chance((tricks - level + 0.05) / 0.12)
        elif not self._dark:
            weight += log_chance((tricks - level + 1.6) / 0.3)
        if self._discarded:
            weight += min(0, (tricks - self._levels[trump]) / _TEMPERATURE - self._alternatives(hand | aside))
            for card in members(aside):
                weight -= 0.7 * (hand & below(card)).bit_count() + 4 * (card >> 3 == trump)
        return weight

    def weight_with_any_discard(self, cards: int) -> float:
        likelihood = sum(self._discards(cards).values())
        return log(likelihood) if likelihood else -inf

    def with_a_discard(self, piles: Piles, random: Random) -> Piles:
        """Move a likely discard from the declarer's pile to the cards aside."""
        discards, split = self._discards(piles[self.place]), list(piles)
        (split[ASIDE],) = random.choices(list(discards), list(discards.values()))
        split[self.place] ^= split[ASIDE]
        return tuple(split)

    def _low_discards(self, cards: int) -> dict[int, float]:
        """Cards of suits that he has failed to follow must be in it; the rest are the lowest of their suits."""
        forced = cards & ~self._possible
        if forced.bit_count() > 2:
            return {}
        trumps = 0 if self._contract.trump is None else SUIT_BITS[self._contract.trump]
        free = cards & ~trumps if (cards & ~trumps | forced).bit_count() >= 2 else cards
        chances = {}
        for suits in combinations_with_replacement(SUIT_BITS, 2 - forced.bit_count()):
            discard = forced
            for suit in suits:
                left = free & suit & ~discard
                discard |= left & -left
            if discard.bit_count() == 2:
                chances[discard] = exp(self.weight(cards ^ discard, discard)) + 1e-300
        return chances

    def _weigh_alternatives(self, twelve: int) -> float:
        """The summed appeal of the trumps and discards that he might have chosen."""
        if self._contract.misere:
            return -misere_discards(twelve)[0][0] / _MISERE_TEMPERATURE
        appeal = 1e-300
        for trump in likely_trumps(twelve):
            if trump in self._levels and (trump is not None or self._contract.trump is None):
                for tricks, _ in self._estimator.discards(twelve, trump):
                    appeal += exp((tricks - self._levels[trump]) / _TEMPERATURE)
        return log(appeal)
