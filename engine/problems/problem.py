"""An open-card problem, and what can be wrong with one."""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import Literal

from engine.cards import Cards, Suit
from engine.contracts import MISERE, Contract
from engine.solver import Hands, Position, without

Language = Literal["ru", "en"]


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
    language: Language = "ru"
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


class ProblemFault(StrEnum):
    """Why a text is not a problem. Each is its English wording, with the names of its details in braces."""

    TOO_LONG = "the text is over {limit} characters: send one problem alone"
    NO_LAYOUT = "no hands found: start each with West, East or South, as in “West: ♠ A K 7 ♣ Q J”"
    MISSING_HAND = "{seat}: the hand is missing"
    NO_SUCH_SEAT = "there is no “{text}” at this table: the seats are West, East and South"
    HAND_TWICE = "{seat}: the hand is given twice; send one problem at a time"
    SUIT_TWICE = "{seat}: {suit} is given twice"
    UNREAD = "line {line}: cannot read “{text}”"
    NO_SUIT = "{seat}: some cards have no suit"
    AMBIGUOUS_T = "{seat}: cannot tell whether T in {suit} is the ace or the ten; write A or 10"
    AMBIGUOUS_CLUBS = "{seat}: cannot tell which «т» is the ace and which is clubs; write ♣ for the suit"
    CARD_TWICE = "{card} appears twice"
    UNEQUAL_HANDS = "the hands are unequal: West has {west}, East {east} and South {south} cards"
    BAD_CONTRACT = "cannot read the contract “{text}”: write 6♠ … 10NT, misère or all-pass"
    CONFLICT = "“{first}” contradicts “{second}”: leave one"
    NO_LEADER = "say who leads, as in “West leads”"
    NO_TRUMP = "with fewer than ten cards, name the trump, or no trump, misère or all-pass"
    BAD_TALON = "the talon must be two cards, or one for an all-pass after its first trick"
    BAD_DISCARD = "the discard must be two of the declarer's twelve cards"


class ProblemError(ValueError):
    """`details` fill the fault's braces: `seat` is a Compass, `suit` a Suit, `card` a Card; text is the user's own."""

    def __init__(self, fault: ProblemFault, **details: object) -> None:
        super().__init__(fault.name, details)
        self.fault = fault
        self.details = details
