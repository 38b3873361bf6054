"""The entrants' scores and places."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.club.board_scores import table_scores
from bot.club.tournament.model import Competitor, TournamentRound


class TournamentPlace(NamedTuple):
    entrant: int
    place: int | None  # shared by equal totals; none for one who has withdrawn, or a leader could sit on his lead
    total: Fraction
    latest: Fraction | None  # the last round's part of it, if he played in that


def round_scores(played: TournamentRound) -> dict[int, Fraction]:
    """By entrant."""
    by_table = zip(played.tables, table_scores([table.results for table in played.tables]), strict=True)
    seated = (pair for table, scores in by_table for pair in zip(table.seats, scores, strict=True))
    return {entrant: score for entrant, score in seated if entrant is not None}


def standings(entrants: Sequence[Competitor], played: Sequence[TournamentRound]) -> list[TournamentPlace]:
    """Best first, by the exact totals."""
    scores = [round_scores(each) for each in played]
    totals = [sum((each.get(entrant, Fraction()) for each in scores), Fraction()) for entrant in range(len(entrants))]
    rivals = [total for total, each in zip(totals, entrants, strict=True) if not each.withdrawn]
    placings = (
        TournamentPlace(
            entrant,
            None if entrants[entrant].withdrawn else 1 + sum(other > total for other in rivals),
            total,
            scores[-1].get(entrant) if scores else None,
        )
        for entrant, total in enumerate(totals)
    )
    return sorted(placings, key=lambda each: (each.place is None, -each.total))
