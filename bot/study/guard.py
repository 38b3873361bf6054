"""No help with a deal that is being played. The verdict rests on the asker's own view, so it tells him nothing new."""

from collections.abc import Iterator
from dataclasses import replace

from bot.club.directory import Directory
from bot.runtime.workers import Lane, Workers
from bot.tables.duplicate import sealed_views
from bot.tables.refusals import Why, require
from bot.tables.table import Table
from bot.tables.view import view_of
from engine.cards import parse_cards
from engine.deal.view import View
from engine.problems import Problem
from engine.problems.resemblance import resembles


async def refuse_live_hand(directory: Directory, workers: Workers, user: int, problem: Problem) -> None:
    """Whatever solves a problem for a person, or lets him play it out, calls this first."""
    tables = [each.table for each in (*await directory.tables_of(user), *await directory.watched_by(user))]
    if views := [view for table in tables for view in guarded_views(table, user)]:
        found = await workers.run(Lane.SHORT_SEARCH, lambda: any(resembles(problem.hands, view) for view in views))
        require(not found, Why.LIVE_HAND)
    seats = ((table, table.seat_of(user)) for table in tables)
    if sealed := [view for table, seat in seats if seat is not None for view in sealed_views(table, seat)]:
        found = await workers.run(Lane.SHORT_SEARCH, lambda: any(resembles(problem.hands, view) for view in sealed))
        require(not found, Why.BOARDS_SEALED)


def guarded_views(table: Table, user: int) -> Iterator[View]:
    """What he has seen of the deal in progress, if he sits at the table or has been shown a hand."""
    seat, current = table.seat_of(user), table.current
    if not current or table.casual or (seat is None and user not in current.looks):
        return
    game = view_of(table, seat, watcher=user).game
    assert game and game.deal
    yield (view := game.deal.cards)
    if cards := parse_cards(current.last_looks.get(user, "")):
        owner, played = current.looks[user], {card for _seat, card in view.board.play.played} if view.board.play else ()
        left = tuple(card for card in cards if card not in played)
        yield replace(view, hands=tuple(left if at == owner else hand for at, hand in enumerate(view.hands)))
