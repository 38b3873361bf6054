"""Splits a pasted text into its lists of cards and its prose."""

import re
from dataclasses import dataclass, field
from typing import Literal

from engine.problems.problem import Assumption, Point, ProblemError, ProblemFault
from engine.problems.tokens import Token, dotted_hands, tokens_of, undotted
from engine.problems.vocabulary import NAME, Centre, Name, name_of
from engine.spelling import DENOMINATION, LETTER, LEVEL, RANK_LETTER, RANK_LETTERS, SUIT, SUITS, meaning

Pile = Literal["talon", "discard"]

_PILES: dict[Pile, str] = {"talon": "прикупе?|talon|widow", "discard": "сносе?|discards?"}
_NOTE = r" ?(?:\((?P<note>[^)]{0,60})\))? ?"
_LABEL = re.compile(
    r"(?:(?:у|рука|карты|игрок|сосед|on|to|the|my|в(?= прикупе| сносе)) ){0,3}"
    rf"(?P<name>{NAME}|{'|'.join(_PILES.values())})(?!{LETTER})(?<!\d(?=\d))"
    rf"(?:'s)?(?: (?:hand|cards|ha[sd]|have|holds?|held|рука|карты|на руках|от меня|был[аио]?)\b){{0,2}}{_NOTE}"
    r"(?P<colon>[:=])?(?: ?-(?= ?\S))?",
    re.IGNORECASE,
)
_PERSON = re.compile(rf"(?P<name>{LETTER}\w{{0,19}}(?: \w{{1,20}})?){_NOTE}(?P<colon>:| -|(?<= )(?=♠))")
# Cards that follow prose on its line: after a title, a list's bullet or the contract.
_LATER_HAND = re.compile(rf"\b(?:у )?(?:{NAME})(?<!\d) ?:? ?(?=♠.{{0,40}}[♣♦♥])", re.IGNORECASE)
_GAP = re.compile(r"""[ ,;.:|/>•"'«»()\[\]]*""")
_JOINT = re.compile(r"(?:(?:и|and|of|the|в(?= \w+[ая]х\b)) )*", re.IGNORECASE)
_WORD = re.compile(r"[♠♣♦♥]|-+|[^\W_]+|\S")
_CONTRACT = re.compile(
    rf"(?:{LEVEL}) ?(?:(?:в|in|of) )?(?P<trump>{DENOMINATION})(?!\w)(?!\W*{RANK_LETTER}+ ?{SUIT}(?!{LETTER}))",
    re.IGNORECASE,
)
_PROSE = re.compile(rf"{LETTER}{{3}}|(?:{NAME}|{LETTER}{{2}})\W+\w|[^\w♠♣♦♥]*$", re.IGNORECASE)
_SURELY_A_HAND = 5  # cards: more than a trick, a talon or a passing remark has
_LONGEST_HAND = 12


@dataclass
class WrittenHand:
    """`names` are all that it was called: none, or a second one from brackets."""

    names: list[Name]
    label: str = ""
    tokens: list[Token] = field(default_factory=list)


@dataclass
class Scan:
    """`title` is the prose above the first hand, and `prose` all the rest."""

    hands: list[WrittenHand] = field(default_factory=list)
    piles: dict[Pile, list[Token]] = field(default_factory=dict)
    title: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    dots: Assumption | None = None


def _skip(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


def _size(tokens: list[Token]) -> int:
    """At most so many cards: a «т» may be a suit."""
    return sum(token.is_rank for token in tokens)


def _suits(tokens: list[Token]) -> list[object]:
    return [meaning(token.text, SUITS) for token in tokens if token.is_suit and not token.is_rank]


def _same(first: Name, second: Name | None) -> bool:
    return first is second or (isinstance(first, str) and first == second)


class _Scanner:
    """A `loose` one also takes for a hand cards with any name or none, and a single card that looks like a bid."""

    def __init__(self, text: str, *, loose: bool) -> None:
        self.scan, self.loose = Scan(), loose
        self.south_in_full = re.search(r"\b(?:south|юг)\b ?(?:[:(♠♣♦♥]|$)", text, re.IGNORECASE | re.MULTILINE)
        self.columns: list[list[Token]] = []  # the lists that a line without a name would continue
        dotted = "".join(found[0] for line in text.split("\n") for found in dotted_hands(line))
        russian = re.search("[вдк]", dotted, re.IGNORECASE)
        if dotted:
            self.scan.dots = Assumption.DOTS_AS_BID if russian else Assumption.DOTS_AS_IN_BRIDGE
        for self.number, line in enumerate(text.split("\n"), 1):
            for part in undotted(line.strip(), "♠♣♦♥" if russian else "♠♥♦♣"):
                thirds = re.split(r" ?[/|;] ?(?=♠)", part)
                for each in thirds if len(thirds) == 3 else [part]:
                    self._line(each)
        self.scan.prose += [hand.label for hand in self.scan.hands if not hand.tokens]
        self.scan.hands = [hand for hand in self.scan.hands if hand.tokens]

    @property
    def _filled(self) -> list[WrittenHand]:
        return [hand for hand in self.scan.hands if hand.tokens]

    def _label(self, line: str, at: int, so_far: list[Token] | None = None) -> re.Match[str] | None:
        """What may name a list of cards, if it starts here: В is also the jack, S spades and С clubs."""
        label, starts_line = _LABEL.match(line, at), at == _skip(line, 0)
        if not label:
            return None
        name, rest = label["name"].lower(), line[_skip(line, label.end()) :]
        word = _WORD.match(rest, joint.end() if (joint := _JOINT.match(rest)) else 0)
        ahead = tokens_of(word[0]) if word else []
        so_far = self.columns[-1] if so_far is None and self.columns else so_far
        if name in ("s", "с") and so_far is not None:
            suits_first = not so_far or so_far[0].is_suit
            if (name == "s" and self.south_in_full) or (suits_first and word and not (ahead and ahead[0].is_suit)):
                return None
        if name in (*RANK_LETTERS, "с") and not (label["colon"] or starts_line):
            return None
        if name.isdigit() and not (starts_line and (word or label["colon"])):
            return None
        if not (word is None or ahead or _LABEL.fullmatch(rest.split(" ")[0])) and not (label["colon"] and "♠" in rest):
            return None
        return label

    def _tokens(self, line: str, at: int) -> tuple[list[Token], int]:
        tokens: list[Token] = []
        so_far = tokens if at else None  # after a name, and not at the start of a line
        while not self._label(line, start := _skip(line, at), so_far) and not self._ends_hand(tokens, line, at, start):
            word = _WORD.match(line, joint.end() if (joint := _JOINT.match(line, start)) else start)
            if not word or not (found := tokens_of(word[0])):
                break
            heading = start == _skip(line, 0) or line.startswith(":", word.end())
            tokens += [found[0]._replace(heading=heading), *found[1:]]
            at = word.end()
        return tokens, start

    def _ends_hand(self, tokens: list[Token], line: str, at: int, start: int) -> bool:
        """In «♦ 8 ♥ Т В. 7♦, ход Юга» the seven is no heart."""
        if not (tokens and tokens[0].is_suit and re.search("[.,;]", line[at:start])):
            return False
        contract = _CONTRACT.match(line, start)
        return bool(contract) and meaning(contract["trump"] if contract else "", SUITS) in _suits(tokens)

    def _is_hand(self, label: re.Match[str], tokens: list[Token], rest: str) -> bool:
        """Otherwise it is a bid, a card that was played, or a remark."""
        name, size = name_of(label["name"]), _size(tokens)
        known = [hand for hand in self._filled if any(_same(each, name) for each in hand.names)]
        if known or len(self._filled) >= 3:
            whole = size >= max(2, min(_size(self._filled[0].tokens), 2 * _SURELY_A_HAND - 2))
            return whole and (isinstance(name, Point) or bool(known and label["colon"]))
        if _CONTRACT.match(label.string, _skip(label.string, label.end())) and size < 2:
            return self.loose and size == 1
        if not tokens:
            return not rest or bool(label["colon"]) or bool(self._label(rest, 0))
        return size >= _SURELY_A_HAND or bool(label["colon"]) or (isinstance(name, Point) and (self.loose or not rest))

    def _open(self, line: str, at: int) -> tuple[list[Token], int] | None:
        """The list of cards that starts here, and where it ends."""
        label = self._label(line, at)
        if not label and self.loose and at == _skip(line, 0):
            label = _PERSON.match(line, at)
            label = label if label and not tokens_of(label["name"].split()[0]) else None
        if not label:
            return None
        tokens, end = self._tokens(line, label.end())
        if pile := meaning(label["name"], _PILES):
            if pile in self.scan.piles or (end < len(line) and _size(tokens) < 2 and not label["colon"]):
                return None
            return self.scan.piles.setdefault(pile, tokens), end
        if not self._is_hand(label, tokens, line[end:]) or (label.re is _PERSON and end < len(line) and not tokens):
            return None
        notes = [note.strip() for note in (label["note"] or "").split(",") if note.strip()]
        names = [name_of(words) for words in (label["name"], *notes)]
        own: Name = label["name"].lower() if names[0] is None else names[0]
        also = [name for name in names[1:] if name is not None and type(name) is not type(own)]
        self.scan.hands.append(WrittenHand([own, *also], label["name"], tokens))
        self.scan.prose += [f"{label['name']} {note}" for note in notes if name_of(note) is not Centre.ME]
        return tokens, end

    def _continue(self, line: str) -> int:
        """Adds a line without a name to the hand above it, or to those that stand side by side, or begins a hand."""
        tokens, end = self._tokens(line, 0)
        if all(token.text == "-" for token in tokens):
            return 0
        whole = end == len(line) or bool(self._label(line, end))
        bid = bool(_CONTRACT.fullmatch(line.rstrip(" .")))
        if len(self.columns) > 1 and (whole or tokens[0].is_suit):
            starts = [at for at, token in enumerate(tokens) if token.text == tokens[0].text]
            if len(starts) != len(self.columns) or not tokens[0].is_suit:
                raise self._unread(line)
            for column, start, stop in zip(self.columns, starts, [*starts[1:], None], strict=True):
                column += [tokens[start]._replace(heading=True), *tokens[start + 1 : stop]]
            return end
        if self.columns and (whole or tokens[0].text in "♠♣♦♥") and self._goes_on(self.columns[0], tokens, bid=bid):
            self.columns[0] += tokens
            return end
        hand = _suits(tokens) and not bid and (whole or _size(tokens) >= _SURELY_A_HAND)
        if not (hand and self.loose and len(self._filled) < 3):
            return 0
        self.scan.hands.append(WrittenHand([], tokens=tokens))
        self.columns = [tokens]
        return end

    def _goes_on(self, so_far: list[Token], tokens: list[Token], *, bid: bool) -> bool:
        if not so_far or bid:
            return not so_far
        suits, hand = _suits(so_far + tokens), next((hand for hand in self.scan.hands if hand.tokens is so_far), None)
        if hand is None:
            return _size(so_far + tokens) <= 2
        room = _LONGEST_HAND if hand is self._filled[0] else _size(self._filled[0].tokens) + 2
        fits = _size(so_far + tokens) <= room
        if len(set(suits)) == len(suits):
            return fits or tokens[0].is_suit
        return fits and any(not isinstance(name, str) for name in hand.names)

    def _line(self, line: str) -> None:
        at = self._continue(line)
        opened: list[list[Token]] = []
        while found := self._open(line, at := _skip(line, at)):
            opened.append(found[0])
            self.columns, at = opened[-1:], found[1]
        if opened and not any(opened):
            self.columns = opened
        rest, after_cards = line[at:], at > _skip(line, 0)
        later = _LATER_HAND.search(rest, 1) if len(self._filled) < 3 else None
        if later and self._label(rest, later.start()):
            self._prose(rest[: later.start()])
            self._line(rest[later.start() :])
        elif rest:
            # What follows cards at once and is no words is a slip, such as a rank that does not exist.
            if after_cards and not (_PROSE.match(rest) or _CONTRACT.match(rest)):
                raise self._unread(rest)
            self._prose(rest)

    def _prose(self, text: str) -> None:
        (self.scan.prose if self._filled else self.scan.title).append(text)
        if any(self.columns) and re.search(r"\w", text):
            self.columns = []

    def _unread(self, text: str) -> ProblemError:
        return ProblemError(ProblemFault.UNREAD, line=self.number, text=text.strip()[:40])


def scan(text: str) -> Scan:
    """Hands without a seat's name are looked for only where those with one do not make a layout."""
    strict = _Scanner(text, loose=False).scan
    if len(strict.hands) >= 3:
        return strict
    loose = _Scanner(text, loose=True).scan
    sure = sum(_size(hand.tokens) >= _SURELY_A_HAND for hand in loose.hands)
    return loose if len(loose.hands) >= 3 or len(strict.hands) < len(loose.hands) == sure else strict
