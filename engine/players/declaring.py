"""The declarer's discard and contract."""

from functools import cache, partial
from operator import mul

from engine.analysis.hand_strength import estimator, likely_trumps, misere_discards
from engine.analysis.opponent_model import lowest_games
from engine.analysis.outcome_values import bonus_talon, declarer_whists, outcome_whists, trick_chances, trick_price
from engine.analysis.sampling import sample_layouts
from engine.analysis.thinking import Piles, Thinking, mean, successive_halving
from engine.cards import Suit, from_bits, to_bits
from engine.contracts import Bid, Contract
from engine.deal.view import View
from engine.moves import CONCEDE, Move, Verb
from engine.score.entries import Outcome
from engine.solver import solve_bits

SPREAD = 0.55  # of the tricks taken, around a count at a glance
_DISCARDS, _DISCARD_LAYOUTS, _CONTRACT_LAYOUTS = 8, 64, 120
_ENOUGH = 10  # with fewer layouts than this, the count is the better guide


def playable_games(hand: int, bid: Bid) -> list[Contract]:
    """The lowest contract that a bid allows in each trump worth thinking of. The count is no guide to the others."""
    likely = likely_trumps(hand)
    return [game for game in lowest_games(Bid(bid.contract).step) if game.trump in likely]


def games_from(lowest: Contract) -> list[Contract]:
    return [Contract(level, lowest.trump) for level in range(lowest.level, 11)]


def estimated_whists(whists: list[float], tricks: float) -> float:
    """The mean of `whists`, which go by tricks taken, for a hand that counts `tricks` at a glance."""
    return float(sum(map(mul, whists, trick_chances(round(10 * tricks), SPREAD))))


class Declarer:
    def __init__(self, view: View, thinking: Thinking) -> None:
        board = view.board
        assert board.declarer is not None and board.auction.standing
        self._view, self._thinking, self._seat, self._bid = view, thinking, board.declarer, board.auction.standing
        self._place = board.terms.order.index(board.declarer)
        self._hand = to_bits(view.hands[board.declarer] or ())
        self._estimator = estimator(self._place == 0)
        self._solved = cache(self._solve)

    def discard(self) -> Move:
        discard = self._misere_discard() if self._view.board.misere else self._game_discard()
        return Move.discard(*from_bits(discard))

    def contract(self) -> Move:
        board, thinking = self._view.board, self._thinking
        expected = {
            game: estimated_whists(self._whists_by_tricks(game), self._estimator.tricks(self._hand, game.trump))
            for lowest in playable_games(self._hand, self._bid)
            for game in games_from(lowest)
        }
        if (count := thinking.solves(_CONTRACT_LAYOUTS, at_least=16)) >= _ENOUGH:
            counts = {game.trump: self._estimator.tricks(self._hand, game.trump) for game in expected}
            favourite = counts[max(expected, key=expected.__getitem__).trump]
            drawn = sample_layouts(self._view, thinking, count, spacing=4)
            # A little of the count stays in, for the bad breaks that a few layouts may have missed.
            expected = {
                game: 0.1 * estimate + 0.9 * mean(drawn, partial(self._solved_whists, game))
                for game, estimate in expected.items()
                if counts[game.trump] >= favourite - (1.5 if game.trump is None else 0.8)
            }
        game = max(expected, key=expected.__getitem__)
        conceded = Outcome(self._seat, self._bid.contract, conceded=True, multiplier=board.multiplier)
        if CONCEDE in self._view.legal_moves and outcome_whists(board.terms, conceded)[self._seat] > expected[game]:
            return CONCEDE
        return Move(Verb.DECLARE, contract=game)

    def _whists_by_tricks(self, contract: Contract) -> list[float]:
        board = self._view.board
        talon = bonus_talon(board.terms, self._view.talon)
        return declarer_whists(board.terms, self._seat, contract, board.multiplier, talon)

    def _solved_whists(self, game: Contract, piles: Piles) -> float:
        return self._whists_by_tricks(game)[self._solved(self._hand, game.trump, piles)]

    def _solve(self, hand: int, trump: Suit | None, piles: Piles) -> int:
        hands = [hand if place == self._place else piles[place] for place in range(3)]
        return solve_bits(hands, self._place, 0, trump, self._view.board.misere)

    def _game_discard(self) -> int:
        plans = {
            (discard, game): estimated_whists(self._whists_by_tricks(game), tricks)
            for lowest in playable_games(self._hand, self._bid)
            for tricks, discard in self._estimator.discards(self._hand, lowest.trump)
            for game in games_from(lowest)
            if game == lowest or game.level <= tricks + 0.8
        }
        ranked = sorted(plans, key=lambda plan: -plans[plan])
        thinking = self._thinking
        if thinking.solves(_DISCARD_LAYOUTS) < _ENOUGH:
            return ranked[0][0]
        options = list(dict.fromkeys((discard, game.trump) for discard, game in ranked))[:_DISCARDS]
        priors = {plan: 0.25 * plans[plan] for plan in ranked if (plan[0], plan[1].trump) in options}
        drawn = sample_layouts(self._view, thinking, thinking.solves(_DISCARD_LAYOUTS), spacing=4)
        whists = {game: self._whists_by_tricks(game) for _, game in priors}

        def value(plan: tuple[int, Contract], piles: Piles) -> float:
            discard, game = plan
            return whists[game][self._solved(self._hand ^ discard, game.trump, piles)]

        return successive_halving(priors, drawn, value)[0]

    def _misere_discard(self) -> int:
        options, thinking, board = misere_discards(self._hand)[:_DISCARDS], self._thinking, self._view.board
        if thinking.solves(_DISCARD_LAYOUTS) < _ENOUGH:
            return options[0][1]
        whists = self._whists_by_tricks(self._bid.contract)
        priors = {discard: -0.3 * trick_price(board) * risk for risk, discard in options}
        drawn = sample_layouts(self._view, thinking, thinking.solves(_DISCARD_LAYOUTS), spacing=4)
        return successive_halving(
            priors, drawn, lambda discard, piles: whists[self._solved(self._hand ^ discard, None, piles)]
        )
