"""Who has been let to see a hand that is not his own."""

from bot.tables.table import Table
from engine.deal.board import Phase
from engine.moves import DECLINE, PASS, Move


def dealer_user(table: Table) -> int | None:
    """The dealer of four, if a person."""
    seat = table.deal.board.terms.sitting_out if table.current else None
    return None if seat is None else table.seats[seat].user


def hand_shown_to(table: Table, user: int | None) -> int | None:
    """Its seat."""
    if not table.current or user not in table.current.looks:
        return None
    seat = table.current.looks[user]
    granted = user == dealer_user(table) or any((each.user, each.shown) == (user, seat) for each in table.watchers)
    return seat if granted else None


def forced_move(table: Table) -> Move | None:
    """The engine's, or that of a dealer who has chosen to look at a hand: he neither whists nor sees a second."""
    deal = table.deal
    board = deal.board
    if deal.actor == board.terms.sitting_out and (seen := hand_shown_to(table, dealer_user(table))) is not None:
        if board.phase is Phase.WHIST:
            return PASS
        if board.auction.invitation and board.auction.invitation.seat != seen:
            return DECLINE
    return deal.forced_move
