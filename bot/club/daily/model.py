"""What is kept of a day. Days are those of UTC."""

import hmac
import secrets
from collections.abc import Sequence
from datetime import UTC, date, datetime
from fractions import Fraction
from typing import Literal

from pydantic import Field

from bot.club.boards import new_boards
from bot.club.games import calendar_time
from bot.store.documents import Part, Stored
from bot.tables.board_model import BoardResult, FixedBoard

BOARDS = 3  # so each hand is his once: the first, the second and the dealer's
SEAT = 0
DAYS_KEPT = 7  # besides today
DAY_SECONDS = 24 * 3600


def today() -> date:
    return datetime.fromtimestamp(calendar_time(), UTC).date()


def seconds_left(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + DAY_SECONDS - calendar_time()


class SharedResult(Part):
    result: BoardResult
    tables: int = 0


class Day(Stored):
    """It grows with the ways in which its boards end, and not with the number of players."""

    kind = "day"
    format: Literal[1] = 1

    secret: str = Field(default_factory=lambda: secrets.token_hex(32))  # drawn when the first player sits down
    endings: list[list[SharedResult]] = [[] for _board in range(BOARDS)]
    counted: list[str] = []  # the latest tables among them, which may report again
    computers: list[BoardResult] = []  # a computer plays the seat too, so that the first player has a rival
    early: list[int] = []  # its first few players, whom a group can afford to look for among its members

    @property
    def boards(self) -> tuple[FixedBoard, ...]:
        return new_boards(self.secret, BOARDS)

    @property
    def people(self) -> int:
        """Who have finished."""
        return sum(each.tables for each in self.endings[0]) - bool(self.computers)

    @property
    def computers_table(self) -> str:
        return self.keyed("computers")[:12]

    def keyed(self, what: object) -> str:
        return hmac.digest(self.secret.encode(), f"mark{what}".encode(), "sha256").hex()[:32]

    def add(self, results: Sequence[BoardResult]) -> None:
        for known, result in zip(self.endings, results, strict=True):
            if not (same := next((each for each in known if each.result == result), None)):
                known.append(same := SharedResult(result=result))
            same.tables += 1

    def means(self) -> list[Fraction]:
        """The seat's, by board."""
        return [
            sum((each.result.whists[SEAT] * each.tables for each in known), Fraction())
            / (sum(each.tables for each in known) or 1)
            for known in self.endings
        ]


class DailyTry(Stored):
    kind = "try"
    format: Literal[1] = 1

    user: int
    name: str
    surname: str
    table: str = Field(default_factory=lambda: secrets.token_hex(6))
    results: list[BoardResult] = []  # once he has finished


class SpentTry(Stored):
    """All that is left of one who was forgotten after his try. Its key is a keyed hash, and it goes with the day."""

    kind = "tried"
    format: Literal[1] = 1


class DayRoster(Stored):
    """Who is known to be in a group on that day, and who not to be."""

    kind = "roster"
    format: Literal[1] = 1

    members: list[int] = []
    strangers: list[int] = []
