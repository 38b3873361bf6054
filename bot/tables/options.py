"""A choice of rules, and its plain form `name=value`, which buttons carry. People's words are read in `display`."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, get_args

from pydantic import ValidationError

from bot.tables.model import Tempo
from engine.players import LEVELS, Level
from engine.rules import MAX_TARGET, Rules

FIELDS = Rules.model_fields | Tempo.model_fields
LIMITS = ("duration", "deals")  # the ways to end a game other than by its pools
LISTS = ("allpass_prices", "allpass_exit")


class OptionError(Exception):
    """`word` is what was typed. `hint` is the likely spelling, the option that lacks a value, or the other word."""

    def __init__(self, kind: Literal["word", "value", "twice", "private"], word: str, hint: str = "") -> None:
        super().__init__(kind)
        self.kind, self.word, self.hint = kind, word[:60], hint[:120]


@dataclass
class TypedOptions:
    rules: dict[str, object] = field(default_factory=dict)
    tempo: dict[str, object] = field(default_factory=dict)
    players: int | None = None
    level: Level | None = None
    written: dict[str, str] = field(default_factory=dict, compare=False)  # by option, for errors to quote
    private_only: str = field(default="", compare=False)  # the words, if any, that ask for computers

    def add(self, name: str, value: object, written: str) -> None:
        chosen = self.tempo if name in Tempo.model_fields else self.rules
        if chosen.setdefault(name, value) != value:
            raise OptionError("twice", written, self.written[name])
        self.written[name] = written

    def applied(self, rules: Rules, tempo: Tempo) -> tuple[Rules, Tempo]:
        """Naming a convention starts from its preset. A way to end replaces the others unless they too are named."""
        chosen, timing = dict(self.rules), dict(self.tempo)
        unlimited = dict.fromkeys(LIMITS, 0)
        if any(timing.get(name) for name in LIMITS):
            chosen.setdefault("target", MAX_TARGET)
            timing = unlimited | timing
        elif (limits := {name for name in LIMITS if getattr(tempo, name)}) and limits <= timing.keys():
            chosen.setdefault("target", Rules().target)
        elif chosen.get("target", MAX_TARGET) != MAX_TARGET or ("convention" in chosen and "target" not in chosen):
            timing |= unlimited
        try:
            changed = Rules.model_validate(chosen) if "convention" in chosen else rules.changed(**chosen)
            return changed, Tempo.model_validate(dict(tempo) | timing)
        except ValidationError as error:
            # The one check that spans options, and so names none, is on the opening rounds.
            name = str((*error.errors()[0]["loc"], "opening_rounds")[0])
            raise OptionError("value", self.written.get(name) or typed((chosen | timing).get(name)), name) from None


def read(text: str) -> TypedOptions:
    choice = TypedOptions()
    for setting in text.split():
        name, _equals, value = setting.partition("=")
        if name not in FIELDS:
            raise OptionError("word", setting)
        if (meant := value_of(name, value)) is None:
            raise OptionError("value", setting, name)
        choice.add(name, meant, setting)
    return choice


def read_level(word: str) -> Level:
    for level in LEVELS:
        if level == word:
            return level
    raise OptionError("word", word)


def choices(name: str) -> tuple[str, ...]:
    """The values of an option that has a fixed few, in their plain form."""
    annotation = FIELDS[name].annotation if name in FIELDS else None
    return ("on", "off") if annotation is bool else tuple(v for v in get_args(annotation) if isinstance(v, str))


def typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def value_of(name: str, text: str) -> object | None:
    """The reverse of `typed`. Whether a number is in range is left to `TypedOptions.applied`."""
    if allowed := choices(name):
        return {"on": True, "off": False}.get(text, text) if text in allowed else None
    if name == "stake":
        return Decimal(text) if re.fullmatch(r"\d{1,9}(\.\d{1,9})?", text) else None
    if name in LISTS:
        return tuple(map(int, text.split(","))) if re.fullmatch(r"\d{1,4}(,\d{1,4})*", text) else None
    return int(text) if re.fullmatch(r"\d{1,9}", text) else None
