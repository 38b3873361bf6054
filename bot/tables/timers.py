"""What happens at a table with nobody pressing anything."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.tables import absence, dealing, duplicate, newcomers, pauses, practice, votes, watching
from bot.tables.context import Context
from bot.tables.proposals import AgreeResult
from bot.tables.table import Table
from engine.moves import Move

LOBBY_IDLE_SECONDS = 24 * 3600
_SKEW_SECONDS = 0.25  # between replicas


@dataclass(frozen=True, slots=True)
class Question:
    """A decision that a computer owes."""

    at: float
    token: str  # the turn's, or the offer's
    seat: int
    offer: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A computer's answer in place of a card: the result that it has proven from its own view."""

    tricks: tuple[int, ...]


class _DueMove(NamedTuple):
    move: Move
    at: float
    by: int | None


def advance(table: Table, context: Context) -> None:
    now = context.now
    if table.stage == "lobby" and now >= table.touched + LOBBY_IDLE_SECONDS:
        table.stage = "cancelled"
    duplicate.close_if_due(table, now)
    dealing.deal_after_interval(table, context)
    newcomers.drop_moot_request(table, context)
    if table.dealt:
        votes.resolve(table, context)
    if table.running and table.ends_at and now >= table.ends_at:
        table.ends_at, table.stop_after, table.stop_reason = (
            None,
            table.stop_after or "round",
            table.stop_reason or "time",
        )
    while (due := _move_without_choice(table, context.pause)) and due.at <= now:
        dealing.make_move(table, due.move, context, due.by)
    absence.run_clocks(table, context)
    if table.votes:
        votes.resolve(table, context)


def next_timer(table: Table, now: float, pause: float) -> float | None:
    """When `advance` next has something to do."""
    closing = table.duplicate.until if table.duplicate else None
    if table.stage == "interval":
        return newcomers.deadline(table)
    if table.stage != "playing":
        return table.touched + LOBBY_IDLE_SECONDS if table.stage == "lobby" else closing
    due = _move_without_choice(table, pause)
    times = [votes.next_deadline(table, now), absence.next_reminder(table), due.at if due else None, closing]
    times += [table.ends_at] if table.running else []
    return min((time for time in times if time is not None), default=None)


def _move_without_choice(table: Table, pause: float) -> _DueMove | None:
    if not table.running:
        return None
    deal = table.deal
    if move := watching.forced_move(table):
        return _DueMove(move, pauses.automatic_move_at(table, pause), None)
    if table.script:
        scripted = practice.scripted_moves(table) if deal.actor not in table.people else ()
        return _DueMove(scripted[0], pauses.automatic_move_at(table, pause), deal.actor) if scripted else None
    # To the others it must look like any card of his own.
    return _DueMove(*only, deal.actor) if (only := pauses.only_card(table, pause)) else None


def question(table: Table, pause: float) -> Question | None:
    if not table.running or table.script or not any(owner.automatic for owner in table.seats):
        return None
    for vote in table.votes:
        for seat in vote.waiting:
            if isinstance(vote.proposal, AgreeResult) and table.seats[seat].automatic:
                return Question(vote.opened + pause, vote.token, seat, vote.proposal.tricks)
    deal = table.deal
    if deal.actor is not None and table.seats[deal.actor].automatic and not watching.forced_move(table):
        return Question(pauses.automatic_move_at(table, pause), table.turn.token, deal.actor)
    return None


def moments_ahead(table: Table, now: float) -> list[tuple[object, str]]:
    """The fields that say something began in the clock's future, as they may after an outage or a restore."""
    moments: list[tuple[object, str]] = [(table, "touched"), (table.turn, "began"), (table.turn, "shown_at")]
    moments += [(table.newcomer, "asked_at")] if table.newcomer else []
    for vote in table.votes:
        moments += [(vote, "opened"), (table.turn, "held_at"), *((wait, "shown_at") for wait in vote.waits.values())]
    return [(part, name) for part, name in moments if (getattr(part, name) or 0) > now + _SKEW_SECONDS]
