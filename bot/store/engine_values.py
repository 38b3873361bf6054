"""How the engine's values are stored.

The engine's own types may gain a field at any time, which must not change a stored format unnoticed. So a document
holds the engine's value in memory, and reads and writes it through one of these models.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any

from pydantic import ConfigDict, GetPydanticSchema, PlainSerializer, StrictBool, StrictInt
from pydantic_core import CoreSchema, core_schema

from bot.store.documents import Part
from engine.records.record import DealRecord, RaisedTarget, plain_number
from engine.rules import Rules
from engine.score.series import Series

_Figure = Annotated[Decimal, PlainSerializer(plain_number)]


class _Frozen(Part):
    model_config = ConfigDict(frozen=True, from_attributes=True)


class SavedRules(_Frozen):
    convention: str
    target: StrictInt
    stake: _Figure
    whist_style: str
    whister_penalty: str
    allpass_prices: tuple[int, ...]
    allpass_exit: tuple[int, ...]
    series_ends: str
    dealer_zero_bonus: StrictBool
    opening_rounds: StrictInt
    hold: StrictBool
    jumps: StrictBool
    half_whist: StrictBool
    dealer_whists: StrictBool
    dealer_consolation: StrictBool
    stalingrad: StrictBool
    concession: StrictBool
    no_talon_bids: StrictBool
    talon_bonus: StrictBool
    ten: str
    six_split: str
    high_responsibility: str
    lone_whist: str
    expose: str
    misere_hand: str
    duel_mountain: str
    consolation: StrictBool
    stalingrad_fines: StrictBool
    allpass_amnesty: StrictBool
    concession_whists: StrictBool
    shared_misere: StrictBool
    allpass_talon: str
    clean_allpass: str


class SavedSeries(_Frozen):
    dealer: int
    bombs: tuple[tuple[int, ...], ...]
    deals: int
    allpasses: int
    dark_allpasses: int
    redeals: int


class SavedTarget(_Frozen):
    from_deal: int
    target: int


class SavedEntry(_Frozen):
    column: str
    seat: int
    amount: _Figure
    on: int | None
    reason: str | None


class SavedDeal(_Frozen):
    dealer: int
    declarer: int | None
    contract: str
    calls: tuple[str | None, ...] | None
    tricks: tuple[int, ...] | None
    conceded: bool
    multiplier: int
    no_talon: bool
    shared: bool = False  # which format 1 did not have
    talon: str | None
    hands: tuple[str | None, ...] | None
    dummy: str | None
    moves: tuple[str, ...] | None
    agreed: bool
    stand_ins: tuple[int, ...]
    hash: str | None
    salt: str | None
    entries: tuple[SavedEntry, ...] | None


def _saved_as(model: type[_Frozen], restore: Callable[..., object], *, shared: bool = False) -> GetPydanticSchema:
    """A value that many documents have alike is `shared`: it is converted once, and is one object in them all."""

    def read(saved: _Frozen) -> object:
        return restore(**saved.model_dump())

    def write(value: object) -> _Frozen:
        return model.model_validate(value)

    def schema(source: Any, handler: Any) -> CoreSchema:
        saved = handler.generate_schema(model)
        reader, writer = (lru_cache(256)(read), lru_cache(256)(write)) if shared else (read, write)
        from_saved = core_schema.no_info_after_validator_function(reader, saved)
        return core_schema.json_or_python_schema(
            json_schema=from_saved,
            python_schema=core_schema.is_instance_schema(source),
            serialization=core_schema.plain_serializer_function_ser_schema(writer, return_schema=saved),
        )

    return GetPydanticSchema(schema)


StoredRules = Annotated[Rules, _saved_as(SavedRules, Rules, shared=True)]
StoredSeries = Annotated[Series, _saved_as(SavedSeries, Series)]
StoredTarget = Annotated[RaisedTarget, _saved_as(SavedTarget, RaisedTarget)]
StoredDeal = Annotated[DealRecord, _saved_as(SavedDeal, DealRecord)]
