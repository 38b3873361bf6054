"""What a picture of the pulka shows, and the inks and figures that it is written in."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bot.display.pictures.lettering import shown_names

Figure = Fraction | int
Column = tuple[Figure, ...]

PAPER = "#fdfbf5"
INK = "#1c2333"
PENCIL = "#69707e"
SEAT_INKS = ("#1f5fbf", "#c2500a", "#13795b", "#8e3bb0")

_PARTS = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


@dataclass(frozen=True)
class Sector:
    """One player's part of the sheet. A column is its running totals, oldest first."""

    name: str
    seat_label: str
    """Shown for a name that the font cannot draw."""
    mountain: Column
    pool: Column
    whists: tuple[Column, ...]
    """On each seat, by its index; the player's own is ignored."""
    balance: Figure
    history: Column = ()
    """The balance after each deal, for the chart."""


@dataclass(frozen=True)
class PulkaPicture:
    sectors: tuple[Sector, ...]
    """Clockwise; the first is drawn at the bottom."""
    target: int
    mountain_label: str
    pool_label: str
    title: str = ""
    people: tuple[tuple[str, Column], ...] = ()
    """Where a sector has changed hands: each person's name and history, which the chart then shows."""

    def __post_init__(self) -> None:
        seats = len(self.sectors)
        if not 2 <= seats <= 4:
            raise ValueError(f"a pulka is drawn for two to four players, not {seats}")
        if any(len(sector.whists) != seats for sector in self.sectors):
            raise ValueError(f"each sector needs {seats} columns of whists, one for each seat")

    @cached_property
    def names(self) -> list[str]:
        return shown_names([sector.name for sector in self.sectors], [sector.seat_label for sector in self.sectors])


def write_figure(figure: Figure, *, signed: bool = False) -> str:
    """Never with a decimal point, since dots stand between the figures."""
    size = abs(Fraction(figure))
    whole, part = divmod(size, 1)
    if part in _PARTS:
        digits = f"{whole or ''}{_PARTS[part]}"
    else:
        whole, tenths = divmod(round(size * 10), 10)
        digits = f"{whole},{tenths}" if tenths else str(whole)
    return digits if digits == "0" else f"−{digits}" if figure < 0 else f"+{digits}" if signed else digits
