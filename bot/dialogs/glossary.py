"""The game in plain words at `howto`, the list of its terms at `terms`, and one of them at `term_KEY`."""

from collections.abc import Iterable, Sequence
from html import escape

from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.display.glossary import game_in_brief, glossary
from bot.display.i18n import _
from bot.display.rows import in_rows
from bot.display.term_search import terms_in
from bot.display.text import paragraphs
from bot.tables.refusals import Why, require

_IN_A_ROW, _LONG_TITLE = 3, 14


def meanings(keys: Iterable[str]) -> str:
    found = (glossary()[key] for key in keys)
    return paragraphs(f"<b>{escape(term.title, False)}</b>\n{escape(term.meaning, False)}" for term in found)


def ways_to_learn() -> list[Choice]:
    return [Choice(_("📖 Terms"), go="terms", anew=True), Choice(_("🎓 Lessons"), go="learn", anew=True)]


async def _howto(caller: Caller, words: str) -> Screen:
    return Screen(_("The game in brief"), paragraphs(game_in_brief()), [ways_to_learn()])


async def _index(caller: Caller, words: str) -> Screen:
    return Screen(_("📖 Terms"), rows=_laid_out(sorted(map(_choice, glossary()))))


async def _term(caller: Caller, key: str) -> Screen:
    require(key in glossary(), Why.STALE)
    term = glossary()[key]
    onward = [_choice(other) for other in terms_in(term.meaning) if other != key][: 2 * _IN_A_ROW]
    return Screen(
        term.title, escape(term.meaning, False), [*_laid_out(onward), [Choice(_("All the terms"), go="terms")]]
    )


def _choice(key: str) -> Choice:
    return Choice(glossary()[key].title, go=f"term_{key}")


def _laid_out(choices: Sequence[Choice]) -> list[list[Choice]]:
    short = [each for each in choices if len(each.label) <= _LONG_TITLE]
    return [*in_rows(short, _IN_A_ROW), *([each] for each in choices if each not in short)]


HOWTO, INDEX, TERM = Dialog(_howto), Dialog(_index), Dialog(_term)
