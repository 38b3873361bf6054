"""The tally and its entries. An entry names nobody: it has the numbers of the tally's parties."""

import secrets
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal

from pydantic import Field

from bot.club.debts.netting import Debt, balances, by_pairs, netted
from bot.store.documents import Part, Stored

Business = Literal["payment", "agreement"]


class Party(Part):
    """A member, a guest who is known by his name alone, or someone who was forgotten and has neither."""

    user: int | None = None
    name: str = ""
    surname: str = ""
    guest: bool = False
    tied_to: int | None = None  # the party that this guest turned out to be
    latest: int = 0  # the last entry that concerns him


class Note(Part):
    text: str
    users: list[int]  # it may name them, so it goes when either is forgotten


class Share(Part):
    party: int
    whists: int
    confirmed: bool = True


class GameShares(Part):
    id: str
    ending: int
    stake: Decimal
    shares: list[Share]  # none, if it no longer makes debts


class Movement(Part):
    """What an entry did to one balance."""

    party: int
    change: Decimal
    balance: Decimal
    earlier: int  # his entry before this one, so that his account is read without anyone else's


class TallyLine(Part):
    """An entry. None is ever changed: a game that ends again gets another, which moves the difference."""

    at: float
    what: Business | GameShares
    debts: list[Debt] = []  # all that the game makes, what was agreed, or what was paid
    note: Note | None = None
    witness: int | None = None  # who confirmed a payment for a creditor who cannot
    number: int = 0  # from 1
    replaces: int = 0
    movements: list[Movement] = []

    @property
    def game(self) -> GameShares | None:
        return self.what if isinstance(self.what, GameShares) else None


class Assertion(Part):
    """A payment or a debt that one side has stated, and that does not count until the other confirms it."""

    id: str
    what: Business
    debt: Debt
    by: int
    note: Note | None = None
    outcome: Literal["confirmed", "denied", "withdrawn"] | None = None

    @property
    def awaited(self) -> int:
        return self.debt.creditor if self.by == self.debt.debtor else self.debt.debtor


class Tally(Stored):
    """All that is open, and the last entry. Earlier ones are filed apart, so its size does not grow with the years."""

    kind = "debts"
    format: Literal[1] = 1

    book: str = Field(default_factory=lambda: secrets.token_hex(8))  # names its filed entries
    parties: list[Party] = []
    debts: list[Debt] = []  # the payments that would settle everything
    assertions: list[Assertion] = []
    answered: list[Assertion] = []  # the latest few, without their notes
    unconfirmed: dict[str, list[int]] = {}  # the latest few sheets that wait for someone, and for whom
    last: TallyLine | None = None
    moved_to: int | None = None  # a group's new id as a supergroup
    absorbed: list[str] = []  # the books that were merged into this one

    @property
    def entries(self) -> int:
        return self.last.number if self.last else 0

    def number_of(self, user: int | None) -> int | None:
        return next((number for number, party in enumerate(self.parties) if user and party.user == user), None)

    def enrol(self, party: Party) -> int:
        """His number. A member goes by his latest name, and guests of one name are one guest."""
        for number, known in enumerate(self.parties):
            namesake = party.guest and known.guest and party.name and party.name.casefold() == known.name.casefold()
            if namesake or (party.user and party.user == known.user):
                known.name, known.surname = party.name, party.surname
                return number
        self.parties.append(party.model_copy(update={"latest": 0, "tied_to": None}))
        return len(self.parties) - 1

    def owed(self, debtor: int, creditor: int) -> Decimal:
        return next((debt.amount for debt in self.debts if debt.ends == (debtor, creditor)), Decimal())

    def assertion(self, named: str) -> Assertion | None:
        return next((each for each in (*self.assertions, *self.answered) if each.id == named), None)

    def waiting(self, what: Business, ends: tuple[int, int]) -> Assertion | None:
        return next((each for each in self.assertions if each.what == what and each.debt.ends == ends), None)

    def with_guest(self, debt: Debt) -> bool:
        return any(self.parties[end].guest for end in debt.ends)

    def write(self, line: TallyLine, added: Sequence[Debt], concerned: Iterable[int] = ()) -> None:
        """Make it the last entry. The one before must have been filed."""
        self._add(added)
        line.number, changes, totals = self.entries + 1, balances(added), balances(self.debts)
        line.movements = []
        for number in dict.fromkeys([*concerned, *changes]):
            party = self.parties[number]
            line.movements.append(
                Movement(party=number, change=changes[number], balance=totals[number], earlier=party.latest)
            )
            party.latest = line.number
        self.last = line

    def _add(self, added: Sequence[Debt]) -> None:
        """Paying what the list asks for leaves the rest of it alone, since others may be paying by it too.

        A guest's debts are never netted with others: nobody has confirmed them for him, and whoever writes a sheet
        could otherwise make a stranger, or an invented one, the debtor of a member who never played with him.
        """
        as_listed = all(debt.amount <= self.owed(*debt.reverse.ends) for debt in by_pairs(added))
        debts = by_pairs([*self.debts, *added])
        if not as_listed:
            paying = [each.debt for each in self.assertions if each.what == "payment"]
            direct = [debt for debt in debts if not self.with_guest(debt)]
            members = min(direct, netted(direct, paying), key=len)  # unless it saves a payment, each pays whom he owes
            debts = [*sorted(members, key=lambda debt: -debt.amount), *filter(self.with_guest, debts)]
        self.debts = debts


class FiledLine(Stored):
    kind = "tallied"
    format: Literal[1] = 1

    line: TallyLine


class GameLines(Stored):
    """The numbers of the filed entries of one game, so that it is found at once when it ends again."""

    kind = "staked"
    format: Literal[1] = 1

    numbers: list[int] = []
