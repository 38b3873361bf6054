"""A board's results across its tables: each player's whists, less the mean of his seat."""

from collections.abc import Sequence
from fractions import Fraction

from bot.tables.board_model import BoardResult


def seat_means(results: Sequence[BoardResult]) -> tuple[Fraction, ...]:
    """Of one board at all its tables, those of computers too."""
    return tuple(sum(seat, Fraction()) / len(results) for seat in zip(*(each.whists for each in results), strict=True))


def against_mean(result: BoardResult, seat: int, mean: Fraction) -> Fraction:
    """Where a stand-in has moved for a player, the board can cost him but earns him nothing."""
    above = result.whists[seat] - mean
    return min(above, Fraction()) if seat in result.stand_ins else above


def board_scores(results: Sequence[BoardResult]) -> list[tuple[Fraction, ...]]:
    """By table and seat."""
    means = seat_means(results)
    return [tuple(against_mean(result, seat, mean) for seat, mean in enumerate(means)) for result in results]


def table_scores(tables: Sequence[Sequence[BoardResult]]) -> list[tuple[Fraction, ...]]:
    """By table and seat, summed over the boards, of which each table has played all."""
    by_board = [board_scores(results) for results in zip(*tables, strict=True)]
    return [tuple(sum(seat, Fraction()) for seat in zip(*own, strict=True)) for own in zip(*by_board, strict=True)]
