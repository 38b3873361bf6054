"""The store's whole interface: versioned documents with due times, news of their changes, leases and budgets."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from typing import NamedTuple


class StoreUnavailableError(Exception):
    """The store cannot be reached or cannot write. A write that ends in this may or may not have been made."""


class Document(NamedTuple):
    key: str
    revision: int
    body: str
    due: float | None


class Budget(NamedTuple):
    """A right to act once every `interval` seconds, shared by all who use the store."""

    name: str
    interval: float


NO_LIMIT = Budget("unlimited", 1e-6)  # for taking a budget that shares no other


Report = Callable[[str, int | None], None]
"""Takes a key and its revision, which is 0 if it is absent, or None if it must be read whatever its revision."""


class Store(ABC):
    """Every operation is atomic, and raises StoreUnavailableError when the store is down, full or read-only."""

    risks: Sequence[str] = ()
    """Settings with which it works but may lose games, each in a line with its cure."""

    @abstractmethod
    async def get(self, key: str) -> Document | None: ...

    @abstractmethod
    async def put(self, key: str, body: str, revision: int, due: float | None = None) -> bool:
        """Durably write revision + 1 and its due time (Unix), if `revision` is still current; 0 means absent."""

    @abstractmethod
    async def delete(self, key: str, revision: int) -> bool:
        """Remove the document and its due time, if `revision` is still current."""

    @abstractmethod
    def scan(self, prefix: str = "") -> AsyncIterator[Document]:
        """Each document whose key starts with `prefix`, once, in no set order."""

    @abstractmethod
    async def watch(self, keys: Collection[str], report: Report) -> None:
        """Until cancelled, and through outages: report each of `keys` soon after it changes, and at any other time.

        The caller may change `keys` meanwhile. This store's own writes are reported late, and with their revisions.
        """

    @abstractmethod
    async def lease(self, key: str, owner: str, seconds: float) -> bool:
        """Take or renew the right to attend to a document, unless another owner's lease still runs.

        Leases are advice among schedulers: they never stop a `put`, and need not survive a crash. All are of
        one length, so one with over twice `seconds` left dates from before the clock was set back, and is cut to that.
        """

    @abstractmethod
    async def lease_due(self, owner: str, now: float, seconds: float, limit: int) -> dict[str, int]:
        """The keys and revisions of the documents due by `now` that `owner` holds, after leasing up to `limit` more.

        The longest overdue are leased first. Each key returned has at least half of `seconds` left on its lease.
        Due times stay as they are: only a `put` changes them.
        """

    @abstractmethod
    async def release(self, key: str, owner: str) -> None:
        """Give up a lease, if `owner` holds it."""

    @abstractmethod
    async def take(self, budgets: Sequence[Budget], shared: Budget) -> tuple[list[float], float]:
        """Go through `budgets` in order, and take one turn from each that is free, together with one from `shared`.

        Returns for each budget 0 if its turn was taken and otherwise the seconds until both it and `shared` are
        free; then the seconds until `shared` is free. Idle time saves up no turns. A turn may be taken up to
        25 ms early, so that none is lost to the trip here, and with tiny intervals one call grants many.
        Setting the store's clock back makes no wait longer than it was when a turn was last taken.
        """

    @abstractmethod
    async def hold(self, name: str, seconds: float) -> None:
        """Make a budget give no turn for this long."""

    @abstractmethod
    async def close(self) -> None: ...
