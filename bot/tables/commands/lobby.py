"""A table before the cards are dealt."""

from dataclasses import dataclass, field

from bot.tables import dealing
from bot.tables.commands.base import Actor, AdminCommand, Command, PlayerCommand, in_lobby
from bot.tables.context import Context
from bot.tables.events import RulesChanged
from bot.tables.model import DEFAULT_LEVEL, MAX_SEATS, Language, Preferences, Seat
from bot.tables.options import TypedOptions
from bot.tables.refusals import Why, require
from bot.tables.table import Personal, Table
from engine.players import Level


def computers(table: Table) -> int:
    return sum(seat.level is not None for seat in table.seats)


@dataclass(frozen=True, slots=True)
class Join(Command):
    """The club fills this in from what it knows of the person."""

    name: str = ""
    surname: str = ""
    language: Language = "ru"
    language_chosen: bool = False
    novice: bool = False
    reachable: bool = True
    preferences: Preferences | None = None
    connection: str = ""
    seen: str = ""  # the token of the rules that he was shown; none for those that stand

    def seat(self, user: int) -> Seat:
        return Seat(
            user=user,
            name=self.name,
            surname=self.surname,
            language=self.language,
            language_chosen=self.language_chosen,
            novice=self.novice,
            reachable=self.reachable or bool(self.connection),
        )

    def sit(self, table: Table, user: int) -> None:
        seat = self.seat(user)
        seat.agreed = not table.rules.stake or self.seen in ("", table.rules_token)
        table.seats.append(seat)
        table.personal[user] = Personal(preferences=self.preferences or Preferences(), connection=self.connection)

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.stage == "lobby", Why.STARTED)
        require(table.seat_of(actor.user) is None, Why.ALREADY_SEATED)
        require(len(table.seats) < MAX_SEATS, Why.FULL)
        assert actor.user
        self.sit(table, actor.user)


@dataclass(frozen=True, slots=True)
class ConfirmRules(PlayerCommand):
    seen: str  # their token

    def check(self, table: Table, seat: int | None) -> None:
        require(not table.seats[in_lobby(table, seat)].agreed, Why.NOT_YOUR_VOTE)
        require(self.seen == table.rules_token, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.seats[seat].agreed = True


@dataclass(frozen=True, slots=True)
class LeaveLobby(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_lobby(table, seat)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        leaver = table.seats.pop(seat).user
        table.personal.pop(leaver or 0, None)
        people = [owner.user for owner in table.seats if owner.user]
        if not people:
            table.stage = "cancelled"
        elif table.opener == leaver:
            table.opener = people[0]


@dataclass(frozen=True, slots=True)
class AddComputer(PlayerCommand):
    level: Level = DEFAULT_LEVEL
    seen: int | None = None  # how many computers the sender saw, so that a doubled press does not add two

    def check(self, table: Table, seat: int | None) -> None:
        require(table.stage != "lobby" or self.seen in (None, computers(table)), Why.STALE)
        in_lobby(table, seat)
        require(len(table.seats) < MAX_SEATS, Why.FULL)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.seats.append(Seat(level=self.level))


@dataclass(frozen=True, slots=True)
class RemoveComputer(PlayerCommand):
    seen: int

    def check(self, table: Table, seat: int | None) -> None:
        require(table.stage != "lobby" or 0 < self.seen == computers(table), Why.STALE)
        in_lobby(table, seat)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        table.seats.pop(max(other for other, owner in enumerate(table.seats) if owner.level))


@dataclass(frozen=True, slots=True)
class ChangeRules(PlayerCommand):
    choice: TypedOptions = field(default_factory=TypedOptions)

    def check(self, table: Table, seat: int | None) -> None:
        require(table.stage == "lobby", Why.STARTED)
        require(seat is not None and table.seats[seat].user == table.opener, Why.OPENER_ONLY)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        rules, before, tempo = dict(self.choice.rules), table.rules, table.tempo
        if rules.get("convention") == before.convention:
            del rules["convention"]  # naming it would start again from its preset
        elif "convention" in rules:
            rules = {"target": before.target, "stake": before.stake} | rules
        table.rules, table.tempo = TypedOptions(rules, self.choice.tempo).applied(before, tempo)
        stake = table.rules.stake
        only_lower = stake <= before.stake and (before.changed(stake=stake), tempo) == (table.rules, table.tempo)
        for other, owner in enumerate(table.seats):
            owner.agreed = not stake or other == seat or not owner.user or (owner.agreed and only_lower)
        if (before, tempo) != (table.rules, table.tempo):
            context.tell(RulesChanged())


@dataclass(frozen=True, slots=True)
class StartGame(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        require(table.stage == "lobby", Why.STARTED)
        require(seat is not None, Why.PLAYERS_START)
        require(len(table.seats) >= 2, Why.TOO_FEW)
        require(all(owner.agreed for owner in table.seats), Why.UNCONFIRMED)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        dealing.start(table, context)


@dataclass(frozen=True, slots=True)
class CloseLobby(AdminCommand):
    def admin_matters(self, table: Table, actor: Actor, now: float) -> bool:
        return actor.user != table.opener

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.stage != "cancelled", Why.NO_TABLE)
        require(table.stage == "lobby", Why.STARTED)
        require(context.admin or actor.user == table.opener, Why.OPENER_OR_ADMIN)
        table.stage = "cancelled"
