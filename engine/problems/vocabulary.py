"""The words and signs that people write problems in, as patterns over lower-case text."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from engine.cards import Suit
from engine.problems.problem import Compass

Meaning = TypeVar("Meaning")

# Single letters come with their look-alikes from the other alphabet.
SEATS = {
    Compass.WEST: r"запад(?:а|у|ом|е)?|west|[зw]",
    Compass.EAST: r"восток(?:а|у|ом|е)?|east|[вbeе]",
    Compass.SOUTH: r"юг(?:а|у|ом|е)?|south|[юs]",
}
SUITS = {
    Suit.SPADES: r"♠|пик(?:ах|[аие])?|spades?|[пs]",
    Suit.CLUBS: r"♣|треф(?:ах|[аые])?|крест(?:ях|ей|[ие])|clubs?|тр|[тcс]",
    Suit.DIAMONDS: r"♦|буб(?:нах|ях|е[нй]|н[аые]|[иаы])?|diamonds?|[бd]",
    Suit.HEARTS: r"♥|черв(?:[ая]х|ей|[аыие])?|hearts?|[чh]",
}
RANKS = {"7": 0, "8": 1, "9": 2, "10": 3, "t": 3, "j": 4, "в": 4, "b": 4, "q": 5, "д": 5, "k": 6, "к": 6}
RANKS |= {"a": 7, "а": 7, "т": 7}
TEN, ACE = RANKS["10"], RANKS["a"]

SEAT = "|".join(SEATS.values())
SUIT = "|".join(SUITS.values())
LETTER = r"[^\W\d_]"

_SIGNS = str.maketrans("♤♧♢♡❤◆–—−‒‑―ё’", "♠♣♦♥♥♦------е'")
_MARKUP = re.compile(r"\[/?(?:b|i|u|color|size|font|code|quote)(?:=[^\]\n]*)?\]|\x1b\[[\d;]*m|[*_`\ufe0e\ufe0f]", re.I)


def meaning(word: str, patterns: Mapping[Meaning, str]) -> Meaning | None:
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, word.lower())), None)


def plain(text: str) -> str:
    """One form for each sign, dash and З, without forum markup and invisible characters."""
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", text).translate(_SIGNS))
    text = re.sub(r"(?m)^ *3(?=:? *[♠♣♦♥]|:? *$)", "З", text)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")
