"""Finds in a problem's prose who plays what, and who leads."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from engine.cards import Suit
from engine.problems.problem import Compass, GameKind, ProblemError, ProblemFault
from engine.problems.vocabulary import LETTER, SEAT, SEATS, SUIT, SUITS, meaning

Found = TypeVar("Found")

_LEVELS = {
    6: r"6|шест(?:ь|ерн\w+|ерик)|six",
    7: r"7|сем(?:ь|ерн\w+|ерик)|seven",
    8: r"8|вос(?:емь|ьмерн\w+|ьмерик)|eight",
    9: r"9|девят(?:ь|ерн\w+|ерик)|nine",
    10: r"10|десят(?:ь|ерн\w+|ерик)|ten",
}
_LEVEL = "|".join(_LEVELS.values())
_NO_TRUMP = r"б/?к|без\s+козыр\w+|бескозыр\w+|nt|no[\s-]?trumps?"
_NAMED_SUIT = "|".join(pattern.rpartition("|")[0] for pattern in SUITS.values())
_WHO = rf"(?<!\w)(?P<seat>{SEAT})(?!\w)"
# «В» before a word is a preposition, and «'s» no seat.
_WHO_LAST = rf"{_WHO}(?<!'s)(?!(?<=\bв)\s+(?:{LETTER}|[♠♣♦♥]))"
_LINK = r"[\s:=-]*"
_CONTRACT = rf"(?<![\w№#])(?P<level>{_LEVEL})[\s-]*(?:(?:в|на|in)\s+)?(?P<trump>{_NO_TRUMP}|{SUIT})(?!\w)"
_SUIT_FIRST = rf"(?<!\w)(?P<trump>{_NAMED_SUIT})\s*(?P<level>6|7|8|9|10)(?=\s*(?:[,.;]|$))"
_MISERE = r"\b(?:мизер\w*|mis[eè]re)"
_ALL_PASS = r"\b(?:распас\w*|all[\s-]?pass\w*|raspas\w*)"
_PLAYS = r"игра(?:ет|л|ющий)|разыгрыва\w+|заказ(?:ал|ывает)|plays?|playing|declare[sr]|bids"

_TRUMPS = (
    rf"\b(?:козыр[ьия]|trumps?)(?:\s+(?:is|are))?{_LINK}(?P<trump>{_NAMED_SUIT})(?!\w)",
    rf"(?<!\w)(?P<trump>{_NAMED_SUIT}){_LINK}(?:(?:is|are)\s+)?(?:козыр[ьи]|trumps?)\b",
    rf"\b(?:{_PLAYS})\s+(?:(?:в|на|in)\s+)?(?P<trump>{_NAMED_SUIT})(?!\w)",
    rf"\b(?P<trump>{_NO_TRUMP}|козыр\w+\s+нет)\b",
)
_DECLARERS = (
    rf"(?<!ход )(?<!ходит ){_WHO}{_LINK}(?:is\s+(?:the\s+)?)?(?:{_PLAYS})\b(?!\s+(?:first|перв))",
    rf"\b(?:{_PLAYS})(?:\s+is)?{_LINK}{_WHO_LAST}",
    rf"(?<!ход )(?<!ходит ){_WHO}{_LINK}(?:{_CONTRACT}|{_MISERE})",
    rf"(?:{_CONTRACT}|{_MISERE}|{_ALL_PASS})\s+(?:у|за|для|by)\s+{_WHO_LAST}",
    rf"(?:{_CONTRACT}|{_MISERE})\s+{_WHO}\s*(?:[,.;]|$)",
    rf"(?:{_CONTRACT}|{_MISERE})\s+(?P<seat>запада|востока|юга)\b",
    rf"\b(?:возьмет|берет|взяток\s+у|does|can|will|for)\s+{_WHO_LAST}(?!\s+lead)",
)
_LEADERS = (
    rf"\b(?:[зв]?[аы]?ход(?:ит)?|начинает|первая\s+рука|lead(?:er)?|first\s+hand)"
    rf"{_LINK}(?:(?:у|с|за|by|from|is)\s+)?{_WHO_LAST}",
    rf"{_WHO}(?:'s)?{_LINK}(?:(?:is|to|on|has|the|на)\s+)*"
    r"(?:ход(?:ит|у)?\b(?![\s:-]*(?:запад|восток|юг|[звю]\b))|"
    r"начинает|первой\s+руке|leads?\b|plays\s+first|moves|(?<=to )(?:play|move)\b)",
)
_OWN_LEAD = r"\b(?:(?:свой|своем|его)\s+ход|ход\s+(?:свой|его|играющего|разыгрывающего)|и\s+ходит|and\s+leads)"
_FOUR = r"\b(?:вчетвером|четверо|на\s+четверых|(?:4|четыре)\s+игрока|(?:4|four)\s+players)"


class Order(NamedTuple):
    game: GameKind
    trump: Suit | None = None
    level: int | None = None


class Conditions(NamedTuple):
    order: Order
    declarer: Compass | None
    leader: Compass | None
    declarer_leads: bool
    four_players: bool


def _one(found: Iterator[tuple[Found, str]]) -> Found | None:
    said = dict(found)
    if len(said) > 1:
        first, second, *_ = said.values()
        raise ProblemError(ProblemFault.CONFLICT, first=first[:40], second=second[:40])
    return next(iter(said), None)


def _matches(patterns: tuple[str, ...], lines: list[str]) -> Iterator[re.Match[str]]:
    return (match for pattern in patterns for line in lines for match in re.finditer(pattern, line, re.IGNORECASE))


def _orders(lines: list[str]) -> Iterator[tuple[Order, str]]:
    contracts = {
        Order(GameKind.TRICKS, meaning(match["trump"], SUITS), meaning(match["level"], _LEVELS)): match[0]
        for match in [*_matches((_CONTRACT,), lines)] or _matches((rf"(?:{_PLAYS})\s+{_SUIT_FIRST}",), lines)
    }
    yield from contracts.items()
    avoiding = [
        (Order(game), match[0])
        for game, pattern in ((GameKind.MISERE, _MISERE), (GameKind.ALL_PASS, _ALL_PASS))
        for match in _matches((pattern,), lines)
    ]
    yield from avoiding
    trumps = {order.trump for order in contracts} | ({None} if avoiding else set())
    for match in _matches(_TRUMPS, lines):
        if (trump := meaning(match["trump"], SUITS)) not in trumps:
            yield Order(GameKind.TRICKS, trump), match[0]


def _seat(patterns: tuple[str, ...], lines: list[str]) -> Compass | None:
    return _one((meaning(match["seat"], SEATS), match[0]) for match in _matches(patterns, lines))


def read_conditions(title: list[str], prose: list[str]) -> Conditions:
    """A title may be a mere name, such as «Мизер Ковалевской», so it only supplies what the rest leaves unsaid."""
    title = [re.sub(r"(?i)\b(задача|пример|этюд|problem|example)\W*(no\W*)?\d+\w?", "", line) for line in title]
    for north in _matches((r"\b(?:север\w?|north)\b",), prose):
        raise ProblemError(ProblemFault.NO_SUCH_SEAT, text=north[0])
    order = _one(_orders(prose))
    if order is None:
        attempts = (rf"(?:\b(?:{_PLAYS}|контракт|игра|contract)\b{_LINK})(?P<text>(?:{_LEVEL}|\d+)[^,.;]*)",)
        for attempt in _matches((*attempts, r"(?P<text>\d+\s*[♠♣♦♥])"), prose):
            raise ProblemError(ProblemFault.BAD_CONTRACT, text=attempt["text"][:40])
        order = _one(_orders(title))
    declarer, leader = (
        seat if (seat := _seat(patterns, prose)) is not None else _seat(patterns, title)
        for patterns in (_DECLARERS, _LEADERS)
    )
    declarer_leads, four_players = (any(_matches((pattern,), title + prose)) for pattern in (_OWN_LEAD, _FOUR))
    return Conditions(order or Order(GameKind.UNNAMED), declarer, leader, declarer_leads, four_players)
