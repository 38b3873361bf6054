"""What follows /score: the players' names, and before or after them the rules."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.rule_sets import RuleSet
from bot.display.typed_rules import read_rules
from bot.display.typed_sets import read_rules_among
from bot.tables.model import MAX_SEATS, Tempo
from bot.tables.options import OptionError, TypedOptions
from engine.rules import Rules

_LONGEST = 600
_MOST_NAME_WORDS = 12
_INITIAL = re.compile(r"[A-ZА-Я][.,]?")
_BETWEEN = ("и", "and", "&", "-", "–", "—")


class SheetOpening(NamedTuple):
    names: list[str]
    rules: Rules
    deal_limit: int


def read_opening(text: str, sets: Sequence[RuleSet] = ()) -> SheetOpening:
    """Names are single words, unless commas part them."""
    demand(len(text) <= _LONGEST, Slip.NAMES_COUNT)
    words, fault = re.sub(r"\s*\n\s*", ", ", text.strip()).split(), None
    for named, ruled in _splits(words):
        try:
            choice = read_rules_among(sets, " ".join(ruled))
        except OptionError as error:
            # A misspelt rule must not pass for one more player.
            if _is_no_name(ruled[0], named, error):
                fault = fault or error
            continue
        if fault:
            raise fault
        return _opening(_names(named), choice)
    raise fault or PaperError(Slip.NAMES_COUNT)


def _splits(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The fewest names first. An initial, such as «В», is a name before it is a word of the rules."""
    lead = next((size for size in range(min(len(words) - 2, 20), 0, -1) if _are_rules(words[:size])), 0)
    for size in range(lead, min(len(words), lead + _MOST_NAME_WORDS) + 1):
        initial = size < len(words) and _INITIAL.fullmatch(words[size])
        if not initial and (size - lead > 1 or not lead):
            yield words[lead:size], [*words[size:], *words[:lead]]


def _are_rules(words: Sequence[str]) -> bool:
    try:
        return bool(read_rules(" ".join(words)).rules) and not _INITIAL.fullmatch(words[-1])
    except OptionError:
        return False


def _is_no_name(word: str, named: Sequence[str], error: OptionError) -> bool:
    if len(named) < 2 or word in _BETWEEN:
        return False
    odd_one = bool(error.hint) and word[0].islower() and named[0][0].isupper() and named[1][0].isupper()
    return (
        odd_one or "=" in word or word[0].isdigit() or not error.word.lower().startswith(word.lower().strip(",;.")[:60])
    )


def _names(words: Sequence[str]) -> list[str]:
    text = " ".join("," if word in _BETWEEN else word for word in words).strip(",;: ")
    parted = [name.strip() for name in re.split("[,;]", text) if name.strip()]
    single = re.findall(r"[^\s,;]+", text)
    by_commas = len(parted) > 2 or (len(parted) == 2 and (len(single) > MAX_SEATS or "." in text))
    return parted if by_commas else single


def _opening(names: list[str], choice: TypedOptions) -> SheetOpening:
    for name in choice.tempo.keys() & choice.written.keys() - {"deals"}:
        raise PaperError(Slip.NO_SUCH_OPTION, word=choice.written[name])
    demand(not choice.private_only, Slip.NO_SUCH_OPTION, word=choice.private_only)
    rules, tempo = choice.applied(Rules(), Tempo())
    return SheetOpening(names, rules, tempo.deals)
