"""People's names, kept as text whatever they contain."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from html import escape
from typing import NamedTuple, Protocol

from bot.display.i18n import _, pgettext, remembered
from bot.display.text import length
from engine.players import Level

_SHORT_NAME = 16  # UTF-16 units; with longer names a review would not fit its caption
_TAG_DIGITS = 2
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI", "PDF", "PDI"}


class Named(Protocol):
    @property
    def user(self) -> int | None: ...
    @property
    def name(self) -> str: ...
    @property
    def surname(self) -> str: ...
    @property
    def level(self) -> Level | None: ...


class _Bearer(NamedTuple):
    user: int | None
    name: str
    surname: str
    level: Level | None


def level_name(level: Level) -> str:
    return {
        "random": pgettext("level", "random"),
        "easy": pgettext("level", "easy"),
        "normal": pgettext("level", "normal"),
        "strong": pgettext("level", "strong"),
    }[level]


def plain_names(seats: Sequence[Named]) -> list[str]:
    """One for each seat, none blank and no two alike.

    Namesakes add their surnames, and if those are alike too, a number made from the id. Seats are drawn by lot and
    companies change, so nothing in a person's label may depend on his place in the list.
    """
    return list(_plain_names(tuple((seat.user, seat.name, seat.surname, seat.level) for seat in seats)))


@remembered
def _plain_names(bearers: tuple[tuple[int | None, str, str, Level | None], ...]) -> list[str]:
    seats = [_Bearer(*each) for each in bearers]
    computers = iter((_("Alpha"), _("Beta"), _("Gamma"), _("Delta")))
    names = [
        f"🤖 {_legible(seat.name) or next(computers)}" if seat.level else _first_name(seat, number)
        for number, seat in enumerate(seats, 1)
    ]
    for index in _namesakes(seats, names):
        if _legible(seats[index].name) and (surname := _legible(seats[index].surname)):
            names[index] += f" {_cut(surname, _SHORT_NAME)}"
    full, digits = names[:], _TAG_DIGITS
    while (alike := _namesakes(seats, names)) and digits < 20:
        for index in alike:
            names[index] = f"{full[index]} #{_tag(seats[index].user, digits)}"
        digits += 1
    return names


def _first_name(seat: Named, number: int) -> str:
    name = _legible(seat.name) or _legible(seat.surname)
    return name or _("Player {number}").format(number=_tag(seat.user, _TAG_DIGITS) if seat.user else number)


def _namesakes(seats: Sequence[Named], names: list[str]) -> list[int]:
    """The places of the people whose name someone else has too."""
    folded = [name.casefold().replace("ё", "е") for name in names]
    if len(set(folded)) == len(folded):
        return []
    bearers = Counter(folded)
    return [index for index, name in enumerate(folded) if bearers[name] > 1 and seats[index].user]


def _tag(user: int | None, digits: int) -> str:
    return str(int.from_bytes(blake2b(str(user).encode(), digest_size=16).digest()))[-digits:]


def viewer_names(seats: Sequence[Named], watchers: Sequence[Named]) -> dict[int, str]:
    """Plain, by user."""
    names = [*plain_names(seats), *plain_names([*seats, *watchers])[len(seats) :]]
    return {each.user: name for each, name in zip([*seats, *watchers], names, strict=True) if each.user}


def with_dummy(names: list[str]) -> list[str]:
    """By seat: two players have a third hand between them."""
    return [*names, _("Dummy")] if len(names) == 2 else names


def html_names(seats: Sequence[Named]) -> list[str]:
    return [as_html(name) for name in plain_names(seats)]


@lru_cache(maxsize=8192)
def as_html(text: str) -> str:
    """Right-to-left text is fenced off, or it would reorder the figures and cards beside it."""
    directions = [unicodedata.bidirectional(letter) for letter in text]
    if _RIGHT_TO_LEFT.isdisjoint(directions):
        return escape(text, quote=False)
    text = text.replace("\u2069", "")
    return "\u2068" + escape(text, quote=False) + "\u2069" * (1 + sum(d in ("RLI", "LRI", "FSI") for d in directions))


def shortened(name: str) -> str:
    """The last word is cut last, since it is what tells namesakes apart."""
    if length(name) <= _SHORT_NAME:
        return name
    start, _space, last = name.rpartition(" ")
    if not start:
        return _cut(name, _SHORT_NAME)
    start = _cut(start, max(4, _SHORT_NAME - 1 - length(last)))
    return f"{start} {_cut(last, _SHORT_NAME - 1 - length(start))}"


def _cut(text: str, units: int) -> str:
    if length(text) <= units:
        return text
    return text.encode("utf-16-le")[: 2 * units - 2].decode("utf-16-le", "ignore").rstrip() + "…"


def mention(name_html: str, user: int | None) -> str:
    return f'<a href="tg://user?id={user}">{name_html}</a>' if user else name_html


@lru_cache(maxsize=8192)
def _legible(name: str) -> str:
    visible = any(unicodedata.category(letter)[0] not in "CZM" and letter not in _BLANKS for letter in name)
    return " ".join(name.split()) if visible else ""
