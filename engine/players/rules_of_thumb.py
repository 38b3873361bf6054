"""Card play by rule of thumb: all that a beginner has, and how the others choose among cards of equal worth."""

from dataclasses import dataclass

from engine.analysis.bits import EVERY_CARD, SUIT_BITS, above, beats, below, legal
from engine.cards import Card, from_bits, strength, to_bits
from engine.deal.board import Board
from engine.deal.play import Play
from engine.deal.view import View


@dataclass(frozen=True, slots=True)
class _Spot:
    hand: int
    others: int  # the cards not yet played, outside this hand
    trump: int | None
    best: int | None  # the card that holds the trick
    declaring: bool
    partner_holds: bool
    last: bool  # no opponent plays after this hand


def by_habit(view: View) -> list[Card]:
    """The legal cards, the most natural first."""
    board, play = view.board, view.board.play
    assert play
    gone = to_bits(card for _, card in play.played) | to_bits(view.talon if board.allpass else view.discard)
    return natural_order(board, play, to_bits(view.hands[play.turn] or ()), gone)


def natural_order(board: Board, play: Play, hand: int, gone: int) -> list[Card]:
    """For the hand on turn in `play`, which knows only its own cards and those that are gone."""
    trick, declarer = play.trick, board.declarer
    holder, best, led = None, None, trick.led
    contenders = trick.plays + (
        ((play.talon_owner, trick.talon),) if trick.talon and play.talon_owner is not None else ()
    )
    if led is not None and contenders:
        holder, best = max(contenders, key=lambda entry: strength(entry[1], led, play.trump))
    defending = declarer not in (None, play.turn)
    last = len(trick.plays) == len(play.order) - 1 or (defending and declarer in dict(trick.plays))
    partner_holds = defending and holder not in (None, declarer)
    spot = _Spot(hand, EVERY_CARD & ~hand & ~gone, play.trump, best, play.turn == declarer, partner_holds, last)
    if board.contract and not board.misere:
        liking = _lead_to_win if led is None else _follow_to_win
    elif defending:
        liking = _catch
    else:
        liking = _lead_to_lose if best is None else _follow_to_lose
    return sorted(from_bits(legal(hand, led, play.trump)), key=lambda card: -liking(spot, card))


def _length(cards: int, card: int) -> int:
    return (cards & SUIT_BITS[card >> 3]).bit_count()


def _higher(spot: _Spot, card: int) -> int:
    return (spot.others & above(card)).bit_count()


def _lower(spot: _Spot, card: int) -> int:
    return (spot.others & below(card)).bit_count()


def _lead_to_win(spot: _Spot, card: Card) -> float:
    master, length = not _higher(spot, card), _length(spot.hand, card)
    heads_run = card.rank >= 5 and bool(spot.hand >> card - 1 & 1)
    if card.suit == spot.trump:
        if spot.declaring and 0 < _length(spot.others, card) <= length + master:
            return 90 + card.rank if master or heads_run else 60 - card.rank
        return card.rank / 8 if master else -card.rank
    if master:
        return 70 + card.rank
    if spot.declaring or spot.trump is None:
        return 20 + 5 * length + (card.rank if heads_run else -card.rank)
    return 40 - 3 * length - card.rank + 10 * heads_run


def _follow_to_win(spot: _Spot, card: Card) -> float:
    assert spot.best is not None
    if beats(card, spot.best, spot.trump) and not (spot.partner_holds and (spot.last or not _higher(spot, spot.best))):
        ruffs = card.suit != spot.best >> 3
        if spot.last or ruffs or not _higher(spot, card):
            return 50 - card.rank
        if not spot.partner_holds and spot.hand >> card + 1 & 1 and card.rank >= 4:
            return 30 - card.rank
    # Part with the lowest card, but not with the guard of an honour.
    top = (spot.hand & SUIT_BITS[card.suit]).bit_length() - 1
    guards = top != card and _length(spot.hand, card) == _higher(spot, top) + 1
    return -card.rank - 4 * guards - 8 * (not _higher(spot, card))


def _lead_to_lose(spot: _Spot, card: Card) -> float:
    if not _length(spot.others, card):
        return -50 - card.rank
    return -10 * (not _higher(spot, card)) - 3 * _lower(spot, card) - _length(spot.hand, card) + card.rank / 8


def _follow_to_lose(spot: _Spot, card: Card) -> float:
    assert spot.best is not None
    if card.suit != spot.best >> 3:
        exposure = _lower(spot, card) - (spot.hand & below(card)).bit_count()
        return exposure + card.rank / 8 if _length(spot.others, card) else -10
    if card < spot.best:
        return 50 + card.rank
    return card.rank if spot.last else -card.rank


def _catch(spot: _Spot, card: Card) -> float:
    """Against a misère: lead low, stay under the declarer, and otherwise get rid of high cards."""
    if spot.best is None:
        return -card.rank - 10 * (not _length(spot.others, card))
    if card.suit != spot.best >> 3 or (spot.last and spot.partner_holds):
        return card.rank
    if spot.last:
        return card.rank + 10 * (card < spot.best)
    return -card.rank
