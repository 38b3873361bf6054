"""Translation. The source texts are English; `speaking` sets the language for the code inside it."""

from __future__ import annotations

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from babel.support import Translations

if TYPE_CHECKING:  # `preferans solve` translates too, and starts sooner without the tables
    from bot.tables.model import Language

P = ParamSpec("P")
T = TypeVar("T")
LOCALES = Path(__file__).parent / "locales"
_language: ContextVar[Language] = ContextVar("language", default="en")


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> Language:
    return _language.get()


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    first, *others = (
        Translations.load(LOCALES, [language], path.stem) for path in sorted(LOCALES.glob(f"{language}/*/*.mo"))
    )
    assert isinstance(first, Translations)
    for other in others:
        assert isinstance(other, Translations)
        first.merge(other)
    return first


def remembered(write: Callable[P, T]) -> Callable[P, T]:
    """For words that are written on every screen and seldom change. They are kept for each language."""
    in_language: Callable[..., T] = lru_cache(maxsize=2048)(lambda _spoken, *given, **named: write(*given, **named))

    @wraps(write)
    def recall(*given: P.args, **named: P.kwargs) -> T:
        return in_language(_language.get(), *given, **named)

    return recall


def _(message: str) -> str:
    return _translated(_language.get(), message)


@cache
def _translated(language: Language, message: str) -> str:
    return _catalogue(language).gettext(message)


def pgettext(context: str, message: str) -> str:
    return _catalogue(_language.get()).pgettext(context, message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(one, many, count)
