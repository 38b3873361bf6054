"""A position with all cards open."""

from collections import Counter
from dataclasses import dataclass, replace

from engine.cards import Card, Cards, Suit, playable, strength
from engine.errors import IllegalMoveError, Rule

Hands = tuple[Cards, Cards, Cards]


class PositionError(ValueError):
    """A position that cannot arise in play."""


@dataclass(frozen=True, slots=True)
class Position:
    """`hands` are clockwise and hold the cards not yet played; `trick` is on the table, the leader's card first.

    An all-pass is a misère whose `declarer` is the player asked about. `talon` holds the talon cards still to lead,
    this trick's first, and while it lasts `leader` is the first hand. They only set the suit, unless `talon_wins`,
    as at a table of four, where an unbeaten one takes the trick for the dealer.
    """

    hands: Hands
    declarer: int
    leader: int
    trump: Suit | None = None
    misere: bool = False
    trick: Cards = ()
    talon: Cards = ()
    talon_wins: bool = False

    def __post_init__(self) -> None:
        if len(self.hands) != 3:
            raise PositionError(f"there must be three hands, not {len(self.hands)}")
        for role, seat in (("declarer", self.declarer), ("leader", self.leader)):
            if seat not in (0, 1, 2):
                raise PositionError(f"the {role} must be 0, 1 or 2, not {seat!r}")
        if self.misere and self.trump is not None:
            raise PositionError("a misère has no trump")
        if len(self.trick) > 2:
            raise PositionError("an unfinished trick has at most two cards")
        cards = (*self.hands[0], *self.hands[1], *self.hands[2], *self.trick, *self.talon)
        if len(set(cards)) < len(cards):
            raise PositionError(f"{Counter(cards).most_common(1)[0][0]} appears twice")
        sizes = [len(hand) + ((seat - self.leader) % 3 < len(self.trick)) for seat, hand in enumerate(self.hands)]
        if len(set(sizes)) > 1:
            raise PositionError("the hands are unequal: {}, {} and {} cards".format(*sizes))
        if self.talon and not (self.misere and len(self.talon) <= min(2, sizes[0])):
            raise PositionError("only an all-pass has talon leads: at most two, and no more than there are tricks")
        for order, card in enumerate(self.trick):
            if card not in playable((card, *self.hands[(self.leader + order) % 3]), self.led, self.trump):
                raise PositionError(f"{card} is on the table, but its player had to follow suit or trump")

    @property
    def turn(self) -> int:
        return (self.leader + len(self.trick)) % 3

    @property
    def led(self) -> Suit | None:
        """The suit to follow, if there is one yet."""
        first = self.talon or self.trick
        return first[0].suit if first else None

    @property
    def legal(self) -> Cards:
        """Empty when the play is over."""
        return playable(self.hands[self.turn], self.led, self.trump)

    @property
    def tricks_left(self) -> int:
        """The current trick included."""
        return len(self.hands[self.turn])

    def taker(self, card: Card) -> int | None:
        """The seat that takes the trick if `card` is played; None if the trick goes on, or the talon takes it."""
        if len(self.trick) < 2:
            return None
        trick = (*self.trick, card)
        led = (self.talon or trick)[0].suit
        best = max(trick + self.talon[: self.talon_wins], key=lambda played: strength(played, led, self.trump))
        # A suit set by the talon may be followed by no one.
        return (self.leader + trick.index(best)) % 3 if best in trick and strength(best, led, self.trump) > 7 else None

    def play(self, card: Card) -> "Position":
        hand = self.hands[self.turn]
        if card not in hand:
            raise IllegalMoveError(Rule.NOT_HELD)
        if card not in (legal := self.legal):
            raise IllegalMoveError(Rule.FOLLOW_SUIT if legal[0].suit == self.led else Rule.MUST_TRUMP)
        first, second, third = (tuple(held for held in hand if held != card) for hand in self.hands)
        if len(self.trick) < 2:
            return replace(self, hands=(first, second, third), trick=(*self.trick, card))
        taker = self.taker(card)
        leader = self.leader if self.talon or taker is None else taker
        return replace(self, hands=(first, second, third), leader=leader, trick=(), talon=self.talon[1:])
