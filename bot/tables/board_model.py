"""Boards: deals that are the same at every table. This is what a table stores of them."""

from fractions import Fraction
from typing import Literal

from bot.store.documents import Part
from engine.cards import parse_cards
from engine.deal.layout import Layout

Occasion = Literal["tournament", "daily"]


class FixedBoard(Part):
    """Its all-pass price and its exit are those of the rules that it is played by, which have one of each."""

    hands: tuple[str, ...]
    talon: str
    dealer: int
    secret: str  # what its computers draw their lots from

    @property
    def layout(self) -> Layout:
        return Layout(tuple(map(parse_cards, self.hands)), parse_cards(self.talon))


class BoardResult(Part):
    """How a board ended at one table."""

    contract: str
    declarer: int | None
    calls: tuple[str | None, ...] | None
    tricks: tuple[int, ...] | None
    conceded: bool
    whists: tuple[Fraction, ...]  # by seat, settled on a blank sheet
    stand_ins: tuple[int, ...]


class Billing(Part):
    """What a table's boards are played for, which its players may know."""

    occasion: Occasion
    owner: str  # the id of the tournament, or of the day
    back: str  # the address of the dialog that has its standings
    round: int = 1
    rounds: int = 1


class Duplicate(Part):
    """A table's list of boards, and how far it has got."""

    billing: Billing
    boards: tuple[FixedBoard, ...]
    results: list[BoardResult] = []
    moves: list[str] = []  # each finished board's, joined by commas, up to where its players stopped
    sealed: bool = True  # someone may have yet to play them, so nothing that could be passed on is given out
    hurry_at: float | None = None  # from when the table keeps its round waiting, and gets less time for a move
    until: float | None = None  # when they close for everyone: stand-ins finish them, and the seal is lifted
    reported: bool = False  # whether their owner has the results
