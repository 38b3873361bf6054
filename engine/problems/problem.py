"""An open-card problem, and what can be wrong with one."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from engine.cards import Cards, Suit
from engine.contracts import MISERE, Contract
from engine.solver import Hands, Position, without


class Compass(IntEnum):
    """Clockwise."""

    WEST = 0
    EAST = 1
    SOUTH = 2


class GameKind(Enum):
    TRICKS = auto()
    MISERE = auto()
    ALL_PASS = auto()
    UNNAMED = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    """`hands` are West's, East's and South's. The declarer's is two cards longer if he has still to discard.

    In an all-pass the `declarer` is the player asked about, and `talon` leads to the first tricks. A trick game's
    `level` is None if only its trump was named. `declarer_assumed` and `lookalikes` (cards written with the other
    alphabet's T) are what the reader settled by itself, and what an answer must therefore mention.
    """

    hands: Hands
    declarer: Compass
    leader: Compass
    game: GameKind
    trump: Suit | None = None
    level: int | None = None
    talon: Cards = ()
    talon_wins: bool = False
    declarer_assumed: bool = False
    lookalikes: Cards = ()

    @property
    def avoids_tricks(self) -> bool:
        return self.game in (GameKind.MISERE, GameKind.ALL_PASS)

    @property
    def must_discard(self) -> bool:
        return len(self.hands[self.declarer]) > len(self.hands[self.declarer - 1])

    @property
    def contract(self) -> Contract | None:
        if self.game is GameKind.MISERE:
            return MISERE
        return Contract(self.level, self.trump) if self.level else None

    def position(self, discard: Cards = ()) -> Position:
        """Before the first lead."""
        hands = without(self.hands, discard)
        return Position(
            hands, self.declarer, self.leader, self.trump, self.avoids_tricks, (), self.talon, self.talon_wins
        )


class ProblemFault(Enum):
    """Why a text is not a problem. Beside each are the names of its details."""

    TOO_LONG = auto()  # limit
    NO_LAYOUT = auto()
    MISSING_HAND = auto()  # seat
    NO_SUCH_SEAT = auto()  # text
    HAND_TWICE = auto()  # seat
    SUIT_TWICE = auto()  # seat, suit
    UNREAD = auto()  # line, text
    NO_SUIT = auto()  # seat
    AMBIGUOUS_T = auto()  # seat, suit
    AMBIGUOUS_CLUBS = auto()  # seat
    CARD_TWICE = auto()  # card
    UNEQUAL_HANDS = auto()  # west, east, south
    BAD_CONTRACT = auto()  # text
    CONFLICT = auto()  # first, second
    NO_LEADER = auto()
    NO_TRUMP = auto()
    BAD_TALON = auto()
    BAD_DISCARD = auto()


class ProblemError(ValueError):
    """In `details`, `seat` is a Compass, "talon" or "discard", `suit` a Suit, `card` a Card; text is the user's own."""

    def __init__(self, fault: ProblemFault, **details: object) -> None:
        super().__init__(fault.name, details)
        self.fault = fault
        self.details = details
