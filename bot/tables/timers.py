"""What happens at a table with nobody pressing anything."""

from dataclasses import dataclass

from bot.tables import absence, dealing, lobby, votes
from bot.tables.model import DEFAULT_LEVEL
from bot.tables.table import Now, Table
from engine.deal.view import View
from engine.players import Level

_VOTE_HOLD_SECONDS = 60  # an automatic move would cancel an offer or a take-back before anyone had read it


@dataclass(frozen=True, slots=True)
class Question:
    """A decision that a computer owes."""

    at: float
    token: str  # the turn's, or the offer's
    seat: int
    level: Level
    stand_in: bool
    view: View
    offer: tuple[int, ...] | None = None


def advance(table: Table, now: Now) -> None:
    if table.stage == "lobby" and now.time >= table.touched + lobby.IDLE_SECONDS:
        table.stage = "cancelled"
    if not table.game:
        return
    game = table.game
    votes.resolve(table, now)
    if table.running and game.ends_at and now.time >= game.ends_at:
        game.ends_at, game.stop_after = None, game.stop_after or "round"
    while table.running and (move := table.deal.forced_move) and now.time >= _automatic_move_at(table, now):
        dealing.make_move(table, move, now)
    if (at := absence.next_nudge(table)) is not None and now.time >= at:
        absence.nudge(table, now)
        votes.resolve(table, now)


def next_timer(table: Table, now: Now) -> float | None:
    """When `advance` next has something to do."""
    if table.stage != "playing":
        return table.touched + lobby.IDLE_SECONDS if table.stage == "lobby" else None
    times = [votes.next_deadline(table, now), absence.next_nudge(table)]
    if table.running:
        times += [table.started.ends_at, _automatic_move_at(table, now) if table.deal.forced_move else None]
    return min((time for time in times if time is not None), default=None)


def question(table: Table, now: Now) -> Question | None:
    if not table.running:
        return None
    game, deal = table.started, table.deal

    def asked(seat: int, at: float, token: str, offer: tuple[int, ...] | None = None) -> Question:
        owner = table.seats[seat]
        return Question(at, token, seat, owner.level or DEFAULT_LEVEL, owner.stand_in, deal.view(seat), offer)

    for vote in game.votes:
        for seat in vote.waiting:
            if vote.kind == "offer" and table.seats[seat].automatic:
                return asked(seat, vote.opened + now.pause, vote.token, tuple(vote.figures))
    if deal.actor is not None and table.seats[deal.actor].automatic and not deal.forced_move:
        return asked(deal.actor, _automatic_move_at(table, now), game.turn.token)
    return None


def _automatic_move_at(table: Table, now: Now) -> float:
    holds = [vote.opened + _VOTE_HOLD_SECONDS for vote in table.started.votes if vote.kind in ("offer", "undo")]
    return max([table.started.turn.began + now.pause, *holds])
