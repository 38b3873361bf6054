"""Splits a pasted text into its lists of cards and its prose."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.problems.problem import Compass, ProblemError, ProblemFault
from engine.problems.vocabulary import LETTER, RANKS, SEAT, SEATS, SUIT, SUITS, meaning

Owner = Compass | Literal["talon", "discard"]

_PILES: dict[Owner, str] = {"talon": r"прикупе?|talon|widow", "discard": r"снос|discard"}
_OWNERS: dict[Owner, str] = {**{seat: SEATS[seat] for seat in Compass}, **_PILES}
_LABEL = re.compile(
    rf"(?:в\s+(?=прикупе))?(?P<owner>{'|'.join(_OWNERS.values())})(?!{LETTER})"
    r"\s*(?:\((?P<note>[^)]*)\))?\s*(?P<colon>[:=])?(?:\s*-(?=\s*\S))?",
    re.IGNORECASE,
)
# Cards that follow prose on its line: after a title, a list's bullet or the contract.
_LATER_LIST = re.compile(
    rf"\b(?:(?:в\s+)?(?:{'|'.join(_PILES.values())})\b(?=.*[♠♣♦♥\d])|(?:{SEAT})\s*:?\s*(?=♠.*[♣♦♥]))", re.IGNORECASE
)
_GAP = re.compile(r"""[\s,;.:|/>•"'«»()\[\]]*""")
_WORD = re.compile(r"[♠♣♦♥]|-+|[^\W_]+|\S")
_VOID = re.compile(r"-+|нет|ренонс|void|none|∅", re.IGNORECASE)
_RANK = "|".join(RANKS)
_PIECE = re.compile(rf"{_RANK}|[пбчсscdh]", re.IGNORECASE)
_GLUED = re.compile(rf"(?P<suit>{SUIT})(?P<ranks>(?:{_RANK})*)", re.IGNORECASE)
_PLAYS = re.compile(rf"\W*(?:6|7|8|9|10)\s*(?:{SUIT}|бк|nt)(?!\w)(?!\W*(?:{_RANK})+\s*(?:{SUIT}))", re.IGNORECASE)


class Token(NamedTuple):
    """A rank, a suit or "-". `glued` ones continue a word; a `heading` starts a line or has a colon after it."""

    text: str
    glued: bool = False
    heading: bool = False

    @property
    def is_rank(self) -> bool:
        return self.text.lower() in RANKS

    @property
    def is_suit(self) -> bool:
        """True of «т» as well as `is_rank`."""
        return meaning(self.text, SUITS) is not None


@dataclass
class Scan:
    """`title` is the prose above the first hand, and `prose` all the rest."""

    lists: dict[Owner, list[Token]] = field(default_factory=dict)
    title: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)


def _pieces(word: str) -> list[str]:
    if _VOID.fullmatch(word):
        return ["-"]
    if glued := _GLUED.fullmatch(word):
        return [glued["suit"], *_PIECE.findall(glued["ranks"])]
    pieces = _PIECE.findall(word)
    return pieces if "".join(pieces) == word else []


def _skip(line: str, at: int) -> int:
    gap = _GAP.match(line, at)
    return gap.end() if gap else at


class _Scanner:
    def __init__(self, text: str) -> None:
        self.scan = Scan()
        self.south_in_full = re.search(r"\b(?:south|юг)\b\s*(?:[:(♠♣♦♥]|$)", text, re.IGNORECASE | re.MULTILINE)
        self.columns: list[Owner] = []
        for self.number, line in enumerate(text.splitlines(), 1):
            self._line(line)

    def _label(self, line: str, at: int) -> re.Match[str] | None:
        """The name of a hand, if one starts here: В is also the jack, and S also spades."""
        label = _LABEL.match(line, at)
        if not label:
            return None
        name, rest = label["owner"].lower(), line[_skip(line, label.end()) :]
        word = _WORD.match(rest)
        ahead = [Token(piece) for piece in _pieces(word[0])] if word else []
        if meaning(name, _OWNERS) in self.scan.lists and _PLAYS.match(rest):
            return None
        starts_line = at == _skip(line, 0)
        if name == "s" and self.columns:
            tokens = self.scan.lists[self.columns[-1]]
            suits_first = not tokens or tokens[0].is_suit
            if self.south_in_full or (suits_first and word and not (ahead and ahead[0].is_suit)):
                return None
        if name in RANKS and not (label["colon"] or starts_line):
            return None
        if not (word is None or ahead or _LABEL.fullmatch(rest.split()[0])) and not (label["colon"] and "♠" in rest):
            return None
        return label

    def _tokens(self, line: str, at: int) -> tuple[list[Token], int]:
        tokens: list[Token] = []
        while (word := _WORD.match(line, at := _skip(line, at))) and not self._label(line, at):
            pieces = _pieces(word[0])
            if not pieces:
                break
            heading = at == _skip(line, 0) or line.startswith(":", word.end())
            tokens += [Token(piece, order > 0, heading and not order) for order, piece in enumerate(pieces)]
            at = word.end()
        return tokens, at

    def _open(self, label: re.Match[str]) -> Owner:
        owner = meaning(label["owner"], _OWNERS)
        assert owner is not None
        if owner in self.scan.lists:
            if isinstance(owner, Compass):
                raise ProblemError(ProblemFault.HAND_TWICE, seat=owner)
            raise ProblemError(ProblemFault.BAD_TALON if owner == "talon" else ProblemFault.BAD_DISCARD)
        self.scan.lists[owner] = []
        if label["note"]:
            self.scan.prose.append(f"{label['owner']} {label['note']}")
        return owner

    def _continue(self, line: str) -> int:
        """Adds a line without a name to the hand above it, or to the hands that stand side by side."""
        tokens, end = self._tokens(line, 0)
        if not self.columns or all(token.text == "-" for token in tokens):
            return 0
        so_far = self.scan.lists[self.columns[0]]
        whole = end == len(line) or self._label(line, end)
        if not (tokens[0].text in "♠♣♦♥" or (whole and (not so_far or not _PLAYS.fullmatch(line.rstrip(" ."))))):
            return 0
        if len(self.columns) == 1:
            so_far += tokens
            return end
        starts = [at for at, token in enumerate(tokens) if token.text == tokens[0].text]
        if len(starts) != len(self.columns) or not tokens[0].is_suit:
            raise self._unread(line)
        for owner, start, stop in zip(self.columns, starts, [*starts[1:], None], strict=True):
            self.scan.lists[owner] += [tokens[start]._replace(heading=True), *tokens[start + 1 : stop]]
        return end

    def _line(self, line: str) -> None:
        at = self._continue(line)
        named: list[Owner] = []
        while label := self._label(line, at := _skip(line, at)):
            named.append(self._open(label))
            self.columns = named[-1:]
            self.scan.lists[named[-1]], at = self._tokens(line, label.end())
        if named and not any(self.scan.lists[owner] for owner in named):
            self.columns = named
        rest = line[at:].strip()
        if (later := _LATER_LIST.search(rest, 1)) and self._label(rest, later.start()):
            self._prose(rest[: later.start()], after_cards=False)
            self._line(rest[later.start() :])
        elif rest:
            self._prose(rest, after_cards=at > _skip(line, 0))

    def _prose(self, text: str, *, after_cards: bool) -> None:
        """Cards in prose are a slip, such as a rank that does not exist, and must not be passed over."""
        if not self.scan.lists:
            self.scan.title.append(text)
            return
        words = re.match(rf"{LETTER}{{3}}|(?:{SEAT})\s+{LETTER}{{3}}", text, re.IGNORECASE) or _PLAYS.match(text)
        cards = re.search(rf"(?<![\d\s])(?<!играет)(?<!plays)\s*[♠♣♦♥]\s*(?:{_RANK})+(?!\w)", text, re.IGNORECASE)
        if cards or (after_cards and not words):
            raise self._unread(text)
        self.scan.prose.append(text)

    def _unread(self, text: str) -> ProblemError:
        return ProblemError(ProblemFault.UNREAD, line=self.number, text=text.strip()[:40])


def scan(text: str) -> Scan:
    return _Scanner(text).scan
