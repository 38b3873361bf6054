"""A line as people type it, in either language: a deal, an entry by hand, or a word about the next deal."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from bot.club.paper.deal_lines import read_allpass, read_contract
from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.notes import ByHand, Carried, Mark, NextDeal, Note, PlayOn
from bot.club.paper.words import LineWord, numbers_in, words_of
from engine.terms import Terms

LONGEST_LINE = 400
_MOST = 100_000  # of any figure by hand
_MOST_ALLPASSES = 50
_CAUSE = re.compile(r"\s(?:за|for)\s[^\d,;]+$", re.IGNORECASE)  # of a fine: «за ренонс»
_COLUMNS: dict[str, Literal["pool", "mountain", "whists"]] = {
    "pool": "pool",
    "mountain": "mountain",
    "whists": "whists",
    "whist": "whists",
}


def read_line(line: str, names: Sequence[str], terms: Terms, writer: int | None = None) -> Note:
    demand(len(line) <= LONGEST_LINE, Slip.UNREADABLE)
    try:
        return _note(words_of(line, names, writer), terms)
    except PaperError as error:
        if error.slip is Slip.UNKNOWN_WORD and (cause := _CAUSE.search(line)):
            with suppress(PaperError):
                if isinstance(note := _note(words_of(line[: cause.start()], names, writer), terms), ByHand):
                    return note
        raise


def _note(words: Sequence[LineWord], terms: Terms) -> Note:
    senses = {word.sense for word in words} - {"comma"}
    seats = [int(word.value) for word in words if word.sense == "name"]
    if senses - {"start"} == {"deals", "name"} and len(seats) == 1:
        return NextDeal(dealer=seats[0])
    if senses - {"start"} == {"allpass", "in_a_row", "number"}:
        return NextDeal(allpasses=min(_only_number(words), _MOST_ALLPASSES))
    if senses - {"start", "number", "factor"} == {"bomb", "name"} and len(seats) == 1:
        factor = next((int(word.value) for word in words if word.sense in ("number", "factor")), 2)
        demand(factor in (2, 4, 8), Slip.IMPOSSIBLE)
        return NextDeal(bomb=(seats[0], factor))
    if senses == {"target", "number"}:
        return PlayOn(target=_only_number(words))
    if "allpass" in senses:
        return read_allpass(words, terms)
    if senses & {"pool", "mountain", "whists", "start"} or senses - {"off", "whist"} == {"name", "number", "on"}:
        marks = tuple(_by_hand(words, terms.players))
        if "start" in senses or _is_whole_sector(marks):
            return Carried(marks=marks)
        demand(all(mark.amount for mark in marks), Slip.BAD_AMOUNT)
        return ByHand(marks=marks)
    return read_contract(words, terms)


def looks_like_line(text: str, names: Sequence[str]) -> bool:
    """Whether something that was not said to be a line is meant for one. Talk has words that no line has."""
    try:
        senses = {word.sense for word in words_of(text.strip().partition("\n")[0][:LONGEST_LINE], names)}
    except PaperError:
        return False
    return {"allpass", "number"} <= senses or ("name" in senses and bool(senses & {"number", "misere", "deals"}))


def _only_number(words: Sequence[LineWord]) -> int:
    numbers = list(numbers_in(words))
    demand(len(numbers) == 1, Slip.UNREADABLE)
    return numbers[0]


def _is_whole_sector(marks: Sequence[Mark]) -> bool:
    """Nobody is fined in all three columns at once, so these are copied from paper."""
    return len({mark.column for mark in marks if mark.seat == marks[0].seat}) == 3


def _by_hand(words: Sequence[LineWord], players: int) -> Iterator[Mark]:
    """«Аня в гору 2», «Боря 10 вистов на Веру», «Вера: пуля 6, гора 12, висты 24 30»."""
    sectors = _sectors(words)
    demand(sectors, Slip.UNREADABLE)
    for seat, own in sectors:
        marks = [mark for part in _by_columns(own) for mark in _marks(seat, part, players)]
        demand(marks, Slip.UNREADABLE)
        demand(len({(mark.column, mark.on) for mark in marks}) == len(marks), Slip.SAID_TWICE, seat)
        yield from marks


def _sectors(words: Sequence[LineWord]) -> list[tuple[int, list[LineWord]]]:
    """Each player's words. What stands before the first name is his too: «в гору Ане 2»."""
    sectors: list[tuple[int, list[LineWord]]] = []
    early: list[LineWord] = []
    for at, word in enumerate(words):
        if word.sense == "name" and not (at and words[at - 1].sense == "on"):
            sectors.append((int(word.value), [] if sectors else early))
        elif word.sense not in ("comma", "start", "on", "over"):
            demand(word.sense in (*_COLUMNS, "number", "name", "off", "down"), Slip.UNREADABLE)
            (sectors[-1][1] if sectors else early).append(word)
    return sectors


def _by_columns(words: Sequence[LineWord]) -> list[list[LineWord]]:
    """A figure follows its column's name, unless the first of them came before it: «2 в гору и 4 в пулю»."""
    kinds = [word.sense for word in words if word.sense == "number" or word.sense in _COLUMNS]
    opens = ("number",) if kinds[:1] == ["number"] else tuple(_COLUMNS)
    parts: list[list[LineWord]] = [[]]
    for word in words:
        senses = {each.sense for each in parts[-1]}
        if word.sense in opens and "number" in senses and senses & _COLUMNS.keys():
            signs = [parts[-1].pop()] if parts[-1][-1].sense in ("off", "down") else []
            parts.append(signs)
        parts[-1].append(word)
    return parts


def _marks(seat: int, words: Sequence[LineWord], players: int) -> Iterator[Mark]:
    columns = {_COLUMNS[word.sense] for word in words if word.sense in _COLUMNS}
    amounts = [word.value for word in words if word.sense == "number"]
    others = [int(word.value) for word in words if word.sense == "name"]
    column = columns.pop() if columns else "whists" if others else None
    if not column or columns or not amounts:
        raise PaperError(Slip.UNREADABLE)
    demand(all(abs(amount) <= _MOST and (2 * amount).is_integer() for amount in amounts), Slip.BAD_AMOUNT)
    if any(word.sense in ("off", "down") for word in words):
        amounts = [-abs(amount) for amount in amounts]
    if column != "whists":
        demand(len(amounts) == 1 and not others, Slip.UNREADABLE)
        yield Mark(column=column, seat=seat, amount=amounts[0])
        return
    others = others or [other for other in range(players) if other != seat]
    demand(len(others) == len(amounts) and seat not in others, Slip.ON_WHOM)
    for other, amount in zip(others, amounts, strict=True):
        yield Mark(column=column, seat=seat, amount=amount, on=other)
