"""What happens at a table with nobody pressing anything."""

from dataclasses import dataclass

from bot.tables import absence, dealing, votes
from bot.tables.context import Context
from bot.tables.proposals import AgreeResult, UndoMove
from bot.tables.table import Table

LOBBY_IDLE_SECONDS = 24 * 3600
_VOTE_HOLD_SECONDS = 60  # an automatic move would cancel an offer or a take-back before anyone had read it
_SKEW_SECONDS = 0.25  # between replicas


@dataclass(frozen=True, slots=True)
class Question:
    """A decision that a computer owes."""

    at: float
    token: str  # the turn's, or the offer's
    seat: int
    offer: tuple[int, ...] | None = None


def advance(table: Table, context: Context) -> None:
    now = context.now
    if table.stage == "lobby" and now >= table.touched + LOBBY_IDLE_SECONDS:
        table.stage = "cancelled"
    votes.resolve(table, context)
    if table.running and table.ends_at and now >= table.ends_at:
        table.ends_at, table.stop_after = None, table.stop_after or "round"
    while table.running and (move := table.deal.forced_move) and now >= _automatic_move_at(table, context.pause):
        dealing.make_move(table, move, context)
    if (at := absence.next_reminder(table)) is not None and now >= at:
        absence.remind(table, context)
        votes.resolve(table, context)


def next_timer(table: Table, now: float, pause: float) -> float | None:
    """When `advance` next has something to do."""
    if table.stage != "playing":
        return table.touched + LOBBY_IDLE_SECONDS if table.stage == "lobby" else None
    times = [votes.next_deadline(table, now), absence.next_reminder(table)]
    if table.running:
        times += [table.ends_at, _automatic_move_at(table, pause) if table.deal.forced_move else None]
    return min((time for time in times if time is not None), default=None)


def question(table: Table, pause: float) -> Question | None:
    if not table.running or not any(owner.automatic for owner in table.seats):
        return None
    for vote in table.votes:
        for seat in vote.waiting:
            if isinstance(vote.proposal, AgreeResult) and table.seats[seat].automatic:
                return Question(vote.opened + pause, vote.token, seat, vote.proposal.tricks)
    deal = table.deal
    if deal.actor is not None and table.seats[deal.actor].automatic and not deal.forced_move:
        return Question(_automatic_move_at(table, pause), table.turn.token, deal.actor)
    return None


def moments_ahead(table: Table, now: float) -> list[tuple[object, str]]:
    """The fields that say something began in the clock's future, as they may after an outage or a restore."""
    moments: list[tuple[object, str]] = [(table, "touched"), (table.turn, "began"), (table.turn, "shown_at")]
    moments += ((vote, "opened") for vote in table.votes)
    return [(part, name) for part, name in moments if (getattr(part, name) or 0) > now + _SKEW_SECONDS]


def _automatic_move_at(table: Table, pause: float) -> float:
    held = (vote for vote in table.votes if isinstance(vote.proposal, AgreeResult | UndoMove))
    return max([table.turn.began + pause, *(vote.opened + _VOTE_HOLD_SECONDS for vote in held)])
