"""Moves and their notation."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from engine.cards import Card, Cards
from engine.contracts import LADDER, Bid, Contract
from engine.errors import NotationError


class Verb(StrEnum):
    PASS = "pass"
    BID = "bid"
    HOLD = "hold"
    DISCARD = "discard"
    DECLARE = "declare"
    CONCEDE = "concede"
    WHIST = "whist"
    HALF = "half"
    OPEN = "open"
    CLOSED = "closed"
    PLAY = "play"
    INVITE = "invite"  # the sitting-out dealer, to share a misère
    SHARE = "share"  # his answers
    DECLINE = "decline"
    PEEK = "peek"  # the sitting-out dealer looks at that seat's hand
    LOOK = "look"  # that seat picks up its cards, giving up dark calls
    SHOW = "show"  # that seat lays its hand open, to offer a result
    HANDOVER = "handover"  # that seat lets the other defender play its cards


OUT_OF_TURN = frozenset({Verb.LOOK, Verb.SHOW, Verb.HANDOVER})
_SHARING = (Verb.INVITE, Verb.SHARE, Verb.DECLINE)
_BARE = frozenset({Verb.PASS, Verb.HOLD, Verb.CONCEDE, Verb.WHIST, Verb.HALF, Verb.OPEN, Verb.CLOSED, *_SHARING})
_BIDS = {str(bid): bid for bid in LADDER}


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    verb: Verb
    bid: Bid | None = None
    contract: Contract | None = None
    cards: Cards = ()
    seat: int | None = None
    dark: bool = False

    @staticmethod
    def parse(text: str) -> "Move":
        if len(text) > 60:
            raise NotationError(f"{text[:30]!r}… is not a move")
        return _parse(text)

    @staticmethod
    def play(card: Card) -> "Move":
        return Move(Verb.PLAY, cards=(card,))

    @staticmethod
    def discard(first: Card, second: Card) -> "Move":
        return Move(Verb.DISCARD, cards=tuple(sorted((first, second))))

    def __repr__(self) -> str:
        words = ("dark" if self.dark else None, self.verb, self.bid, self.contract, *self.cards, self.seat)
        return " ".join(str(word) for word in words if word is not None)


PASS, HOLD, CONCEDE, WHIST, HALF, OPEN, CLOSED = (
    Move(verb) for verb in (Verb.PASS, Verb.HOLD, Verb.CONCEDE, Verb.WHIST, Verb.HALF, Verb.OPEN, Verb.CLOSED)
)
INVITE, SHARE, DECLINE = map(Move, _SHARING)


@lru_cache(maxsize=2048)
def _parse(text: str) -> Move:
    match text.lower().split():
        case ["dark", "pass" | "hold" | "bid" as verb, *rest]:
            return replace(_parse(" ".join((verb, *rest))), dark=True)
        case [verb] if verb in _BARE:
            return Move(Verb(verb))
        case ["bid", *words] if " ".join(words) in _BIDS:
            return Move(Verb.BID, bid=_BIDS[" ".join(words)])
        case ["declare", contract]:
            return Move(Verb.DECLARE, contract=Contract.parse(contract))
        case ["discard", first, second]:
            return Move.discard(Card.parse(first), Card.parse(second))
        case ["play", card]:
            return Move.play(Card.parse(card))
        case ["peek" | "look" | "show" | "handover" as verb, "0" | "1" | "2" | "3" as seat]:
            return Move(Verb(verb), seat=int(seat))
    raise NotationError(f"{text!r} is not a move")
