"""Button presses that wait for the bot's one answer."""

import asyncio
import itertools
from collections import OrderedDict
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from bot.sandbox.clock import Clock
from bot.sandbox.wire import bad_request

PRESS_LIFETIME = 150


@dataclass(frozen=True, slots=True)
class PressAnswer:
    """The pop-up: empty `text` only stops the button's spinner; an `alert` waits to be closed."""

    text: str
    alert: bool
    url: str | None
    time: float


class Press:
    """A press that is already on its way. Await it for the answer, or just let it go."""

    def __init__(self, id: str, data: str, time: float, timeout: float) -> None:
        self.id = id
        self.data = data
        self.time = time
        self.answer: PressAnswer | None = None
        self._timeout = timeout
        self._answered = asyncio.Event()

    def settle(self, answer: PressAnswer) -> None:
        self.answer = answer
        self._answered.set()

    def __await__(self) -> Generator[Any, None, PressAnswer]:
        return self._wait().__await__()

    async def _wait(self) -> PressAnswer:
        try:
            async with asyncio.timeout(self._timeout):
                while self.answer is None:
                    await self._answered.wait()
        except TimeoutError:
            raise TimeoutError(f"the press {self.data!r} got no answer within {self._timeout} s") from None
        return self.answer


class Presses:
    def __init__(self, clock: Clock, first_id: int) -> None:
        self.unanswered: OrderedDict[str, Press] = OrderedDict()
        self._clock = clock
        self._ids = itertools.count(first_id)

    def open(self, data: str, timeout: float) -> Press:
        self._expire()
        press = Press(str(next(self._ids)), data, self._clock.now(), timeout)
        self.unanswered[press.id] = press
        return press

    def answer(self, id: str, answer: PressAnswer) -> None:
        self._expire()
        if id not in self.unanswered:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        self.unanswered.pop(id).settle(answer)

    def _expire(self) -> None:
        oldest = self._clock.now() - PRESS_LIFETIME
        while self.unanswered and next(iter(self.unanswered.values())).time < oldest:
            self.unanswered.popitem(last=False)
