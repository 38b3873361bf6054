"""A fourth who joins three in mid-game."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import TypeVar

from engine.score.game import Game
from engine.score.sheet import Sheet

T = TypeVar("T")


def joined(game: Game, seat: int) -> Game:
    """He takes that seat, which moves the later ones up by one, and deals next."""
    bombs = _put(game.series.bombs, seat, ())
    return Game(game.rules, with_fourth(game.sheet, seat), replace(game.series, dealer=seat, bombs=bombs, redeals=0))


def opening_figures(sheet: Sheet) -> tuple[Fraction, Fraction]:
    """His pool and his mountain: the others' means, each rounded against him."""
    players = len(sheet.pool)
    return Fraction(floor(sum(sheet.pool) / players)), Fraction(ceil(sum(sheet.mountain) / players))


def with_fourth(sheet: Sheet, seat: int) -> Sheet:
    return _widened(sheet, seat, *opening_figures(sheet))


def with_blank_seat(sheet: Sheet, seat: int) -> Sheet:
    return _widened(sheet, seat, Fraction(), Fraction())


def without_seat(sheet: Sheet, seat: int) -> Sheet:
    whists = tuple(_cut(row, seat) for row in _cut(sheet.whists, seat))
    return Sheet(_cut(sheet.pool, seat), _cut(sheet.mountain, seat), whists)


def _widened(sheet: Sheet, seat: int, pool: Fraction, mountain: Fraction) -> Sheet:
    whists = tuple(_put(row, seat, Fraction()) for row in sheet.whists)
    blank = (Fraction(),) * (len(whists) + 1)
    return Sheet(_put(sheet.pool, seat, pool), _put(sheet.mountain, seat, mountain), _put(whists, seat, blank))


def _put(row: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*row[:seat], value, *row[seat:])


def _cut(row: tuple[T, ...], seat: int) -> tuple[T, ...]:
    return (*row[:seat], *row[seat + 1 :])
