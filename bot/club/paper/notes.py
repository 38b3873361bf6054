"""What can be written on a sheet, as its writer told it. What it scores is worked out from its place."""

from typing import Annotated, Literal

from pydantic import Field

from bot.store.documents import Part

Call = Literal["whist", "pass", "half"]


class Mark(Part):
    """A figure in a player's column. Each is a whole or a half, which a float holds exactly."""

    column: Literal["pool", "mountain", "whists"]
    seat: int
    amount: float
    on: int | None = None
    reason: Literal["help", "talon"] | None = None


class ToldDeal(Part):
    kind: Literal["deal"] = "deal"
    declarer: int | None = None
    contract: str = "allpass"  # in the record's notation, where a level may stand alone
    calls: tuple[Call | None, ...] | None = None
    tricks: tuple[int, ...] | None = None
    conceded: bool = False
    no_talon: bool = False
    shared: bool = False  # a misère, with the dealer
    dark: tuple[int, ...] = ()  # who passed in the dark, or the declarer if he played so
    talon: str | None = None


class ByHand(Part):
    kind: Literal["hand"] = "hand"
    marks: tuple[Mark, ...]


class Carried(Part):
    """The figures of a sheet that was begun elsewhere. They replace any given earlier for the same columns."""

    kind: Literal["start"] = "start"
    marks: tuple[Mark, ...]


class NextDeal(Part):
    """Sets right what the sheet cannot know: a deal passed out of turn, or the run that a typed-in sheet stopped in."""

    kind: Literal["next"] = "next"
    dealer: int | None = None
    allpasses: int | None = None
    dark_allpasses: int = 0
    redeals: int = 0  # in Classic, how often that dealer has dealt again
    bomb: tuple[int, int] | None = None  # its owner and its factor


class PlayOn(Part):
    kind: Literal["target"] = "target"
    target: int


class Halt(Part):
    """The sheet is settled before its pools have closed."""

    kind: Literal["stop"] = "stop"


Note = Annotated[ToldDeal | ByHand | Carried | NextDeal | PlayOn | Halt, Field(discriminator="kind")]
