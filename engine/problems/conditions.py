"""Settles who plays what and who leads, from all that the prose claims, and notes what was not used."""

import re
from collections.abc import Mapping

from engine.cards import DECK, Card, Cards
from engine.contracts import MISERE, Bid, Contract
from engine.deal.play import TRICKS
from engine.problems.claims import (
    ASKED,
    GUESSED,
    IMPLIED,
    IN_TITLE,
    MAYBE_A_CARD,
    QUOTED,
    ProseClaim,
    ProseClaims,
    Topic,
)
from engine.problems.phrases import Order, ProseTerm, read_terms
from engine.problems.problem import Assumption, Compass, GameKind, Point, ProblemError, ProblemFault
from engine.problems.scanning import Scan
from engine.problems.seating import SeatPlan
from engine.problems.vocabulary import Centre
from engine.spelling import ACE, TEN


class Conditions:
    """Whatever the prose leaves unsaid is None. Raises ProblemError where it says two things equally firmly."""

    def __init__(self, found: Scan, seating: SeatPlan, hands: Mapping[Compass, Cards]) -> None:
        title = "".join(f"{line}\n" for line in found.title)
        self._text = title + "".join(f"{line}\n" for line in found.prose)
        self._terms = read_terms(self._text, len(title) if hands else 0, seating)
        self._claims, self._seating, self._hands = ProseClaims(self._terms).on, seating, hands
        self._used: set[ProseTerm] = set()
        self.assumptions: list[Assumption] = []
        self.four_players = any(term.kind == "f" for term in self._terms)
        self.talon: Cards = self._pile("talon", written="talon" in found.piles)
        self.discard: Cards = self._pile("discard", written="discard" in found.piles)
        self.order = self._order()
        self.leader, self.lead_after = self._lead()
        self.declarer = self._declarer()

    def _best(self, topic: Topic, below: int = 2 * QUOTED) -> ProseClaim | None:
        """The firmest claim. Those that agree with it are used with it."""
        claims = [claim for claim in self._claims[topic] if claim.doubt < below]
        if not claims:
            return None
        least = min(claim.doubt for claim in claims)
        best, *rivals = (claim for claim in claims if claim.doubt == least)
        if rival := next((claim for claim in rivals if claim.value != best.value), None):
            if topic in ("game", "declarer") and self._is_auction(least):
                best = rivals[-1]
            elif least >= MAYBE_A_CARD or (least >= ASKED and topic != "game"):
                return None
            else:
                raise self._conflict(best, rival)
        if best.value is None:
            raise ProblemError(
                ProblemFault.NO_SUCH_SEAT, text=next(term.text for term in best.terms if term.kind == "S")
            )
        self._use(topic, best.value)
        return best

    def _use(self, topic: Topic, value: object) -> None:
        """A contract beside a seat or a lead is a topic of its own."""
        terms = (term for claim in self._claims[topic] if claim.value == value for term in claim.terms)
        self._used.update(term for term in terms if topic in ("game", "talon", "discard") or term.kind not in "CA")

    def _conflict(self, *claims: ProseClaim) -> ProblemError:
        first, second = (self._text[claim.terms[0].start : claim.terms[-1].end][:40] for claim in claims)
        return ProblemError(ProblemFault.CONFLICT, first=first, second=second)

    def _is_auction(self, doubt: int) -> bool:
        """Whether the bids rise and someone passes."""
        bids = sorted(
            (claim for claim in self._claims["game"] if claim.doubt == doubt), key=lambda bid: bid.terms[0].start
        )
        games = [claim.value for claim in bids if claim.value.game is not GameKind.ALL_PASS]
        steps = [Bid(Contract(level, trump) if level else MISERE).step for _game, trump, level in games]
        passed = any(term.kind == "w" for term in self._terms)
        if not (doubt in (IMPLIED, IMPLIED + IN_TITLE) and passed and steps and steps == sorted(steps)):
            return False
        self.assumptions = [Assumption.LAST_BID]
        return True

    def _pile(self, topic: Topic, *, written: bool) -> Cards:
        best = None if written else self._best(topic, below=ASKED)
        return best.value if best else ()

    def _order(self) -> Order:
        self._claims["game"].sort(key=lambda claim: claim.terms[0].start)
        self._claims["game"] = [claim for claim in self._claims["game"] if not self._is_card(claim)]
        trumps = [claim.doubt for claim in self._claims["trump"]]
        # A trump that is stated outweighs a contract that is only wondered about.
        game = self._best("game", below=MAYBE_A_CARD if trumps and min(trumps) < ASKED else 2 * QUOTED)
        if game:
            for trump in self._claims["trump"]:
                if trump.value.trump != game.value.trump and trump.doubt == game.doubt == 0:
                    raise self._conflict(game, trump)
            self._use("trump", Order(GameKind.TRICKS, game.value.trump))
            self._use("level", game.value.level)
        unread = [claim for claim in self._claims["unread_game"] if claim.terms[0] not in self._used]
        if game and not (unread and unread[0].doubt < game.doubt >= GUESSED):
            return Order(*game.value)
        if not game and (named := self._best("trump", below=QUOTED)):
            level = self._best("level", below=QUOTED)
            return Order(GameKind.TRICKS, named.value.trump, level.value if level else None)
        if unread and unread[0].doubt < QUOTED:
            raise ProblemError(ProblemFault.BAD_CONTRACT, text=unread[0].value[:40])
        return Order(*game.value) if game else Order(GameKind.UNNAMED)

    def _is_card(self, game: ProseClaim) -> bool:
        """Whether 7♦ is one that was played: in a line of play, or led by the player who holds it."""
        term = game.terms[0]
        if term.kind != "A" or term.suit is None or game.doubt < MAYBE_A_CARD:
            return False
        card = DECK[8 * term.suit + term.ranks[0]]
        leads = [claim.value.seat for claim in self._claims["first_card"] if term in claim.terms]
        return term.quoted or any(seat not in self._hands or card in self._hands[seat] for seat in leads)

    def _lead(self) -> tuple[Compass | None, int | None]:
        """A lead that is stated outweighs what follows from the deal, which in an ending says nothing."""
        points, claims = self._seating.points, self._claims
        for at, claim in enumerate(claims["dealer"]):
            if isinstance(claim.value, Point):
                claims["dealer"][at] = claim._replace(value=Compass(points.index(Point((claim.value + 1) % 4))))
        whole = all(len(hand) >= TRICKS for hand in self._hands.values())
        claims["leader"] += claims["dealer"] if whole else []
        after = self._least("lead_after")
        self._by_leader = self._best("leader", below=after + 1 if self._claims["declarer"] else 2 * QUOTED)
        if self._by_leader and self._by_leader.doubt < after and self._claims["declarer"]:
            return self._by_leader.value, None
        self._by_steps = self._best("lead_after")
        return self._by_leader.value if self._by_leader else None, self._by_steps.value if self._by_steps else None

    def _least(self, topic: Topic) -> int:
        return min((claim.doubt for claim in self._claims[topic]), default=2 * QUOTED)

    def _declarer(self) -> Compass | None:
        claims = self._claims
        if Centre.DECLARER in self._seating.named:
            self._use("declarer", seat := self._seating.named[Centre.DECLARER])
            return seat
        if self.order.game is GameKind.ALL_PASS:
            claims["defender"] = []
        if len(defenders := {claim.value for claim in claims["defender"]} - {None}) == 2:
            last = max(claims["defender"], key=lambda claim: claim.doubt)
            claims["declarer"].append(ProseClaim(min({*Compass} - defenders), last.doubt + IMPLIED + 2, last.terms))
        # «Сколько возьмёт Запад?» may be asked about a defender, if there is a contract to defend against.
        if not self.order.level and self.order.game is not GameKind.MISERE:
            claims["declarer"] += [claim._replace(doubt=claim.doubt + IMPLIED + 3) for claim in claims["asked_about"]]
        claims["declarer"] = [claim for claim in claims["declarer"] if self._is_of_the_game(claim)]
        if best := self._best("declarer", below=QUOTED + IMPLIED):
            if best.doubt in (GUESSED, GUESSED + IN_TITLE, GUESSED + ASKED, MAYBE_A_CARD, MAYBE_A_CARD + IN_TITLE):
                self.assumptions.append(Assumption.DECLARER_BESIDE_CONTRACT)
            return Compass(best.value)
        return None if self.leader is None or self.lead_after is None else self.leader.after(-self.lead_after)

    def _is_of_the_game(self, declarer: ProseClaim) -> bool:
        """Who bid some other contract is not thereby the declarer of this one."""
        games = [term.order for term in declarer.terms if term.kind in "CA"]
        return not games or self.order in games

    def usual_declarer(self) -> Compass | None:
        """South, unless he defends, or the text speaks of another in words that were not understood."""
        south = self._seating.south
        defends = {claim.value for claim in self._claims["defender"]}
        others = {term.seat for term in self._terms if term.telling and term not in self._used and not term.quoted}
        return None if south in defends or others - defends - {south, None} else south

    def leader_with(self, declarer: Compass | None) -> Compass | None:
        """Once the declarer is settled."""
        for topic in ("declarer", "asked_about"):
            self._use(topic, declarer)
        for seat in {*Compass} - {declarer}:
            self._use("defender", seat)
        leader = self.leader
        if declarer is not None and self.lead_after is not None:
            if leader not in (None, declarer.after(self.lead_after)) and self._by_leader and self._by_steps:
                raise self._conflict(self._by_leader, self._by_steps)
            leader = declarer.after(self.lead_after)
        if leader is None:
            holders = (
                seat
                for claim in self._first_cards()
                for seat in self._hands
                if self._fitting(claim, seat, exactly=True)
            )
            leader = next(holders, None)
        whole = len(self._hands) == 3 and all(len(hand) >= TRICKS for hand in self._hands.values())
        if leader is None and whole:
            leader = self._seating.first_hand
        self._use("leader", leader)
        if declarer is not None and leader is not None:
            self._use("lead_after", (leader - declarer) % 3)
        return leader

    def _first_cards(self) -> list[ProseClaim]:
        """One that is only wondered about counts if nothing else says who leads."""
        below = ASKED if min(self._least("leader"), self._least("lead_after")) < ASKED else QUOTED
        return [
            claim for claim in self._claims["first_card"] if claim.doubt < below and claim.terms[0] not in self._used
        ]

    def _fitting(self, claim: ProseClaim, seat: Compass | None, *, exactly: bool = False) -> list[Card]:
        _seat, rank, suit = claim.value
        if suit is None and any(term.kind == "z" for term in claim.terms):
            suit = self.order.trump
        if exactly and None in (rank, suit):
            return []
        hand = DECK if seat is None else self._hands.get(seat, DECK)
        ranks = [{rank}, {TEN, ACE}] if re.search(r"(?i)(?<!\w)[tт](?!\w)", claim.terms[0].text) else [{rank}]
        fitting = ([card for card in hand if suit in (None, card.suit) and {None, card.rank} & each] for each in ranks)
        return next(filter(None, fitting), [])

    def first_card(self, leader: Compass | None, held: Cards | None = None) -> Card | None:
        """If what is said of it fits just one card. `held` are those that he may lead."""
        for claim in self._first_cards():
            if claim.value.seat in (None, leader):
                cards = [card for card in self._fitting(claim, leader) if held is None or card in held]
                if not cards:
                    words = self._text[claim.terms[0].start : claim.terms[-1].end]
                    raise ProblemError(ProblemFault.NOT_HELD, seat=leader, text=words[:40])
                if len(cards) == 1:
                    self._used.update(claim.terms)
                    return cards[0]
        return None

    def passed_over(self) -> tuple[str, ...]:
        """The words around each seat, card, suit or contract that was not used, up to those that were."""
        spans: list[list[int]] = []
        start, telling, joined = 0, False, False
        for term in self._terms:
            if term.kind in ",;" or (term in self._used and (term.kind.isupper() or term.telling)):
                if telling and joined:
                    spans[-1][1] = term.start
                elif telling:
                    spans.append([start, term.start])
                start, telling, joined = term.end, False, telling and term.kind == ","
            else:
                telling |= term.telling
        return tuple(dict.fromkeys(self._text[start:end].strip(" :-") for start, end in spans))
