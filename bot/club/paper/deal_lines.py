"""A deal's words: who played what, who whisted, and the tricks. What follows from the rest may be left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.club.paper.deals import check_calls, check_contract, factor
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.notes import Call, ToldDeal
from bot.club.paper.words import LineWord, numbers_in
from engine.cards import write_cards
from engine.contracts import MISERE, Contract
from engine.deal.play import TRICKS
from engine.errors import NotationError
from engine.records.typed_cards import read_cards
from engine.score.entries import CONCEDED_TRICKS
from engine.spelling import trump_of
from engine.terms import Terms

# A record keeps a talon's cards. Where only its worth in tricks was told, a pair of that worth stands for them.
TALONS = (None, "As 7c", "Ks As", "As Ac")
_CALLS: dict[str, Call] = {"whist": "whist", "pass": "pass", "half": "half"}
_MARKS = ("dark", "no_talon", "shared", "conceded", "talon", "factor", "suit", "made")


@dataclass
class _Said:
    """Of one player, or of several at once, or of defenders who are not named."""

    seats: list[int] = field(default_factory=list)
    call: Call | None = None
    tricks: int | None = None


def read_allpass(words: Sequence[LineWord], terms: Terms) -> ToldDeal:
    known = ("allpass", "name", "number", "comma", "dark", "all", "factor")
    demand(all(word.sense in known for word in words), Slip.UNREADABLE)
    dark, words = _dark_passers(words, terms)
    seats, tricks = [int(word.value) for word in words if word.sense == "name"], list(numbers_in(words))
    digits = next((word.text for word in words if word.sense == "number"), "")
    if len(tricks) == 1 and len(digits) == terms.players > 2:
        tricks = list(map(int, digits))
    if not seats:
        seats = sorted(terms.bidders) if len(tricks) == len(terms.bidders) else list(range(terms.players))
    for seat in seats:
        demand(seats.count(seat) == 1, Slip.SAID_TWICE, seat)
    demand(len(seats) == len(tricks) and set(seats) >= set(terms.bidders), Slip.TRICKS_COUNT, count=terms.players)
    taken = dict(zip(seats, tricks, strict=True))
    deal = ToldDeal(tricks=tuple(taken.get(seat, 0) for seat in range(terms.players)), dark=dark)
    _check_factor(deal, words, terms)
    return deal


def _dark_passers(words: Sequence[LineWord], terms: Terms) -> tuple[tuple[int, ...], list[LineWord]]:
    """«…, Аня и Вера втёмную», or «Аня 2 втёмную, …». Also gives the words without those that say no more than that."""
    dark, rest = set[int](), list[LineWord]()
    for word in words:
        if word.sense != "dark":
            rest.append(word)
            continue
        demand(terms.rules.traits.dark_calls, Slip.NOT_IN_RULES, option="dark")
        named = set[int]()
        if [each.sense for each in rest[-2:]] == ["name", "number"]:
            named = {int(rest[-2].value)}
        while rest and rest[-1].sense in ("name", "all"):
            last = rest.pop()
            named |= set(terms.bidders) if last.sense == "all" else {int(last.value)}
        demand(named or terms.compulsory, Slip.WHO_IS_DARK)
        dark |= named
    return () if terms.compulsory else tuple(sorted(dark)), rest


def read_contract(words: Sequence[LineWord], terms: Terms) -> ToldDeal:
    marks = {word.sense: word for word in words if word.sense in _MARKS}
    declarer, contract, rest = _head([word for word in words if word.sense not in _MARKS], marks.get("suit"))
    check_contract(terms, declarer, contract)
    demand(sum(word.sense == "suit" for word in words) <= 1, Slip.UNREADABLE)
    taken, said = _declarers_tricks(contract, rest)
    defence = _defence(_sayings(said, declarer, terms), declarer, terms)
    if own := defence.pop(declarer, None):
        demand(not own.call, Slip.DECLARER_CALLS, declarer)
        demand(taken in (None, own.tricks) or own.tricks is None, Slip.TRICKS_DISAGREE)
        taken = own.tricks if taken is None else taken
    gave_up = any(word.sense == "down" for word in rest) and taken == contract.level - CONCEDED_TRICKS and not defence
    deal = ToldDeal(
        declarer=declarer,
        contract=str(contract),
        conceded="conceded" in marks or gave_up,
        no_talon="no_talon" in marks,
        shared="shared" in marks,
        dark=(declarer,) if "dark" in marks else (),
        talon=_talon(marks["talon"].text) if "talon" in marks else None,
    )
    if deal.conceded:
        demand(not any(each.call or each.tricks for each in defence.values()), Slip.NOBODY_CALLS)
    elif contract.misere or terms.checked(contract):
        calls = {each.call for each in defence.values()} - {None}
        demand(not calls or (calls == {"whist"} and not contract.misere), Slip.NOBODY_CALLS)
        deal.tricks = _uncalled_tricks(terms, declarer, contract, defence, taken)
    else:
        deal.calls = _calls(terms, declarer, defence)
        check_calls(deal, terms, contract)
        deal.tricks = _whisted_tricks(deal, terms, defence, taken, contract.level if "made" in marks else None)
    if "made" in marks:
        demand(not (deal.tricks and contract.undertricks(deal.tricks[declarer])), Slip.TRICKS_DISAGREE)
    _check_factor(deal, words, terms)
    return deal


def _head(words: list[LineWord], suit: LineWord | None) -> tuple[int, Contract, list[LineWord]]:
    """The declarer and his contract, and the other words, beginning with those that follow."""
    senses = [word.sense for word in words]

    def names_contract(at: int) -> bool:
        counts = at and senses[at - 1] in (*_CALLS, "down", "over")
        return senses[at] in ("misere", "level") or (
            senses[at] == "number" and 6 <= words[at].value <= 10 and not counts
        )

    at = senses.index("misere") if "misere" in senses else next(filter(names_contract, range(len(words))), None)
    if at is None:
        raise PaperError(Slip.NO_CONTRACT if "name" in senses else Slip.UNREADABLE)
    level = int(words[at].value)
    contract = MISERE if not level else Contract(level, trump_of(suit.text)) if suit else Contract.read(str(level))
    for named in (at - 1, at + 1, at - 2 if senses[at - 1] == "comma" else -1):
        if 0 <= named < len(words) and senses[named] == "name":
            first, last = sorted((named, at))
            return int(words[named].value), contract, [*words[last + 1 :], LineWord("comma"), *words[:first]]
    raise PaperError(Slip.NO_DECLARER)


def _declarers_tricks(contract: Contract, words: list[LineWord]) -> tuple[int | None, list[LineWord]]:
    """«Без одной» is his wherever it stands, and a bare number if it follows the contract."""
    rest, counts, ahead = list[LineWord](), set[int](), iter(words)
    for word in ahead:
        if word.sense in ("down", "over"):
            following = next(ahead)
            if following.sense != "number":
                rest.append(following)  # «сел»: the tricks say by how many
                continue
            (count,) = numbers_in([following])
            counts.add(count if contract.misere else contract.level + (count if word.sense == "over" else -count))
        elif word.sense == "number" and all(each.sense == "comma" for each in rest):
            counts.update(numbers_in([word]))
        else:
            rest.append(word)
    demand(len(counts) <= 1, Slip.TRICKS_DISAGREE)
    demand(all(0 <= count <= TRICKS for count in counts), Slip.TOO_MANY_TRICKS)
    return next(iter(counts), None), rest


def _sayings(words: Sequence[LineWord], declarer: int, terms: Terms) -> list[_Said]:
    said = [_Said()]
    call_first = False  # «вист Аня 2»
    for word in words:
        last = said[-1]
        if word.sense == "comma":
            said.append(_Said())
        elif word.sense in ("name", "all"):
            seats = [int(word.value)] if word.sense == "name" else list(terms.defenders(declarer))
            if last.tricks is not None or (last.call and last.seats and not call_first):
                said.append(_Said(seats))
            else:
                call_first = bool(last.call)
                last.seats += seats
        elif word.sense in _CALLS:
            if last.call or (last.tricks is not None and not last.seats):
                said.append(_Said())
            said[-1].call, call_first = _CALLS[word.sense], False
        else:
            demand(word.sense == "number", Slip.UNREADABLE)
            if last.tricks is not None:
                said.append(_Said())
            (said[-1].tricks,) = numbers_in([word])
    return [each for each in said if each != _Said()]


def _defence(said: Sequence[_Said], declarer: int, terms: Terms) -> dict[int, _Said]:
    """By seat. What names nobody goes to the defenders who are left, unless it matters which is which."""
    by_seat: dict[int, _Said] = {}
    nameless = []
    for before, each in zip([_Said(), *said], said, strict=False):
        if not each.seats and not each.call and len(before.seats) == 1 and before.tricks is None:
            by_seat[before.seats[0]].tricks = each.tricks  # «Аня вист, 2»
        elif not each.seats:
            nameless.append(each)
        for seat in each.seats:
            known = by_seat.setdefault(seat, _Said([seat]))
            demand(not (known.call and each.call) and None in (known.tricks, each.tricks), Slip.SAID_TWICE, seat)
            known.call, known.tricks = known.call or each.call, each.tricks if known.tricks is None else known.tricks
    left = [seat for seat in terms.defenders(declarer) if seat not in by_seat]
    if nameless:
        if len(nameless) > len(left) and nameless[-1] == _Said(call="pass") and terms.players != 3:
            nameless.pop()  # the dummy's, or the dealer's
        told = [(each.call, each.tricks) for each in nameless]
        # Speaking order and the order of the names may differ, and either may be meant; a half-whist is said second.
        plain = len(set(told)) == 1 or left == sorted(left) or told == [("pass", None), ("half", None)]
        if len(nameless) == 1 and told[0] == ("pass", None):
            nameless *= len(left)
        demand(len(nameless) == len(left) and plain, Slip.WHOSE_CALLS)
        by_seat |= zip(left, nameless, strict=True)
    return by_seat


def _calls(terms: Terms, declarer: int, defence: dict[int, _Said]) -> tuple[Call | None, ...]:
    """A defender who is given only his tricks has whisted, and one who is not mentioned has passed."""
    demand(defence, Slip.NO_CALLS)
    calls: list[Call | None] = [None] * terms.players
    for seat in terms.defenders(declarer):
        calls[seat] = "pass"
    for seat, said in defence.items():
        demand(said.call or said.tricks is not None, Slip.NO_CALLS)
        calls[seat] = said.call or (None if seat == terms.sitting_out and not said.tricks else "whist")
    return tuple(calls)


def _whisted_tricks(
    deal: ToldDeal, terms: Terms, defence: dict[int, _Said], taken: int | None, if_unsaid: int | None
) -> tuple[int, ...] | None:
    assert deal.calls and deal.declarer is not None
    whisters = [seat for seat, call in enumerate(deal.calls) if call == "whist"]
    told = {seat: said.tricks for seat, said in defence.items() if said.tricks is not None}
    if not whisters:
        level = Contract.read(deal.contract).level
        demand(
            taken in (None, level) and not any(told[seat] for seat in told if deal.calls[seat] != "half"),
            Slip.NOT_PLAYED,
        )
        return None
    if taken is None and not set(whisters) <= told.keys():
        taken = if_unsaid
    return _completed(terms, deal.declarer, whisters, told, taken)


def _uncalled_tricks(
    terms: Terms, declarer: int, contract: Contract, defence: dict[int, _Said], taken: int | None
) -> tuple[int, ...]:
    """The defenders' tricks score only against a failed ten. Elsewhere the first of them is given all that are left."""
    told = {seat: said.tricks for seat, said in defence.items() if said.tricks is not None}
    if taken is None and not told:
        taken = contract.level
    defenders = terms.defenders(declarer)
    counted = defenders if told or (not contract.misere and taken != TRICKS) else defenders[:1]
    demand(not told.get(terms.dealer) or terms.sitting_out is None, Slip.DEALER_SITS_OUT, terms.dealer)
    return _completed(terms, declarer, counted, told, taken)


def _completed(
    terms: Terms, declarer: int, counted: Sequence[int], told: dict[int, int], taken: int | None
) -> tuple[int, ...]:
    """Of the declarer's tricks and those of the `counted`, one figure follows from the others."""
    tricks = told | ({} if taken is None else {declarer: taken})
    unknown, total = [seat for seat in (*counted, declarer) if seat not in tricks], sum(tricks.values())
    demand(total <= TRICKS or not unknown, Slip.TOO_MANY_TRICKS)
    demand(unknown or total == TRICKS, Slip.TRICKS_SUM, total=total)
    if len(unknown) > 1 and not (total == TRICKS and taken is not None):
        raise PaperError(Slip.NO_TRICKS, unknown[0])
    tricks |= dict.fromkeys(unknown, TRICKS - total)
    return seated_tricks(terms, declarer, tricks)


def seated_tricks(terms: Terms, declarer: int, tricks: dict[int, int]) -> tuple[int, ...]:
    """A dealer who whists has no cards: his tricks are taken by the defenders'."""
    by_seat = [tricks.get(seat, 0) for seat in range(terms.players)]
    if terms.sitting_out is not None:
        by_seat[terms.defenders(declarer)[0]] += by_seat[terms.dealer]
        by_seat[terms.dealer] = 0
    return tuple(by_seat)


def _talon(text: str) -> str | None:
    if (worth := text.partition(" ")[0]) in ("0", "1", "2", "3"):
        return TALONS[int(worth)]
    try:
        cards = read_cards(text)
    except NotationError:
        cards = ()
    demand(len(set(cards)) == len(cards) == 2, Slip.BAD_TALON)
    return write_cards(cards)


def _check_factor(deal: ToldDeal, words: Sequence[LineWord], terms: Terms) -> None:
    """The sheet knows the bombs, so a factor that is typed is only held against its own."""
    for word in words:
        if word.sense == "factor":
            demand(terms.rules.traits.dark_calls, Slip.NOT_IN_RULES, option="dark")
            demand(word.value == factor(deal, terms), Slip.WRONG_FACTOR, factor=factor(deal, terms))
