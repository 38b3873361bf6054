"""A record's cards and moves, in the notation or as people see them: `Th`, `10♥`, `♠ Т К 7`, «туз пик».

They are read only when their deal is replayed, so a record with a fault early on costs nothing for the rest.
"""

import re

from engine.cards import DECK, Cards, parse_cards, write_cards
from engine.errors import NotationError
from engine.records.typed_words import CALLS, contract_notation
from engine.spelling import (
    LETTER,
    RANK_LETTER,
    RANK_NAME,
    SUIT,
    SUIT_NAME,
    SUITS,
    meaning,
    plain_signs,
    rank_of,
)

_RANK = rf"{RANK_NAME}|{RANK_LETTER}"
_GAP = r"[\s,;:-]*"
_SUITS_LAST = rf"{_GAP}(?P<ranks>(?:(?:{_RANK})\s*)+?)(?:of\s+)?(?P<suit>[♠♣♦♥]|{SUIT}(?!{LETTER})){_GAP}"
_SUITS_FIRST = rf"{_GAP}(?P<suit>{SUIT_NAME}){_GAP}(?P<ranks>(?:(?!{SUIT_NAME})(?:{_RANK}){_GAP})*)"
_PLAIN_MOVES = CALLS | {"hold": "здесь"}


def read_cards(text: str) -> Cards:
    try:
        return parse_cards(text)
    except NotationError:
        plain = plain_signs(text).lower()
        if cards := _by_suits(plain, _SUITS_LAST) or _by_suits(plain, _SUITS_FIRST):
            return cards
        raise


def _by_suits(text: str, pattern: str) -> Cards:
    """No cards unless the whole text is read."""
    cards, at = [], 0
    while found := re.compile(pattern).match(text, at):
        suit, at = meaning(found["suit"], SUITS), found.end()
        if not found["ranks"] and "-" not in found[0]:
            return ()  # «♠7 8♣» may be read either way
        for rank in map(rank_of, re.findall(_RANK, found["ranks"])):
            assert suit is not None and rank is not None
            cards.append(DECK[8 * suit + rank])
    return tuple(cards) if at == len(text) else ()


def move_notation(move: str) -> str:
    """The move as it was given, if it is not understood."""
    verb, _, rest = move.partition(" ")
    if verb in ("play", "discard"):
        return f"{verb} {write_cards(read_cards(rest))}"
    if verb in ("bid", "declare"):
        return f"{verb} {contract_notation(rest)}"
    return meaning(move, _PLAIN_MOVES) or move
