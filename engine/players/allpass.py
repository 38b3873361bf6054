"""All-pass play: a learned policy that sees only its own hand, and rollouts of it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from operator import mul

from engine.analysis.appraisal import Appraisal, Code, Reason, best_first
from engine.analysis.bits import EVERY_CARD, holdings, members, run_heads
from engine.analysis.knowledge import ASIDE, Piles
from engine.analysis.outcome_values import outcome_whists, trick_price
from engine.analysis.sampling import Layouts
from engine.analysis.thinking import Thinking
from engine.cards import DECK, Card, to_bits
from engine.deal.play import TRICKS
from engine.deal.view import View
from engine.moves import Move
from engine.players.allpass_features import TrickState, features, pattern, stage
from engine.players.fitted_allpass import BY_HOLDING, BY_PLACE, BY_TURN, INPUTS, OUTPUTS

_RANKS = [tuple(members(holding)) for holding in range(256)]
_NONE = -1
_LAYOUTS = 140
_TRUST = 0.04  # the tricks by which rollouts must favour another card over the policy's own


def expected_tricks(hand: int, place: int) -> float:
    return BY_PLACE[place] + sum(BY_HOLDING[holding] for holding in holdings(hand))


def card_by_policy(view: View, thinking: Thinking) -> list[Appraisal]:
    rollout = Rollout(view)
    return [rollout.appraisal(rollout.own_card(), thinking.among(()).sample(view, 1))]


def cards_by_rollouts(view: View, thinking: Thinking) -> list[Appraisal]:
    rollout, play = Rollout(view), view.board.play
    assert play
    natural = rollout.own_card()
    cards = sorted((move.cards[0] for move in view.legal_moves), key=lambda card: card != natural)
    heads = run_heads(cards, rollout.live | to_bits(card for _, card in play.trick.plays) | to_bits(view.talon))
    thinking = thinking.among(set(heads.values()))
    drawn = thinking.sample(view, thinking.layouts(_LAYOUTS), spacing=5)
    tried = {card: rollout.appraisal(card, drawn) for card in cards if heads[card] == card}
    doubt = _TRUST * trick_price(view.board)
    return best_first(
        Appraisal(Move.play(card), tried[head].whists - doubt * (head != natural), tried[head].reasons)
        for card, head in heads.items()
    )


@cache
def _card_inputs(suit: int, nth: int) -> list[float]:
    figures = features(suit, nth)
    return [sum(map(mul, row, figures)) for row in INPUTS]


@cache
def _turn_inputs(turn: int, voids: int, phase: int) -> list[float]:
    return [
        base + voids * by_void + phase / 3 * by_phase for base, by_void, by_phase in zip(*BY_TURN[turn], strict=True)
    ]


@cache
def _favourite(turn: int, voids: int, phase: int, suit: int, start: int, stop: int) -> tuple[float, int]:
    """The best score among the player's cards in a pattern, counted from his lowest, and which card has it."""
    units = list(zip(_turn_inputs(turn, voids, phase), OUTPUTS[turn], strict=True))
    return max(
        (
            sum(
                max(0.0, own + bias) * output
                for own, (bias, output) in zip(_card_inputs(suit, nth), units, strict=True)
            ),
            nth,
        )
        for nth in range(start, stop)
    )


def _policy(
    hand: int, others: int, led: int, best: int, last: bool, next_voids: int, far_voids: int, phase: int
) -> int:
    if led != _NONE and (own := hand >> 8 * led & 255):
        ranks = _RANKS[own]
        if len(ranks) == 1:
            return 8 * led + ranks[0]
        suit, ahead = pattern(own, others >> 8 * led & 255), next_voids >> led & 1
        voids = ahead + (far_voids >> led & 1)
        if best == _NONE:
            return 8 * led + ranks[_favourite(TrickState.AFTER_TALON, voids, phase, suit, 0, len(ranks))[1]]
        under = (own & (1 << (best & 7)) - 1).bit_count()
        choice = (-1e9, 0)
        if under:
            choice = _favourite(TrickState.DUCK_LAST if last else TrickState.DUCK, voids, phase, suit, 0, under)
        if under < len(ranks):
            turn, voids = (TrickState.TAKE_LAST, voids) if last else (TrickState.COVER, ahead)
            choice = max(choice, _favourite(turn, voids, phase, suit, under, len(ranks)))
        return 8 * led + ranks[choice[1]]
    turn, top, card = TrickState.LEAD if led == _NONE else TrickState.DISCARD, -1e9, 0
    for index in range(4):
        if own := hand >> 8 * index & 255:
            ranks, voids = _RANKS[own], (next_voids >> index & 1) + (far_voids >> index & 1)
            score, nth = _favourite(turn, voids, phase, pattern(own, others >> 8 * index & 255), 0, len(ranks))
            if score > top:
                top, card = score, 8 * index + ranks[nth]
    return card


class Rollout:
    """Plays the rest of an all-pass from a view's position, each hand by the policy and blind to the others."""

    def __init__(self, view: View) -> None:
        board, play = view.board, view.board.play
        assert play and view.seat is not None
        self._view, self._play, seat = view, play, view.seat
        self._places = [board.terms.order.index(player) for player in play.order]
        self._talon_tricks = 2 if board.terms.talon_leads else 0
        self._shown = to_bits(view.talon)
        self.live = EVERY_CARD & ~to_bits(card for _, card in play.played) & ~self._shown
        self._voids = [0] * len(play.order)
        for trick in (*play.done, play.trick):
            for player, card in trick.plays:
                if trick.led is not None and card.suit is not trick.led:
                    self._voids[play.order.index(player)] |= 1 << trick.led
        trick = play.trick
        self._led = _NONE if trick.led is None else int(trick.led)
        contenders = [(int(card), player) for player, card in trick.plays if card.suit is trick.led]
        if trick.talon and play.talon_owner is not None:
            contenders.append((trick.talon, play.talon_owner))
        self._best, self._holder = max(contenders, default=(_NONE, _NONE))
        self.whists: Callable[[tuple[int, ...]], float] = cache(
            lambda tricks: outcome_whists(board.terms, board.outcome(tricks))[seat]
        )

    def own_card(self) -> Card:
        play, voids = self._play, self._voids
        hand, turn, count = to_bits(self._view.hands[play.turn] or ()), play.order.index(play.turn), len(play.order)
        last = len(play.trick.plays) == count - 1
        far = voids[turn - 1] if count == 3 else 0
        return DECK[
            _policy(
                hand, self.live ^ hand, self._led, self._best, last, voids[(turn + 1) % count], far, stage(play.left)
            )
        ]

    def appraisal(self, card: Card, drawn: Layouts) -> Appraisal:
        results = self.results(card, drawn).items()
        tricks = sum(chance * result[self._play.turn] for result, chance in results)
        whists = sum(chance * self.whists(result) for result, chance in results)
        return Appraisal(Move.play(card), whists, (Reason(Code.OWN_TRICKS, tricks),))

    def results(self, card: int | None, drawn: Layouts) -> dict[tuple[int, ...], float]:
        """The chances of each player's tricks, if the hand on turn plays this card, or with None its own choice."""
        chances: dict[tuple[int, ...], float] = defaultdict(float)
        for piles, chance in drawn:
            chances[self._played_out(card, piles)] += chance
        return chances

    def _played_out(self, card: int | None, piles: Piles) -> tuple[int, ...]:
        play, order, count = self._play, self._play.order, len(self._places)
        hands, voids, live = [piles[place] for place in self._places], list(self._voids), self.live
        tricks = list(play.taken[: self._view.board.terms.players])
        led, best, holder = self._led, self._best, self._holder
        turn, due = order.index(play.turn), count - len(play.trick.plays)
        for number in range(len(play.done) + 1, TRICKS + 1):
            phase = stage(TRICKS + 1 - number)
            for after in range(due - 1, -1, -1):
                hand, following = hands[turn], (turn + 1) % count
                if card is None:
                    far = voids[turn - 1] if count == 3 else 0
                    card = _policy(hand, live ^ hand, led, best, not after, voids[following], far, phase)
                if led == _NONE:
                    led = card >> 3
                if card >> 3 != led:
                    voids[turn] |= 1 << led
                elif card > best:
                    best, holder = card, order[turn]
                hands[turn] = hand ^ 1 << card
                live ^= 1 << card
                turn, card = following, None
            tricks[holder] += 1
            turn, due, led, best = 0 if number <= self._talon_tricks else order.index(holder), count, _NONE, _NONE
            if number < self._talon_tricks:
                turned = (piles[ASIDE] & ~self._shown).bit_length() - 1
                led, live = turned >> 3, live ^ 1 << turned
                if play.talon_owner is not None:
                    best, holder = turned, play.talon_owner
        return tuple(tricks)
