"""The game record's format."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, StrictBool, StrictInt, StrictStr

from engine.cards import write_cards
from engine.deal.deal import Deal
from engine.rules import FewDigits, Rules, Target
from engine.score.entries import Column, Entry
from engine.score.series import Series
from engine.score.sheet import Sheet

FORMAT = 1
MAX_DEALS = 5000
LONGEST_GAME = 2000  # deals; the record of so many is within every limit, however long each one is
_MAX_MOVES = 200


def plain_number(value: Decimal | Fraction) -> int | float:
    return int(value) if value == int(value) else float(value)


def _decimal(figure: Fraction) -> Decimal:
    return Decimal(figure.numerator) / figure.denominator


Figure = Annotated[Decimal, Field(ge=-(10**9), le=10**9, decimal_places=20), FewDigits, PlainSerializer(plain_number)]
_Seat = Annotated[StrictInt, Field(ge=0, le=3)]
_Run = Annotated[StrictInt, Field(ge=0, le=MAX_DEALS)]
_Factor = Annotated[StrictInt, Field(ge=2, le=8)]
_Text = Annotated[StrictStr, Field(max_length=200)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class WrittenEntry(_Part):
    column: Column
    seat: _Seat
    amount: Figure
    on: _Seat | None = None
    reason: Literal["help", "talon"] | None = None

    @staticmethod
    def of(entry: Entry) -> "WrittenEntry":
        amount = _decimal(entry.amount)
        return WrittenEntry(column=entry.column, seat=entry.seat, amount=amount, on=entry.on, reason=entry.reason)

    @property
    def entry(self) -> Entry:
        return Entry(self.column, self.seat, Fraction(self.amount), self.on, self.reason)


class DealRecord(_Part):
    dealer: _Seat
    declarer: _Seat | None = None
    contract: _Text
    calls: tuple[Literal["whist", "pass", "half"] | None, ...] | None = None
    tricks: tuple[Annotated[StrictInt, Field(ge=0, le=10)], ...] | None = None
    conceded: StrictBool = False
    multiplier: Annotated[StrictInt, Field(ge=1, le=1024)] = 1
    no_talon: StrictBool = False
    shared: StrictBool = False  # a misère in halves with the dealer
    talon: _Text | None = None
    hands: tuple[_Text | None, ...] | None = None
    dummy: _Text | None = None
    moves: Annotated[tuple[_Text, ...], Field(max_length=_MAX_MOVES)] | None = None
    agreed: StrictBool = False
    stand_ins: tuple[_Seat, ...] = ()
    hash: _Text | None = None
    salt: _Text | None = None
    entries: tuple[WrittenEntry, ...] | None = None

    @staticmethod
    def of(deal: Deal) -> "DealRecord":
        """A finished deal's summary, cards and moves."""
        board, outcome, layout = deal.board, deal.outcome, deal.layout
        terms = board.terms
        return DealRecord.model_validate(
            {
                "dealer": terms.dealer,
                "declarer": outcome.declarer,
                "contract": str(outcome.contract or "allpass"),
                "calls": outcome.calls and [call and call.value for call in outcome.calls],
                "tricks": outcome.tricks,
                "conceded": outcome.conceded,
                "multiplier": outcome.multiplier,
                "no_talon": not board.allpass and not board.talon_taken,
                "shared": outcome.shared,
                "talon": write_cards(layout.talon),
                "hands": [write_cards(hand) or None for hand in layout.hands[: terms.players]],
                "dummy": None if terms.dummy is None else write_cards(layout.hands[terms.dummy]),
                "moves": [str(move) for move in deal.moves],
                "agreed": board.agreed is not None,
            }
        )


class Start(_Part):
    pool: tuple[Figure, ...] | None = None
    mountain: tuple[Figure, ...] | None = None
    whists: tuple[tuple[Figure, ...], ...] | None = None
    allpasses: _Run = 0  # in the series so far
    dark_allpasses: _Run = 0
    bombs: tuple[tuple[_Factor, ...], ...] | None = None  # by seat, oldest first

    @staticmethod
    def of(sheet: Sheet, series: Series) -> "Start | None":
        """None where a game starts from nothing."""
        if sheet == Sheet.blank(len(sheet.pool)) and not (series.allpasses or any(series.bombs)):
            return None
        pool, mountain, *whists = (tuple(map(_decimal, row)) for row in (sheet.pool, sheet.mountain, *sheet.whists))
        return Start(
            pool=pool,
            mountain=mountain,
            whists=tuple(whists),
            allpasses=series.allpasses,
            dark_allpasses=series.dark_allpasses,
            bombs=series.bombs if any(series.bombs) else None,
        )


class RaisedTarget(_Part):
    from_deal: Annotated[StrictInt, Field(ge=1)]  # counted from 1
    target: Target


class JoinedFourth(_Part):
    """Earlier deals, and the `start`, number their three seats as if his were not there."""

    from_deal: Annotated[StrictInt, Field(ge=1)]
    seat: _Seat


class Substitution(_Part):
    from_deal: Annotated[StrictInt, Field(ge=1)]
    seat: _Seat  # in `players`, which names each seat's last player
    leaver: StrictStr


class Record(_Part):
    format: Literal[1] = 1
    rules: Rules = Rules()
    players: Annotated[tuple[StrictStr, ...], Field(min_length=2, max_length=4)]
    start: Start | None = None
    targets: tuple[RaisedTarget, ...] = ()
    deal_limit: Annotated[StrictInt, Field(ge=1, le=MAX_DEALS)] | None = None  # the game ends with that deal
    fourth: JoinedFourth | None = None
    substitutions: tuple[Substitution, ...] = ()
    stopped: StrictBool = False
    deals: Annotated[tuple[DealRecord, ...], Field(max_length=MAX_DEALS, fail_fast=True)] = ()
