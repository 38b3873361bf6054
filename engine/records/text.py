"""Game records as JSON text."""

import json
import re
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RecordError
from engine.records.record import FORMAT, MAX_DEALS, DealRecord, RaisedTarget, Record, Start, Substitution, WrittenEntry
from engine.records.typed import respell
from engine.records.typed_words import KEYS
from engine.rules import Rules

MAX_BYTES = 16_000_000
MAX_MARKS = 1_000_000  # commas, colons and brackets: they bound what parsing will build, and are counted before it
MAX_NESTING = 32
_MAX_ITEMS = 200  # in an object, or any list but the deals
_MAX_TEXT = 1000
_TOO_MANY_DIGITS = "the record holds a number with too many digits"
_KEYS = [
    key
    for model in (Record, Rules, Start, RaisedTarget, Substitution, DealRecord, WrittenEntry)
    for key in model.model_fields
]
_CAPITALS = r'([A-Z]+)|(?:"(?:[^"\\]++|\\.)*+"?|[^"A-Z]++)++'  # those outside strings, or all up to them
_MAX_AROUND = 2000  # characters above the JSON, and as many below
_START = re.compile(r'\{\s*"')
_BLANK = re.compile(r"\s*")
_FENCE = re.compile(r"(?:```|~~~)[a-zA-Z5]*|\[/?code\]|`")
# A stray or missing bracket leaves part of the record outside it, which must not pass for a comment.
_PART_OF_JSON = re.compile(r'^\s*(?:[\]},]|\[\s*(?:[\["{]|$))|"\s*:\s*[\["{\d]|\{\s*"')


def read_record(text: str) -> Record:
    """Check a record's form; `replay` checks that its game is possible."""
    return read_with_notes(text)[0]


def read_with_notes(text: str) -> tuple[Record, list[str]]:
    """The notes say what was assumed or passed over."""
    if len(text) > MAX_BYTES:
        raise RecordError(f"the record is over the limit of {MAX_BYTES:,} bytes")
    _check_size(sum(map(text.count, ",:[[{{")), MAX_MARKS, "{:,} commas, colons and brackets")  # unclosed ones too
    parsed, comments = _json(text.removeprefix("\ufeff"))
    data = _tidied(parsed)
    if not isinstance(data, dict):
        raise RecordError("a record is a JSON object with the keys rules, players and deals")
    notes = [*respell(data), *(f"text beside the record was passed over: {words[:200]!r}" for words in comments)]
    if data.get("format", FORMAT) != FORMAT:
        raise RecordError(f"the record's format is {data['format']!r:.20}; this version reads format {FORMAT}")
    try:
        return Record.model_validate(data), notes
    except ValidationError as error:
        problems = error.errors(include_url=False)
        # A misspelt key is also a missing one, and the misspelling is the cause.
        raise RecordError(_explain(min(problems, key=lambda found: found["type"] != "extra_forbidden"))) from None


def write_record(record: Record) -> str:
    """Every rule is listed, and a deal takes one line."""
    head = {"format": record.format, "rules": record.rules.model_dump(mode="json")}
    head |= record.model_dump(mode="json", exclude_defaults=True, exclude={"rules", "deals"})
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()]
    deals = (f"\n  {json.dumps(deal.model_dump(mode='json', exclude_defaults=True))}" for deal in record.deals)
    return f'{{\n{"".join(lines)} "deals": [{",".join(deals)}]\n}}\n'


def _json(text: str) -> tuple[object, list[str]]:
    """The value, and the words above and below it."""
    opening = _START.search(text, 0, _MAX_AROUND)
    start = opening.start() if opening and not _PART_OF_JSON.search(text[: opening.start()]) else _skip_blank(text, 0)
    # A fraction waits as bytes, which JSON has no other use for, at less than half a Decimal's weight.
    decoder = json.JSONDecoder(parse_float=str.encode, object_pairs_hook=_without_repeats)

    def load(text: str) -> tuple[object, list[str]]:
        value, end = decoder.raw_decode(text, start)
        end = _skip_blank(text, end)
        if len(text) - end > _MAX_AROUND or _PART_OF_JSON.search(text[end:]):
            raise json.JSONDecodeError("Extra data", text, end)
        return value, [words for part in (text[:start], text[end:]) if (words := _FENCE.sub("", part).strip())]

    try:
        try:
            return load(text)
        except json.JSONDecodeError as error:
            if text[error.pos : error.pos + 4].lower() not in ("null", "true", "fals"):
                raise
        capitals = re.compile(rf"\A(?s:.{{{start}}})|{_CAPITALS}")
        return load(capitals.sub(lambda found: found[0].lower() if found[1] else found[0], text, MAX_MARKS // 4))
    except json.JSONDecodeError as error:
        raise RecordError(f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise RecordError(f"the record nests deeper than {MAX_NESTING} levels") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError(_TOO_MANY_DIGITS) from None


def _skip_blank(text: str, at: int) -> int:
    blank = _BLANK.match(text, at)
    return blank.end() if blank else at


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    _check_size(len(pairs), _MAX_ITEMS, "an object of {:,} keys")
    items: dict[str, object] = {}
    for key, value in pairs:
        name = _lowered(key)
        name = KEYS.get(name, name)
        if name in items:
            raise RecordError(f"the key {key!r:.40} is given twice in one object")
        items[name] = value
    return items


def _tidied(value: object, key: str = "", depth: int = 0) -> object:
    """Lists and objects are changed in place, since a copy would double the memory."""
    if isinstance(value, str):
        lowered = _lowered(value)
        return value if key in ("players", "leaver") else lowered
    if isinstance(value, bytes):
        return _number(value.decode())
    if isinstance(value, list | dict) and depth >= MAX_NESTING:
        raise RecordError(f"the record nests deeper than {MAX_NESTING} levels")
    if isinstance(value, list):
        _check_size(len(value), MAX_DEALS if (key, depth) == ("deals", 1) else _MAX_ITEMS, "a list of {:,} items")
        for at, item in enumerate(value):
            value[at] = _tidied(item, key, depth + 1)
    elif isinstance(value, dict):
        for name, item in value.items():
            value[name] = _tidied(item, name, depth + 1)
    return value


def _lowered(text: str) -> str:
    _check_size(len(text), _MAX_TEXT, "a text of {:,} characters")
    return text.strip().lower()


def _number(written: str) -> Decimal | int:
    _check_size(len(written), _MAX_TEXT, "a number of {:,} digits")
    try:
        value = Decimal(written)
    except InvalidOperation:
        raise RecordError(_TOO_MANY_DIGITS) from None
    whole = value.adjusted() < 10 and value == value.to_integral_value()
    return int(value) if whole else value  # spreadsheets write 30 as 30.0


def _check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise RecordError(f"the record has {what.format(size)}, over the limit of {limit:,}")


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
    cause = problem["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list, in square brackets")
    return f"{where}{name + ': ' if name else ''}{cause}{shown}"
