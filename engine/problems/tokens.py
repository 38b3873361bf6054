"""The ranks and suits in a list of cards."""

import re
from typing import NamedTuple

from engine.cards import RANKS
from engine.spelling import RANK_LETTER, RANK_LETTERS, RANK_NAMES, SUIT, SUITS, meaning

_VOID = re.compile(r"-+|нет|ренонс|void|none|∅", re.IGNORECASE)
_PIECE = re.compile(rf"{RANK_LETTER}|[пбчсscdh]", re.IGNORECASE)
_GLUED = re.compile(rf"(?P<suit>{SUIT})(?P<ranks>{RANK_LETTER}*)", re.IGNORECASE)
_HOLDING = rf"(?:{RANK_LETTER}{{0,8}}|-)"
_DOTTED = re.compile(rf"(?<![\w.♠♣♦♥]){_HOLDING}(?:\.{_HOLDING}){{3}}(?!\.?\w)", re.IGNORECASE)


class Token(NamedTuple):
    """A rank, a suit or "-". `glued` ones continue a word; a `heading` starts a line or has a colon after it."""

    text: str
    glued: bool = False
    heading: bool = False
    spelled: bool = False  # a rank that was written as a word

    @property
    def is_rank(self) -> bool:
        return self.text.lower() in RANK_LETTERS

    @property
    def is_suit(self) -> bool:
        """True of «т» as well as `is_rank`."""
        return meaning(self.text, SUITS) is not None


def tokens_of(word: str) -> list[Token]:
    """None at all unless the whole word is ranks and suits."""
    if _VOID.fullmatch(word):
        return [Token("-")]
    if (rank := meaning(word, RANK_NAMES)) is not None:
        return [Token(RANKS[rank].replace("T", "10"), spelled=True)]
    glued = _GLUED.fullmatch(word)
    pieces = [glued["suit"], *_PIECE.findall(glued["ranks"])] if glued else _PIECE.findall(word)
    return [Token(piece, order > 0) for order, piece in enumerate(pieces)] if "".join(pieces) == word else []


def dotted_hands(text: str) -> list[re.Match[str]]:
    """`AK7.QJ.T98.87`, and not the dots of «К...» or of a date."""
    return [
        found
        for found in _DOTTED.finditer(text)
        if sum(map(bool, found[0].split("."))) > 1
        or (found[0] != "..." and text[: found.start()].endswith((":", ": ")))
    ]


def undotted(line: str, signs: str) -> list[str]:
    """With the suits' signs for the dots. A hand that directly follows another begins a new line."""
    lines, at = [""], 0
    for found in dotted_hands(line):
        between = line[at : found.start()]
        if at and not between.strip(" ,;/|"):
            lines.append(between := "")
        suits = (f"{sign} {held or '-'}" for sign, held in zip(signs, found[0].split("."), strict=True))
        lines[-1], at = lines[-1] + between + " ".join(suits), found.end()
    return [*lines[:-1], lines[-1] + line[at:]]
