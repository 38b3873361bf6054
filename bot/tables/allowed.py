"""What a viewer may do now, by the commands' own checks."""

from collections.abc import Iterator
from typing import get_args

from bot.tables import absence, commands, watching
from bot.tables.commands import Command, PlayerCommand
from bot.tables.commands.lobby import computers
from bot.tables.model import MAX_SEATS
from bot.tables.proposals import AgreeResult, EndGame, RaiseTarget, SeatStandIn, StopTime, TakeBreak, UndoMove
from bot.tables.table import Table
from engine.deal.view import View
from engine.players import LEVELS

_TARGET_STEPS, _MORE_ROUNDS = (5, 10, 20), (1, 2, 4)
_STOPS = tuple(commands.Propose(EndGame(when)) for when in get_args(StopTime))
_BREAK = commands.Propose(TakeBreak())


def allowed(table: Table, seat: int | None, cards: View | None) -> tuple[Command, ...]:
    """For the public view, which everyone shares, it is what anyone may do in front of the others.

    `Join`, `ChangeRules`, `Offer` and `Say` are listed blank, for the sender to fill in.
    """
    askers = table.people if seat is None else (seat,)
    candidates = _in_lobby(table) if table.stage == "lobby" else _in_game(table, seat, cards) if table.dealt else ()
    found: list[Command] = []
    for each in candidates:
        for asker in askers:
            if each.allowed(table, asker):
                found.append(each)
                break
    if table.stage == "lobby":
        found += [commands.Join(seen=table.rules_token)] if seat is None and len(table.seats) < MAX_SEATS else []
        found += [commands.CloseLobby()] if seat is None or table.seats[seat].user == table.opener else []
    elif cards and cards.legal_moves and not watching.forced_move(table):
        # The engine has checked each move, and who may move is the same for them all.
        moves = [commands.MakeMove(table.turn.token, move) for move in cards.legal_moves]
        found += moves if moves[0].allowed(table, seat) else []
    return tuple(found)


def _in_lobby(table: Table) -> Iterator[PlayerCommand]:
    seen = computers(table)
    yield from (commands.AddComputer(level, seen) for level in LEVELS)
    yield from (commands.RemoveComputer(seen), commands.ChangeRules(), commands.LeaveLobby(), commands.StartGame())
    yield commands.ConfirmRules(table.rules_token)


def _in_game(table: Table, seat: int | None, cards: View | None) -> Iterator[PlayerCommand]:
    for vote in table.votes:
        if seat is not None or not isinstance(vote.proposal, AgreeResult | UndoMove):
            yield from (commands.CastVote(vote.token, True), commands.CastVote(vote.token, False))
    yield from (commands.PractiseAgain(), commands.ClosePractice()) if table.practice else ()
    yield from (commands.Propose(RaiseTarget(table.rules.target + more)) for more in _TARGET_STEPS)
    for rounds in _MORE_ROUNDS if table.tempo.deals else ():
        yield commands.Propose(RaiseTarget(table.tempo.deals + rounds * len(table.seats), "deals"))
    if not cards:
        yield commands.AskRematch()
        return
    # A refusal is an exception, and every tap makes several views, so what plainly does not apply is not asked about.
    yield from (*_STOPS, _BREAK if table.paused_at is None else commands.Resume())
    yield from () if all(table.seats[other].present for other in table.people) else (commands.ComeBack(),)
    yield from (commands.Propose(SeatStandIn(other)) for other in range(len(table.seats)) if absence.away(table, other))
    if seat is not None:
        assert table.current
        yield from (commands.StepAway(), commands.Say())
        yield from (commands.Offer(table.turn.token),) if cards.board.play else ()
        yield from (commands.TakeBack.of(table),) if table.current.last_mover == seat or table.casual else ()
        computing = any(owner.automatic for owner in table.seats)
        yield from (commands.SkipToResult(table.series.deals + 1),) if computing else ()
        yield from (commands.MakeFreeMove(table.series.deals + 1, move) for move in cards.free_moves)
        yield from _showing(table)


def _showing(table: Table) -> Iterator[PlayerCommand]:
    number, dealer = table.series.deals + 1, watching.dealer_user(table)
    for viewer in (*([dealer] if dealer else []), *(each.user for each in table.watchers)):
        yield from (commands.ShowHand(number, viewer, True), commands.ShowHand(number, viewer, False))
    if table.current and table.current.offered_to_dealer is not None:
        yield commands.LookAtHand(number, table.current.offered_to_dealer)
