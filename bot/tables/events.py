"""What happened at a table. Front ends hear of it within the same write; nothing else keeps it."""

from dataclasses import dataclass

from bot.tables.model import Remark, Room
from bot.tables.proposals import Proposal


class Event:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class RulesChanged(Event):
    pass


@dataclass(frozen=True, slots=True)
class GameBegan(Event):
    pass


@dataclass(frozen=True, slots=True)
class PracticeBegan(Event):
    """At a table that may have held another, or the same one."""


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    seat: int | None


@dataclass(frozen=True, slots=True)
class ReminderDue(Event):
    """The table has waited for this player long enough to tell him."""

    seat: int


@dataclass(frozen=True, slots=True)
class MentionDue(Event):
    """And now long enough to call him in front of the others."""

    seat: int
    answer: bool = False  # whether that is what he owes, and not a move


@dataclass(frozen=True, slots=True)
class StandInSeated(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class VoteOpened(Event):
    token: str


@dataclass(frozen=True, slots=True)
class VoteCarried(Event):
    proposal: Proposal
    by: int | None = None


@dataclass(frozen=True, slots=True)
class VoteFailed(Event):
    proposal: Proposal
    by: int


@dataclass(frozen=True, slots=True)
class Said(Event):
    remark: Remark


@dataclass(frozen=True, slots=True)
class HandShown(Event):
    """To a watcher, or to the dealer of four."""


@dataclass(frozen=True, slots=True)
class BreakEnded(Event):
    pass


@dataclass(frozen=True, slots=True)
class DealEnded(Event):
    number: int


@dataclass(frozen=True, slots=True)
class IntervalBegan(Event):
    pass


@dataclass(frozen=True, slots=True)
class NewcomerTurnedAway(Event):
    pass


@dataclass(frozen=True, slots=True)
class PlayersChanged(Event):
    """A seat's number may now mean someone else."""


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    deals: int


@dataclass(frozen=True, slots=True)
class RoomChanged(Event):
    old: Room


@dataclass(frozen=True, slots=True)
class PersonErased(Event):
    user: int


@dataclass(frozen=True, slots=True)
class TableRestored(Event):
    """From a backup, so that players may have been shown moves of which the table knows nothing."""
