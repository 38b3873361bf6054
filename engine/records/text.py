"""Game records as JSON text."""

import json
import re
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RecordError
from engine.records.record import FORMAT, DealRecord, RaisedTarget, Record, Start, WrittenEntry
from engine.rules import Rules

MAX_BYTES = 16_000_000
MAX_NESTING = 32
_MAX_ITEMS = 10_000  # in one list or object
_KEYS = [key for model in (Record, Rules, Start, RaisedTarget, DealRecord, WrittenEntry) for key in model.model_fields]
_STRING_OR_LITERAL = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?i:(null|true|false))')


def read_record(text: str) -> Record:
    """Check a record's form; `replay` checks that its game is possible."""
    if len(text) > MAX_BYTES:
        raise RecordError(f"the record is over the limit of {MAX_BYTES:,} bytes")
    data = _lowered(_json(text.removeprefix("\ufeff")), 0)
    if not isinstance(data, dict):
        raise RecordError("a record is a JSON object with the keys rules, players and deals")
    if data.get("format", FORMAT) != FORMAT:
        raise RecordError(f"the record's format is {data['format']!r:.20}; this version reads format {FORMAT}")
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        problems = error.errors()
        # A misspelt key is also a missing one, and the misspelling is the cause.
        raise RecordError(_explain(min(problems, key=lambda found: found["type"] != "extra_forbidden"))) from None


def write_record(record: Record) -> str:
    """Every rule is listed, and a deal takes one line."""
    head = {"format": record.format, "rules": record.rules.model_dump(mode="json")}
    head |= record.model_dump(mode="json", exclude_defaults=True, exclude={"rules", "deals"})
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()]
    deals = (f"\n  {json.dumps(deal.model_dump(mode='json', exclude_defaults=True))}" for deal in record.deals)
    return f'{{\n{"".join(lines)} "deals": [{",".join(deals)}]\n}}\n'


def _json(text: str) -> object:
    def load(text: str) -> object:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)

    try:
        try:
            return load(text)
        except json.JSONDecodeError:
            return load(_STRING_OR_LITERAL.sub(lambda found: found[0].lower() if found[1] else found[0], text))
    except json.JSONDecodeError as error:
        raise RecordError(f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise RecordError(f"the record nests deeper than {MAX_NESTING} levels") from None
    except RecordError:
        raise
    except (ValueError, InvalidOperation):
        raise RecordError("the record holds a number with too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    items: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in items:
            raise RecordError(f"the key {key!r:.40} is given twice in one object")
        items[name] = value
    return items


def _lowered(value: object, depth: int) -> object:
    if isinstance(value, Decimal) and value.adjusted() < 10 and value == value.to_integral_value():
        return int(value)  # spreadsheets write 30 as 30.0
    if not isinstance(value, list | dict):
        return value.strip().lower() if isinstance(value, str) else value
    if depth >= MAX_NESTING:
        raise RecordError(f"the record nests deeper than {MAX_NESTING} levels")
    if len(value) > _MAX_ITEMS:
        raise RecordError(f"the record has a list of {len(value):,} items, over the limit of {_MAX_ITEMS:,}")
    if isinstance(value, list):
        return [_lowered(item, depth + 1) for item in value]
    return {key: item if key == "players" else _lowered(item, depth + 1) for key, item in value.items()}


def _explain(problem: ErrorDetails) -> str:
    path, where = list(problem["loc"]), ""
    if len(path) > 1 and path[0] == "deals":
        where, path = f"deal {int(path[1]) + 1}: ", path[2:]
    name = ".".join(str(step)[:40] for step in path)
    if problem["type"] == "extra_forbidden":
        kind, known = ("option", list(Rules.model_fields)) if path[0] == "rules" else ("key", _KEYS)
        near = get_close_matches(str(path[-1])[:40], known, n=1)
        return f"{where}unknown {kind} {name!r}" + (f"; did you mean {near[0]!r}?" if near else "")
    if problem["type"] == "missing":
        return f"{where}{name} is missing"
    given = problem["input"]
    shown = f" (got {str(given)!r:.40})" if isinstance(given, str | int | Decimal) else ""
    return f"{where}{name + ': ' if name else ''}{problem['msg'].removeprefix('Value error, ')}{shown}"
