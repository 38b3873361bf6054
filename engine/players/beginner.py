"""The easy player: counts its sure tricks, hopes for the talon, and plays by rule of thumb."""

from itertools import combinations
from random import Random

from engine.analysis.bits import EVERY_CARD, always_ducks, holdings
from engine.analysis.holding_tables import HONOUR_TRICKS
from engine.cards import SUITS, Cards, Suit, to_bits
from engine.contracts import Contract
from engine.deal.board import Phase
from engine.deal.view import View
from engine.moves import CLOSED, DECLINE, HALF, INVITE, OPEN, PASS, SHARE, WHIST, Move, Verb
from engine.players.calls import bid_of, look, open_calls
from engine.players.offers import is_fair_offer
from engine.players.rules_of_thumb import by_rule_of_thumb

_SLIP_CHANCE = 0.1  # of playing its second thought


class Beginner:
    def move(self, view: View, random: Random, effort: float, stand_in: bool) -> Move:
        return look(view) or (view.legal_moves[0] if len(view.legal_moves) == 1 else _move(view, random, stand_in))

    def accepts(self, view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool:
        return is_fair_offer(view, tricks, random, effort)


def _move(view: View, random: Random, stand_in: bool) -> Move:
    board = view.board
    assert board.turn is not None
    hand = view.hands[board.turn] or ()
    if invitation := board.auction.invitation:
        return DECLINE if stand_in else _answer(view.hands[invitation.seat], invitation.seat)
    if board.phase is Phase.AUCTION:
        return _call(view, hand, random, stand_in)
    if board.phase is Phase.DISCARD:
        return _discard(hand, board.misere)
    if board.phase is Phase.DECLARE:
        games = [option.contract for option in view.legal_moves if option.contract]
        return Move(Verb.DECLARE, contract=max(games, key=lambda game: _appeal(to_bits(hand), game)))
    if board.phase is Phase.WHIST:
        return _whist(view, to_bits(hand), random)
    cards = by_rule_of_thumb(view)
    slips = len(cards) > 2 and not board.misere and random.random() < _SLIP_CHANCE
    return Move.play(cards[slips])


def _playing_tricks(hand: int, trump: Suit | None) -> float:
    tricks = -1.0 if trump is None else 0.0
    for suit, holding in zip(SUITS, holdings(hand), strict=True):
        length = holding.bit_count()
        tricks += HONOUR_TRICKS[holding] + max(0, length - 3) * (1 if suit is trump else 0.6)
        if suit is trump:
            tricks += 0.4 if length > 3 else length - 3.5
    return tricks


def _appeal(hand: int, game: Contract) -> float:
    tricks = _playing_tricks(hand, game.trump)
    return tricks + (game.level / 10 if game.level <= tricks else -game.level / 2)


def _call(view: View, hand: Cards, random: Random, stand_in: bool) -> Move:
    cards, hope = to_bits(hand), random.uniform(1.0, 1.8)
    calls = [(call, bid.contract) for call in open_calls(view) if (bid := bid_of(view, call)) and not bid.no_talon]
    for call, game in calls:
        if game.misere and not stand_in and any(_clean(cards & ~(1 << card)) for card in hand):
            return call
    for call, game in calls:
        if not game.misere and _playing_tricks(cards, game.trump) + hope >= game.level:
            return next(call for call, game in calls if not game.misere)
    return INVITE if INVITE in view.legal_moves and not stand_in and _nearly_clean(hand) else PASS


def _answer(hand: Cards | None, seat: int) -> Move:
    """To an invitation to share a misère."""
    return Move(Verb.PEEK, seat=seat) if hand is None else SHARE if _nearly_clean(hand) else DECLINE


def _nearly_clean(hand: Cards) -> bool:
    """It is clean after the right discard, if the talon does no harm."""
    return any(_clean(to_bits(hand) & ~to_bits(pair)) for pair in combinations(hand, 2))


def _clean(hand: int) -> bool:
    return always_ducks(hand, EVERY_CARD & ~hand)


def _discard(hand: Cards, misere: bool) -> Move:
    def merit(pair: Cards) -> tuple[float, int]:
        kept, ranks = to_bits(hand) & ~to_bits(pair), sum(card.rank for card in pair)
        if misere:
            return sum(_clean(holding) for holding in holdings(kept)), ranks
        return max(_playing_tricks(kept, trump) for trump in SUITS), -ranks

    return Move.discard(*max(combinations(hand, 2), key=merit))


def _whist(view: View, hand: int, random: Random) -> Move:
    contract, legal = view.board.contract, view.legal_moves
    assert contract
    if OPEN in legal:
        return CLOSED if CLOSED in legal and random.random() < 0.2 else OPEN
    tricks = sum(HONOUR_TRICKS[holding] for holding in holdings(hand))
    if contract.trump is not None and holdings(hand)[contract.trump].bit_count() >= 3:
        tricks += 0.5
    if PASS not in legal or tricks + random.uniform(-0.3, 0.3) >= max(1.3, contract.quota / 2):
        return WHIST
    return HALF if HALF in legal else PASS
