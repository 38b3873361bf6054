"""What happened at a table. Front ends hear of it within the same write; nothing else keeps it."""

from dataclasses import dataclass

from bot.tables.model import Room
from bot.tables.proposals import Proposal


class Event:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class LobbyChanged(Event):
    """A computer was seated, or the cards were dealt."""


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


@dataclass(frozen=True, slots=True)
class StandInSeated(Event):
    seat: int
    on_turn: bool


@dataclass(frozen=True, slots=True)
class VoteOpened(Event):
    proposal: Proposal


@dataclass(frozen=True, slots=True)
class BreakEnded(Event):
    pass


@dataclass(frozen=True, slots=True)
class DealEnded(Event):
    number: int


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
