"""A line entered by taps. The answers so far lead to the next question, so nothing is stored until the last."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from bot.club.paper.deal_lines import TALONS, seated_tricks
from bot.club.paper.deals import most_for_the_dealer, suit_matters
from bot.club.paper.faults import Slip, demand
from bot.club.paper.notes import ByHand, Call, Mark, NextDeal, Note, ToldDeal
from engine.contracts import Contract
from engine.deal.play import TRICKS
from engine.deal.whisting import half_whist_exists, must_whist
from engine.terms import Terms

ALLPASS, FINE, DEALER, CONCEDED, TALON, NOBODY = "a", "f", "d", "c", "t", "n"
DARK, NO_TALON, SHARED = "D", "N", "H"  # after a contract
_FINES = (1, 2, 3, 4, 5, 10)
_CALLS: dict[str, Call | None] = {"w": "whist", "p": "pass", "h": "half", "x": None}

Topic = Literal["who", "game", "calls", "tricks", "defence", "dark", "fined", "fine", "dealer"]


class TapQuestion(NamedTuple):
    topic: Topic
    answers: Sequence[str]
    deal: ToldDeal  # as far as it is known; its tricks are in `tricks`
    tricks: dict[int, int]
    seat: int = 0  # whom it is about


class _UnansweredError(Exception):
    def __init__(self, question: TapQuestion) -> None:
        self.question = question


def next_step(terms: Terms, answers: Sequence[str]) -> TapQuestion | Note:
    try:
        return _Interview(terms, iter(answers)).note()
    except _UnansweredError as stop:
        return stop.question


def game_of(answer: str) -> ToldDeal:
    """Without its declarer."""
    contract = answer.rstrip(DARK + NO_TALON + SHARED).replace("m", "misere")
    return ToldDeal(
        contract=contract, no_talon=NO_TALON in answer, shared=SHARED in answer, dark=(0,) * (DARK in answer)
    )


def calls_of(answer: str) -> tuple[Call | None, ...]:
    return tuple(_CALLS[letter] for letter in answer)


class _Interview:
    def __init__(self, terms: Terms, given: Iterator[str]) -> None:
        self._terms, self._given = terms, given
        self._deal, self._tricks = ToldDeal(), dict[int, int]()

    def _ask(self, topic: Topic, offered: Iterable[object], seat: int = 0) -> str:
        answers = list(map(str, offered))
        if (answer := next(self._given, None)) is None:
            raise _UnansweredError(TapQuestion(topic, answers, self._deal, self._tricks, seat))
        demand(answer in answers, Slip.CHANGED)
        return answer

    def _count(self, topic: Topic, seat: int, most: int = TRICKS) -> None:
        left = min(most, TRICKS - sum(self._tricks.values()))
        self._tricks[seat] = int(self._ask(topic, range(left + 1), seat)) if left else 0

    def note(self) -> Note:
        terms, everyone = self._terms, range(self._terms.players)
        who = self._ask("who", [*(() if terms.compulsory else sorted(terms.bidders)), ALLPASS, FINE, DEALER])
        if who == FINE:
            seat = int(self._ask("fined", everyone))
            return ByHand(marks=(Mark(column="mountain", seat=seat, amount=int(self._ask("fine", _FINES, seat))),))
        if who == DEALER:
            return NextDeal(dealer=int(self._ask("dealer", everyone)))
        return self._allpass() if who == ALLPASS else self._contract(int(who))

    def _allpass(self) -> ToldDeal:
        terms, seats = self._terms, sorted(self._terms.bidders)
        if terms.rules.traits.dark_calls and not terms.compulsory:
            some = ("".join(map(str, each)) for size in (1, 2, 3) for each in combinations(seats, size))
            self._deal.dark = tuple(map(int, self._ask("dark", [NOBODY, *some]).strip(NOBODY)))
        if terms.sitting_out is not None:
            self._count("tricks", terms.dealer, most_for_the_dealer(terms))
        for seat in seats[:-1]:
            self._count("tricks", seat)
        self._tricks[seats[-1]] = TRICKS - sum(self._tricks.values())
        self._deal.tricks = tuple(self._tricks[seat] for seat in range(terms.players))
        return self._deal

    def _contract(self, declarer: int) -> ToldDeal:
        terms = self._terms
        self._deal.declarer = declarer
        self._deal = deal = game_of(self._ask("game", _games(terms), declarer))
        deal.declarer, deal.dark = declarer, (declarer,) * len(deal.dark)
        contract, defenders = Contract.read(deal.contract), terms.defenders(declarer)
        if not contract.misere:
            self._calls(declarer, contract)
        whisters = [seat for seat, call in enumerate(deal.calls or ()) if call == "whist"]
        if deal.conceded or (deal.calls and not whisters):
            return deal
        for seat in whisters:
            self._count("tricks" if len(whisters) == 2 else "defence", seat)
        if not whisters:
            self._count("tricks", declarer)
            if not contract.misere and len(defenders) == 2:
                self._count("tricks", defenders[1])
        self._tricks[declarer if whisters else defenders[0]] = TRICKS - sum(self._tricks.values())
        deal.tricks = seated_tricks(terms, declarer, self._tricks)
        return deal

    def _calls(self, declarer: int, contract: Contract) -> None:
        """A talon that earns whists is marked on the same screen, so that one that earns none costs no tap."""
        terms, deal = self._terms, self._deal
        uncalled = "x" * terms.players
        offered = [uncalled] if terms.checked(contract) else list(_whists(terms, declarer, contract, bool(deal.dark)))
        offered += [CONCEDED] * terms.rules.concession
        talons = [f"{TALON}{worth}" for worth in (1, 2, 3)] * (terms.rules.talon_bonus and not deal.no_talon)
        answer = self._ask("calls", offered + talons) if len(offered + talons) > 1 else offered[0]
        if answer in talons:
            deal.talon = TALONS[int(answer[1])]
            answer = self._ask("calls", offered) if len(offered) > 1 else offered[0]
        deal.conceded = answer == CONCEDED
        deal.calls = None if answer in (CONCEDED, uncalled) else calls_of(answer)


def _games(terms: Terms) -> Iterator[str]:
    rules, levels = terms.rules, [str(level) for level in range(terms.lowest_level, TRICKS + 1)]
    yield from (*levels, "m")
    if "6" in levels and suit_matters(terms, Contract.read("6")):
        yield "6s"
    if rules.traits.dark_calls:
        yield from (game + DARK for game in (*levels, "m"))
    if rules.no_talon_bids:
        yield from (game + NO_TALON for game in (*levels, "m") if game in ("9", "m"))
    if rules.shared_misere and terms.sitting_out is not None:
        yield "m" + SHARED


def _whists(terms: Terms, declarer: int, contract: Contract, dark: bool) -> Iterator[str]:
    """A letter for each seat. A half-whist that is returned scores as a pass, but for gentleman's whist."""
    defenders, gentleman = terms.defenders(declarer), terms.rules.whist_style == "gentleman"
    half = half_whist_exists(terms, contract)
    said = ["w", "p", *["h"] * half] if len(defenders) == 1 else ["ww", "wp", "pw", "pp", *["ph"] * half]
    if len(defenders) == 2 and half and gentleman:
        said += ["hp", "wh", "hw"]
    if terms.sitting_out is not None and terms.rules.dealer_whists:
        said.append("ppw")
    for letters in said[:1] if must_whist(terms, contract, dark) else said:
        by_seat = dict(zip((*defenders, terms.dealer), letters, strict=False))
        yield "".join(by_seat.get(seat, "x") for seat in range(terms.players))
