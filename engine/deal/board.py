"""The part of a deal that everyone at the table knows."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Cards
from engine.contracts import Contract
from engine.deal.auction import Auction
from engine.deal.play import Play
from engine.deal.whisting import Whisting
from engine.score.entries import Outcome
from engine.terms import Terms


class Phase(StrEnum):
    AUCTION = "auction"
    DISCARD = "discard"
    DECLARE = "declare"
    WHIST = "whist"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Board:
    terms: Terms
    phase: Phase
    auction: Auction
    contract: Contract | None = None  # None before it is named, and in an all-pass
    conceded: bool = False
    whisting: Whisting | None = None
    play: Play | None = None
    shown: frozenset[int] = frozenset()  # hands laid open with an offer
    handed_over: int | None = None
    agreed: tuple[int, ...] | None = None  # each player's tricks, where play was cut short

    @property
    def declarer(self) -> int | None:
        return None if self.phase is Phase.AUCTION else self.auction.holder

    @property
    def allpass(self) -> bool:
        return self.phase is not Phase.AUCTION and self.auction.holder is None

    @property
    def misere(self) -> bool:
        return self.contract is not None and self.contract.misere

    @property
    def talon_taken(self) -> bool:
        return self.declarer is not None and self.auction.standing is not None and not self.auction.standing.no_talon

    @property
    def multiplier(self) -> int:
        if self.declarer is None:
            return 1 << self.terms.dark_doublings if self.auction.dark_passers else 1
        return self.terms.bombs[self.declarer] * (2 if self.auction.dark else 1)

    @property
    def turn(self) -> int | None:
        """The seat whose call or card is due."""
        if self.phase is Phase.OVER:
            return None
        if self.play:
            return self.play.turn
        if self.whisting:
            return self.whisting.turn
        return self.auction.turn if self.phase is Phase.AUCTION else self.declarer

    @property
    def actor(self) -> int | None:
        """The player who makes the move that is due: in open play, not always the hand's owner."""
        return None if self.turn is None else self.controller(self.turn)

    def controller(self, seat: int) -> int:
        declarer = self.declarer
        if not self.play or declarer is None or seat in (declarer, self.terms.sitting_out):
            return seat
        if self.whisting and self.whisting.open:
            return self.whisting.whisters[0]
        if seat in (self.terms.dummy, self.handed_over):
            return next(other for other in self.terms.defenders(declarer) if other != seat)
        return seat

    @property
    def defence_plays_open(self) -> bool:
        if not self.play or not self.contract:
            return False
        return self.whisting.open if self.whisting else not (self.misere and self.auction.dark)

    @property
    def open_hands(self) -> frozenset[int]:
        """The seats whose cards lie face up."""
        seats = self.shown
        if self.play and self.defence_plays_open:
            waits = self.misere or self.terms.rules.expose == "after_declarer_lead"
            if self.play.started or not (waits and self.play.turn == self.declarer):
                seats |= {seat for seat in self.terms.order if seat != self.declarer}
            if self.misere and (self.terms.rules.misere_hand == "open" or not self.talon_taken):
                seats |= {seat for seat in self.terms.order if seat == self.declarer}
        return seats

    def sees(self, viewer: int | None, seat: int) -> bool:
        """Whether a player, or with None the public, may see a seat's cards."""
        if viewer == seat:
            return self.phase is not Phase.AUCTION or seat not in self.auction.blind
        if seat in self.open_hands:
            return True
        if viewer is not None and viewer == self.terms.sitting_out:
            return seat == (self.whisting.peeked if self.whisting else self.auction.shown_to_dealer)
        # A dark misère is defended closed, so the dummy is shown to its player alone.
        return seat == self.terms.dummy and not self.defence_plays_open and viewer == self.controller(seat) != seat

    @property
    def tricks(self) -> tuple[int, ...] | None:
        """Each player's tricks so far, the dummy's counted as the defender's; None where nothing is played."""
        if self.agreed or not self.play:
            return self.agreed
        tricks = list(self.play.taken[: self.terms.players])
        if self.terms.dummy is not None and self.declarer is not None:
            tricks[1 - self.declarer] += self.play.taken[self.terms.dummy]
        return tuple(tricks)

    def outcome(self, tricks: tuple[int, ...] | None, talon: Cards = ()) -> Outcome:
        """The deal as it is scored, were it to end with these tricks."""
        calls = self.whisting.calls if self.whisting else None
        talon = talon if self.talon_taken else ()
        dark_passers = self.auction.dark_passers if self.allpass else ()
        return Outcome(
            self.declarer,
            self.contract,
            calls,
            tricks,
            self.conceded,
            self.multiplier,
            talon,
            dark_passers,
            self.auction.shared,
        )
