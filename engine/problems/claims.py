"""What each turn of phrase says about a problem, and how firmly. The patterns are over the kinds in `phrases`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from engine.cards import DECK, Cards, Suit
from engine.problems.phrases import Order, ProseTerm
from engine.problems.problem import Compass, GameKind
from engine.problems.vocabulary import Nth, Side

# `lead_after` is the steps from the declarer to the leader, and `asked_about` the one whose tricks are wanted.
Topic = Literal[
    "game", "trump", "level", "unread_game", "declarer", "defender", "asked_about",
    "leader", "dealer", "lead_after", "first_card", "talon", "discard",
]  # fmt: skip

# Doubts. Of the claims on a topic the least doubtful is believed.
STATED, NAMED, IMPLIED, GUESSED, MAYBE_A_CARD = 0, 10, 20, 30, 65
IN_TITLE, ASKED, QUOTED = 5, 40, 100
_THIRD_PERSON = re.compile(r"(?:ет|ла?|s|bid|declared|called|went)$", re.IGNORECASE)
_CARD = r"(?P<card>\.?(?:[KA]|U,?R|z[RK]?|[RU]z?)|,[KAR](?=[,;]))?"


class ProseClaim(NamedTuple):
    value: Any
    doubt: int
    terms: tuple[ProseTerm, ...]


class FirstCard(NamedTuple):
    """Whatever was said of it: «в пику», «тузом» or both."""

    seat: Compass | None
    rank: int | None
    suit: Suit | None


class ProseClaims:
    def __init__(self, terms: list[ProseTerm]) -> None:
        self.on: dict[Topic, list[ProseClaim]] = defaultdict(list)
        self._terms = terms
        self._contracts_spelled_as_cards()
        self._take_out(
            r"(?:(?P<seat>S)[.&t]{0,3})?(?P<pile>[xy])[.,]?(?P<cards>[KARUV](?:[&,]?[KARUV]){0,3})", self._pile
        )
        self._take_out(r"(?P<cards>[KARU](?:&?[KARU]){0,3})(?P<pile>[xy])(?=[,;])", self._pile)
        self._take_out(r"(?P<seat>S)(?:[.w]{0,2}|,(?=H[,;]))(?P<hand>H(?:(?<=,H),(?=[pb]))?)(?!S)", self._place)
        self._take_out(r"(?P<seat>S)(?P<hand>H)|(?<!l)(?P<hand2>H)[.w]?(?P<seat2>S)", self._place)
        self._take_out(r"(?<!l)(?P<hand>H)(?!v)", self._place)
        self._lines_of_play()
        codes, at = self._codes, 0
        while at < len(codes):
            matches = ((found, rule) for pattern, rule in _RULES if (found := pattern.match(codes, at)))
            if match := next(matches, None):
                match[1](self, match[0])
            at = match[0].end() if match else at + 1
        self._games()

    @property
    def _codes(self) -> str:
        return "".join(term.kind for term in self._terms)

    def _group(self, found: re.Match[str], name: str) -> list[ProseTerm]:
        names = [each for each in (name, f"{name}2") if found.groupdict().get(each)]
        return self._terms[found.start(names[0]) : found.end(names[0])] if names else []

    def _claim(self, topic: Topic, value: object, doubt: int, terms: Sequence[ProseTerm]) -> None:
        doubt += IN_TITLE * terms[0].in_title + ASKED * terms[-1].asked + QUOTED * terms[0].quoted
        self.on[topic].append(ProseClaim(value, doubt, tuple(terms)))

    def _take_out(self, pattern: str, rule: Any) -> None:
        """A rule gives the terms that are done with, so that the sentence may be read without them."""
        done = {term for found in re.finditer(pattern, self._codes) for term in rule(found)}
        self._terms = [term for term in self._terms if term not in done]

    def _contracts_spelled_as_cards(self) -> None:
        if not re.search("C|[pb]S?A|SA", self._codes):
            for found in re.finditer("[pb]S?K", self._codes):
                if (term := self._terms[found.end() - 1]).order:
                    term.kind = "A"

    def _pile(self, found: re.Match[str]) -> list[ProseTerm]:
        (word,), said, seat = (self._group(found, name) for name in ("pile", "cards", "seat"))
        all_pass = any(term.order == Order(GameKind.ALL_PASS) for term in self._terms)
        for end in range(len(said), 0, -1):
            cards = _two_cards(said[:end])
            if said[end - 1].kind not in ",&" and len(cards) in ((1, 2) if word.kind == "y" and all_pass else (2,)):
                negated = "n" in found.string[max(0, found.start() - 2) : found.start()]
                self._claim("talon" if word.kind == "y" else "discard", cards, QUOTED * negated, [word, *said[:end]])
                if seat:
                    self._claim("declarer", seat[0].seat, IMPLIED + 1, seat)
                return said[:end]
        return []

    def _place(self, found: re.Match[str]) -> list[ProseTerm]:
        """«Юг на второй руке» leaves the lead with the seat before him."""
        seat, (hand, *comma) = self._group(found, "seat"), self._group(found, "hand")
        steps = -Nth(hand.name).value % 3
        if not seat:
            self._claim("lead_after", steps, IMPLIED, [hand])
        elif seat[0].seat is not None:
            self._claim(
                "dealer", seat[0].seat.after(steps), IMPLIED, sorted([*seat, hand], key=lambda term: term.start)
            )
        return [hand, *comma, *(self._terms[found.start("hand") - 1 : found.start("hand")] if comma else ())]

    def _lines_of_play(self) -> None:
        """A sentence with a trick's worth of cards tells how the play went, and its cards set nothing."""
        for found in re.finditer("[^;]+", self._codes):
            terms, kinds = self._terms[found.start() : found.end()], re.sub("pS?A", "", found[0])
            count = sum(len(term.ranks) for term in terms if term.kind == "K") + kinds.count("A")
            if count >= 3 and ("K" in kinds or not re.search("[wbC]", kinds)):
                first = re.search("(?<!p)(?<!pS)[KA]", found[0])
                for term in terms[first.start() if first else 0 :]:
                    term.quoted = True

    def _seat_before(self, at: int, *, far: bool = False) -> list[ProseTerm]:
        """The last one in this sentence, or however `far` back."""
        start = 0 if far else self._codes.rfind(";", 0, at) + 1
        return [term for term in self._terms[start:at] if term.kind == "S"][-1:]

    def lead(self, found: re.Match[str]) -> None:
        said, seat, card = (
            self._terms[found.start() : found.end()],
            self._group(found, "seat"),
            self._group(found, "card"),
        )
        side, doubt = self._group(found, "side"), STATED
        if found[0][0] == "&" or (side and side[0].kind == "P" and "O" not in found[0]):
            seat, doubt = self._seat_before(found.start()), IMPLIED
        if self.on["first_card"] and card:
            doubt += QUOTED  # a later trick
        mentioned = [term for term in said if term not in card]
        if seat:
            self._claim("leader", seat[0].seat, doubt, mentioned)
        elif side or found[0][0] == "&":
            steps = side[0].name.value if side and isinstance(side[0].name, Side) else 0
            self._claim("lead_after", steps, doubt, mentioned)
        if card := [term for term in card if term.kind not in ".,"]:
            ranks, suits = [rank for term in card for rank in term.ranks], [term.suit for term in card]
            first = FirstCard(
                seat[0].seat if seat else None,
                ranks[0] if ranks else None,
                next((suit for suit in suits if suit is not None), None),
            )
            card[0].telling = True
            self._claim("first_card", first, doubt + QUOTED * (len(ranks) > 1), card)

    def deal(self, found: re.Match[str]) -> None:
        (dealer,) = self._group(found, "seat")
        # A dealer who holds no cards is the fourth at the table, and `conditions` finds who sits after him.
        first = dealer.name if dealer.seat is None else dealer.seat.after(1)
        self._claim("dealer", first, IMPLIED, self._terms[found.start() : found.end()])

    def defend(self, found: re.Match[str]) -> None:
        for seat in self._terms[found.start() : found.end()]:
            if seat.kind == "S":
                self._claim("defender", seat.seat, STATED, [seat])

    def beat(self, found: re.Match[str]) -> None:
        """«Поймать Юга» and "beat South" name the declarer, «поймает ли Юг» a defender, and «Югу» may be either."""
        (seat,) = self._group(found, "seat")
        word = seat.text.lower()
        if "a" in found[0] or word.isascii() or word.endswith(("а", "го", "ую", "меня")):
            self._claim("declarer", seat.seat, IMPLIED, [seat])
        elif not word.endswith(("у", "мне")):
            self.defend(found)

    def declare(self, found: re.Match[str]) -> None:
        (seat,), game, kinds = self._group(found, "seat"), self._group(found, "game"), found[0]
        if "p" in kinds or "D" in kinds:
            doubt = STATED if game else NAMED
        elif re.search("[bmive]", kinds) or not re.search("[.&t]", kinds):
            doubt = IMPLIED
        else:
            doubt = GUESSED
        if game and game[0].kind == "A" and (doubt == GUESSED or kinds == "AS"):
            doubt = MAYBE_A_CARD
        if not game and seat.asked and ("i" in kinds or (seat.text.isascii() and "p" in kinds)):
            return  # "How should West play?" may be asked of anyone
        self._claim("declarer", seat.seat, doubt, self._terms[found.start() : found.end()])
        if game:
            self._claim("game", game[0].order, doubt, game)

    def go_on(self, found: re.Match[str]) -> None:
        """«Запад сдавал и заказал 6♠»: a verb without a subject has the one before it."""
        (verb,), game = self._group(found, "verb"), self._group(found, "game")
        seat = self._seat_before(found.start(), far=found[0][0] == "P")
        is_object = seat and self._codes[: self._terms.index(seat[0])][-1:] in ("l", "v", "a", "k")
        if seat and not is_object and _THIRD_PERSON.search(verb.text):
            self._claim("declarer", seat[0].seat, NAMED if found[0][0] == "&" else GUESSED, [*seat, *game])

    def ask_about(self, found: re.Match[str]) -> None:
        (seat,) = self._group(found, "seat")
        self._claim("asked_about", seat.seat, STATED, [seat])

    def _games(self) -> None:
        codes = self._codes
        auction = bool(re.search("[,;CAS]w[,;CAS]", codes)) or len(re.findall("[CA]", codes)) > 2
        placed = {claim.terms[0] for claim in self.on["game"]}
        for found in re.finditer("(?<!n)[CA]", codes):
            term, around = self._terms[found.start()], f";{codes}"[found.start() : found.end() + 2]
            alone = around[0] in ",;" and around[-1] in ",;"
            if around[0] == "p" or around[-1] == "p":
                self._claim("game", term.order, STATED, [term])
            elif term.kind == "C" and term not in placed:
                plainly = IMPLIED if auction or term.in_title else STATED
                self._claim("game", term.order, plainly if alone else GUESSED, [term])
            elif term not in placed:
                led = any(term in claim.terms for claim in self.on["first_card"])
                sure = not led and (alone or around[0] in "abmikw")
                self._claim("game", term.order, IMPLIED if sure else MAYBE_A_CARD, [term])
        for term in self._terms:
            if term.kind == "D" and term.text.lower().startswith("мизер"):
                self._claim("game", Order(GameKind.MISERE), GUESSED, [term])
        for found in re.finditer(r"(?P<stated>zU|Uz|N)|[pb]S?V?U", codes):
            said = self._terms[found.start() : found.end()]
            suit = next(term for term in said if term.kind in "UN")
            self._claim("trump", Order(GameKind.TRICKS, suit.suit), STATED if found["stated"] else IMPLIED, [suit])
        for found in re.finditer(r"(?P<played>pS?)?[VB]", codes):
            term = self._terms[found.end() - 1]
            if term.number and (found["played"] or term.telling or re.search("[mb]t?$", codes[: found.start()][-2:])):
                self._claim("level", term.number, STATED if found["played"] else IMPLIED, [term])
            if (found["played"] or term.kind == "B" or term.telling) and not term.in_title:
                self._claim("unread_game", term.text, STATED, [term])


def _two_cards(terms: Sequence[ProseTerm]) -> Cards:
    """Or one. A rank or a suit may serve both: «семёрку и восьмёрку пик», «семёрки пик и треф»."""
    ranks = [rank for term in terms for rank in term.ranks]
    suits = [term.suit for term in terms if term.suit is not None]
    if not (0 < len(ranks) <= 2 and 0 < len(suits) <= 2):
        return ()
    return tuple(DECK[8 * suits[at] + ranks[at]] for at in (0, -1)[: max(len(ranks), len(suits))])


_GAME = "(?P<game>[CA])"
_FREE = "(?![.]?[vwkd]|l(?!S))"  # the seat is not the subject of what follows
# At each place in a sentence, the first that fits.
_RULES = [
    (re.compile(pattern), rule)
    for pattern, rule in (
        (r"(?P<seat>S)v(?P<game>C)", ProseClaims.declare),
        (rf"(?P<seat>S)(?:\.?v|[tm]?P?O?l(?!n?S|[DL])){_CARD}", ProseClaims.lead),
        (rf"[lv](?:nS,)?(?P<seat>S)(?![.]?[wkd]){_CARD}", ProseClaims.lead),
        (rf"(?:[lv](?P<side>[DOPL])|(?P<side2>[DOPL])O?[lv](?!S)|&(?:v(?!S)|l(?=[,;]))){_CARD}", ProseClaims.lead),
        (r"[lv](?P<card>[KA]|U,?R|R)(?![pb])|(?P<card2>[KA])[lv](?=[,;])", ProseClaims.lead),
        (r"(?P<seat>S)p(?P<card>K)|(?<![^,;])(?P<card2>K)[lv](?P<seat2>S)", ProseClaims.lead),
        (r"(?P<seat>S)\.?d|d(?P<seat2>S)", ProseClaims.deal),
        (r"S&S|S(?:[.mit&]{0,5}[wk]|[pi]a)(?=[^S]|S)|(?<=[,;])wS(?=[,;])", ProseClaims.defend),
        (r"(?:(?<=[ka])|k|a)(?P<seat>S)(?!&S)", ProseClaims.beat),
        (rf"(?P<seat>S)[.&bmiptxyP]{{0,6}}{_GAME}(?![lv][,;])", ProseClaims.declare),
        (rf"(?<![^,;])(?P<seat>S),{_GAME}(?=[,;])", ProseClaims.declare),
        (r"(?P<seat>S)(?:[.&btxy]{0,4}p(?![Kwa])|D|[mi](?![^,;]*k)|e(?=[,;]))", ProseClaims.declare),
        (rf"[pbDmi](?P<seat>S)(?!&S){_FREE}(?![^,;]*k){_GAME}?", ProseClaims.declare),
        (rf"p?{_GAME}[pb]?(?P<seat>S)(?![pbCA]|&S){_FREE}", ProseClaims.declare),
        (rf"[&P,]\.{{0,2}}(?P<verb>[pb]){_GAME}(?![pb]?S)", ProseClaims.go_on),
        (r"t(?P<seat>S)(?!&S)(?![^,;]*k)|(?P<seat2>S)\.?t(?![^,;]*k)", ProseClaims.ask_about),
    )
]
