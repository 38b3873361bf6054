"""The play of the ten tricks."""

from dataclasses import dataclass

from engine.cards import Card, Cards, Suit, playable, strength
from engine.errors import Rule

TRICKS = 10


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    talon: Card | None = None  # the card turned before it, in an all-pass
    plays: tuple[tuple[int, Card], ...] = ()
    winner: int | None = None

    @property
    def led(self) -> Suit | None:
        if self.talon:
            return self.talon.suit
        return self.plays[0][1].suit if self.plays else None


@dataclass(frozen=True, slots=True)
class Play:
    """Holds no card that is not on the table or in a finished trick."""

    order: tuple[int, ...]  # the hands in play, clockwise from the first
    trump: Suit | None
    talon_owner: int | None  # who takes a trick in which the turned card is unbeaten
    taken: tuple[int, ...]  # tricks, by seat
    trick: Trick
    done: tuple[Trick, ...] = ()

    @property
    def left(self) -> int:
        return TRICKS - len(self.done)

    @property
    def started(self) -> bool:
        return bool(self.done or self.trick.plays)

    @property
    def turn(self) -> int:
        return self.order[(self.order.index(self.trick.leader) + len(self.trick.plays)) % len(self.order)]

    @property
    def played(self) -> tuple[tuple[int, Card], ...]:
        return tuple(play for trick in (*self.done, self.trick) for play in trick.plays)

    def shown_out(self, seat: int) -> set[Suit]:
        """The suits that this hand has failed to follow."""
        plays = ((trick.led, card) for trick in (*self.done, self.trick) for own, card in trick.plays if own == seat)
        return {led for led, card in plays if led is not None and card.suit is not led}

    def playable(self, hand: Cards) -> Cards:
        return playable(hand, self.trick.led, self.trump)

    def refusal(self, hand: Cards, card: Card) -> Rule | None:
        if card not in hand:
            return Rule.NOT_HELD
        allowed = self.playable(hand)
        if card in allowed:
            return None
        return Rule.FOLLOW_SUIT if allowed[0].suit is self.trick.led else Rule.MUST_TRUMP

    def after(self, card: Card, talon: Cards = ()) -> "Play":
        """`talon` is the two cards that open the first two tricks, where they do."""
        trick = Trick(self.trick.leader, self.trick.talon, (*self.trick.plays, (self.turn, card)))
        if len(trick.plays) < len(self.order):
            return Play(self.order, self.trump, self.talon_owner, self.taken, trick, self.done)
        winner = self._winner(trick)
        done = (*self.done, Trick(trick.leader, trick.talon, trick.plays, winner))
        taken = tuple(count + (seat == winner) for seat, count in enumerate(self.taken))
        following = Trick(self.order[0] if trick.talon else winner, talon[1] if talon and len(done) == 1 else None)
        return Play(self.order, self.trump, self.talon_owner, taken, following, done)

    def _winner(self, trick: Trick) -> int:
        led, plays = trick.led, trick.plays
        assert led is not None
        if trick.talon and self.talon_owner is not None:
            plays += ((self.talon_owner, trick.talon),)
        return max(plays, key=lambda play: strength(play[1], led, self.trump))[0]
