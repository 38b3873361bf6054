"""A practice: one deal with set cards, off the sheet. In a lesson, a script says which moves are made."""

from bot.tables.context import Context
from bot.tables.events import PracticeBegan
from bot.tables.model import Totals
from bot.tables.table import CurrentDeal, Table
from engine.moves import Move
from engine.score.sheet import Sheet


def lay_out(table: Table, context: Context) -> None:
    """Put its cards and moves on the table, whatever lay there."""
    practice = table.practice
    assert practice
    table.stage, table.series, table.first_target = "playing", practice.series, table.rules.target
    table.totals = practice.totals or Totals.of(Sheet.blank(len(table.seats)))
    table.current = CurrentDeal(hands=practice.hands, talon=practice.talon, salt="", hash="", moves=practice.moves)
    table.current.hash = table.deal.layout.hash("")  # nothing is drawn by lot, but a record's replay checks it
    table.last, table.last_bombs, table.unfiled, table.votes, table.declined = None, [], [], [], None
    table.stopped, table.touched, practice.slip = False, context.now, None
    context.tell(PracticeBegan())


def moves_made(table: Table) -> int:
    """Since the practice began."""
    assert table.practice and table.current
    return len(table.current.moves) - len(table.practice.moves)


def scripted_moves(table: Table) -> tuple[Move, ...]:
    """Those that a lesson allows now: none once its script has run out, and none outside a lesson."""
    if not (table.script and table.current):
        return ()
    steps = table.script.steps[moves_made(table) :]
    return tuple(move for move in map(Move.parse, steps[0]) if not table.deal.refusal(move)) if steps else ()


def is_slip(table: Table, move: Move) -> bool:
    """Whether the rules allow the move and the lesson does not."""
    return bool(table.script) and not table.deal.refusal(move) and move not in scripted_moves(table)
