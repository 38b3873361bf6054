"""The sets of rules that a group has saved under names."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from hashlib import blake2b
from typing import Literal

from bot.club.keepers import Keeper
from bot.store.documents import Documents, Part, Stored
from bot.store.engine_values import StoredRules
from bot.tables.model import Tempo
from bot.tables.options import TypedOptions

MOST_SETS, LONGEST_NAME = 10, 24
_NAME = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")


class Saving(StrEnum):
    """How an attempt to save a set ends."""

    SAVED = auto()
    UNFIT = auto()  # the name
    TAKEN = auto()
    FULL = auto()


class RuleSet(Part):
    name: str
    rules: StoredRules
    tempo: Tempo
    author: int | None  # None once he is forgotten

    @property
    def id(self) -> str:
        """The same for names that are typed alike."""
        plain = self.name.casefold().replace("ё", "е").replace("-", " ")
        return blake2b(plain.encode(), digest_size=4).hexdigest()

    def for_boards(self) -> "RuleSet":
        """Without the stake and the time limit, which a tournament cannot have."""
        untimed = self.tempo.model_copy(update={"duration": 0})
        return self.model_copy(update={"rules": self.rules.changed(stake=0), "tempo": untimed})

    def choice(self, further: TypedOptions | None = None) -> TypedOptions:
        """It names every option, so that nothing is left over from the table's earlier rules."""
        further = further or TypedOptions()
        rules, tempo = further.applied(self.rules, self.tempo)
        return TypedOptions(
            dict(rules), dict(tempo), further.players, further.level, further.written, further.private_only
        )


class RuleSets(Stored):
    kind = "rulesets"
    format: Literal[1] = 1

    sets: list[RuleSet] = []

    def find(self, set_id: str) -> RuleSet | None:
        return next((each for each in self.sets if each.id == set_id), None)


def _key(group: int) -> str:
    return f"{RuleSets.kind}:{group}"


def tidy_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split()).strip('«»“”"')


async def saved_in(documents: Documents, group: int) -> RuleSets:
    return await documents.load(RuleSets, _key(group)) or RuleSets()


async def save(documents: Documents, group: int, new: RuleSet) -> Saving:
    """A name keeps its meaning until its set is removed, so nobody is surprised by `/new NAME`."""
    if len(new.name) > LONGEST_NAME or not _NAME.fullmatch(new.name):
        return Saving.UNFIT

    def add(saved: RuleSets) -> None:
        if not saved.find(new.id) and len(saved.sets) < MOST_SETS:
            saved.sets.append(new)

    if not (kept := (await documents.update(RuleSets, _key(group), add)).find(new.id)):
        return Saving.FULL
    return Saving.SAVED if (kept.rules, kept.tempo) == (new.rules, new.tempo) else Saving.TAKEN


async def remove(documents: Documents, group: int, gone: RuleSet) -> None:
    def drop(saved: RuleSets) -> None:
        saved.sets = [each for each in saved.sets if each != gone]

    await documents.update(RuleSets, _key(group), drop)


@dataclass(frozen=True)
class RuleSetKeeper(Keeper):
    documents: Documents

    async def erase(self, user: int) -> None:
        """His sets stay with the group, and anyone may then remove them."""
        async for stored in self.documents.mentioning(f"{RuleSets.kind}:", user):
            await self.documents.update(RuleSets, stored.key, partial(_forget_author, user))

    async def move(self, old: int, new: int) -> None:
        moving = (await saved_in(self.documents, old)).sets

        def add(saved: RuleSets) -> None:
            saved.sets += [each for each in moving if not saved.find(each.id)]

        await self.documents.update(RuleSets, _key(new), add)
        await self.documents.remove(_key(old))


def _forget_author(user: int, saved: RuleSets) -> None:
    for each in saved.sets:
        if each.author == user:
            each.author = None
