"""What jobs, front ends and the club tell a table. No front end takes these from a person."""

from dataclasses import dataclass

from bot.tables import absence, dealing, timers, votes
from bot.tables.commands.base import Actor, Command, seated
from bot.tables.commands.lobby import LeaveLobby
from bot.tables.context import Context
from bot.tables.events import PersonErased, RoomChanged, TableRestored
from bot.tables.model import Language, Preferences, Room, Seat
from bot.tables.refusals import Why, require
from bot.tables.table import FiledDeal, Table
from engine.moves import Move, Verb


@dataclass(frozen=True, slots=True)
class Tick(Command):
    """Nothing but the passing of time, which every command is followed by."""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        pass


@dataclass(frozen=True, slots=True)
class TurnShown(Command):
    """A front end has shown the player that his move or his answer is due, which starts his clock."""

    visible = False
    seat: int
    token: str  # the turn's, or the vote's

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        absence.start_clock(table, self.seat, self.token, context.now)


@dataclass(frozen=True, slots=True)
class SetReachable(Command):
    """Whether a person can be shown his cards."""

    user: int
    reachable: bool

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if (seat := table.seat_of(self.user)) is None:
            return
        # He has only now got his cards. Once a turn, or blocking and unblocking the bot would stall the game.
        on_turn = table.stage == "playing" and table.deal.actor == seat and seat not in table.turn.held_by
        if on_turn and self.reachable and not table.seats[seat].reachable:
            table.turn.restart()
            table.turn.held_by = [*table.turn.held_by, seat]
        table.seats[seat].reachable = self.reachable


@dataclass(frozen=True, slots=True)
class Disconnect(Command):
    """Refused if the person has moved on to another connection."""

    user: int
    connection: str

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        personal = table.personal_of(seated(table.seat_of(self.user)))
        require(personal.connection == self.connection, Why.STALE)
        # He has seen how a practice ended, so no other front end need tell him.
        if table.active or not table.practice:
            personal.connection = ""


@dataclass(frozen=True, slots=True)
class ComputerDecides(Command):
    """Refused if the question no longer stands."""

    question: timers.Question
    answer: Move | bool | timers.Claim

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        seat, standing = self.question.seat, timers.question(table, context.pause)
        require(standing and (standing.token, standing.seat) == (self.question.token, seat), Why.STALE)
        assert standing and table.current
        if table.seats[seat].stand_in:
            table.current.stand_ins = sorted({*table.current.stand_ins, seat})
        if isinstance(self.answer, Move):
            require(standing.at <= context.now and not table.deal.refusal(self.answer), Why.STALE)
            dealing.make_move(table, self.answer, context, seat)
        elif isinstance(self.answer, timers.Claim):
            require(standing.at <= context.now, Why.STALE)
            if not table.deal.refusal(show := Move(Verb.SHOW, seat=seat)):
                dealing.make_move(table, show, context)
            dealing.finish_deal(table, table.deal.agreed(self.answer.tricks), context, "claimed")
        elif vote := votes.find(table, standing.token):
            votes.answer(table, vote, seat, self.answer, context)


@dataclass(frozen=True, slots=True)
class DealsFiled(Command):
    visible = False
    deals: tuple[FiledDeal, ...]

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        table.unfiled = [deal for deal in table.unfiled if deal not in self.deals]


@dataclass(frozen=True, slots=True)
class GameCounted(Command):
    visible = False
    endings: int

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        table.endings_counted = self.endings


@dataclass(frozen=True, slots=True)
class ClockSteppedBack(Command):
    """Brings to the present whatever began in the clock's future, or the table would wait for it."""

    visible = False

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        for part, name in timers.moments_ahead(table, context.now):
            setattr(part, name, context.now)


@dataclass(frozen=True, slots=True)
class NoteRestore(Command):
    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(table.active, Why.NO_GAME)
        context.tell(TableRestored())


@dataclass(frozen=True, slots=True)
class Supersede(Command):
    """The room gives its place to another table, so this one must be over and can no longer be played on."""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        require(not table.active, Why.TABLE_OPEN)
        table.superseded, table.votes = True, []


@dataclass(frozen=True, slots=True)
class SetNumber(Command):
    number: int

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        table.number = self.number


@dataclass(frozen=True, slots=True)
class Relocate(Command):
    room: Room

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if (old := table.room) != self.room:
            table.room = self.room
            context.tell(RoomChanged(old))


@dataclass(frozen=True, slots=True)
class PersonLeftRoom(Command):
    """He is dealt into no further game. One in progress stays his, or an admin could take it from him."""

    user: int

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if table.asked_by(self.user):
            table.newcomer = None
            return
        seat = seated(table.seat_of(self.user))
        require(not table.under_way, Why.STARTED)
        if table.stage == "lobby":
            LeaveLobby().perform(table, seat, context)
        else:
            table.seats[seat].left = True


@dataclass(frozen=True, slots=True)
class SetTableLanguage(Command):
    language: Language

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        table.language = self.language


@dataclass(frozen=True, slots=True)
class SetSeatLanguage(Command):
    user: int
    language: Language
    chosen: bool  # if not, it goes on following his client's

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if (seat := table.seat_of(self.user)) is not None:
            table.seats[seat].language, table.seats[seat].language_chosen = self.language, self.chosen


@dataclass(frozen=True, slots=True)
class SetPreferences(Command):
    user: int
    preferences: Preferences

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if (seat := table.seat_of(self.user)) is not None:
            table.personal_of(seat).preferences = self.preferences


@dataclass(frozen=True, slots=True)
class ErasePerson(Command):
    user: int

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if (seat := table.seat_of(self.user)) is not None:
            table.seats[seat], table.superseded = Seat(), True
        for handover in table.handovers:
            if handover.leaver.user == self.user:
                handover.leaver, table.superseded = Seat(), not table.active
        if table.asked_by(self.user):
            table.newcomer = None
        table.turned_away.pop(self.user, None)
        if table.practice and (seat := table.practice.namesakes.pop(self.user, None)) is not None:
            table.seats[seat].name = ""
        table.opener = None if table.opener == self.user else table.opener
        table.personal.pop(self.user, None)
        table.watchers = [each for each in table.watchers if each.user != self.user]
        context.tell(PersonErased(self.user))
