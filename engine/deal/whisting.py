"""The defenders' calls (вист)."""

from dataclasses import dataclass, replace

from engine.contracts import Contract
from engine.errors import Rule
from engine.moves import CLOSED, HALF, OPEN, PASS, WHIST, Move, Verb
from engine.terms import Terms


def must_whist(terms: Terms, contract: Contract, dark: bool = False) -> bool:
    return (dark and contract.level == 6) or terms.stalingrad(contract)


def half_whist_exists(terms: Terms, contract: Contract) -> bool:
    return terms.rules.half_whist and contract.level <= 7


@dataclass(frozen=True, slots=True)
class Whisting:
    terms: Terms
    declarer: int
    contract: Contract
    compulsory: bool
    turn: int | None  # None once it is over
    calls: tuple[Verb | None, ...]  # each player's last
    dealer_looked: bool = False  # at a hand in the auction, so he may not whist
    choosing: bool = False  # the lone whister is to say open or closed
    open: bool = False
    peeked: int | None = None

    @staticmethod
    def start(terms: Terms, declarer: int, contract: Contract, dark: bool, dealer_looked: bool) -> "Whisting":
        first, compulsory = terms.defenders(declarer)[0], must_whist(terms, contract, dark)
        return Whisting(terms, declarer, contract, compulsory, first, (None,) * terms.players, dealer_looked)

    @property
    def whisters(self) -> tuple[int, ...]:
        return tuple(seat for seat, call in enumerate(self.calls) if call is Verb.WHIST)

    @property
    def candidates(self) -> tuple[Move, ...]:
        peeks = (Move(Verb.PEEK, seat=seat) for seat in self.terms.defenders(self.declarer))
        return (WHIST, PASS, OPEN, CLOSED, HALF, *peeks)

    def refusal(self, call: Move) -> Rule | None:
        if call.verb is Verb.HALF:
            if not self.terms.rules.half_whist:
                return Rule.NOT_IN_RULES
            return Rule.MUST_WHIST if self.compulsory else None if self._may_half() else Rule.HALF_WHIST
        if self.choosing:
            if call == CLOSED and self.terms.rules.lone_whist == "open":
                return Rule.MUST_OPEN
            return None if call in (OPEN, CLOSED) else Rule.WRONG_PHASE
        if call.verb is Verb.PEEK:
            first_look = self.turn == self.terms.sitting_out and self.peeked is None
            return None if first_look and call.seat in self.terms.defenders(self.declarer) else Rule.PEEK
        if call == PASS:
            return Rule.MUST_WHIST if self.compulsory else None
        return None if call == WHIST else Rule.WRONG_PHASE

    def after(self, call: Move) -> "Whisting":
        if call.verb is Verb.PEEK:
            return replace(self, peeked=call.seat)
        if call in (OPEN, CLOSED):
            return replace(self, turn=None, choosing=False, open=call == OPEN)
        calls = tuple(call.verb if seat == self.turn else last for seat, last in enumerate(self.calls))
        called = replace(self, calls=calls, choosing=False)
        defenders, whisters = self.terms.defenders(self.declarer), called.whisters
        if len(defenders) == 1 or self.turn not in defenders:
            return replace(called, turn=None, open=call == WHIST)
        partner = defenders[self.turn == defenders[0]]
        if calls[partner] is None or call == HALF:
            return replace(called, turn=partner)
        if len(whisters) == 1:
            return replace(called, turn=whisters[0], choosing=True)
        dealer_speaks = not whisters and self.terms.rules.dealer_whists and not self.dealer_looked
        return replace(called, turn=self.terms.sitting_out if dealer_speaks else None)

    def _may_half(self) -> bool:
        defenders = self.terms.defenders(self.declarer)
        if not half_whist_exists(self.terms, self.contract) or Verb.HALF in self.calls:
            return False
        if self.choosing:
            return self.turn == defenders[0] and self.terms.rules.whist_style == "gentleman"
        return self.turn == defenders[-1] and (len(defenders) == 1 or self.calls[defenders[0]] is Verb.PASS)
