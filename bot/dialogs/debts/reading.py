"""A tally as one reader may see it, and the words of its addresses."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from bot.club.debts import tallies
from bot.club.debts.model import Party, Tally
from bot.club.debts.refusals import DebtError, Objection
from bot.club.games import Member
from bot.dialogs.frame import Caller, read_number
from bot.dialogs.groups import group_of
from bot.display import terms
from bot.display.i18n import _
from bot.display.names import as_html, plain_names, shortened
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require

_LONGEST_NOTE = 40
# A button writes the point as `p`. Typed, three digits after a comma or a space would more likely be thousands.
_AMOUNT = re.compile(r"([0-9]{1,18}(?:p[0-9]{1,8})?|[0-9]{1,9}[.,][0-9]{1,2})(?:\s+([^0-9\s].*))?", re.DOTALL)


@dataclass(frozen=True)
class Reading:
    group: Room
    tally: Tally
    me: int | None  # the reader's party, on a screen that he alone reads
    outsider: bool = False  # he has left the group, and sees only what concerns him

    @cached_property
    def names(self) -> list[str]:
        """Plain, by party."""
        parties = self.tally.parties
        members = [Member(user=each.user, name=shortened(each.name), surname=each.surname) for each in parties]
        known = iter(plain_names([each for each in members if each.user]))
        return [next(known) if each.user else _unknown(each, number) for number, each in enumerate(parties)]

    def name(self, party: int) -> str:
        return as_html(self.names[party])

    def address(self, *words: object, dialog: str = "debts") -> str:
        return "_".join(map(str, (dialog, self.group.id, *words)))

    def party(self, word: str) -> int:
        require(read_number(word) < len(self.tally.parties), Why.STALE)
        return int(word)

    def ends(self, word: str) -> tuple[int, int]:
        debtor, _dash, creditor = word.partition("-")
        ends = self.party(debtor), self.party(creditor)
        self.require_open(*ends)
        return ends

    def is_open(self, *parties: int) -> bool:
        return not self.outsider or self.me in parties

    def require_open(self, *parties: int) -> None:
        require(self.is_open(*parties), Why.NOT_IN_THE_CLUB)


async def reading_for(caller: Caller, word: str) -> Reading:
    """Leaving a group cancels no debt, so one who has left can still see his own and confirm a payment."""
    documents, user = caller.study.documents, caller.who.id
    try:
        group = await group_of(caller, word)
    except RefusedError as refusal:
        if refusal.why not in (Why.NOT_IN_THE_CLUB, Why.CLUB_HIDDEN):
            raise
        tally = await tallies.of_group(documents, int(word))
        if (me := tally.number_of(user)) is None:
            raise
        return Reading(Room(int(word)), tally, me, outsider=True)
    require(not group.private, Why.STALE)
    tally = await tallies.of_group(documents, group.id)
    return Reading(group, tally, tally.number_of(user) if caller.room.private else None)


def _unknown(party: Party, number: int) -> str:
    if party.name:
        return _("{name} (guest)").format(name=shortened(party.name))
    return _("Former player {number}").format(number=number + 1)


def ends_word(ends: tuple[int, int]) -> str:
    return "{}-{}".format(*ends)


def amount_word(amount: Decimal) -> str:
    return f"{amount.normalize():f}".replace(".", "p")


def read_amount(text: str) -> tuple[Decimal, str]:
    """With the note that follows it."""
    found = _AMOUNT.fullmatch(text.strip())
    if not found or not (amount := Decimal(re.sub("[p,]", ".", found[1]))):
        raise DebtError(Objection.NOT_AN_AMOUNT)
    note = " ".join((found[2] or "").split())
    return amount, note if len(note) <= _LONGEST_NOTE else note[: _LONGEST_NOTE - 1] + "…"


def cash(amount: Decimal, *, signed: bool = False) -> str:
    """As the settlement writes it: to hundredths, or finer if it has more."""
    places = max(2, -int(amount.normalize().as_tuple().exponent))
    return terms.number(Decimal(f"{amount:.{places}f}"), signed=signed)
