"""Boards, and the tables that play them. Whoever owns them, a tournament or a day, keeps their results.

The owner makes `new_boards`, calls `open_table` for each company, and gets each finished table from a `ReportPlanner`.
Such a table stands in no chat's room, so it has no group to post in, no watchers, and no league.
"""

import hmac
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.club.directory import Visitor
from bot.club.seating import Seating
from bot.runtime.jobs import Begin, Job, Planner, Result
from bot.tables.board_model import Duplicate, FixedBoard, Occasion
from bot.tables.commands import SYSTEM, BeginBoards, BoardsReported
from bot.tables.document import TableDocument
from bot.tables.model import DEFAULT_LEVEL, Room, Seat, Tempo
from bot.tables.service import Tables
from bot.tables.table import Table
from engine.cards import write_cards
from engine.deal.layout import Layout
from engine.rules import MAX_TARGET, Rules
from engine.terms import Terms

SEATS = 3


def board_rules(rules: Rules) -> Rules:
    """Each board is like the first deal of a game: the first all-pass price and exit, and a pool far from closed."""
    first = {"allpass_prices": rules.allpass_prices[:1], "allpass_exit": rules.allpass_exit[:1]}
    return rules.changed(target=MAX_TARGET, stake=0, opening_rounds=0, **first)


def new_boards(secret: str, count: int) -> tuple[FixedBoard, ...]:
    """The same for the same secret, and not to be foreseen without it. The deal moves round the table."""

    def board(number: int) -> FixedBoard:
        cards, lots = (hmac.digest(secret.encode(), f"{use}{number}".encode(), "sha256") for use in ("cards", "lots"))
        dealer = (number - 1) % SEATS  # the first seat is the first hand of the first board
        layout = Layout.shuffled(Terms(Rules(), SEATS, dealer), Random(cards))
        hands = tuple(map(write_cards, layout.hands))
        return FixedBoard(hands=hands, talon=write_cards(layout.talon), dealer=dealer, secret=lots[:16].hex())

    return tuple(map(board, range(count)))


@dataclass(frozen=True, slots=True)
class BoardTable:
    """A table to be opened."""

    id: str  # letters and digits
    players: Sequence[Visitor | None]  # by seat; None for a computer
    rules: Rules
    duplicate: Duplicate
    tempo: Tempo  # with `standin` the clock runs and a stand-in comes; without it the table waits, and never reminds
    title: str = ""
    absentees: frozenset[int] = frozenset()  # users who were not there a moment ago, and are not waited for as long


async def open_table(tables: Tables, seating: Seating, wanted: BoardTable) -> None:
    """And deal its first board. If it exists already, nothing happens."""
    if await tables.load(wanted.id):
        return
    table = Table(
        id=wanted.id,
        room=Room(0, title=wanted.title),
        language="ru",
        opener=None,
        rules=board_rules(wanted.rules),
        tempo=Tempo(pace=wanted.tempo.pace, standin=wanted.tempo.standin, deals=len(wanted.duplicate.boards)),
        duplicate=wanted.duplicate,
        touched=tables.clock.now(),
    )
    for player in wanted.players:
        if player:
            (await seating.joining(player, table.id)).sit(table, player.id)
            table.seats[-1].silent = player.id in wanted.absentees
        else:
            table.seats.append(Seat(level=DEFAULT_LEVEL))
    await tables.create(table, SYSTEM, BeginBoards())


@dataclass(frozen=True)
class ReportPlanner(Planner[TableDocument]):
    """Hands a table that has played all its boards to their owner. `report` must bear being called again."""

    tables: Tables
    occasion: Occasion
    report: Callable[[Table], Awaitable[None]]

    def jobs(self, document: TableDocument) -> Iterator[Job[TableDocument]]:
        table, own = document.table, document.table.duplicate
        if own and own.billing.occasion == self.occasion and table.stage == "finished" and not own.reported:
            yield Job("reporting", self._report)

    async def _report(self, begin: Begin[TableDocument]) -> Result[TableDocument] | None:
        if not (document := await begin()):
            return None
        await self.report(document.table)
        return partial(self.tables.note, command=BoardsReported())
