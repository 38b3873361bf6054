"""Beginning a practice, beginning it again, and giving it up."""

from dataclasses import dataclass, field

from bot.tables import dealing, practice
from bot.tables.commands.base import Actor, Command, PlayerCommand, in_game, in_play
from bot.tables.commands.lobby import Join
from bot.tables.context import Context
from bot.tables.model import Seat
from bot.tables.refusals import Why, require
from bot.tables.table import Practice, Table
from engine.rules import Rules


@dataclass(frozen=True, slots=True)
class OpenPractice(Command):
    """It takes the place of the practice that was at this table, if any."""

    rules: Rules
    practice: Practice
    computers: tuple[Seat, ...]  # in every seat but the person's
    seat: int
    joining: Join = field(default_factory=Join)  # the club fills this in

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        assert actor.user and (table.practice or not table.seats)
        table.rules, table.practice = self.rules, self.practice.model_copy(deep=True)
        table.seats = [each.model_copy() for each in self.computers[: self.seat]]
        self.joining.sit(table, actor.user)
        table.seats += (each.model_copy() for each in self.computers[self.seat :])
        table.personal_of(self.seat).seen_at = context.now
        practice.lay_out(table, context)
        dealing.next_turn(table, context)


@dataclass(frozen=True, slots=True)
class PractiseAgain(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_game(table, seat)
        require(table.practice, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        practice.lay_out(table, context)
        dealing.next_turn(table, context)


@dataclass(frozen=True, slots=True)
class ClosePractice(PlayerCommand):
    def check(self, table: Table, seat: int | None) -> None:
        in_play(table, seat)
        require(table.practice, Why.STALE)

    def perform(self, table: Table, seat: int, context: Context) -> None:
        dealing.end_practice(table, stopped=True)


@dataclass(frozen=True, slots=True)
class LessonsNoted(Command):
    visible = False
    lessons: tuple[str, ...]

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        table.lessons_passed = [lesson for lesson in table.lessons_passed if lesson not in self.lessons]
