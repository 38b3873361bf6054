"""All-pass play: a learned policy that sees only its own hand, and rollouts of it."""

from array import array
from collections.abc import Callable
from functools import cache, lru_cache

from engine.analysis.allpass_model import moments, policy
from engine.analysis.appraisal import Appraisal, Code, Reason, best_first
from engine.analysis.bits import run_heads
from engine.analysis.outcome_values import outcome_whists, trick_price
from engine.analysis.rollouts import COMPILED
from engine.analysis.sampling import Layouts
from engine.analysis.thinking import Thinking
from engine.cards import DECK, Card, to_bits
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.moves import Move
from engine.score.entries import Outcome
from engine.terms import Terms

LAYOUTS = 800 if COMPILED else 60
_TRUST = 0.02 if COMPILED else 0.06  # the tricks by which rollouts must favour another card over the policy's own


def card_by_policy(view: View, thinking: Thinking) -> list[Appraisal]:
    """One card, with no figures."""
    return [Appraisal(Move.play(_natural_card(view)), 0.0)]


def cards_by_rollouts(view: View, thinking: Thinking) -> list[Appraisal]:
    play, natural = view.board.play, _natural_card(view)
    assert play
    cards = sorted((move.cards[0] for move in view.legal_moves), key=lambda card: card != natural)
    on_table = to_bits(card for _, card in play.trick.plays) | to_bits(view.talon)
    heads = run_heads(cards, moments(play)[-1].live | on_table)
    thinking = thinking.among(set(heads.values()))
    rollouts = Rollouts(view, thinking.sample(view, thinking.layouts(LAYOUTS)))
    tried = {card: rollouts.appraisal(card) for card in cards if heads[card] == card}
    doubt = _TRUST * trick_price(view.board)
    return best_first(
        Appraisal(Move.play(card), tried[head].whists - doubt * (head != natural), tried[head].reasons)
        for card, head in heads.items()
    )


def _natural_card(view: View) -> Card:
    play = view.board.play
    assert play
    return DECK[policy(len(play.order)).card(to_bits(view.hands[play.turn] or ()), moments(play)[-1])]


class Rollouts:
    """Plays the rest of an all-pass in each layout, every hand by the policy."""

    def __init__(self, view: View, drawn: Layouts) -> None:
        board, play = view.board, view.board.play
        assert play and view.seat is not None
        self._terms, self._play, self._seat, self._now = board.terms, play, view.seat, moments(play)[-1]
        self._whists = _whists_by_result(board.terms, board.multiplier)
        second, unturned = board.terms.order.index(play.order[1]), ~to_bits(view.talon)
        self._chances, self._piles = array("d", [chance for _, chance in drawn]), array("I")
        for piles, _ in drawn:
            self._piles.extend((piles[0], piles[second], piles[2], (piles[3] & unturned).bit_length() - 1 & 31))

    def appraisal(self, card: Card) -> Appraisal:
        whists = tricks = 0.0
        turn = self._now.turn
        for result, value, chance in self.results(card):
            whists += chance * value
            tricks += chance * result[turn]
        return Appraisal(Move.play(card), whists, (Reason(Code.OWN_TRICKS, tricks),))

    def results(self, card: int = -1) -> list[tuple[tuple[int, ...], float, float]]:
        """The hands' tricks in the whole deal, the viewer's whists and the chance, after this card or the policy's."""
        play = self._play
        more = policy(len(play.order)).results(
            self._now, card, self._piles, self._chances, self._terms.talon_leads, play.talon_owner is not None
        )
        first, second, third, *_ = *(play.taken[seat] for seat in play.order), 0
        totals = {(first + one, second + two, third + three): chance for (one, two, three), chance in more.items()}
        return [(tricks, self._whists(tricks)[self._seat], chance) for tricks, chance in totals.items()]


@lru_cache(maxsize=256)
def _whists_by_result(terms: Terms, multiplier: int) -> Callable[[tuple[int, ...]], tuple[float, ...]]:
    """By the tricks of the hands in their order of play; any that are left are the dealer's."""

    @cache
    def whists(result: tuple[int, ...]) -> tuple[float, ...]:
        taken = dict(zip(terms.bidders, result, strict=False))
        tricks = tuple(taken.get(seat, TRICKS - sum(result)) for seat in range(terms.players))
        return outcome_whists(terms, Outcome(None, None, tricks=tricks, multiplier=multiplier))

    return whists
