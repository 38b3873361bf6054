"""What a table can be asked to agree to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

StopTime = Literal["now", "deal", "round"]


@dataclass(frozen=True, slots=True)
class AgreeResult:
    tricks: tuple[int, ...]
    kind: Literal["offer"] = "offer"


@dataclass(frozen=True, slots=True)
class UndoMove:
    kind: Literal["undo"] = "undo"


@dataclass(frozen=True, slots=True)
class EndGame:
    """To end it now is to void the deal in progress."""

    when: StopTime
    kind: Literal["stop"] = "stop"


@dataclass(frozen=True, slots=True)
class RaiseTarget:
    target: int
    of: Literal["pool", "deals"] = "pool"
    kind: Literal["target"] = "target"


@dataclass(frozen=True, slots=True)
class TakeBreak:
    kind: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class SeatStandIn:
    seat: int
    kind: Literal["standin"] = "standin"


Proposal = Annotated[
    AgreeResult | UndoMove | EndGame | RaiseTarget | TakeBreak | SeatStandIn, Field(discriminator="kind")
]
