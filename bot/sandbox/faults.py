"""Which calls and updates go wrong, by script or at seeded random rates."""

import random
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.sandbox.fields import METHODS
from bot.sandbox.messages import Transcript


class Fault(Enum):
    FLOOD = auto()  # a 429, and the chat stays locked for as long as it says
    SERVER_ERROR = auto()  # a 502 whose body is not JSON, as from Telegram's proxy
    TIMEOUT = auto()  # no reply, and nothing is done
    LATE = auto()  # no reply, but the call lands after the bot has given up on it
    HELD = auto()  # kept waiting, then done, whether or not the bot still waits
    LOST_REPLY = auto()  # done, but the connection breaks before the reply
    REPEATED_UPDATE = auto()  # delivered again after it was confirmed
    REORDERED_UPDATE = auto()  # held back until the next update has overtaken it


_OF_UPDATES = (Fault.REPEATED_UPDATE, Fault.REORDERED_UPDATE)


@dataclass
class _Scripted:
    fault: Fault
    method: str | None
    chat: Transcript | None
    left: int


class Faults:
    def __init__(self) -> None:
        self.retry_after = 1
        self.hang_seconds = 30.0  # TIMEOUT and LATE cut the connection after this long, unless the bot hangs up first
        self.late_seconds = 1.0  # and LATE lands this long afterwards
        self.held_seconds = 8.0
        self.latency = (0.0, 0.0)  # the least and the most seconds that travel adds to a call
        self.injected: Counter[Fault] = Counter()
        self._script: list[_Scripted] = []
        self._rates: dict[Fault, float] = {}
        self._methods: Collection[str] = METHODS
        self._call_dice = random.Random(0)
        self._update_dice = random.Random(0)
        self._latency_dice = random.Random(0)

    def next(self, fault: Fault, method: str | None = None, *, times: int = 1, chat: Transcript | None = None) -> None:
        """Spoils the next calls of `method` (by default, of any but getUpdates), or the next updates."""
        if fault in _OF_UPDATES and (method or chat):
            raise ValueError(f"{fault.name} spoils updates, so it takes no method and no chat")
        if times < 1:
            raise ValueError(f"times must be at least 1, not {times}")
        _check_methods([method] if method else [])
        self._script.append(_Scripted(fault, method, chat, times))

    def randomly(self, rates: Mapping[Fault, float], *, seed: int, methods: Collection[str] = METHODS) -> None:
        """From now on each call of `methods`, and each update, meets each fault with its probability."""
        _check_methods(methods)
        if not all(0 <= rate <= 1 for rate in rates.values()):
            raise ValueError("a fault's rate must be between 0 and 1")
        self._rates, self._methods = dict(rates), methods
        self._call_dice, self._update_dice = random.Random(f"calls {seed}"), random.Random(f"updates {seed}")

    def clear(self) -> None:
        self._script.clear()
        self._rates = {}

    def for_call(self, method: str, chat_id: int | None) -> Fault | None:
        for entry in self._script:
            wanted = entry.method == method if entry.method else method != "getUpdates"
            if wanted and entry.fault not in _OF_UPDATES and (entry.chat is None or entry.chat.id == chat_id):
                return self._play(entry)
        return self._roll(self._call_dice, of_updates=False) if method in self._methods else None

    def travel_seconds(self) -> float:
        return self._latency_dice.uniform(*self.latency)

    def for_update(self) -> Fault | None:
        for entry in self._script:
            if entry.fault in _OF_UPDATES:
                return self._play(entry)
        return self._roll(self._update_dice, of_updates=True)

    def _play(self, entry: _Scripted) -> Fault:
        entry.left -= 1
        if not entry.left:
            self._script.remove(entry)
        self.injected[entry.fault] += 1
        return entry.fault

    def _roll(self, dice: random.Random, *, of_updates: bool) -> Fault | None:
        roll = dice.random()
        for fault, rate in self._rates.items():
            if (fault in _OF_UPDATES) == of_updates:
                roll -= rate
                if roll < 0:
                    self.injected[fault] += 1
                    return fault
        return None


def _check_methods(methods: Collection[str]) -> None:
    for method in methods:
        if method not in METHODS:
            raise ValueError(f"the sandbox has no method {method!r}")
