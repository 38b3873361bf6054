"""How people spell cards and contracts, in Russian and English, as patterns over lower-case text."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from engine.cards import Suit

Meaning = TypeVar("Meaning")

LETTER = r"[^\W\d_]"
ADJECTIVE = r"(?:ая|ую|ой|ою|ый|ий|ого|ому|ым|ом|ые|ых|ыми)"
SUIT_NAMES = {
    Suit.SPADES: rf"♠|пик(?:ах|ами|ой|[аиеу])?|пик(?:ов|ев){ADJECTIVE}|пичк(?:ах|[аиу])|вин(?:ях|ей|и)|spades?",
    Suit.CLUBS: rf"♣|треф(?:ах|ях|ами|ей|ой|[аыеуи])?|(?:треф|крест)ов{ADJECTIVE}|крест(?:ях|ями|ей|[иеуь])|clubs?|тр",
    Suit.DIAMONDS: rf"♦|буб(?:нах|нами|ной|ях|ями|е[нй]|н[аыеуи]|[иаыую])?|бубнов{ADJECTIVE}|diamonds?",
    Suit.HEARTS: rf"♥|черв(?:[ая]х|[ая]ми|[ео]й|[аыиеуь])?|черв(?:ов|онн){ADJECTIVE}|hearts?",
}
# Single letters come with their look-alikes from the other alphabet.
SUIT_LETTERS = {Suit.SPADES: "пs", Suit.CLUBS: "тcс", Suit.DIAMONDS: "бd", Suit.HEARTS: "чh"}
SUITS = {suit: f"{SUIT_NAMES[suit]}|[{SUIT_LETTERS[suit]}]" for suit in Suit}

TEN, ACE = 3, 7
RANK_LETTERS = {"7": 0, "8": 1, "9": 2, "10": TEN, "t": TEN, "x": TEN, "х": TEN, "0": TEN, "j": 4, "в": 4, "b": 4}
RANK_LETTERS |= {"q": 5, "д": 5, "k": 6, "к": 6, "a": ACE, "а": ACE, "т": ACE}
_PIP = r"(?:к[аиуе]|кой|ок)"
RANK_NAMES = {
    0: rf"семер{_PIP}|семь|sevens?",
    1: rf"восьмер{_PIP}|восемь|eights?",
    2: rf"девят{_PIP}|девять|nines?",
    TEN: rf"десят{_PIP}|десять|tens?",
    4: r"вал(?:ет|ьт)(?:ом|ов|[аыуе])?|jacks?|knaves?",
    5: r"дам(?:ой|[аыуе])|queens?",
    6: r"корол(?:ем|ей|[ьяюие])|kings?",
    ACE: r"туз(?:ом|ов|[аыуе])?|aces?",
}

LEVELS = {
    6: rf"6|шест(?:ь|и|ерн\w+|ерик\w*|ер{_PIP})|six",
    7: r"7|сем(?:ь|и|ерн\w+|ерик\w*)|seven",
    8: r"8|вос(?:емь|ьми|ьмерн\w+|ьмерик\w*)|eight",
    9: r"9|девят(?:ь|и|ерн\w+|ерик\w*)|nine",
    10: r"10|десят(?:ь|и|ерн\w+|ерик\w*)|тотус\w*|ten",
}
NO_TRUMP = r"б[/.]?к|без\s*козыр\w*|бескозыр\w+|nt|no[\s-]?trumps?|without\s+trumps?|sans(?:\s+atout)?"
# These name a trump only after a level: «шесть первых» is 6♠, and «семь без» is 7NT.
_AFTER_LEVEL: dict[Suit | None, str] = {
    Suit.SPADES: "первых",
    Suit.CLUBS: "вторых",
    Suit.DIAMONDS: "третьих",
    Suit.HEARTS: "четвертых",
    None: r"пятых|n|без(?!\s+(?!ход)\w)",
}
MISERE = r"мизер(?!ист|ящ)\w*|mis[eèé]res?|mizer"
ALL_PASS = r"распас\w*|all[\s-]?pass\w*|raspas\w*"


def any_of(patterns: Mapping[Meaning, str]) -> str:
    return f"(?:{'|'.join(patterns.values())})"


SUIT, SUIT_NAME, RANK_NAME, LEVEL = any_of(SUITS), any_of(SUIT_NAMES), any_of(RANK_NAMES), any_of(LEVELS)
RANK_LETTER = f"(?:{'|'.join(RANK_LETTERS)})"
DENOMINATION = f"(?:{NO_TRUMP}|{SUIT}|{any_of(_AFTER_LEVEL)})"

_SIGNS = str.maketrans("♤♧♢♡❤◆–—−‒‑―ёЁ’", "♠♣♦♥♥♦------еЕ'", "\ufe0e\ufe0f")


def meaning(word: str, patterns: Mapping[Meaning, str]) -> Meaning | None:
    return next((key for key, pattern in patterns.items() if re.fullmatch(pattern, word.lower())), None)


def rank_of(word: str) -> int | None:
    return RANK_LETTERS.get(word.lower()) if len(word) < 3 else meaning(word, RANK_NAMES)


def trump_of(denomination: str) -> Suit | None:
    return meaning(denomination, {suit: f"{SUITS[suit]}|{_AFTER_LEVEL[suit]}" for suit in Suit})


def plain_signs(text: str) -> str:
    """One form for each suit's sign, dash and е, and no invisible characters."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")
