"""Brings a record typed by hand to the form that the bot writes, before its form is checked.

Only what can mean one thing is changed. Anything else is left as it is, for the check to refuse by name.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeGuard

from pydantic import ValidationError

from engine.contracts import MISERE
from engine.deal.play import TRICKS
from engine.records.typed_words import CALLS, DECLARES, NO_TALON, NOTHING, RULE_VALUES, TRUTHS, contract_notation
from engine.rules import MOST_STEPS, Rules
from engine.score.entries import Outcome
from engine.score.series import Series
from engine.spelling import meaning

Json = dict[str, Any]

_MOST_PLAYERS = 4
_MOST_CARDS = 12


def respell(record: Json) -> Iterator[str]:
    """Changes the record in place, and yields what was assumed or passed over."""
    _convert(record, format=_whole, deal_limit=_whole, stopped=_truth)
    rules = _rules(record)
    if isinstance(written := record.get("rules", {}), dict) and "convention" not in written:
        yield "the record names no convention, so Sochi was assumed"
    for raised in _objects(record.get("targets")):
        _convert(raised, from_deal=_whole, target=_whole)
    players = record.get("players")
    if rules is None or not isinstance(players, list) or not 2 <= len(players) <= _MOST_PLAYERS:
        return
    if record.get("fourth"):  # its deals differ in their number of seats, so nothing is guessed
        return
    names = [name.strip().lower() if isinstance(name, str) else "" for name in players]
    deals = _objects(record.get("deals"))
    for deal in deals:
        _respell_deal(deal, names)
    if _fill_dealers(deals, rules, len(names)):
        yield "where no dealer is written, the deal was taken to go round clockwise"
    idle = [number for number, deal in enumerate(deals, 1) if _drop_idle_calls(deal, rules)]
    if idle:
        shown = ", ".join(map(str, idle[:10])) + "…" * (len(idle) > 10)
        yield f"calls that change nothing were passed over, in deal {shown}"
    for deal in deals:
        _fill_tricks(deal, len(names))


def _objects(items: object) -> list[Json]:
    return items if isinstance(items, list) and all(isinstance(item, dict) for item in items) else []


def _convert(part: Json, longest: int = _MOST_PLAYERS, /, **readers: Callable[[object], object]) -> None:
    """A reader takes the key's value, or each item of its list. A list over the `longest` is refused later, unread."""
    for key in readers.keys() & part.keys():
        value, read = part[key], readers[key]
        short_list = isinstance(value, list) and len(value) <= longest
        part[key] = [read(item) for item in value] if short_list else read(value)


def _whole(value: object) -> object:
    found = re.fullmatch(r"([0-9]{1,9})(?:[.,]0)?", value) if isinstance(value, str) else None
    return int(found[1]) if found else value


def _truth(value: object) -> object:
    return value if not isinstance(value, str) or (truth := meaning(value, TRUTHS)) is None else truth


def _blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and bool(re.fullmatch(NOTHING, value)))


def _count(value: object) -> object:
    return None if _blank(value) else _whole(value)


def _call(value: object) -> object:
    if not isinstance(value, str) or value in CALLS:
        return value
    return None if _blank(value) else meaning(value, CALLS) or value


def _option(value: object) -> object:
    if not isinstance(value, str):
        return value
    # Three digits after a comma may be thousands.
    return meaning(value, RULE_VALUES) or _truth(_whole(re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", value)))


def _rules(record: Json) -> Rules | None:
    if isinstance(record.get("rules"), str):
        record["rules"] = {"convention": record["rules"]}
    if isinstance(options := record.get("rules", {}), dict):
        _convert(options, MOST_STEPS, **dict.fromkeys(Rules.model_fields, _option))
    try:
        return Rules.model_validate(options)
    except ValidationError:
        return None


def _respell_deal(deal: Json, names: list[str]) -> None:
    def seat(value: object) -> object:
        if not isinstance(value, str) or not value or value not in names:
            return _count(value)
        return names.index(value) if names.count(value) == 1 and not value.isdigit() else value

    _convert(
        deal, dealer=seat, declarer=seat, calls=_call, tricks=_count, multiplier=_whole, stand_ins=seat, hands=_joined
    )
    _convert(deal, conceded=_truth, no_talon=_truth, shared=_truth, agreed=_truth)
    for key in deal.keys() & {"talon", "dummy"}:
        deal[key] = _joined(deal[key])
    if type(deal.get("contract")) is int:
        deal["contract"] = str(deal["contract"])
    if isinstance(contract := deal.get("contract"), str):
        if suffix := re.search(NO_TALON, contract[-30:]):
            contract, deal["no_talon"] = contract.removesuffix(suffix[0]), True
        deal["contract"] = contract_notation(contract)
    calls, declarer = deal.get("calls"), deal.get("declarer")
    if isinstance(calls, list) and _is_seat(declarer, len(calls)) and _declares(calls[declarer], deal.get("contract")):
        calls[declarer] = None


def _declares(call: object, contract: object) -> bool:
    """Whether his place among the calls only says that he plays, or what."""
    return isinstance(call, str) and (bool(re.fullmatch(DECLARES, call)) or contract_notation(call) == contract)


def _joined(cards: object) -> object:
    listed = isinstance(cards, list) and len(cards) <= _MOST_CARDS and all(isinstance(card, str) for card in cards)
    return " ".join(cards) if isinstance(cards, list) and listed else cards


def _is_seat(value: object, players: int) -> TypeGuard[int]:
    return type(value) is int and 0 <= value < players


def _fill_dealers(deals: list[Json], rules: Rules, players: int) -> bool:
    """Whether any was left out. The dealer changes the result only at a table of four, or where there are moves."""
    if all(deal.get("dealer") is not None for deal in deals):
        return False
    series: Series | None = None
    for deal in deals:
        if deal.get("dealer") is None:
            deal.pop("dealer", None)
            if players == _MOST_PLAYERS and (silent := _sitting_out(deal)) is not None:
                deal["dealer"] = silent
            elif series or (players < _MOST_PLAYERS and "moves" not in deal):
                deal["dealer"] = series.dealer if series else 0
        if not _is_seat(deal.get("dealer"), players):
            break
        series = series or Series.start(players, 0)
        series = replace(series, dealer=deal["dealer"])
        series = series.after(rules, Outcome(None, None if deal.get("contract") == "allpass" else MISERE))
    return True


def _sitting_out(deal: Json) -> int | None:
    calls = deal["calls"] if isinstance(deal.get("calls"), list) else []
    silent = [seat for seat, call in enumerate(calls) if call is None and seat != deal.get("declarer")]
    return silent[0] if len(silent) == 1 else None


def _drop_idle_calls(deal: Json, rules: Rules) -> bool:
    calls, contract, declarer = deal.get("calls"), deal.get("contract"), deal.get("declarer")
    if not isinstance(calls, list) or not isinstance(contract, str) or not any(calls):
        return False
    if not all(call is None or (isinstance(call, str) and call in CALLS) for call in calls):
        return False
    checked = rules.ten == "checked" and contract.startswith("10")
    if contract in ("misere", "allpass") or checked or deal.get("conceded") is True:
        del deal["calls"]
        return True
    # Unless all are alike, a call at the declarer's seat may mean that the list is in another order.
    if _is_seat(declarer, len(calls)) and len(set(calls)) == 1:
        calls[declarer] = None
        return True
    return False


def _fill_tricks(deal: Json, players: int) -> None:
    tricks, declarer = deal.get("tricks"), deal.get("declarer")
    sitting_out = deal.get("dealer") if players == _MOST_PLAYERS else None
    if isinstance(tricks, list) and all(count is None for count in tricks):
        del deal["tricks"]
        return
    misere = deal.get("contract") == "misere" and "moves" not in deal
    if misere and _is_seat(declarer, players) and (own := _own_tricks(tricks, declarer, players)) is not None:
        # How the defenders' tricks fell changes no entry.
        taker = next(seat for seat in range(players) if seat not in (declarer, sitting_out))
        deal["tricks"] = [{declarer: own, taker: TRICKS - own}.get(seat, 0) for seat in range(players)]
    elif isinstance(tricks, list) and len(tricks) == players and tricks.count(None) == 1:
        known = [count for count in tricks if type(count) is int]
        if len(known) == players - 1 and sum(known) == TRICKS:
            tricks[tricks.index(None)] = 0


def _own_tricks(tricks: object, declarer: int, players: int) -> int | None:
    """The declarer's, if no one else's are given."""
    if isinstance(tricks, list) and len(tricks) == players:
        others = [count for seat, count in enumerate(tricks) if seat != declarer]
        tricks = tricks[declarer] if all(count in (None, 0) for count in others) else None
    elif isinstance(tricks, list) and len(tricks) == 1:
        tricks = tricks[0]
    return tricks if type(tricks) is int and 0 <= tricks <= TRICKS else None
