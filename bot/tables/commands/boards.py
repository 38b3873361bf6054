"""What the club tells a table that plays boards."""

from dataclasses import dataclass

from bot.tables import dealing, duplicate
from bot.tables.commands.base import Actor, Command
from bot.tables.context import Context
from bot.tables.events import GameBegan
from bot.tables.model import Totals
from bot.tables.table import Table
from engine.score.sheet import Sheet


@dataclass(frozen=True, slots=True)
class BeginBoards(Command):
    """The seats stay as they were given."""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        assert table.duplicate and table.stage == "lobby"
        table.stage, table.first_target = "playing", table.rules.target
        table.totals = Totals.of(Sheet.blank(len(table.seats)))
        duplicate.next_board(table, table.duplicate)
        context.tell(GameBegan())
        dealing.next_turn(table, context)


@dataclass(frozen=True, slots=True)
class GiveUpBoards(Command):
    user: int

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        if table.duplicate and table.active and (seat := table.seat_of(self.user)) is not None:
            duplicate.give_up_seat(table, seat, context.now)


@dataclass(frozen=True, slots=True)
class BoardsReported(Command):
    visible = False

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        assert table.duplicate
        table.duplicate.reported = True


@dataclass(frozen=True, slots=True)
class ReleaseBoards(Command):
    """Everyone has played them."""

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        assert table.duplicate
        table.duplicate.sealed = False
