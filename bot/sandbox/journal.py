"""What happened, for those who watch: the logs, the observers and the tasks waiting for a condition."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.sandbox.faults import Fault
from bot.sandbox.messages import Message, Transcript
from bot.sandbox.wire import Json

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Call:
    """One call by the bot. `status` is 200, an error's code, or 0 for a call that timed out undone."""

    time: float
    method: str
    fields: Json
    status: int = 200
    error: str = ""
    fault: Fault | None = None


Observer = Callable[[Call | Message], object]


class Journal:
    def __init__(self, size: int) -> None:
        self.calls: deque[Call] = deque(maxlen=size)
        self.versions: deque[Message] = deque(maxlen=size)
        self.call_counts: Counter[str] = Counter()
        self.errors: Counter[int] = Counter()
        self.held_calls = 0
        self.refusals: deque[Call] = deque(maxlen=100)
        self.observers: list[Observer] = []
        self.failure: Exception | None = None
        self._waiting: dict[Transcript | None, set[asyncio.Event]] = {}

    def add_call(self, call: Call) -> None:
        self.calls.append(call)
        self.call_counts[call.method] += 1
        if call.error:
            self.errors[call.status] += 1
            self.refusals.append(call)
        self._tell(call)
        self.wake()

    def add_version(self, message: Message) -> None:
        self.versions.append(message)
        self._tell(message)
        self.wake(message.chat)

    def wake(self, chat: Transcript | None = None) -> None:
        for key in {None, chat}:
            for event in self._waiting.get(key, ()):
                event.set()

    async def until(
        self, predicate: Callable[[], T | None], timeout: float | None, chat: Transcript | None = None
    ) -> T:
        changed = asyncio.Event()
        waiting = self._waiting.setdefault(chat, set())
        waiting.add(changed)
        try:
            async with asyncio.timeout(timeout):
                while not self.failure:
                    if result := predicate():
                        return result
                    changed.clear()
                    await changed.wait()
                raise self.failure
        except TimeoutError:
            raise TimeoutError(f"the condition did not hold within {timeout} s{self._clues(chat)}") from None
        finally:
            waiting.discard(changed)

    def _clues(self, chat: Transcript | None) -> str:
        messages = chat.messages if chat else list(self.versions)
        clues = [f"\n  {message!r}" for message in messages[-3:]]
        clues += [f"\n  {call.method}: {call.error}" for call in list(self.refusals)[-3:]]
        return "".join(clues)

    def _tell(self, event: Call | Message) -> None:
        for observer in self.observers:
            try:
                observer(event)
            except Exception as failure:  # an observer's assertion must fail the test, not the bot's call
                self.failure = self.failure or failure
                for chat in self._waiting:
                    self.wake(chat)
