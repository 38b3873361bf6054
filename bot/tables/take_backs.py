"""Which move a player may take back."""

from bot.tables import absence, dealing
from bot.tables.context import Context
from bot.tables.refusals import RefusedError, Why, require
from bot.tables.table import Table
from engine.deal.deal import Deal
from engine.moves import OUT_OF_TURN


def moves_kept(table: Table, seat: int) -> int:
    """How many of the deal's moves stay if he takes his last one back. Raises if he has none to take."""
    current = table.current
    assert current
    if not table.casual:
        require(current.last_mover == seat, Why.NOTHING_TO_UNDO)
        return len(current.moves) - current.replies - 1
    given = len(table.practice.moves) if table.practice else 0
    for kept, move in reversed(list(enumerate(table.deal.moves))[given:]):
        if move.verb not in OUT_OF_TURN and (before := table.deal_after(kept)).actor == seat and not before.forced_move:
            return kept
    raise RefusedError(Why.NOTHING_TO_UNDO)


def check(table: Table, seat: int) -> None:
    require(not table.duplicate, Why.ON_BOARDS)
    kept = moves_kept(table, seat)
    if table.casual:
        return
    before, after = table.deal_after(kept), table.deal
    # Once cards are being played, what one seat learns the whole table learns.
    for viewer in (None,) if before.board.play else (None, *range(len(table.seats))):
        require(_known(after, viewer) <= _known(before, viewer) | set(after.moves[kept].cards), Why.CARDS_UNCOVERED)
    for other in table.people:
        cannot_agree = bool(table.rules.stake) if table.seats[other].stand_in else absence.away(table, other)
        require(other == seat or not cannot_agree, Why.NOBODY_TO_AGREE)


def take_back(table: Table, seat: int, context: Context) -> None:
    current, kept = table.current, moves_kept(table, seat)
    assert current
    current.moves, current.last_mover, current.replies, current.hurried = current.moves[:kept], None, 0, False
    table.took_back |= table.casual
    dealing.next_turn(table, context)


def _known(deal: Deal, viewer: int | None) -> set[int]:
    view = deal.view(viewer)
    return {card for cards in (*view.hands, view.talon, view.misere_cards) for card in cards or ()}
