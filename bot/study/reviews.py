"""A finished deal, solved and turned into plain data for its review."""

from dataclasses import dataclass
from functools import lru_cache

from bot.tables.model import Seat, Summary
from bot.tables.table import FiledDeal, Table
from engine.analysis.review import Review, review
from engine.records.checks import replay_moves
from engine.records.record import DealRecord
from engine.terms import Terms


@dataclass(frozen=True, slots=True)
class Reviewed:
    table_id: str
    seats: tuple[Seat, ...]
    order: tuple[int, ...]  # the three seats with cards, clockwise from the first hand
    summary: Summary
    review: Review
    hashed: str  # the text whose SHA-256 was published before the deal
    discarded: bool  # if not, the review's discard is the solver's


def reviewed(table: Table, filed: FiledDeal) -> Reviewed:
    terms = filed.series.terms(table.rules)
    return Reviewed(table.id, tuple(table.seats), terms.order, filed.summary, *_solved(filed.record, terms))


@lru_cache(maxsize=256)
def _solved(record: DealRecord, terms: Terms) -> tuple[Review, str, bool]:
    """Kept, so that stepping through the tricks solves nothing again."""
    deal = replay_moves(record, terms)
    return review(deal), deal.layout.salted(record.salt or ""), bool(deal.discard)
