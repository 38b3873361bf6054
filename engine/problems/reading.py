"""Reads a problem as people paste it."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from engine.cards import Cards
from engine.problems.conditions import Conditions
from engine.problems.holdings import Owner, read_cards
from engine.problems.problem import Assumption, Compass, Draft, GameKind, Problem, ProblemError, ProblemFault
from engine.problems.scanning import Scan, scan
from engine.problems.seating import SeatPlan, seat_hands
from engine.problems.tokens import Token, dotted_hands, tokens_of
from engine.problems.vocabulary import plain

LONGEST_TEXT = 4096
_LAYOUT_SIGNS = re.compile(
    r"[♠♣♦♥♤♧♢♡]|\b(?:запад|восток|юг|север|west|east|south|north)\b|\b[звюwes]\s?:", re.IGNORECASE
)
_LETTERED_HAND = re.compile(r"(?:\b(?:10|[789tjqkaвдкт])[scdhптбч]\b[ ,]*){8}", re.IGNORECASE)


def looks_like_problem(text: str) -> bool:
    """Whether a text is an attempt at a problem or at one of its hands, readable or not."""
    dotted = any(len(found[0]) > 12 for found in dotted_hands(text))
    return dotted or len(_LAYOUT_SIGNS.findall(text)) >= 3 or bool(_LETTERED_HAND.search(text))


def language_of(text: str) -> Literal["ru", "en"]:
    """By the names of seats, else by the alphabet of most words, else of most letters."""
    words = " ".join(word for word in re.findall(r"\w{3,20}", text) if not tokens_of(word))
    for russian, english, within in (
        (r"\b(?:запад|восток|юг|север|[зю]\b)", r"\b(?:west|east|south|north|w)\b", text),
        (r"\b[а-я]", r"\b[a-z]", words),
        ("[а-я]", "[a-z]", text),
    ):
        if lead := len(re.findall(russian, within, re.IGNORECASE)) - len(re.findall(english, within, re.IGNORECASE)):
            return "ru" if lead > 0 else "en"
    return "en"


def _each_once(cards: Cards) -> None:
    for card, count in Counter(cards).items():
        if count > 1:
            raise ProblemError(ProblemFault.CARD_TWICE, card=card)


def _after_talon(hand: Cards, others: Cards, talon: Cards, discard: Cards) -> Cards:
    """The declarer's cards, whether they were written before he took the talon, with it, or after his discard."""
    _each_once(others + talon)
    _each_once(others + discard)
    written_before = 2 * len(hand) == len(others) and not set(talon) & set(hand)
    held = hand + talon if written_before else hand
    if discard and (len(discard) != 2 or (2 * len(held) > len(others) and not set(discard) <= set(held))):
        raise ProblemError(ProblemFault.BAD_DISCARD)
    if 2 * len(held) == len(others):
        _each_once(held + discard)
    return tuple(card for card in held if card not in discard)


def read_problem(text: str) -> Problem:
    """Raises ProblemError rather than guess."""
    if len(text) > LONGEST_TEXT:
        raise ProblemError(ProblemFault.TOO_LONG, limit=LONGEST_TEXT)
    found = scan(plain(text))
    seating = seat_hands(found)
    written: dict[Owner, list[Token]] = {seat: hand.tokens for seat, hand in seating.hands.items()}
    written.update(found.piles.items())
    try:
        lists, lookalikes = read_cards(written)
    except ProblemError as error:
        raise error.among(seating.points) from None
    hands = {seat: tuple(sorted(lists[seat])) for seat in Compass if lists.get(seat)}
    cards = Draft(hands, lists.get("talon", ()), lists.get("discard", ()), points=seating.points)
    try:
        return replace(_problem(found, seating, cards), lookalikes=lookalikes)
    except ProblemError as error:
        error.draft = cards
        with suppress(ProblemError):
            error.draft = _draft(found, seating, cards)
        raise


def _draft(found: Scan, seating: SeatPlan, cards: Draft) -> Draft:
    said = Conditions(found, seating, cards.hands)
    leader = said.leader_with(said.declarer)
    return replace(
        cards,
        **said.order._asdict(),
        talon=cards.talon or said.talon,
        discard=cards.discard or said.discard,
        declarer=said.declarer,
        leader=leader,
        lead_after=said.lead_after if leader is None else None,
        first_card=said.first_card(leader),
        unnamed=bool(cards.hands) and all(isinstance(name, str) for hand in found.hands for name in hand.names),
        passed_over=said.passed_over(),
    )


def _problem(found: Scan, seating: SeatPlan, cards: Draft) -> Problem:
    if not cards.hands:
        raise ProblemError(ProblemFault.NO_LAYOUT)
    if missing := [seat for seat in Compass if seat not in cards.hands]:
        raise ProblemError(ProblemFault.MISSING_HAND, seat=missing[0])
    hands = [cards.hands[seat] for seat in Compass]
    _each_once(hands[0] + hands[1] + hands[2])
    said = Conditions(found, seating, cards.hands)
    all_pass = said.order.game is GameKind.ALL_PASS
    talon, discard = cards.talon or said.talon, cards.discard or said.discard

    named = _declarer(hands, said)
    if (declarer := said.usual_declarer() if named is None else named) is None:
        raise ProblemError(ProblemFault.NO_DECLARER)
    size = len(hands[declarer - 1])
    if len(talon) > (min(2, size) if all_pass else 2) or (len(talon) == 1 and not all_pass):
        raise ProblemError(ProblemFault.BAD_TALON)
    if all_pass and discard:
        raise ProblemError(ProblemFault.BAD_DISCARD)
    if all_pass:
        _each_once(hands[0] + hands[1] + hands[2] + talon)
    else:
        hands[declarer] = _after_talon(hands[declarer], hands[declarer - 1] + hands[declarer - 2], talon, discard)
    if (leader := said.leader_with(declarer)) is None:
        raise ProblemError(ProblemFault.NO_LEADER)
    if said.order.game is GameKind.UNNAMED and size < 10:
        raise ProblemError(ProblemFault.NO_TRUMP)
    west, east, south = (tuple(sorted(hand)) for hand in hands)
    assumptions: list[Assumption] = [*seating.assumptions, *filter(None, [found.dots]), *said.assumptions]
    problem = Problem(
        (west, east, south),
        declarer,
        leader,
        *said.order,
        talon=talon if all_pass else (),
        talon_wins=all_pass and said.four_players and bool(talon),
        declarer_assumed=named is None,
        points=seating.points,
        assumptions=tuple(assumptions),
        discarded=discard,
    )
    # The contract and the discard are chosen before the lead is seen: with either open, the card is passed over.
    if not problem.must_discard and problem.game is not GameKind.UNNAMED:
        problem = replace(problem, first_card=said.first_card(leader, problem.before_lead().legal))
    return replace(problem, passed_over=said.passed_over())


def _declarer(hands: list[Cards], said: Conditions) -> Compass | None:
    """The one who is named, or who has two cards more. Raises ProblemError if the hands' lengths do not suit him."""
    sizes = [len(hand) for hand in hands]
    size = min(sizes)
    if sizes == [size] * 3:
        return said.declarer
    long = Compass(sizes.index(max(sizes)))
    may_discard = said.order.game is not GameKind.ALL_PASS and said.declarer in (None, long)
    if may_discard and sorted(sizes) == [size, size, size + 2]:
        return long
    raise ProblemError(ProblemFault.UNEQUAL_HANDS, west=sizes[0], east=sizes[1], south=sizes[2])
