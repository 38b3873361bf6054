"""Rules as people type them: «Сочинка до 20, вист по 10 копеек, без трёх, Вист: джентльменский».

A word may belong to its left neighbour or its right one, so every reading of each place is listed, the likeliest
first, and the first that lets the rest of the text be read is taken.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from bot.display import options
from bot.display.i18n import _
from bot.display.names import level_name
from bot.display.rule_words import Typed, is_switch, vocabulary
from bot.display.terms import number
from bot.tables import options as plain_form
from bot.tables.model import MOST_DEALS
from bot.tables.options import LISTS, OptionError, TypedOptions, value_of
from engine.players import LEVELS, Level
from engine.rules import MAX_TARGET

_LINKS = ("=", ":")
_STOPS = (",", ".", ";")
_FILLERS = (*_STOPS, "играем", "до", "пуля", "пулю", "пульку", "в", "на", "и", "с", "со", "to", "and", "with")
_WITHOUT = ("без", "no", "without")
_AT = ("по", "at")
_AMOUNT = re.compile(r"\d{1,9}([.,]\d{1,9})?")
_MONEY = {r"коп(е[ей]\w*)?|цент(а|ов)?|cents?|kope\w+": Decimal("0.01"), r"р|руб(л\w+)?|ro?ubles?|[₽$€]": Decimal(1)}
_HOURS, _MINUTES = re.compile(r"ч|час(а|ов)?|h|hours?"), re.compile(r"м|мин(ут[аы]?)?|m|min(ute)?s?")
_DEALS = re.compile(r"(с|раз)дач[аиу]?|deals?")
_LONGEST_LIST = 21  # one more than any option takes


class _Reading(NamedTuple):
    end: int
    name: str = ""  # none for a word that says nothing
    value: str = ""  # in its plain form
    named: bool = False


def read_rules(text: str) -> TypedOptions:
    typed, choice = Typed.of(text), TypedOptions()
    for start, reading in _read(typed):
        written = typed.quoted(start, reading.end)
        if reading.name == "level":
            choice.level, choice.private_only = plain_form.read_level(reading.value), written
        elif reading.name:
            value = value_of(reading.name, reading.value)
            if value is None or (reading.name == "players" and value not in (2, 3, 4)):
                raise OptionError("value", written, reading.name)
            choice.add(reading.name, value, written)
            # «Гусарик» describes a game that a group can play too, whereas `players=2` asks for computers.
            if reading.name == "players" and reading.named:
                choice.private_only = written
    if isinstance(players := choice.rules.pop("players", None), int):
        choice.players = players
    return choice


def read_level(text: str) -> Level:
    typed, levels = Typed.of(text), vocabulary().values["level"]
    words = tuple(word for word in typed.words if word not in _STOPS)
    for end, (level,) in levels.at(typed, 0):
        if end == len(words):
            return plain_form.read_level(level)
    near = levels.nearest(words)
    raise OptionError("word", typed.text, near) if near else OptionError("value", typed.text, "level")


def option_error_text(error: OptionError) -> str:
    if error.kind == "twice":
        return _("“{first}” and “{second}” contradict each other.").format(first=error.hint, second=error.word)
    if error.kind == "private":
        return _("“{word}” is for a game in a private chat. Here, seat computers with /addbot.").format(word=error.word)
    if error.kind == "value":
        return _("“{word}” will not do. It can be: {values}").format(word=error.word, values=_expected(error.hint))
    unknown = _("I do not know “{word}”.").format(word=error.word)
    advice = (
        _("Did you mean “{hint}”?").format(hint=error.hint)
        if error.hint
        else _("For example: /new sochi 10, or /new rostov 30 min stake=0.5")
    )
    return f"{unknown} {advice}"


def _expected(name: str) -> str:
    return {
        "target": _("a pool from 1 to {most}").format(most=MAX_TARGET),
        "stake": _("a whist's price, such as {half} or 10").format(half=number(Decimal("0.5"))),
        "duration": f"{options.duration_name(90)}, {options.duration_name(120)}…",
        "deals": _("from 1 to {most} deals").format(most=MOST_DEALS),
        "opening_rounds": _("0–3, in Classic only"),
        "allpass_prices": "2, 1–2–3, 2–4–6…",
        "allpass_exit": "6, 6–7, 6–7–8…",
        "players": "2, 3, 4",
        "level": ", ".join(map(level_name, LEVELS)),
    }.get(name) or ", ".join(options.value_names(name).values())


def _read(typed: Typed) -> Iterator[tuple[int, _Reading]]:
    size = len(typed.words)
    readings: dict[int, list[_Reading]] = {}
    reached = {0}
    for start in range(size):
        if start in reached:
            readings[start] = [reading for reading in _readings(typed, start) if typed.word(reading.end) not in _LINKS]
            reached.update(reading.end for reading in readings[start])
    if size not in reached:
        raise _fault(typed, max(reached))
    taken: dict[int, _Reading] = {}
    for start in reversed(readings):
        if onward := [reading for reading in readings[start] if reading.end == size or reading.end in taken]:
            taken[start] = onward[0]
    start = 0
    while start < size:
        yield start, taken[start]
        start = taken[start].end


def _readings(typed: Typed, start: int) -> Iterator[_Reading]:
    known, word = vocabulary(), typed.word(start)
    for end, names in known.names.at(typed, start):
        at = end + (typed.word(end) in _LINKS)
        for name in names:
            if is_switch(name):  # on its own before all else: «сталинград 1» is a pool of one
                yield _Reading(end, name, "on")
            for first in (at, at + 1) if typed.word(at) in _AT else (at,):
                yield from (_Reading(stop, name, value, named=True) for stop, value in _values(typed, first, name))
    for end, meanings in known.lone_values.at(typed, start):
        for name, value in meanings:
            yield from (_Reading(stop, name, value) for stop, names in known.names.at(typed, end) if name in names)
            if len(meanings) == 1:
                yield _Reading(end + (name == "convention" and typed.word(end) == ":"), name, value)
    if word in _WITHOUT:
        for end, names in known.names.at(typed, start + 1):
            yield from (_Reading(end, name, "off") for name in names if is_switch(name))
    if word in _AT:
        yield from (_Reading(end, "stake", value) for end, value in _values(typed, start + 1, "stake"))
    yield from (_Reading(end, "stake", value) for end, value in _money(typed, start))
    yield from (_Reading(end, "duration", value) for end, value in _time(typed, start))
    yield from (_Reading(end, "deals", value) for end, value in _deals(typed, start))
    if re.fullmatch(r"-?\d{1,9}", word):
        yield _Reading(start + 1, "target", word)
    if word in _FILLERS:
        yield _Reading(start + 1)


def _values(typed: Typed, at: int, name: str) -> Iterator[tuple[int, str]]:
    """The end and the plain form of each value of that option that may begin there."""
    word = typed.word(at)
    yield from ((end, values[0]) for end, values in vocabulary().values[name].at(typed, at))
    if is_switch(name) and word in ("0", "1"):
        yield at + 1, "on" if word == "1" else "off"
    if name == "duration":
        yield from _time(typed, at)
    if name == "deals":
        yield from _deals(typed, at)
    if name == "stake":
        yield from _money(typed, at)
    if not word[:1].isdecimal() or name == "level":
        return
    # «1, 2, 3» is a list, and after `=` «0, 5» is a half; but in «вист по 1, 20» the twenty is the pool.
    spaced = name in LISTS or (name == "stake" and typed.word(at - 1) == "=")
    last = at
    while spaced and last - at < 2 * _LONGEST_LIST and _goes_on(typed, last):
        last += 2
    for end in range(last + 1, at, -2):
        digits = "".join(typed.words[at:end])
        value = re.sub("[-/]", ",", digits) if name in LISTS else digits.replace(",", ".")
        if value_of(name, value) is not None:
            yield end, value


def _goes_on(typed: Typed, at: int) -> bool:
    return typed.word(at + 2)[:1].isdecimal() and typed.between(at, at + 2) == ", "


def _amount(typed: Typed, at: int) -> Decimal | None:
    return Decimal(typed.word(at).replace(",", ".")) if _AMOUNT.fullmatch(typed.word(at)) else None


def _money(typed: Typed, at: int) -> Iterator[tuple[int, str]]:
    if (amount := _amount(typed, at)) is not None:
        for unit, worth in _MONEY.items():
            if re.fullmatch(unit, typed.word(at + 1)):
                yield at + 2, plain_form.typed(amount * worth)


def _deals(typed: Typed, at: int) -> Iterator[tuple[int, str]]:
    if _amount(typed, at) is not None and _DEALS.fullmatch(typed.word(at + 1)):
        yield at + 2, typed.word(at)


def _time(typed: Typed, at: int) -> Iterator[tuple[int, str]]:
    if (amount := _amount(typed, at)) is None:
        return
    if _HOURS.fullmatch(typed.word(at + 1)):
        if (minutes := _amount(typed, at + 2)) and _MINUTES.fullmatch(typed.word(at + 3)):
            yield at + 4, plain_form.typed(60 * amount + minutes)
        yield at + 2, plain_form.typed(60 * amount)
    if _MINUTES.fullmatch(typed.word(at + 1)):
        yield at + 2, plain_form.typed(amount)


def _fault(typed: Typed, start: int) -> OptionError:
    """Why nothing can be read from `start` on."""
    known = vocabulary()
    for end, names in known.names.at(typed, start):
        at = end + (typed.word(end) in _LINKS)
        written = typed.quoted(start, at + (typed.word(at) not in _STOPS))
        for name in names:
            if near := known.values[name].nearest(typed.words[at : at + 1]):
                return OptionError("word", written, typed.text[typed.spans[start][0] : typed.spans[at][0]] + near)
        # «Вист» names both the stake and the style, and what follows it tells which was meant.
        numeric = typed.word(at).lstrip("-")[:1].isdecimal()
        return OptionError("value", written, min(names, key=lambda name: numeric == bool(plain_form.choices(name))))
    for end, meanings in known.lone_values.at(typed, start):
        if len(meanings) > 1:
            name, value = meanings[0]
            return OptionError("word", typed.quoted(start, end), options.setting_line(name, value))
    # The slip may be in the last word of a name, so the longest stretch up to the next sign is tried first.
    end = start + 1
    while end < start + 4 and typed.word(end).isalpha():
        end += 1
    if typed.word(end) in _LINKS and (near := known.names.nearest(typed.words[start:end])):
        written = typed.quoted(start, end + 2)
        return OptionError("word", written, near + "".join(written.partition(typed.word(end))[1:]))
    words = typed.words[start : start + 1]
    return OptionError(
        "word", typed.quoted(start, start + 1), known.lone_values.nearest(words) or known.names.nearest(words)
    )
