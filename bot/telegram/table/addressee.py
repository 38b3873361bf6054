"""Where a typed command goes: to which of a chat's tables, or to something else that shares the command."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from typing import NamedTuple

from bot.store.documents import UnreadableError
from bot.tables.document import TableDocument
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from bot.telegram.request import Request
from bot.telegram.table.state import chat_state

Handler = Callable[[Request], Awaitable[None]]
Fits = Callable[[Table], object]
"""Whether the command can do anything at that table."""


class Nearness(IntEnum):
    """Of something to a command's sender. The nearest gets the command."""

    PAST = auto()  # it is over
    OPEN = auto()  # it goes on in this chat without him
    OWN = auto()  # it goes on, and he takes part
    NAMED = auto()  # he has given its number, or replied to its message


class Contender(NamedTuple):
    nearness: Nearness
    changed: float  # by `documents.time`; of two that are as near, the later wins
    serve: Handler


Rival = Callable[[Request], Awaitable[Contender | None]]
"""Finds what else in the chat the command could mean, such as a paper sheet."""


def shared(at_table: Handler, *rivals: Rival) -> Handler:
    """The handler of a command that is not for tables alone."""

    async def handle(request: Request) -> None:
        contenders = [found for rival in rivals if (found := await rival(request))]
        with suppress(UnreadableError):
            contenders += await _tables_contending(request, at_table) if contenders else []
        nearest = max(contenders, key=lambda each: (each.nearness, each.changed), default=None)
        await (nearest.serve if nearest else at_table)(request)

    return handle


async def _tables_contending(request: Request, serve: Handler) -> list[Contender]:
    directory, wall = request.services.directory, request.services.clock.wall
    found = await directory.tables_at(request.room)
    found += await directory.attended_by(request.who.id) if request.room.private else ()
    found = found or [*filter(None, [await directory.game_at(request.room)])]
    return [Contender(_nearness(request, each), wall(_changed(each)), serve) for each in found]


async def table_meant(request: Request, fits: Fits = lambda table: table.active) -> TableDocument:
    """In a group: the one that he names, or else his own, or else the one where the command `fits`."""
    if request.room.private:
        return await _in_private(request)
    tables = await request.services.directory.tables_at(request.room)
    require(tables, Why.NO_TABLE)
    if (number := number_typed(request)) is not None:
        require(any((each.table.number or 1) == number for each in tables), Why.NO_SUCH_TABLE)

    def rank(found: TableDocument) -> tuple[bool, ...]:
        table, nearness = found.table, _nearness(request, found)
        seat = table.seat_of(request.who.id)
        stays = seat is not None and not table.seats[seat].left
        return nearness is Nearness.NAMED, nearness is Nearness.OWN, bool(fits(table)), stays, table.active

    return _only_best(tables, rank)


async def game_meant(request: Request) -> TableDocument | None:
    """For a command that reads a game: the one in the room that is meant, or else the last that has left it."""
    directory = request.services.directory
    if not request.room.private and (tables := await directory.tables_at(request.room)):
        if (found := await table_meant(request, lambda table: table.dealt)).table.dealt:
            return found
        require(not is_named(request, found), Why.NOT_STARTED)
        # He would take a neighbour's game for his own.
        require(not any(each.table.dealt for each in tables), Why.OWN_NOT_STARTED)
    return await directory.game_at(request.room)


def number_typed(request: Request) -> int | None:
    text = request.text
    return int(text) if request.typed and text.isascii() and text.isdigit() and len(text) < 3 else None


def is_named(request: Request, found: TableDocument) -> bool:
    if (number := number_typed(request)) is not None:
        return not request.room.private and (found.table.number or 1) == number
    screen = chat_state(found).screens.get(request.room.id)
    return bool(request.replied_to and screen and screen.message == request.replied_to)


def _nearness(request: Request, found: TableDocument) -> Nearness:
    if is_named(request, found):
        return Nearness.NAMED
    if not found.table.active:
        return Nearness.PAST
    return Nearness.OPEN if found.table.seat_of(request.who.id) is None else Nearness.OWN


def _only_best(tables: Sequence[TableDocument], rank: Callable[[TableDocument], tuple[bool, ...]]) -> TableDocument:
    """Between two that are open nothing is guessed."""
    best = max(tables, key=lambda each: (rank(each), _changed(each)))
    require(not best.table.active or sum(rank(each) == rank(best) for each in tables) == 1, Why.WHICH_TABLE)
    return best


def _changed(found: TableDocument) -> float:
    return max(found.table.touched, found.table.turn.began)


async def _in_private(request: Request) -> TableDocument:
    """His practice, his game against computers, or the one table where he plays."""
    directory = request.services.directory
    if practice := await directory.practice_in_hand(request.who.id):
        return practice
    found = await directory.table_at(request.room)
    if not (found and found.table.active):
        seated = await directory.games_of(request.who.id)
        active = [other for other in seated if other.table.active]
        require(len(active) < 2, Why.SEVERAL_TABLES)
        found = next(iter(active), found or next(reversed(seated), None))
    if not found:
        raise RefusedError(Why.NO_TABLE)
    return found
