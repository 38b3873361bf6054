"""Card play by rule of thumb: all that a beginner has, and how the others choose among equally good cards."""

from dataclasses import dataclass

from engine.analysis.bits import EVERY_CARD, SUIT_BITS, above, beats, below, legal
from engine.cards import Card, from_bits, strength, to_bits
from engine.deal.board import Board
from engine.deal.play import Play
from engine.deal.view import View


@dataclass(frozen=True, slots=True)
class _Situation:
    hand: int
    others: int  # the cards not yet played, outside this hand
    trump: int | None
    best: int | None  # the card that holds the trick
    declaring: bool
    partner_holds: bool
    last: bool  # no opponent plays after this hand


def by_rule_of_thumb(view: View) -> list[Card]:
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
    situation = _Situation(
        hand, EVERY_CARD & ~hand & ~gone, play.trump, best, play.turn == declarer, partner_holds, last
    )
    if board.contract and not board.misere:
        preference = _lead_to_win if led is None else _follow_to_win
    elif defending:
        preference = _catch
    else:
        preference = _lead_to_lose if best is None else _follow_to_lose
    return sorted(from_bits(legal(hand, led, play.trump)), key=lambda card: -preference(situation, card))


def _length(cards: int, card: int) -> int:
    return (cards & SUIT_BITS[card >> 3]).bit_count()


def _higher(situation: _Situation, card: int) -> int:
    return (situation.others & above(card)).bit_count()


def _lower(situation: _Situation, card: int) -> int:
    return (situation.others & below(card)).bit_count()


def _lead_to_win(situation: _Situation, card: Card) -> float:
    master, length = not _higher(situation, card), _length(situation.hand, card)
    heads_run = card.rank >= 5 and bool(situation.hand >> card - 1 & 1)
    if card.suit == situation.trump:
        if situation.declaring and 0 < _length(situation.others, card) <= length + master:
            return 90 + card.rank if master or heads_run else 60 - card.rank
        return card.rank / 8 if master else -card.rank
    if master:
        return 70 + card.rank
    if situation.declaring or situation.trump is None:
        return 20 + 5 * length + (card.rank if heads_run else -card.rank)
    return 40 - 3 * length - card.rank + 10 * heads_run


def _follow_to_win(situation: _Situation, card: Card) -> float:
    assert situation.best is not None
    if beats(card, situation.best, situation.trump) and not (
        situation.partner_holds and (situation.last or not _higher(situation, situation.best))
    ):
        ruffs = card.suit != situation.best >> 3
        if situation.last or ruffs or not _higher(situation, card):
            return 50 - card.rank
        if not situation.partner_holds and situation.hand >> card + 1 & 1 and card.rank >= 4:
            return 30 - card.rank
    # Part with the lowest card, but from another suit than one whose honour is barely guarded.
    top = (situation.hand & SUIT_BITS[card.suit]).bit_length() - 1
    guards = _length(situation.hand, card) == _higher(situation, top) + 1 > 1
    return -card.rank - 4 * guards - 8 * (not _higher(situation, card))


def _lead_to_lose(situation: _Situation, card: Card) -> float:
    if not _length(situation.others, card):
        return -50 - card.rank
    return (
        -10 * (not _higher(situation, card))
        - 3 * _lower(situation, card)
        - _length(situation.hand, card)
        + card.rank / 8
    )


def _follow_to_lose(situation: _Situation, card: Card) -> float:
    assert situation.best is not None
    if card.suit != situation.best >> 3:
        exposure = _lower(situation, card) - (situation.hand & below(card)).bit_count()
        return exposure + card.rank / 8 if _length(situation.others, card) else -10
    if card < situation.best:
        return 50 + card.rank
    return card.rank if situation.last else -card.rank


def _catch(situation: _Situation, card: Card) -> float:
    """Against a misère: lead low, stay under the declarer, and otherwise get rid of high cards."""
    if situation.best is None:
        return -card.rank - 10 * (not _length(situation.others, card))
    if card.suit != situation.best >> 3 or (situation.last and situation.partner_holds):
        return card.rank
    if situation.last:
        return card.rank + 10 * (card < situation.best)
    return -card.rank
