"""A problem as one short word, so that a link or a button can carry it whole and needs nothing stored.

The word is a number in base 36, whose mixed-radix digits are the conditions, the talon, each card's place, the first
card and the seats' names. Links are kept for ever, so a new field can only go last, with 0 for its absence.
"""

import re
from dataclasses import replace
from itertools import product
from string import ascii_lowercase, digits
from typing import Any

from engine.cards import DECK, SUITS
from engine.errors import NotationError
from engine.problems.problem import USUAL_POINTS, Compass, GameKind, Point, Problem

_GAMES = (GameKind.TRICKS, GameKind.MISERE, GameKind.ALL_PASS, GameKind.UNNAMED)
_TRUMPS, _LEVELS, _CARDS = (None, *SUITS), (None, 6, 7, 8, 9, 10), (None, *DECK)
_SEATS, _PLACES = tuple(Compass), (None, *Compass)
_CONDITIONS = (_SEATS, _SEATS, _GAMES, _TRUMPS, _LEVELS, (False, True))
_NAMES = (USUAL_POINTS, *(points for points in product(Point, repeat=3) if points != USUAL_POINTS))
_FIELDS: tuple[tuple[object, ...], ...] = (*_CONDITIONS, _CARDS, _CARDS, *[_PLACES] * len(DECK), _CARDS, _NAMES)
_ALPHABET = digits + ascii_lowercase
_WORD = re.compile(r"[1-9a-z][0-9a-z]{0,30}")


def pack_problem(problem: Problem) -> str:
    """Without what the reader had to say about its text."""
    places = {card: seat for seat in Compass for card in problem.hands[seat]}
    conditions = problem.declarer, problem.leader, problem.game, problem.trump, problem.level, problem.talon_wins
    values = (
        *conditions,
        *(*problem.talon, None, None)[:2],
        *map(places.get, DECK),
        problem.first_card,
        problem.points,
    )
    number, word = 0, ""
    for choices, value in reversed(list(zip(_FIELDS, values, strict=True))):
        number = number * len(choices) + choices.index(value)
    while number:
        number, digit = divmod(number, len(_ALPHABET))
        word = _ALPHABET[digit] + word
    return word


def unpack_problem(word: str) -> Problem:
    """Anyone can compose a word, so all that is not a sound problem raises NotationError."""
    number = int(word, len(_ALPHABET)) if _WORD.fullmatch(word) else 0
    values: list[Any] = []
    for choices in _FIELDS:
        number, digit = divmod(number, len(choices))
        values.append(choices[digit])
    declarer, leader, game, trump, level, talon_wins, first, second, *places, first_card, points = values
    west, east, south = (tuple(card for card in DECK if places[card] is seat) for seat in Compass)
    talon = tuple(filter(None, (first, second)))
    problem = Problem((west, east, south), declarer, leader, game, trump, level, talon, talon_wins)
    problem = replace(problem, first_card=first_card, points=points)
    if not (_is_sound(problem) and _may_be_led(problem)) or pack_problem(problem) != word:
        raise NotationError(f"{word[:40]!r} is not a packed problem")
    return problem


def _may_be_led(problem: Problem) -> bool:
    if problem.first_card is None:
        return True
    settled = problem.game is not GameKind.UNNAMED and not problem.must_discard
    return settled and problem.first_card in problem.before_lead().legal


def _is_sound(problem: Problem) -> bool:
    own, left, right = (len(problem.hands[problem.declarer - step]) for step in range(3))
    held, talon = {card for hand in problem.hands for card in hand}, set(problem.talon)
    if not 1 <= left == right <= 10 or (problem.talon_wins and not talon):
        return False
    if len(set(problem.points)) < 3:
        return False
    if problem.game is not GameKind.TRICKS and (problem.trump is not None or problem.level):
        return False
    if problem.game is GameKind.ALL_PASS:
        return own == left and len(problem.talon) == len(talon - held) <= own
    return own - left in (0, 2) and not talon and (problem.game is not GameKind.UNNAMED or left == 10)
