"""A view as plain JSON values, with cards, contracts and moves in their notation."""

from dataclasses import fields, is_dataclass
from enum import Enum

from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from bot.tables.commands import Command
from bot.tables.view import TableView
from engine.cards import Card, Suit
from engine.contracts import Bid, Contract
from engine.deal.board import Board
from engine.moves import Move
from engine.terms import Terms

# What a front end would otherwise need the rules to work out.
_DERIVED: dict[type, tuple[str, ...]] = {
    Board: ("declarer", "allpass", "multiplier", "turn", "actor", "open_hands", "tricks"),
    Terms: ("order", "dummy", "sitting_out", "allpass_price", "lowest_level"),
}
_SAID_ONCE = {"rules": TableView, "terms": Board}  # the engine repeats these in each stage of a deal


def view_json(view: TableView) -> JsonValue:
    return _plain(view)


def _plain(value: object) -> JsonValue:
    match value:
        case Card() | Contract() | Bid() | Move():
            return str(value)
        case Suit():
            return value.letter
        case Enum():
            return _plain(value.value)
        case BaseModel():
            return value.model_dump(mode="json")
        case tuple() | list():
            return [_plain(item) for item in value]
        case frozenset():
            return _plain(sorted(value))
        case _ if is_dataclass(value):
            kind = type(value)
            names = [field.name for field in fields(value) if _SAID_ONCE.get(field.name, kind) is kind]
            plain = {name: _plain(getattr(value, name)) for name in (*names, *_DERIVED.get(kind, ()))}
            return {"command": kind.__name__} | plain if isinstance(value, Command) else plain
    result: JsonValue = to_jsonable_python(value)
    return result
