"""`learn` lists the lessons. The action `learn_KEY` begins one, and `learn_game` the game that ends the course."""

from bot.club.seating import FIRST_TARGET
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, ToTable
from bot.display.i18n import _
from bot.display.lessons import lesson_titles
from bot.display.text import paragraphs
from bot.study.course import ADDRESS, COURSE, LAST_GAME, RULES
from bot.tables import options
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require


async def _show(caller: Caller, words: str) -> Screen:
    require(not words, Why.STALE)
    passed = (await caller.study.directory.account(caller.who.id)).lessons
    following = next((key for key in COURSE if key not in passed), LAST_GAME)

    def row(key: str, label: str) -> list[Choice]:
        return [Choice(label, do=f"{ADDRESS}_{key}", style="primary" if key == following else None)]

    lessons = enumerate(lesson_titles().items(), 1)
    rows = [row(key, f"{'✓ ' * (key in passed)}{number}. {title}") for number, (key, title) in lessons]
    text = [
        _(
            "Preferans is a trick game for three. One promises to take so many tricks, and the other two try to stop "
            "him."
        ),
        _("These lessons take about ten minutes. You play set deals, and I say what to do and why."),
    ]
    return Screen(_("🎓 Learn to play"), paragraphs(text), [*rows, row(LAST_GAME, _("A short game"))])


async def _do(caller: Caller, words: str) -> ToTable:
    if words == LAST_GAME:
        return await _short_game(caller)
    require(words in COURSE, Why.STALE)
    return ToTable((await caller.study.seating.open_practice(caller.who, COURSE[words].opening(), caller.request)).id)


async def _short_game(caller: Caller) -> ToTable:
    """Or the game against computers that he has going already."""
    study, room = caller.study, Room(caller.who.id)
    found = await study.directory.table_at(room)
    if not (found and found.table.active):
        choice = options.TypedOptions({"convention": RULES.convention, "target": FIRST_TARGET}, level="easy")
        await study.seating.open(room, caller.who, choice, caller.request)
        found = await study.directory.table_at(room)
    if not found:
        raise RefusedError(Why.NO_TABLE)
    return ToTable(found.table.id)


LEARN = Dialog(_show, _do)
