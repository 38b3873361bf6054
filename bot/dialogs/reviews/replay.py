"""Playing a finished deal again from any move, off the sheet."""

from bot.dialogs.frame import Caller, Choice, Dialog, Screen, ToTable, read_number
from bot.dialogs.reviews.access import address, find_deal
from bot.dialogs.reviews.company import Company
from bot.display import findings
from bot.display.i18n import _
from bot.display.text import lines
from bot.study.practice import practice_deal
from bot.study.reviews import FinishedDeal
from bot.tables.refusals import RefusedError, Why, require
from engine.deal.board import Board
from engine.players.arena import settlement
from engine.review.findings import positions
from engine.score.sheet import whole

_OPEN = "o1"


def replay_choice(finished: FinishedDeal, moves: int) -> Choice:
    return Choice("▶ " + _("Replay"), go=address("replay", finished, moves))


async def _show(caller: Caller, words: str) -> Screen:
    finished, details = await find_deal(caller, words)
    require(len(details) == 1, Why.STALE)
    every, company = positions(finished.deal), Company(finished)
    last = max(moves for moves, deal in enumerate(every) if not deal.over)
    moves = min(read_number(details[0], len(every)), last)
    board, own = every[moves].board, finished.lineup.seat_of(caller.who.id)
    assert board.actor is not None
    rows = [
        [
            Choice(
                _("As {name}").format(name=company.short_names[seat]),
                do=address("replay", finished, moves, seat),
                style="primary" if seat == own else None,
            ),
            Choice(
                _("{name}, cards open").format(name=company.short_names[seat]),
                do=address("replay", finished, moves, seat, _OPEN),
            ),
        ]
        for seat in sorted(_players(board), key=lambda seat: (seat != own, seat != board.actor))
    ]
    steps = [
        Choice("‹ " + _("Earlier"), go=address("replay", finished, moves - 1) if moves else ""),
        Choice(_("Overview"), go=address("review", finished)),
        Choice(_("Later") + " ›", go=address("replay", finished, moves + 1) if moves < last else ""),
    ]
    text = lines(
        _("From here: {stage}, {name} to move.").format(stage=findings.stage(board), name=company.names[board.actor]),
        _("Choose a seat: computers take the others. Nothing goes on the sheet."),
        company.key(),
    )
    return Screen("▶ " + company.title(_("playing it again")), text, [steps, *rows], company.open_picture(every[moves]))


async def _do(caller: Caller, words: str) -> ToTable:
    finished, details = await find_deal(caller, words)
    if len(details) < 2 or details[2:] not in ([], [_OPEN]):
        raise RefusedError(Why.STALE)
    table, deal, seats = finished.table, finished.deal, finished.lineup.seats
    moves, seat = read_number(details[0], len(deal.moves) + 1), read_number(details[1], len(seats))
    require(seat in _players(positions(deal)[moves].board), Why.STALE)
    opening = practice_deal(
        table.rules,
        finished.filed.series,
        seats,
        deal.layout,
        deal.moves[:moves],
        seat,
        back=address("review", finished),
        open=_OPEN in details,
        whists_in_game=whole(settlement(deal))[seat],
    )
    return ToTable((await caller.study.seating.open_practice(caller.who, opening, caller.request)).id)


def _players(board: Board) -> set[int]:
    """Those who may still have a move to make."""
    if board.play:
        return {board.controller(seat) for seat in board.play.order}
    return {seat for seat in range(board.terms.players) if seat in board.terms.bidders or seat == board.actor}


REPLAY = Dialog(_show, _do)
