"""Reads a problem as people paste it."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from engine.cards import Cards
from engine.problems.conditions import read_conditions
from engine.problems.holdings import read_cards
from engine.problems.problem import Compass, Draft, GameKind, Problem, ProblemError, ProblemFault
from engine.problems.scanning import Owner, Scan, scan
from engine.problems.vocabulary import plain

LONGEST_TEXT = 4096
_LAYOUT_SIGNS = re.compile(r"[♠♣♦♥♤♧♢♡]|\b(?:запад|восток|юг|west|east|south)\b|\b[звюwes]\s?:", re.IGNORECASE)


def looks_like_problem(text: str) -> bool:
    """Whether a text is an attempt at a problem or at one of its hands, readable or not."""
    return len(_LAYOUT_SIGNS.findall(text)) >= 3


def language_of(text: str) -> Literal["ru", "en"]:
    """By the names of seats, else by the alphabet of most letters."""
    for russian, english in ((r"\b(?:запад|восток|юг|[зю]\b)", r"\b(?:west|east|south|w)\b"), ("[а-я]", "[a-z]")):
        lead = len(re.findall(russian, text, re.IGNORECASE)) - len(re.findall(english, text, re.IGNORECASE))
        if lead:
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
    lists, lookalikes = read_cards(found.lists)
    try:
        return _problem(found, lists, lookalikes)
    except ProblemError as error:
        hands = {seat: tuple(sorted(lists[seat])) for seat in Compass if lists.get(seat)}
        error.draft = Draft(hands, lists.get("talon", ()), lists.get("discard", ()))
        with suppress(ProblemError):
            order, declarer, leader, own_lead, _ = read_conditions(found.title, found.prose)
            leader = declarer if leader is None and own_lead else leader
            error.draft = replace(error.draft, **order._asdict(), declarer=declarer, leader=leader)
        raise


def _problem(found: Scan, lists: dict[Owner, Cards], lookalikes: Cards) -> Problem:
    if missing := [seat for seat in Compass if not lists.get(seat)]:
        raise (
            ProblemError(ProblemFault.NO_LAYOUT)
            if len(missing) == 3
            else ProblemError(ProblemFault.MISSING_HAND, seat=missing[0])
        )
    hands = [lists[seat] for seat in Compass]
    _each_once(hands[0] + hands[1] + hands[2])
    order, named, leader, declarer_leads, four_players = read_conditions(found.title, found.prose)
    all_pass = order.game is GameKind.ALL_PASS

    sizes = [len(hand) for hand in hands]
    size = min(sizes)
    if named is None and not all_pass and sorted(sizes) == [size, size, size + 2]:
        named = Compass(sizes.index(size + 2))
    declarer = Compass.SOUTH if named is None else named
    if not sizes[declarer - 1] == sizes[declarer - 2] == size or sizes[declarer] - size not in (
        0,
        0 if all_pass else 2,
    ):
        raise ProblemError(ProblemFault.UNEQUAL_HANDS, west=sizes[0], east=sizes[1], south=sizes[2])

    talon = lists.get("talon", ())
    if len(talon) > (min(2, size) if all_pass else 2) or (len(talon) == 1 and not all_pass):
        raise ProblemError(ProblemFault.BAD_TALON)
    if all_pass:
        _each_once(hands[0] + hands[1] + hands[2] + talon)
    else:
        others = hands[declarer - 1] + hands[declarer - 2]
        hands[declarer] = _after_talon(hands[declarer], others, talon, lists.get("discard", ()))
    if leader is None and not declarer_leads:
        raise ProblemError(ProblemFault.NO_LEADER)
    if order.game is GameKind.UNNAMED and size < 10:
        raise ProblemError(ProblemFault.NO_TRUMP)
    west, east, south = (tuple(sorted(hand)) for hand in hands)
    return Problem(
        (west, east, south),
        declarer,
        declarer if leader is None else leader,
        *order,
        talon=talon if all_pass else (),
        talon_wins=all_pass and four_players and bool(talon),
        declarer_assumed=named is None,
        lookalikes=lookalikes,
    )
