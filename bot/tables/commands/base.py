"""What a command is, and the checks that many share."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.tables import absence
from bot.tables.context import Context
from bot.tables.model import Language, Room
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table


@dataclass(frozen=True, slots=True)
class Actor:
    """Who sends a command. The front end vouches for this, and for nothing else."""

    user: int | None
    language: Language | None = None  # his client's, where the front end knows it
    is_admin: Callable[[Room], Awaitable[bool]] | None = None  # may be slow, so it is asked only where it matters
    connection: str = ""  # the live one that it came by, if any


SYSTEM = Actor(None)


class Command(ABC):
    """A frozen value. It either changes the table or raises, and then nothing is stored."""

    visible: ClassVar[bool] = True  # False for bookkeeping, after which no view need be made again

    @abstractmethod
    def run(self, table: Table, actor: Actor, context: Context) -> None: ...


class AdminCommand(Command):
    """One with which a group's admin can do more than others."""

    @abstractmethod
    def admin_matters(self, table: Table, actor: Actor, now: float) -> bool: ...


class PlayerCommand(Command):
    """The same `check` answers a view's "may I?" and guards "do it"."""

    @abstractmethod
    def check(self, table: Table, seat: int | None) -> None:
        """Raises the refusal, if there is one. Whoever has no seat is always refused."""

    @abstractmethod
    def perform(self, table: Table, seat: int, context: Context) -> None: ...

    def run(self, table: Table, actor: Actor, context: Context) -> None:
        seat = table.seat_of(actor.user)
        require(table.stage != "cancelled", Why.NO_TABLE)
        self.check(table, seat)
        assert seat is not None
        if table.dealt:
            absence.heard_from(table, seat, context.now)
        self.perform(table, seat, context)

    def allowed(self, table: Table, seat: int | None) -> bool:
        try:
            self.check(table, seat)
        except RefusedError:
            return False
        return True


def in_lobby(table: Table, seat: int | None) -> int:
    require(table.stage == "lobby", Why.STARTED)
    return seated(seat)


def seated(seat: int | None) -> int:
    if seat is None:
        raise RefusedError(Why.NOT_SEATED)
    return seat


def in_game(table: Table, seat: int | None) -> int:
    """The game may be over."""
    seat = seated(seat)
    require(table.dealt, Why.NOT_STARTED)
    require(table.stage != "interval", Why.INTERVAL)
    return seat


def not_practice(table: Table) -> None:
    """For what only an ordinary game has, whose course its players may change."""
    require(not table.practice, Why.ONLY_PRACTICE)
    require(not table.duplicate, Why.ON_BOARDS)


def in_play(table: Table, seat: int | None) -> int:
    seat = in_game(table, seat)
    require(table.stage == "playing", Why.GAME_OVER)
    return seat
