"""The declarer's discard and contract."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from operator import mul

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first
from engine.analysis.hand_strength import estimator, likely_trumps, misere_discards, misere_holes
from engine.analysis.knowledge import Piles
from engine.analysis.opponent_model import lowest_games
from engine.analysis.outcome_values import (
    bonus_talon,
    declarer_whists,
    outcome_whists,
    prospects,
    trick_chances,
    trick_price,
)
from engine.analysis.sampling import Layouts
from engine.analysis.thinking import Thinking, successive_halving, tally
from engine.analysis.weighing import misere_risk
from engine.cards import Suit, from_bits, to_bits
from engine.contracts import MISERE, Bid, Contract
from engine.deal.view import View
from engine.moves import CONCEDE, Move, Verb
from engine.score.entries import Outcome
from engine.solver import solve_bits

SPREAD = 0.55  # of the tricks taken, around a count at a glance
_DISCARDS, _DISCARD_LAYOUTS, _CONTRACT_LAYOUTS = 8, 64, 120
_COUNT_SHARE = 0.2  # of a discard's value
_ENOUGH = 10  # with fewer layouts than this, the count is the better guide


def playable_games(hand: int, bid: Bid) -> list[Contract]:
    """The lowest contract that a bid allows in each trump worth thinking of. The count is no guide to the others."""
    likely = likely_trumps(hand)
    return [game for game in lowest_games(Bid(bid.contract).step) if game.trump in likely]


def games_from(lowest: Contract) -> list[Contract]:
    return [Contract(level, lowest.trump) for level in range(lowest.level, 11)]


def estimated_whists(whists: list[float], tricks: float) -> float:
    """The mean of `whists`, which go by tricks taken, for a hand that counts `tricks` at a glance."""
    return float(sum(map(mul, whists, _by_count(tricks))))


def _by_count(tricks: float) -> tuple[float, ...]:
    return trick_chances(round(10 * tricks), SPREAD)


def discards(view: View, thinking: Thinking) -> list[Appraisal]:
    declarer = _Declarer(view, thinking)
    if thinking.asked:
        return [declarer.asked_discard(move) for move in thinking.asked]
    return declarer.misere_discards() if view.board.misere else declarer.game_discards()


def contracts(view: View, thinking: Thinking) -> list[Appraisal]:
    return _Declarer(view, thinking).contracts()


class _Declarer:
    def __init__(self, view: View, thinking: Thinking) -> None:
        board = view.board
        assert board.declarer is not None and board.auction.standing
        self._view, self._thinking, self._seat, self._bid = view, thinking, board.declarer, board.auction.standing
        self._place = board.terms.order.index(board.declarer)
        self._hand = to_bits(view.hands[board.declarer] or ())
        self._estimator = estimator(self._place == 0)
        self._solved = cache(self._solve)

    def contracts(self) -> list[Appraisal]:
        thinking = self._thinking
        games = [game for lowest in playable_games(self._hand, self._bid) for game in games_from(lowest)]
        asked = [move.contract for move in thinking.asked if move.contract]
        games += [game for game in asked if game not in games]
        counts = {game.trump: self._estimator.tricks(self._hand, game.trump) for game in games}
        chances = {trump: _by_count(count) for trump, count in counts.items()}
        if (count := thinking.solves(_CONTRACT_LAYOUTS, at_least=16)) >= _ENOUGH:
            favourite = max(games, key=lambda game: estimated_whists(self._whists_by_tricks(game), counts[game.trump]))
            drawn = thinking.sample(self._view, count)
            # A little of the count stays in, for the bad breaks that a few layouts may have missed.
            chances = {
                trump: self._blended(self._hand, trump, drawn, 0.1)
                for trump in counts
                if counts[trump] >= counts[favourite.trump] - (1.5 if trump is None else 0.8)
                or any(game.trump == trump for game in asked)
            }
        appraisals = [
            Appraisal(
                Move(Verb.DECLARE, contract=game),
                sum(map(mul, self._whists_by_tricks(game), chances[game.trump])),
                prospects(game, chances[game.trump]),
            )
            for game in games
            if game.trump in chances
        ]
        if CONCEDE in self._view.legal_moves:
            appraisals.append(self._concession())
        return best_first(appraisals)

    def asked_discard(self, move: Move) -> Appraisal:
        """With the best that can follow it. A concession may take the place of a discard."""
        if move == CONCEDE:
            return self._concession()
        discard = to_bits(move.cards)
        if self._view.board.misere:
            return self.misere_discards(discard)[0]
        played = self.game_discards(discard)[0]
        if CONCEDE in self._view.legal_moves:
            return replace(played, whists=max(played.whists, self._concession().whists))
        return played

    def _concession(self) -> Appraisal:
        board = self._view.board
        conceded = Outcome(self._seat, self._bid.contract, conceded=True, multiplier=board.multiplier)
        return Appraisal(CONCEDE, outcome_whists(board.terms, conceded)[self._seat])

    def game_discards(self, only: int = 0) -> list[Appraisal]:
        def counted(trump: Suit | None) -> list[tuple[float, int]]:
            if only:
                return [(self._estimator.tricks(self._hand ^ only, trump), only)]
            return self._estimator.discards(self._hand, trump)

        plans = {
            (discard, game): estimated_whists(self._whists_by_tricks(game), tricks)
            for lowest in playable_games(self._hand ^ only, self._bid)
            for tricks, discard in counted(lowest.trump)
            for game in games_from(lowest)
            if game == lowest or game.level <= tricks + 0.8
        }
        ranked = sorted(plans, key=lambda plan: -plans[plan])
        options = list(dict.fromkeys((discard, game.trump) for discard, game in ranked))[:_DISCARDS]
        ranked = [plan for plan in ranked if (plan[0], plan[1].trump) in options]
        whists = {game: self._whists_by_tricks(game) for _, game in ranked}

        def value(plan: tuple[int, Contract], piles: Piles) -> float:
            discard, game = plan
            return (1 - _COUNT_SHARE) * whists[game][self._solved(self._hand ^ discard, game.trump, piles)]

        weighed: dict[tuple[int, Contract], tuple[float, Layouts]] = {plan: (plans[plan], []) for plan in ranked}
        if drawn := self._discard_layouts:
            weighed = successive_halving({plan: _COUNT_SHARE * plans[plan] for plan in ranked}, drawn, value)
        best: dict[int, Appraisal] = {}
        for (discard, game), (expected, tried) in sorted(weighed.items(), key=lambda item: -item[1][0]):
            if discard not in best:
                chances = self._blended(self._hand ^ discard, game.trump, tried, _COUNT_SHARE if tried else 1)
                best[discard] = Appraisal(Move.discard(*from_bits(discard)), expected, prospects(game, chances))
        return list(best.values())

    def misere_discards(self, only: int = 0) -> list[Appraisal]:
        whists, price = self._whists_by_tricks(MISERE), trick_price(self._view.board)
        risks = {discard: risk for risk, discard in misere_discards(self._hand)[:_DISCARDS]}
        least = min(risks.values())
        if only:
            risks = {only: misere_risk(self._hand ^ only)}

        def tricks(discard: int, piles: Piles) -> int:
            return self._solved(self._hand ^ discard, None, piles)

        def appraisal(discard: int, expected: float, chances: Sequence[float]) -> Appraisal:
            holes = Reason(Code.HOLES, cards=misere_holes(self._hand ^ discard))
            return Appraisal(Move.discard(*from_bits(discard)), expected, (holes, *prospects(MISERE, chances)))

        if not (drawn := self._discard_layouts):
            return [
                appraisal(discard, estimated_whists(whists, risk), _by_count(risk)) for discard, risk in risks.items()
            ]
        priors = {discard: -0.3 * price * (risk - least) for discard, risk in risks.items()}
        weighed = successive_halving(priors, drawn, lambda discard, piles: whists[tricks(discard, piles)])
        return best_first(
            appraisal(discard, expected, tally(tried, partial(tricks, discard)))
            for discard, (expected, tried) in weighed.items()
        )

    @cached_property
    def _discard_layouts(self) -> Layouts:
        count = self._thinking.solves(_DISCARD_LAYOUTS)
        return self._thinking.sample(self._view, count) if count >= _ENOUGH else []

    def _blended(self, hand: int, trump: Suit | None, drawn: Layouts, count_share: float) -> tuple[float, ...]:
        """The chance of each number of tricks, in part by the count and for the rest by solving."""
        counted, solved = (
            _by_count(self._estimator.tricks(hand, trump)),
            tally(drawn, partial(self._solved, hand, trump)),
        )
        return tuple(count_share * one + (1 - count_share) * other for one, other in zip(counted, solved, strict=True))

    def _whists_by_tricks(self, contract: Contract) -> list[float]:
        board = self._view.board
        talon = bonus_talon(board.terms, self._view.talon)
        return declarer_whists(board.terms, self._seat, contract, board.multiplier, talon, board.auction.shared)

    def _solve(self, hand: int, trump: Suit | None, piles: Piles) -> int:
        hands = [hand if place == self._place else piles[place] for place in range(3)]
        return solve_bits(hands, self._place, 0, trump, self._view.board.misere)
