"""Playing a contract, as declarer or defence: solve layouts that fit, and take the card worth most whists."""

from functools import cache, partial
from math import inf

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first, preferring
from engine.analysis.bits import EVERY_CARD, run_heads
from engine.analysis.knowledge import Piles
from engine.analysis.outcome_values import nearest_wholes, outcome_whists, prospects, trick_price, tricks_by_player
from engine.analysis.sampling import by_voids
from engine.analysis.thinking import Thinking, mean
from engine.cards import Card, to_bits
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.moves import Move
from engine.players.defending import first_share
from engine.players.rules_of_thumb import by_rule_of_thumb, natural_order
from engine.solver import card_values_bits, solve_bits

_LAYOUTS, _TRAP_LAYOUTS = 60, 16
_LEAST_TRICK_VALUE = 0.25  # the least that a trick counts for, of its price: a passer too plays for his side
_NEXT_TO_NOTHING = 0.005  # of a trick's price
_PLAIN_CATCH = 0.03  # the chance that the declarer still gets away


class PlayValues:
    """What the rest of a contract is worth to the viewer in a layout, by the declarer's tricks from here on."""

    def __init__(self, view: View) -> None:
        board, play = view.board, view.board.play
        assert play and board.declarer is not None and view.seat is not None
        self._board, self._play, self._seat, self._declarer = board, play, view.seat, board.declarer
        self._place, self._leader = play.order.index(board.declarer), play.order.index(play.trick.leader)
        self._trick = [card for _, card in play.trick.plays]
        both_whist = not board.misere and (not board.whisting or len(board.whisting.whisters) == 2)
        self._splits = both_whist and view.seat != board.declarer
        self.sign = 1 if (view.seat == board.declarer) != board.misere else -1  # for a trick of the declarer's
        self._price, self._after = trick_price(board), cache(play.after)
        self._first = board.terms.defenders(board.declarer)[0]
        self._result_whists = cache(self._whists_of_result)

    def _whists_of_result(self, tricks: int, first_defender: int) -> float:
        terms = self._board.terms
        outcome = self._board.outcome(tricks_by_player(terms, self._declarer, tricks, first_defender))
        return outcome_whists(terms, outcome)[self._seat]

    def tricks(self, piles: Piles) -> int:
        return solve_bits(piles[:3], self._place, self._leader, self._play.trump, self._board.misere, self._trick)

    def tricks_by_card(self, piles: Piles) -> dict[Card, int]:
        return card_values_bits(piles[:3], self._place, self._leader, self._play.trump, self._board.misere, self._trick)

    def tricks_against_rule_of_thumb(self, lead: Card, piles: Piles) -> int:
        """If the next hand, which cannot see the leader's cards, answers by rule of thumb."""
        play, hands = self._after(lead), list(piles[:3])
        second = play.order.index(play.turn)
        reply = natural_order(self._board, play, hands[second], to_bits(card for _, card in play.played))[0]
        hands[self._leader] ^= 1 << lead
        hands[second] ^= 1 << reply
        return solve_bits(hands, self._place, self._leader, play.trump, self._board.misere, (lead, reply))

    def whists(self, piles: Piles, tricks: int, card: Card | None = None) -> float:
        """Two whisters share the defence's tricks as their cards suggest; a card that ends a trick settles that one."""
        play, declarer = self._play, self._declarer
        total = play.taken[declarer] + tricks
        if not self._splits:
            return self._result_whists(total, play.taken[self._first])
        if card and len(self._trick) == 2:
            play, piles = self._after(card), tuple(pile & ~(1 << card) for pile in piles)
        open_tricks = play.left - total + play.taken[declarer]
        first = play.taken[self._first] + first_share(piles, self._place, play.trump) * open_tricks
        return sum(chance * self._result_whists(total, taken) for taken, chance in nearest_wholes(first))

    def whists_by_card(self, piles: Piles, tricks: dict[Card, int]) -> dict[Card, float]:
        """Never higher for a card that gives the other side a trick, though that might get the other whister fined.

        Cards that leave the declarer the same tricks, and this trick in the same hand, are all worth what the first is.
        """
        whists: dict[Card, float] = {}
        ceiling = inf
        for count in sorted(set(tricks.values()), reverse=self.sign > 0):
            by_taker: dict[int | None, float] = {}
            for card in (card for card in tricks if tricks[card] == count):
                taker = self._after(card).trick.leader if self._splits and len(self._trick) == 2 else None
                if taker not in by_taker:
                    by_taker[taker] = min(ceiling, self.whists(piles, count, card))
                whists[card] = by_taker[taker]
            ceiling = min(by_taker.values()) - _LEAST_TRICK_VALUE * self._price
        return whists


def cards_by_solving(view: View, thinking: Thinking) -> list[Appraisal]:
    board, play = view.board, view.board.play
    assert play and board.contract and board.declarer is not None
    gone = to_bits(card for trick in play.done for _, card in trick.plays)
    heads = run_heads(by_rule_of_thumb(view), EVERY_CARD & ~gone)
    cards = [card for card, head in heads.items() if head == card]
    thinking, taken = thinking.among(cards), play.taken[board.declarer]
    values, drawn = PlayValues(view), thinking.sample(view, thinking.solves(_LAYOUTS))
    expected, chances = dict.fromkeys(cards, 0.0), {card: [0.0] * (TRICKS + 1) for card in cards}
    for piles, chance in drawn:
        tricks = values.tricks_by_card(piles)
        for card, value in values.whists_by_card(piles, {card: tricks[card] for card in cards}).items():
            expected[card] += chance * value
            chances[card][taken + tricks[card]] += chance
    reasons = {card: prospects(board.contract, chances[card]) for card in cards}
    ranked = best_first(Appraisal(Move.play(card), expected[head], reasons[head]) for card, head in heads.items())
    if board.misere and view.seat != board.declarer:
        # A plain catch is not staked on a guess at the discard for the sake of more tricks.
        cards = [card for card in cards if chances[card][0] <= _PLAIN_CATCH] or cards
    best, nothing = max(expected[card] for card in cards), _NEXT_TO_NOTHING * trick_price(board)
    natural, *equals = (card for card in cards if expected[card] >= best - nothing)
    if best < ranked[0].whists - nothing:
        return preferring(ranked, Move.play(natural), Reason(Code.SURE_CATCH))
    if equals and thinking.sampler is not by_voids and not play.trick.plays and play.turn not in board.open_hands:
        few = drawn[: thinking.solves(_TRAP_LAYOUTS)]
        trap = max(
            (natural, *equals),
            key=lambda card: round(values.sign * mean(few, partial(values.tricks_against_rule_of_thumb, card)), 6),
        )
        if trap != natural:
            return preferring(ranked, Move.play(trap), Reason(Code.TRAP))
    return preferring(ranked, Move.play(natural), Reason(Code.NATURAL))
