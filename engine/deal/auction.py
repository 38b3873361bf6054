"""The auction (торговля)."""

from dataclasses import dataclass, replace

from engine.contracts import LADDER, MISERE, Bid
from engine.deal.invitation import Answer, Invitation
from engine.errors import Rule
from engine.moves import DECLINE, HOLD, INVITE, PASS, SHARE, Move, Verb
from engine.terms import Terms

_OPEN_CALLS = (PASS, HOLD, *(Move(Verb.BID, bid=bid) for bid in LADDER))
_DARK_CALLS = tuple(replace(call, dark=True) for call in _OPEN_CALLS)
_MISERE_CALL = Move(Verb.BID, bid=Bid(MISERE))
_MISERE_WITHOUT_TALON = Bid(MISERE, no_talon=True)


@dataclass(frozen=True, slots=True)
class Auction:
    terms: Terms
    turn: int | None  # None once it is over
    calls: tuple[tuple[int, Move], ...] = ()
    standing: Bid | None = None
    holder: int | None = None
    out: frozenset[int] = frozenset()
    blind: frozenset[int] = frozenset()  # the seats that have not seen their cards
    invitations: tuple[Invitation, ...] = ()

    @staticmethod
    def start(terms: Terms) -> "Auction":
        if terms.compulsory:
            return Auction(terms, None)
        blind = frozenset(terms.bidders if terms.rules.traits.dark_calls else ())
        return Auction(terms, terms.bidders[0], blind=blind)

    @property
    def dark(self) -> bool:
        """Whether the standing bid was made, and is still held, without seeing the cards."""
        return self.holder in self.blind

    @property
    def dark_passers(self) -> tuple[int, ...]:
        if self.terms.compulsory:
            return self.terms.bidders
        return tuple(seat for seat, call in self.calls if call.dark and call.verb is Verb.PASS)

    @property
    def lowest_level(self) -> int:
        return max(self.terms.lowest_level, 6 + self.terms.dark_doublings if self.dark_passers else 6)

    @property
    def invitation(self) -> Invitation | None:
        """The one that the dealer is to answer."""
        return self.invitations[-1] if self.invitations and self.invitations[-1].answer is Answer.AWAITED else None

    @property
    def shared(self) -> bool:
        """Whether the standing bid is a misère that the dealer has agreed to share."""
        return self.standing == _MISERE_CALL.bid and any(each.answer is Answer.AGREED for each in self.invitations)

    @property
    def dealer_looked(self) -> bool:
        return any(each.seen for each in self.invitations)

    @property
    def shown_to_dealer(self) -> int | None:
        """The seat whose hand he sees: from when he looks, until he declines or their misère is overcalled."""
        return self.invitations[-1].seat if self.dealer_looked and (self.invitation or self.shared) else None

    @property
    def candidates(self) -> tuple[Move, ...]:
        if self.invitation:
            return (DECLINE, Move(Verb.PEEK, seat=self.invitation.seat), SHARE)
        return (*_OPEN_CALLS, *(_DARK_CALLS if self.turn in self.blind else ()), INVITE)

    def refusal(self, call: Move) -> Rule | None:
        if asked := self.invitation:
            return None if call in (DECLINE, SHARE if asked.seen else Move(Verb.PEEK, seat=asked.seat)) else Rule.ANSWER
        if call.verb is Verb.INVITE:
            return self._invitation_refusal()
        if call.verb not in (Verb.PASS, Verb.BID, Verb.HOLD):
            return Rule.WRONG_PHASE
        if call.dark and self.turn not in self.blind:
            return Rule.DARK_SEEN if self.terms.rules.traits.dark_calls else Rule.NOT_IN_RULES
        if call.bid:
            return self._bid_refusal(call.bid, call.dark)
        if call.verb is Verb.HOLD:
            return self._hold_refusal()
        return Rule.DARK_PASS if call.dark and self.standing else None

    def after(self, call: Move) -> "Auction":
        seat = self.turn
        assert seat is not None
        if self.invitation:
            return self._answered(self.invitation, call)
        if call.verb is Verb.INVITE:
            invitations = (*self.invitations, Invitation(seat))
            return replace(self, turn=self.terms.sitting_out, blind=self.blind - {seat}, invitations=invitations)
        standing, holder, out = self.standing, self.holder, self.out
        if call.verb is Verb.PASS:
            out |= {seat}
        else:
            standing, holder = call.bid or standing, seat
            assert standing
            if not (self.terms.rules.no_talon_bids and standing.step < _MISERE_WITHOUT_TALON.step):
                out |= {other for other in self.terms.bidders if other != seat and self._bid_misere(other)}
        blind = self.blind if call.dark and call.verb is not Verb.PASS else self.blind - {seat}
        rivals = [other for other in self.terms.defenders(seat) if other not in out and other != holder]
        turn, calls = rivals[0] if rivals else None, (*self.calls, (seat, call))
        return Auction(self.terms, turn, calls, standing, holder, out, blind, self.invitations)

    def _answered(self, asked: Invitation, reply: Move) -> "Auction":
        earlier = self.invitations[:-1]
        if reply.verb is Verb.PEEK:
            return replace(self, invitations=(*earlier, replace(asked, seen=True)))
        answered = replace(asked, answer=Answer.AGREED if reply == SHARE else Answer.DECLINED)
        resumed = replace(self, turn=asked.seat, invitations=(*earlier, answered))
        return resumed.after(_MISERE_CALL) if reply == SHARE else resumed

    def _invitation_refusal(self) -> Rule | None:
        if not self.terms.rules.shared_misere or self.terms.sitting_out is None:
            return Rule.NOT_IN_RULES
        if self.dealer_looked or any(each.seat == self.turn for each in self.invitations):
            return Rule.INVITE
        return self.refusal(_MISERE_CALL)

    def _bid_misere(self, seat: int | None) -> bool:
        return any(caller == seat and call.bid and call.bid.contract.misere for caller, call in self.calls)

    def _hold_refusal(self) -> Rule | None:
        if not self.terms.rules.hold:
            return Rule.NOT_IN_RULES
        if self._bid_misere(self.turn):
            return Rule.MISERE_STAYS
        remaining = [seat for seat in self.terms.bidders if seat not in self.out]
        if not self.standing or self.standing.contract.misere or remaining != [self.turn, self.holder]:
            return Rule.HOLD
        return None

    def _bid_refusal(self, bid: Bid, dark: bool) -> Rule | None:
        rules, standing, game = self.terms.rules, self.standing, bid.contract
        if bid.no_talon and not rules.no_talon_bids:
            return Rule.NOT_IN_RULES
        if standing and bid.step <= standing.step:
            return Rule.BID_HIGHER
        if standing and standing.contract.misere and self.dark and game.level != 10 and not (dark and game.level == 9):
            return Rule.DARK_MISERE
        if self._bid_misere(self.turn):
            return None if game.misere else Rule.MISERE_STAYS
        if game.misere:
            return Rule.MISERE_FIRST if any(caller == self.turn for caller, _ in self.calls) else None
        if game.level < self.lowest_level:
            return Rule.BID_LEVEL
        return None if rules.jumps or bid in self._next_steps() else Rule.NO_JUMPS

    def _next_steps(self) -> tuple[Bid, Bid]:
        """The next bid, and the next with the talon: nobody has to climb through the bids without it."""
        lowest = self.lowest_level
        above = [
            bid for bid in LADDER[self.standing.step + 1 if self.standing else 0 :] if bid.contract.level >= lowest
        ]
        return above[0], next(bid for bid in above if not bid.no_talon)
