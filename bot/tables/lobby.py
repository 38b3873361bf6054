"""A table before the cards are dealt."""

from bot.tables import options
from bot.tables.model import MAX_SEATS, Seat
from bot.tables.refusals import Why, require
from bot.tables.table import Table
from engine.players import Level

IDLE_SECONDS = 24 * 3600


def join(table: Table, seat: Seat) -> None:
    require(table.stage == "lobby", Why.STARTED)
    require(seat.user is None or table.seat_of(seat.user) is None, Why.ALREADY_SEATED)
    require(len(table.seats) < MAX_SEATS, Why.FULL)
    table.seats.append(seat)


def leave(table: Table, user: int) -> None:
    require(table.seat_of(user) is not None, Why.NOT_SEATED)
    table.seats = [seat for seat in table.seats if seat.user != user]
    people = [seat.user for seat in table.seats if seat.user]
    if not people:
        table.stage = "cancelled"
    elif table.opener == user:
        table.opener = people[0]


def computers(table: Table) -> int:
    return sum(seat.level is not None for seat in table.seats)


def add_computer(table: Table, user: int, level: Level) -> None:
    require_seated(table, user)
    join(table, Seat(level=level))
    table.menu = ""


def remove_computer(table: Table, user: int) -> None:
    require_seated(table, user)
    require(computers(table), Why.STALE)
    table.seats.pop(max(place for place, seat in enumerate(table.seats) if seat.level))


def open_menu(table: Table, user: int, menu: str) -> None:
    require_seated(table, user)
    require(user == table.opener or menu in ("", "computers"), Why.OPENER_ONLY)
    table.menu = menu


def choose(table: Table, user: int, words: str) -> None:
    """Change the rules by the words that `/new` takes."""
    require(table.stage == "lobby", Why.STARTED)
    require(user == table.opener, Why.OPENER_ONLY)
    choice = options.read(words)
    if "convention" in choice.rules:
        choice.rules = {"target": table.rules.target, "stake": table.rules.stake} | choice.rules
    table.rules, table.tempo = choice.applied(table.rules, table.tempo)


def cancel(table: Table, user: int, admin: bool) -> None:
    require(table.stage == "lobby", Why.STARTED)
    require(admin or user == table.opener, Why.OPENER_OR_ADMIN)
    table.stage = "cancelled"


def require_seated(table: Table, user: int) -> None:
    require(table.stage == "lobby", Why.STARTED)
    require(table.seat_of(user) is not None, Why.NOT_SEATED)
