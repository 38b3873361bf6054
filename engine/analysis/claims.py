"""Ending play early without anyone's consent: when nothing can change the result, and when a claim is sure."""

from collections.abc import Iterator
from random import Random

from engine.analysis.bits import EVERY_CARD, SUIT_BITS, above, always_ducks, beats, below, distinct, legal, members
from engine.analysis.knowledge import Knowledge, fits
from engine.analysis.sampling import by_voids
from engine.cards import to_bits
from engine.deal.board import Board, Phase
from engine.deal.deal import Deal
from engine.deal.offers import claimed_result, scored_seats
from engine.deal.play import Play
from engine.deal.view import View
from engine.solver import solve_bits

# Each search gives up, and answers no, after this many cards.
_INEVITABLE_BUDGET = 1_000
_CLAIM_BUDGET = 20_000
_TRIAL_LAYOUTS = 12

_Piles = tuple[int, ...]
_Trick = tuple[int, int, int, int]  # the suit led, the card that holds it, whose that is, and how many have played


class _UnprovenError(Exception):
    pass


def inevitable(deal: Deal) -> bool:
    """Whether the tricks that count for the score end the same whatever anyone plays. Never wrongly true."""
    board, play = deal.board, deal.board.play
    if board.phase is not Phase.PLAY or not play or play.trick.talon:
        return False
    hands = tuple(to_bits(deal.hands[seat]) for seat in play.order)
    try:
        _EveryLine(board, play).result(hands, play.order.index(play.turn), _trick_so_far(play, play.order))
    except _UnprovenError:
        return False
    return True


def claim_holds(view: View) -> bool:
    """Whether one way of playing gives the viewer the rest in every layout that fits the view, against any defence.

    The rest is every trick that is left; for a misère's declarer, and in an all-pass, it is none of them.
    One of two whisters must take them himself, since each writes his own.
    """
    board, play, seat = view.board, view.board.play, view.seat
    if board.phase is not Phase.PLAY or not play or seat is None or play.trick.talon:
        return False
    if board.misere and seat != board.declarer:
        return False
    if seat not in map(board.controller, play.order):
        return board.allpass
    knowledge, order = Knowledge.of(view), board.terms.order
    search = _SureLine(view, play, seat)
    if len(play.order) == 3:
        if not _holds_with_open_cards(view, play, seat):
            return False
        if not any(knowledge.room[:3]) and search.directs_its_side:
            return True
    try:
        return search.holds(
            knowledge.known[:3], knowledge.room, knowledge.possible, order.index(play.turn), _trick_so_far(play, order)
        )
    except _UnprovenError:
        return False


def plain_claim(view: View) -> tuple[int, ...] | None:
    """The result that the seat on turn can claim, where it is sure and anyone would see why at a glance.

    That is with top cards and long suits on lead, or on misère with a hand that stays under every trick.
    """
    board, play = view.board, view.board.play
    if not play or play.left < 2 or view.seat is None or view.seat != board.actor:
        return None
    hand = to_bits(view.hands[play.turn] or ())
    others = EVERY_CARD & ~hand & ~to_bits(view.discard) & ~to_bits(card for _, card in play.played)
    if board.allpass or board.misere:
        plain = bool(play.trick.plays) and always_ducks(hand, others)
    else:
        plain = not play.trick.plays and all(_runs(hand & suit, others & suit) for suit in SUIT_BITS)
    result = claimed_result(board, view.seat) if plain else None
    return result if result and claim_holds(view) else None


def _runs(own: int, others: int) -> bool:
    """Whether a suit's top cards are all of it, or draw all that the others hold."""
    tops = (own >> others.bit_length()).bit_count()
    return tops >= min(own.bit_count(), others.bit_count())


def _holds_with_open_cards(view: View, play: Play, seat: int) -> bool:
    """In a few layouts that fit the view. This refutes most false claims at once, and settles those in open play."""
    board = view.board
    ducks = board.allpass or board.misere
    counted = seat if board.declarer is None else board.declarer
    wanted = play.left if seat == counted and not ducks else 0
    place, leader = play.order.index(counted), play.order.index(play.trick.leader)
    trick = [card for _, card in play.trick.plays]
    drawn = by_voids(view, Random(0), _TRIAL_LAYOUTS)
    return all(solve_bits(piles[:3], place, leader, play.trump, ducks, trick) == wanted for piles, _ in drawn)


def _trick_so_far(play: Play, order: tuple[int, ...]) -> _Trick | None:
    trick = None
    for seat, card in play.trick.plays:
        trick = _joined(trick, card, order.index(seat), play.trump)
    return trick


def _joined(trick: _Trick | None, card: int, place: int, trump: int | None) -> _Trick:
    if trick is None:
        return card >> 3, card, place, 1
    led, best, holder, count = trick
    return (led, card, place, count + 1) if beats(card, best, trump) else (led, best, holder, count + 1)


class _EveryLine:
    """Plays out every line, and stops at the first two that score differently."""

    def __init__(self, board: Board, play: Play) -> None:
        scored = scored_seats(board)
        self._trump = play.trump
        # A result is one number, with four bits for each hand whose tricks count.
        self._trick_units = [(seat in scored) << 4 * place for place, seat in enumerate(play.order)]
        self._budget = _INEVITABLE_BUDGET
        self._results: dict[tuple[_Piles, int], int] = {}

    def result(self, hands: _Piles, place: int, trick: _Trick | None) -> int:
        if trick is not None:
            return self._after_each_card(hands, place, trick)
        if (hands, place) not in self._results:
            plain = self._plain_result(hands, place)
            self._results[hands, place] = self._after_each_card(hands, place, None) if plain is None else plain
        return self._results[hands, place]

    def _plain_result(self, hands: _Piles, leader: int) -> int | None:
        hand, live = hands[leader], sum(hands)
        trumps = 0 if self._trump is None else SUIT_BITS[self._trump]
        others = live - hand
        if not (others & trumps and hand & ~trumps) and not any(others & above(card) for card in members(hand)):
            return self._trick_units[leader] * hand.bit_count()
        counted = sum(cards for cards, unit in zip(hands, self._trick_units, strict=True) if unit)
        if self._trick_units[leader] or counted & trumps:
            return None
        return None if any((live - counted) & below(card) for card in members(counted)) else 0

    def _after_each_card(self, hands: _Piles, place: int, trick: _Trick | None) -> int:
        live = sum(hands) | (1 << trick[1] if trick else 0)
        result = None
        for card in distinct(legal(hands[place], trick[0] if trick else None, self._trump), live):
            self._budget -= 1
            if self._budget < 0:
                raise _UnprovenError
            rest = (*hands[:place], hands[place] ^ 1 << card, *hands[place + 1 :])
            _, _, holder, count = joined = _joined(trick, card, place, self._trump)
            if count == len(hands):
                line = self._trick_units[holder] + self.result(rest, holder, None)
            else:
                line = self.result(rest, (place + 1) % len(hands), joined)
            if result not in (None, line):
                raise _UnprovenError
            result = line
        assert result is not None
        return result


class _SureLine:
    """A game in which a closed hand may play any card that some layout still allows it.

    The claimer's choices then rest only on what he has seen, so a win is one strategy for all layouts.
    """

    def __init__(self, view: View, play: Play, seat: int) -> None:
        board, order = view.board, view.board.terms.order
        self._trump = play.trump
        self._places = [order.index(hand) for hand in play.order]
        self._own = {
            order.index(hand) for hand in play.order if board.controller(hand) == seat and view.hands[hand] is not None
        }
        self._ducks = board.allpass or board.misere
        if self._ducks:
            self._takers = set(self._places) - self._own
        elif seat != board.declarer and (len(scored_seats(board)) == 1 or board.terms.players == 2):
            self._takers = {order.index(hand) for hand in order if hand != board.declarer}
        else:
            self._takers = {order.index(seat)}
        self.directs_its_side = self._ducks or seat == board.declarer or len(self._own) == len(self._takers) == 2
        self._budget = _CLAIM_BUDGET
        self._answers: dict[tuple[_Piles, _Piles, _Piles, int], bool] = {}

    def holds(self, known: _Piles, room: _Piles, possible: _Piles, place: int, trick: _Trick | None) -> bool:
        if trick is not None:
            return self._after_each_card(known, room, possible, place, trick)
        key = (known, room, possible, place)
        if key not in self._answers:
            self._answers[key] = self._plain(*key) or self._after_each_card(*key, None)
        return self._answers[key]

    def _plain(self, known: _Piles, room: _Piles, possible: _Piles, leader: int) -> bool:
        if not known[leader] and not room[leader]:
            return True
        if self._ducks:
            (own,) = self._own
            return leader != own and always_ducks(known[own], self._others(known, possible, own))
        if leader not in self._own:
            return False
        # Top cards only, with trumps enough to draw the others'.
        hand, others = known[leader], self._others(known, possible, leader)
        for suit, cards in enumerate(SUIT_BITS):
            masters = sum(not others & above(card) for card in members(hand & cards))
            against = (others & cards).bit_count()
            if masters < (against if suit == self._trump else min(against, (hand & cards).bit_count())):
                return False
        return True

    def _others(self, known: _Piles, possible: _Piles, own: int) -> int:
        cards = 0
        for place in self._places:
            if place != own:
                cards |= known[place] | possible[place]
        return cards

    def _after_each_card(self, known: _Piles, room: _Piles, possible: _Piles, place: int, trick: _Trick | None) -> bool:
        own = place in self._own
        following = self._places[(self._places.index(place) + 1) % len(self._places)]
        for card, piles in self._plays(known, room, possible, place, trick):
            self._budget -= 1
            if self._budget < 0:
                raise _UnprovenError
            _, _, holder, count = joined = _joined(trick, card, place, self._trump)
            if count == len(self._places):
                holds = holder in self._takers and self.holds(*piles, holder, None)
            else:
                holds = self.holds(*piles, following, joined)
            if holds == own:
                return own
        return not own

    def _plays(
        self, known: _Piles, room: _Piles, possible: _Piles, place: int, trick: _Trick | None
    ) -> Iterator[tuple[int, tuple[_Piles, _Piles, _Piles]]]:
        """Each card that the hand might play, with what is known afterwards."""
        led = trick[0] if trick else None
        live = self._others(known, possible, -1) | (1 << trick[1] if trick else 0)
        if not room[place]:
            cards = distinct(legal(known[place], led, self._trump), live)
            for card in reversed(cards):
                yield card, ((*known[:place], known[place] ^ 1 << card, *known[place + 1 :]), room, possible)
            return
        room = (*room[:place], room[place] - 1, *room[place + 1 :])
        # Touching cards play the same only if the same piles may hold them.
        kinds = [possible[place]]
        for pile in possible:
            kinds = [part for kind in kinds for part in (kind & pile, kind & ~pile) if part]
        for card in (card for kind in kinds for card in distinct(kind, live)):
            left = [pile & ~(1 << card) for pile in possible]
            if led is not None and card >> 3 != led:
                left[place] &= ~SUIT_BITS[led]
                if self._trump not in (None, card >> 3):
                    left[place] &= ~SUIT_BITS[self._trump]
            if fits(room, left):
                yield card, (known, room, tuple(left))
