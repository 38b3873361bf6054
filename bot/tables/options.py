"""What people type after `/new`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import get_close_matches
from typing import Literal, get_args

from pydantic import ValidationError

from bot.tables.model import Tempo
from engine.players import LEVELS, Level
from engine.rules import MAX_TARGET, Rules

_CONVENTIONS = {
    name: convention
    for convention, names in {
        "sochi": "сочи сочинка сочинку sochinka",
        "leningrad": "ленинград ленинградка ленинградку ленинградская питер петербург спб piter leningradka",
        "rostov": "ростов ростовка ростовская",
        "classic": "классика классику классический classical klassika",
    }.items()
    for name in (convention, *names.split())
}
_LEVELS: dict[str, Level] = {level: level for level in LEVELS} | {
    "случайный": "random",
    "легкий": "easy",
    "слабый": "easy",
    "новичок": "easy",
    "обычный": "normal",
    "средний": "normal",
    "сильный": "strong",
}
_FIELDS = Rules.model_fields | Tempo.model_fields
_NAMES = {name: name for name in (*_FIELDS, "players")} | {
    "пуля": "target",
    "ставка": "stake",
    "вист": "stake",
    "время": "duration",
    "распасы": "allpass_prices",
    "выход": "allpass_exit",
    "сталинград": "stalingrad",
    "полвиста": "half_whist",
    "игроков": "players",
}
_SWITCHES = dict.fromkeys(("on", "true", "yes", "1", "да", "вкл"), True) | dict.fromkeys(
    ("off", "false", "no", "0", "нет", "выкл"), False
)
_FILLERS = frozenset({"до", "to", "пуля", "пулю", "в"})
_LISTS = ("allpass_prices", "allpass_exit")
_EXPECTED = {
    "target": f"1–{MAX_TARGET}",
    "stake": "0, 0.5, 10…",
    "opening_rounds": "0–3 (classic)",
    "allpass_prices": "1,2,3",
    "allpass_exit": "6,7,8",
    "duration": "0, 60, 120…",
    "players": "2, 3, 4",
}


class OptionError(Exception):
    def __init__(self, kind: Literal["word", "value", "twice", "private"], word: str, hint: str = "") -> None:
        super().__init__(kind)
        self.kind, self.word, self.hint = kind, word[:40], hint


@dataclass
class Choice:
    rules: dict[str, object] = field(default_factory=dict)
    tempo: dict[str, object] = field(default_factory=dict)
    players: int | None = None
    level: Level | None = None

    def applied(self, rules: Rules, tempo: Tempo) -> tuple[Rules, Tempo]:
        """Naming a convention starts from its preset. A duration takes the target's place unless both are named."""
        chosen, timing = dict(self.rules), dict(self.tempo)
        if timing.get("duration"):
            chosen.setdefault("target", MAX_TARGET)
        elif "duration" in timing and tempo.duration:
            chosen.setdefault("target", Rules().target)
        elif chosen.get("target", MAX_TARGET) != MAX_TARGET or ("convention" in chosen and "target" not in chosen):
            timing["duration"] = 0
        try:
            changed = Rules.model_validate(chosen) if "convention" in chosen else rules.changed(**chosen)
            return changed, Tempo.model_validate(dict(tempo) | timing)
        except ValidationError as error:
            # The one check that spans options, and so names none, is on the opening rounds.
            name = str((*error.errors()[0]["loc"], "opening_rounds")[0])
            raise OptionError("value", name, _expected(name)) from None


def read(text: str) -> Choice:
    choice = Choice()
    text = re.sub(r"\s*=\s*", "=", " ".join(text.lower().replace("ё", "е").split()))
    for word in re.sub(r"(?<=\d), (?=\d)", ",", text).split():
        word = word.strip(",.;")
        if word in _LEVELS:
            choice.level = _LEVELS[word]
        elif word and word not in _FILLERS:
            name, value = _setting(word)
            chosen = choice.tempo if name in Tempo.model_fields else choice.rules
            if chosen.setdefault(name, value) != value:
                raise OptionError("twice", name)
    players = choice.rules.pop("players", None)
    if players not in (None, 2, 3, 4):
        raise OptionError("value", "players", _expected("players"))
    choice.players = players if isinstance(players, int) else None
    return choice


def read_level(word: str) -> Level:
    if level := _LEVELS.get(word.lower().replace("ё", "е")):
        return level
    raise OptionError("word", word, _nearest(word.lower(), _LEVELS) or ", ".join(LEVELS))


def choices(name: str) -> tuple[str, ...]:
    """The values of an option that has a fixed few, as they are typed."""
    annotation = _FIELDS[name].annotation if name in _FIELDS else None
    return ("on", "off") if annotation is bool else tuple(v for v in get_args(annotation) if isinstance(v, str))


def typed(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _setting(word: str) -> tuple[str, object]:
    if word in _CONVENTIONS:
        return "convention", _CONVENTIONS[word]
    if number := re.fullmatch(r"(?:до)?(-?\d{1,9})", word):
        return "target", int(number[1])
    written, equals, value = word.partition("=")
    name = _NAMES.get(written.replace("-", "_"))
    if name and (equals or "on" in choices(name)):
        return name, _value(name, value if equals else "on")
    if name:
        raise OptionError("value", f"{name}=", _expected(name))
    near = _nearest(written, _NAMES if equals else [*_CONVENTIONS, *_NAMES, *_LEVELS])
    raise OptionError("word", word, near and near + equals + value[:20])


def _value(name: str, text: str) -> object:
    allowed = choices(name)
    if name == "convention" and text in _CONVENTIONS:
        return _CONVENTIONS[text]
    if "on" in allowed and text in _SWITCHES:
        return _SWITCHES[text]
    if text in allowed:
        return text
    if name == "stake" and re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", text):
        return Decimal(text.replace(",", "."))
    if name in _LISTS and re.fullmatch(r"\d{1,4}([-–,/]\d{1,4})*", text):
        return tuple(map(int, re.findall(r"\d+", text)))
    if not allowed and re.fullmatch(r"\d{1,9}", text):
        return int(text)
    near = _nearest(text, _CONVENTIONS if name == "convention" else allowed)
    raise (
        OptionError("word", f"{name}={text}", f"{name}={near}")
        if near
        else OptionError("value", f"{name}={text}", _expected(name))
    )


def _expected(name: str) -> str:
    return _EXPECTED.get(name) or ", ".join(choices(name))


def _nearest(word: str, known: Iterable[str]) -> str:
    return next(iter(get_close_matches(word[:40], list(known), n=1)), "")
