"""A misère in halves with the dealer of four (мизер пополам)."""

from dataclasses import dataclass
from enum import StrEnum


class Answer(StrEnum):
    AWAITED = "awaited"
    AGREED = "agreed"
    DECLINED = "declined"


@dataclass(frozen=True, slots=True)
class Invitation:
    seat: int  # who invites
    seen: bool = False  # whether the dealer has chosen to look at his hand
    answer: Answer = Answer.AWAITED
