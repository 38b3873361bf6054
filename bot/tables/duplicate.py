"""A table that plays boards: laying out the next, noting its result, and keeping it from those yet to play it."""

import secrets
from collections.abc import Iterator
from dataclasses import replace

from bot.tables.board_model import BoardResult, Duplicate
from bot.tables.context import Context
from bot.tables.events import GameEnded
from bot.tables.refusals import Why, require
from bot.tables.table import CurrentDeal, Table
from engine.deal.deal import Deal
from engine.deal.view import View
from engine.moves import OUT_OF_TURN
from engine.records.record import DealRecord
from engine.score.game import Game
from engine.score.series import Series


def next_board(table: Table, duplicate: Duplicate) -> bool:
    """False if there is none. Nothing carries over from the one before: no run of all-passes, and no bomb."""
    if (played := len(duplicate.results)) == len(duplicate.boards):
        return False
    board, salt = duplicate.boards[played], secrets.token_hex(16)
    table.series = replace(Series.start(len(table.seats), board.dealer), deals=played)
    table.current = CurrentDeal(hands=board.hands, talon=board.talon, salt=salt, hash=board.layout.hash(salt))
    return True


def note_result(table: Table, duplicate: Duplicate, deal: Deal, record: DealRecord) -> None:
    assert table.current
    alone = Game.start(table.rules, len(table.seats), record.dealer).after(deal.outcome)
    told = {name: value for name, value in record if name in BoardResult.model_fields}
    duplicate.results.append(BoardResult.model_validate(told | {"whists": alone.results}))
    duplicate.moves.append(",".join(table.current.moves))
    table.last_bombs = []


def finish(table: Table, context: Context) -> None:
    """It is no ending of a game, and so is counted in no league."""
    table.stage, table.current, table.votes, table.declined, table.talk = "finished", None, [], None, []
    context.tell(GameEnded(table.series.deals))


def give_up_seat(table: Table, seat: int, now: float) -> None:
    """For good: a stand-in plays the rest."""
    owner = table.seats[seat]
    owner.left, owner.away_since = True, now if owner.away_since is None else owner.away_since


def close_if_due(table: Table, now: float) -> None:
    if table.duplicate and table.duplicate.until is not None and now >= table.duplicate.until:
        for seat in table.people if table.active else ():
            give_up_seat(table, seat, now)
        table.duplicate.until, table.duplicate.sealed, table.superseded = None, False, True


def require_unsealed(table: Table) -> None:
    require(not (table.duplicate and table.duplicate.sealed), Why.BOARDS_SEALED)


def computer_seed(table: Table, seat: int) -> str | None:
    """The same wherever this board is played, so that the same view gets the same answer. None for any other deal."""
    if not table.duplicate:
        return None
    moves = sum(move.verb not in OUT_OF_TURN for move in table.deal.moves)
    return f"{table.duplicate.boards[table.series.deals].secret}:{seat}:{moves}"


def sealed_views(table: Table, seat: int) -> Iterator[View]:
    """What he saw of each board that he has finished, and that others may not have."""
    if table.duplicate and table.duplicate.sealed:
        yield from (finished_view(table, index, seat) for index in range(len(table.duplicate.moves)))


def finished_view(table: Table, index: int, seat: int) -> View:
    """A board where its players stopped."""
    assert table.duplicate
    board = table.duplicate.boards[index]
    deal = Deal.start(Game.start(table.rules, len(table.seats), board.dealer).terms, board.layout)
    return deal.after(*table.duplicate.moves[index].split(",")).view(seat)
