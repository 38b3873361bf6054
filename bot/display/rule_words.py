"""Every way to name an option or a value: the menu's own words in each language, and what players say besides."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Generic, TypeVar, get_args

from bot.display import options
from bot.display.i18n import speaking
from bot.display.names import level_name
from bot.tables.model import Language
from bot.tables.options import FIELDS, choices
from engine.players import LEVELS

T = TypeVar("T")
Words = tuple[str, ...]

_NAMES = {
    "convention": "конвенция",
    "target": "пуля, пулю, пулька, пуля до, pool, length",
    "stake": "ставка, вист, цена виста, whist",
    "duration": "время, time, length",
    "deals": "сдач, сдачи, раздач, раздачи, число сдач, length",
    "players": "игроков, игроки",
    "level": "уровень, компьютер, компьютеры, computer, computers",
    "whist_style": "стиль виста",
    "whister_penalty": "вист, ответственность, whist",
    "allpass_prices": "распасы, распасовка, распасовки, прогрессия, all-pass, all-passes, allpass",
    "allpass_exit": "выход, exit",
    "opening_rounds": "обязаловка, круги распасов",
    "hold": "holds",
    "jumps": "прыжки, прыжков, прыжками, скачки",
    "half_whist": "пол виста, полувист, полвистом",
    "stalingrad": "сталинграда, сталинградом",
    "concession": "без трёх, без 3, ухода без трёх, уходом без трёх",
    "concession_whists": "вистов за уход без трёх, вистами за уход без трёх, без трёх с вистами, консоляция при уходе",
    "consolation": "консоляции, консоляцией, консоляцию, за подсад, висты за подсад, вистов за подсад",
    "stalingrad_fines": "ремиза в сталинграде, ремиз на сталинграде, ремиза на сталинграде",
    "allpass_amnesty": "амнистии, амнистией, амнистия на распасах, амнистии на распасах",
    "allpass_talon": "прикуп, прикупом, talon",
    "clean_allpass": "чистые распасы, за чистые распасы, за ноль взяток, за 0 взяток, clean all-pass",
    "shared_misere": "мизера пополам, мизером пополам, мизер в долю, мизер на двоих",
    "no_talon_bids": "без прикупа, мизер без прикупа, without talon",
    "talon_bonus": "за прикуп, вистов за прикуп, вистами за прикуп",
    "ten": "десятка, десятерик, тотус",
    "dealer_whists": "сдающий вистует, виста сдающего",
    "expose": "карты ложатся, ложатся",
    "standin": "подмена, подмены, автоподмены, автоподменой, stand-in",
}
_VALUES = {
    "convention=sochi": "сочи, сочинку, sochinka",
    "convention=leningrad": "ленинград, ленинградку, ленинградская, питер, петербург, спб, piter, leningradka",
    "convention=rostov": "ростовка, ростовская",
    "convention=classic": "классику, классический, classical, klassika",
    "level=easy": "слабый, новичок",
    "level=normal": "средний",
    "players=2": "гусарик, гусарика, гусар, вдвоём, на двоих, 2 игрока, gusarik, hussar, for two, 2 players",
    "players=3": "втроём, на троих, 3 игрока, for three, 3 players",
    "players=4": "вчетвером, на четверых, 4 игрока, for four, 4 players",
    "stake=0": "без ставки, без денег, на интерес, no stake",
    "stake=0.01": "копейка, копейке",
    "stake=1": "рубль, рублю",
    "duration=30": "полчаса, half an hour",
    "duration=60": "час, an hour",
    "duration=90": "полтора часа",
    "whist_style=greedy": "жлоб, жлобской, жадный",
    "whist_style=gentleman": "джентльмен, джентельменский, джентельмен",
    "whister_penalty=full": "полная, responsible",
    "whister_penalty=half": "полу-ответственный, половинная, half-responsible, semi-responsible",
    "allpass_exit=6": "простой, с 6, шестерной",
    "allpass_exit=6,7": "затруднённый, с 7, семерной",
    "allpass_talon=leads": "открыт, открытый, открытым, ходит",
    "allpass_talon=closed": "закрыт, закрытый, закрытым",
    "clean_allpass=one": "единица, очко",
    "series_ends=any": "любая игра",
    "series_ends=made": "сыгранная",
    "lone_whist=open": "в светлую, всветлую, всегда в светлую, лёжа",
    "pace=live": "живая игра",
    "pace=correspondence": "переписка",
}
_SWITCHED = {"on": "true, вкл, есть, можно", "off": "false, выкл, нельзя"}

# A number keeps its inner signs («0,5», «2–4–6»); in a word a hyphen or an underscore is as good as a space.
_TOKEN = re.compile(r"(?:(?<!\w)[-−])?\d+(?:[-–—.,/]\d+)*|[^\W\d_]+(?:['’][sS]\b)?|[^-–—_\s«»“”„\"'’`•✓…()!?]")
_PLAIN = str.maketrans("ё–—−’", "е---'")


@dataclass(frozen=True, slots=True)
class Typed:
    """A text as its plain words, and where each was written."""

    text: str
    words: Words
    spans: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, text: str) -> "Typed":
        visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
        text = " ".join(unicodedata.normalize("NFC", visible).split())
        found = list(_TOKEN.finditer(text))
        return cls(text, tuple(word[0].lower().translate(_PLAIN) for word in found), tuple(w.span() for w in found))

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def between(self, first: int, last: int) -> str:
        return self.text[self.spans[first][1] : self.spans[last][0]]

    def quoted(self, start: int, end: int) -> str:
        """The words from `start` up to `end` as they were written, out to a space or a comma on either side."""
        left, right = self.spans[start][0], self.spans[min(end, len(self.words)) - 1][1]
        before = re.split("[ ,;]", self.text[max(left - 30, 0) : left])[-1]
        return before + self.text[left:right] + re.split("[ ,;]", self.text[right : right + 30])[0]


class Phrases(Generic[T]):
    """Phrases of one word or several, each with all that it may mean."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self._meanings: dict[Words, list[T]] = defaultdict(list)
        self._spellings: dict[str, str] = {}
        for phrase, meaning in meanings:
            words = Typed.of(phrase).words
            self._spellings.setdefault(" ".join(words), phrase.lower().strip("«»"))
            if meaning not in self._meanings[words]:
                self._meanings[words].append(meaning)
        self._longest = max(map(len, self._meanings), default=0)

    def at(self, typed: Typed, start: int) -> Iterator[tuple[int, list[T]]]:
        """The end and the meanings of each phrase that begins there, the longest first."""
        for end in range(min(start + self._longest, len(typed.words)), start, -1):
            if meanings := self._meanings.get(typed.words[start:end]):
                yield end, meanings

    def nearest(self, words: Words) -> str:
        near = get_close_matches(" ".join(words)[:60], self._spellings, n=1, cutoff=0.7)
        return self._spellings[near[0]] if near else ""


@dataclass(frozen=True, slots=True)
class Vocabulary:
    names: Phrases[str]
    values: dict[str, Phrases[str]]  # by option; a value is given in its plain form
    lone_values: Phrases[tuple[str, str]]  # those that may tell their own option


@cache
def vocabulary() -> Vocabulary:
    known = (*FIELDS, "players", "level")
    names = [(name, name) for name in known]
    values = [(name, plain, plain) for name in known for plain in (LEVELS if name == "level" else choices(name))]
    for language in get_args(Language):
        with speaking(language):
            names += [(title, name) for name, title in options.titles().items()]
            values += [(name, plain, words) for name in FIELDS for plain, words in options.value_names(name).items()]
            values += [("level", level, level_name(level)) for level in LEVELS]
    names += [(phrase, name) for name, said in _NAMES.items() for phrase in said.split(", ")]
    for setting, said in _VALUES.items():
        name, plain = setting.split("=")
        values += [(name, plain, phrase) for phrase in said.split(", ")]
    for name in filter(is_switch, FIELDS):
        values += [(name, plain, phrase) for plain, said in _SWITCHED.items() for phrase in said.split(", ")]
    return Vocabulary(
        Phrases(names),
        {name: Phrases((phrase, plain) for of, plain, phrase in values if of == name) for name in known},
        Phrases((phrase, (name, plain)) for name, plain, phrase in values if not is_switch(name)),
    )


def is_switch(name: str) -> bool:
    return "on" in choices(name)
