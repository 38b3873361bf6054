"""A typed line cut into the words that a sheet knows."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.club.paper.faults import PaperError, Slip, demand
from bot.club.paper.likeness import folded, seats_meant
from engine.spelling import ALL_PASS, DENOMINATION, LETTER, MISERE, NO_TRUMP, SUIT_NAME, meaning

Sense = Literal[
    "name", "number", "level", "suit", "comma", "misere", "allpass", "whist", "pass", "half", "all", "made", "down",
    "over", "conceded", "dark", "no_talon", "shared", "talon", "factor", "pool", "mountain", "whists", "off", "on",
    "start", "deals", "in_a_row", "bomb", "target", "noise",
]  # fmt: skip

# The earlier takes a word that two would fit.
_SENSES: dict[Sense, str] = {
    "no_talon": r"без\s+прикупа|б/п|without\s+(?:the\s+)?talon|no\s*talon",
    "suit": rf"{NO_TRUMP}|{SUIT_NAME}",
    "conceded": r"сдал(?:ся|ась)|сдается|без\s+розыгрыша|conced\w+|concession",
    "misere": MISERE,
    "allpass": ALL_PASS,
    "half": r"half(?:[\s-]?whists?)?|пол(?:[\s-]?виста?)?|полу?вист\w*|пв|1⁄2",
    "whists": r"вист(?:ы|ов|а|ах|ами)",
    "whist": r"(?:за)?вист(?:у\w+|ова\w+|анул\w*)?|whist(?:s|ed|ing)?|vist",
    "pass": r"с?пас(?:с|ы|у\w+|ова\w+|анул\w*)?|pass(?:es|ed)?|pas",
    "all": r"об[ае]|все|оба-два|both|all|everyone",
    "down": r"не\s+сыгра\w+|без|минус|недобор|сел[аи]?|down|minus|off\s+by|short",
    "made": r"сво[яиюей]|сыгра\w+|чист\w+|made|makes|clean",
    "over": r"плюс|plus",
    "dark": r"(?:в\s?)?темн\w+|dark|blind",
    "shared": r"пополам|напополам|shared|halves",
    "talon": r"прикуп\w*|talon",
    "pool": r"пул[яюиье]\w*|pool",
    "mountain": r"гор(?:к?[ауыеи])|штраф\w*|mountain|dump|fined?|penalty",
    "off": r"списать|списыва\w+|снять|off|from",
    "on": r"на|on|against",
    "start": r"было|начало|с\s+листа|start|begin|so\s+far",
    "deals": r"сдает|сдавал[а]?|сдающ\w+|сдатчик|раздает|deals|dealer",
    "in_a_row": r"подряд|in\s+a\s+row",
    "bomb": r"бомб\w+|bombs?",
    "target": r"(?:играем\s+|пуля\s+)?до|target|play\s+(?:on\s+)?to",
    "level": r"(?:шест|сем|восьм|девят|десят)(?:ерн\w+|ерик\w*|ерк[ауи])|тотус",
    "noise": (
        r"взят\w+|взял[аи]?|бер[еу]т|игра\w+|заказ\w*|пиш[еу]т|записать|пойма\w+|лов\w+|со|за|во|по|для|очк\w+|светл\w+"
        r"|всветлую|паровоз\w*|стоя|лежа|tricks?|takes?|took|plays?|played|bids?|writes?|gets?|caught|with|and|the|to|in|of|for"
        r"|points?|open|closed|has"
    ),
}
_NUMBERS = {
    0: r"ноль|нуль|без\s+взяток|zero|none|no\s+tricks",
    1: r"од(?:ин|н[ауо]й?)|лапы|one",
    2: r"дв(?:а|е|ух|умя)|two",
    3: r"тр(?:и|ех|емя)|three",
    4: r"четыре[х]?|four",
    5: r"пят[ьи]|five",
    6: r"шест[ьи]|six",
    7: r"сем[ьи]|seven",
    8: r"восемь|восьми|eight",
    9: r"девят[ьи]|nine",
    10: r"десят[ьи]|ten",
}
_END = rf"(?!{LETTER})"
_KEYWORDS = [(sense, re.compile(rf"(?:{pattern}){_END}")) for sense, pattern in _SENSES.items()]
_SPELT_NUMBER = re.compile(rf"(?:{'|'.join(_NUMBERS.values())}){_END}")
_TRUMP = re.compile(rf"[ -]?(?:(?:в|на|in|of) )?([♠♣♦♥]|(?!без\b){DENOMINATION}{_END}|без(?= ?[,;.]| пас| вист|$))")
_HALF = re.compile(r"(?<![/\d])1/2(?![/\d])")
_ME = re.compile(rf"(?:я|меня|мне|i|me){_END}")
_FINE = re.compile(r"штраф\w*|fined?|penalty")
_FACTOR = re.compile(r"[x×х*] ?(\d{1,3})")
_WORD = re.compile(rf"{LETTER}+(?:'s)?|[♠♣♦♥]")
_AMOUNT = re.compile(r"(?:(?<![\w-])-)?\d{1,9}(?:[.,]\d+(?![.,]?\d))?")
_COUNT = re.compile(r"\d{1,9}")
_BY_HAND = re.compile(
    rf"(?<!{LETTER})(?:{'|'.join(_SENSES[key] for key in ('pool', 'mountain', 'whists', 'on'))}){_END}"
)
# A letter alone is also how a name is cut short, so what stands before it decides.
_CALL_LETTERS: dict[str, Sense] = {"в": "whist", "w": "whist", "п": "pass", "p": "pass"}
_LINKS = ("в", "и", "с", "у", "a", "х")
_TALON_CARDS = re.compile(r"[ :]*([^,;]*)")


class LineWord(NamedTuple):
    sense: Sense
    value: float = 0  # a name's seat, or the number
    text: str = ""


def words_of(line: str, names: Sequence[str], writer: int | None = None) -> list[LineWord]:
    """`writer` is the seat of whoever says «я»."""
    text, found, at = " ".join(_HALF.sub("1⁄2", folded(line)).replace("\n", ",").split()), list[LineWord](), 0
    while at < len(text):
        if writer is not None and (me := _ME.match(text, at)) and not _whole_name(text, at, names):
            meant = sorted({writer, *seats_meant(me[0], names)})  # «я» may be Яша, cut short
            demand(len(meant) == 1, Slip.WHICH_NAME, word=me[0], names=", ".join(names[seat] for seat in meant))
            word, at = LineWord("name", writer), me.end()
        else:
            word, at = _next(text, at, names, found)
        says_no_more = word.sense == "down" and found and found[-1].sense == "down"  # «сел без двух»
        if word.sense != "noise" and not says_no_more:
            found.append(word)
    return [word for at, word in enumerate(found) if not (_FINE.fullmatch(word.text) and _has_column(found[at + 1 :]))]


def _has_column(after_fine: Sequence[LineWord]) -> bool:
    """A fine goes to the mountain, unless its own figure is given a column: «штраф Боре 10 вистов на Аню»."""
    senses = " ".join(word.sense for word in after_fine)
    return bool(re.match(r"(name )?((number|off|down) )*(pool|mountain|whists)", senses))


def is_keyword(name: str) -> bool:
    """Such a name would hide a word that lines cannot do without."""
    vital = ("misere", "allpass", "whist", "whists", "pass", "half", "pool", "mountain")
    return any(pattern.fullmatch(folded(name)) for sense, pattern in _KEYWORDS if sense in vital)


def _next(text: str, at: int, names: Sequence[str], before: Sequence[LineWord]) -> tuple[LineWord, int]:
    last = before[-1] if before else LineWord("comma")
    named = _whole_name(text, at, names)
    if _is_first_number(before) and (trump := _TRUMP.match(text, at)):
        # «7б» is a suit even where Б plays, and «7 Б» is not; nor is «6 с горы».
        spaced_name = trump.start(1) > at and _whole_name(text, trump.start(1), names)
        if not spaced_name and not (trump[1] == "с" and _BY_HAND.match(text, trump.end() + 1)):
            demand(6 <= last.value <= 10, Slip.NO_CONTRACT)
            return LineWord("suit", text=trump[1]), trump.end()
    if last.sense == "name" and text[at] in _CALL_LETTERS and not _WORD.match(text, at + 1):
        onward = text[at + 1 :].lstrip()
        if not onward or not onward[0].isalpha():
            return LineWord(_CALL_LETTERS[text[at]]), at + 1
    if (
        text.startswith(("в ", "с "), at)
        and _BY_HAND.match(text, at + 2)
        and (last.sense in ("name", "number") or not named)
    ):
        return LineWord("off" if text[at] == "с" else "noise"), at + 1
    return named or _figure(text, at) or _keyword(text, at) or _other(text, at, names)


def _is_first_number(before: Sequence[LineWord]) -> bool:
    """Whether the last word stands where a contract's level does."""
    counted = ("allpass", "misere", "pool", "mountain", "whist", "pass")
    numbers = [word for word in before if word.sense in ("number", "level", *counted)]
    return len(numbers) == 1 and numbers[0] is before[-1] and before[-1].sense not in counted


def _whole_name(text: str, at: int, names: Sequence[str]) -> tuple[LineWord, int] | None:
    for seat, name in sorted(enumerate(map(folded, names)), key=lambda each: -len(each[1])):
        if name and text.startswith(name, at):
            end = at + len(name)
            goes_on = text[end : end + 1].isdigit() if name[-1].isdigit() else _WORD.match(text, end)
            if not goes_on and not text.startswith("'s", end):
                return LineWord("name", seat), end
    return None


def _figure(text: str, at: int) -> tuple[LineWord, int] | None:
    if factor := _FACTOR.match(text, at):
        return LineWord("factor", int(factor[1])), factor.end()
    if spelt := _SPELT_NUMBER.match(text, at):
        return LineWord("number", meaning(spelt[0], _NUMBERS) or 0), spelt.end()
    # Only an entry by hand has halves and signs: elsewhere «2,3,5» and «2-3-5» are three numbers.
    by_hand = _BY_HAND.search(text) and not re.search(ALL_PASS, text)
    if not text.startswith("1⁄2", at) and (digits := (_AMOUNT if by_hand else _COUNT).match(text, at)):
        return LineWord("number", float(digits[0].replace(",", ".")), digits[0]), digits.end()
    return None


def _keyword(text: str, at: int) -> tuple[LineWord, int] | None:
    for sense, pattern in _KEYWORDS:
        if found := pattern.match(text, at):
            if sense == "talon" and (cards := _TALON_CARDS.match(text, found.end())):
                return LineWord("talon", text=cards[1].strip()), cards.end()
            return LineWord(sense, _level(found[0]) if sense == "level" else 0, found[0]), found.end()
    return None


def _level(word: str) -> int:
    return {"шес": 6, "сем": 7, "вос": 8, "дев": 9}.get(word[:3], 10)


def _other(text: str, at: int, names: Sequence[str]) -> tuple[LineWord, int]:
    if not (found := _WORD.match(text, at)):
        return _sign(text, at), at + 1
    word, onward = found[0], text[found.end() :].lstrip()
    seats = seats_meant(word, names)
    if word in _LINKS and not (seats and _is_said_of_a_player(onward)):
        return LineWord("noise"), found.end()
    if not seats and word in _CALL_LETTERS:
        return LineWord(_CALL_LETTERS[word]), found.end()
    demand(seats, Slip.UNKNOWN_WORD, word=word[:30], names=", ".join(names))
    if len(seats) > 1:
        raise PaperError(Slip.WHICH_NAME, word=word[:30], names=", ".join(names[seat] for seat in seats))
    return LineWord("name", seats[0]), found.end()


def _is_said_of_a_player(onward: str) -> bool:
    keyword = _keyword(onward, 0)
    if keyword and keyword[0].sense in ("whist", "pass", "half", "misere", "level", "deals"):
        return True
    return bool(re.match(r"[\d:]|[впwp]\b", onward))


def _sign(text: str, at: int) -> LineWord:
    if text[at] in "+-" and text[at + 1 : at + 2].isdigit() and not text[at - 1 : at].isdigit():
        spaced_or_after_suit = at and (text[at - 1] in " ♠♣♦♥(" or re.search(rf"\d{LETTER}{{1,2}}$", text[:at]))
        if spaced_or_after_suit:
            return LineWord("over" if text[at] == "+" else "down", text=text[at])
    return LineWord("comma" if text[at] in ",;" else "noise")


def numbers_in(words: Sequence[LineWord]) -> Iterator[int]:
    for word in words:
        if word.sense == "number":
            demand(word.value == int(word.value) and word.value >= 0, Slip.UNREADABLE)
            yield int(word.value)
