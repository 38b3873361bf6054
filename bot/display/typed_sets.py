"""Typed rules that may begin with the name of a saved set: «пятница, ставка 1»."""

from collections.abc import Sequence

from bot.club import rule_sets
from bot.club.rule_sets import RuleSet
from bot.display.rule_words import Phrases, Typed
from bot.display.typed_rules import read_rules
from bot.store.documents import Documents
from bot.tables.model import Room
from bot.tables.options import OptionError, TypedOptions


async def read_rules_in(documents: Documents, room: Room, text: str, for_boards: bool = False) -> TypedOptions:
    """Words that read as rules by themselves keep that meaning, whatever a group has saved."""
    try:
        return read_rules(text)
    except OptionError as error:
        sets = (await rule_sets.saved_in(documents, room.id)).sets
        return _from_a_set(text, [each.for_boards() for each in sets] if for_boards else sets, error)


def read_rules_among(sets: Sequence[RuleSet], text: str) -> TypedOptions:
    try:
        return read_rules(text)
    except OptionError as error:
        return _from_a_set(text, sets, error)


def _from_a_set(text: str, sets: Sequence[RuleSet], unread: OptionError) -> TypedOptions:
    typed, names = Typed.of(text), Phrases((each.name, each) for each in sets)
    for end, (named, *_alike) in names.at(typed, 0):
        return named.choice(read_rules(typed.text[typed.spans[end - 1][1] :].lstrip(":")))
    if unread.kind == "word" and not unread.hint and (near := names.nearest(Typed.of(unread.word).words)):
        raise OptionError("word", unread.word, near)
    raise unread


def reads_as_rules(name: str) -> bool:
    try:
        read_rules(name)
    except OptionError:
        return False
    return True
