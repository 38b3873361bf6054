"""An open-card problem, and what can be wrong with one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto

from engine.cards import Card, Cards, Suit
from engine.contracts import MISERE, Contract
from engine.solver import Hands, Position, without


class Compass(IntEnum):
    """Clockwise."""

    WEST = 0
    EAST = 1
    SOUTH = 2

    def after(self, steps: int) -> "Compass":
        return Compass((self + steps) % 3)


class Point(IntEnum):
    """What a seat is called, clockwise. A problem may leave out any one of the four."""

    WEST = 0
    NORTH = 1
    EAST = 2
    SOUTH = 3


Points = tuple[Point, Point, Point]
USUAL_POINTS: Points = (Point.WEST, Point.EAST, Point.SOUTH)


class Assumption(Enum):
    """What the reader took for granted."""

    HANDS_IN_ORDER = auto()  # hands without compass names are West, East and South
    CLOCKWISE = auto()  # hands whose names do not place them sit as they are written
    ME_SOUTH = auto()  # with West on my left
    DOTS_AS_IN_BRIDGE = auto()  # ♠.♥.♦.♣
    DOTS_AS_BID = auto()  # ♠.♣.♦.♥
    LAST_BID = auto()  # is the contract
    DECLARER_BESIDE_CONTRACT = auto()  # with words between them that the reader does not know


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

    So must it mention the `assumptions`, the cards that the text had `discarded`, and `passed_over`: every phrase that
    names a seat, card, suit or contract and was not used. `write_problem` keeps none of these remarks, so to show an
    answer again, read the person's own text again.

    `first_card` is an opening lead that is already made; it is still among the leader's `hands`. A problem that has
    one has its game named and no discard to make. `points` are the seats' names, for a text that has a North.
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
    first_card: Card | None = None
    points: Points = USUAL_POINTS
    assumptions: tuple[Assumption, ...] = field(default=(), compare=False)
    discarded: Cards = field(default=(), compare=False)
    passed_over: tuple[str, ...] = field(default=(), compare=False)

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
        """Where the choices begin: after the `first_card`, if there is one."""
        start = self.before_lead(discard)
        return start if self.first_card is None else start.play(self.first_card)

    def before_lead(self, discard: Cards = ()) -> Position:
        hands = without(self.hands, discard)
        return Position(
            hands, self.declarer, self.leader, self.trump, self.avoids_tricks, (), self.talon, self.talon_wins
        )


@dataclass(frozen=True, slots=True)
class Draft:
    """What was read of a problem that is not whole. Whatever the text does not say is absent, None or UNNAMED."""

    hands: Mapping[Compass, Cards] = field(default_factory=dict)
    talon: Cards = ()
    discard: Cards = ()
    game: GameKind = GameKind.UNNAMED
    trump: Suit | None = None
    level: int | None = None
    declarer: Compass | None = None
    leader: Compass | None = None
    points: Points = USUAL_POINTS
    lead_after: int | None = None  # steps clockwise from a declarer who is not yet named: 0 for «ход собственный»
    first_card: Card | None = None
    unnamed: bool = False  # the hands have their seats only from their order
    passed_over: tuple[str, ...] = field(default=(), compare=False)


class ProblemFault(Enum):
    """Why a text is not a problem. Beside each are the names of its details."""

    TOO_LONG = auto()  # limit
    NO_LAYOUT = auto()
    MISSING_HAND = auto()  # seat
    NO_SUCH_SEAT = auto()  # text
    FOUR_HANDS = auto()
    HAND_TWICE = auto()  # seat
    SUIT_TWICE = auto()  # seat, suit
    UNREAD = auto()  # line, text
    NO_SUIT = auto()  # seat
    AMBIGUOUS_T = auto()  # seat, suit
    AMBIGUOUS_CLUBS = auto()  # seat
    SMALL_CARDS = auto()  # seat
    NOT_HELD = auto()  # seat, text
    CARD_TWICE = auto()  # card
    UNEQUAL_HANDS = auto()  # west, east, south
    BAD_CONTRACT = auto()  # text
    CONFLICT = auto()  # first, second
    NO_DECLARER = auto()
    NO_LEADER = auto()
    NO_TRUMP = auto()
    BAD_TALON = auto()
    BAD_DISCARD = auto()


_SOMETHING_MISSING = (
    ProblemFault.NO_LAYOUT,
    ProblemFault.MISSING_HAND,
    ProblemFault.NO_DECLARER,
    ProblemFault.NO_LEADER,
    ProblemFault.NO_TRUMP,
)


class ProblemError(ValueError):
    """In `details`, `seat` is a Compass, "talon" or "discard", `suit` a Suit, `card` a Card; text is the user's own.

    If the problem is only `incomplete`, the fault names the first thing that is missing: NO_LAYOUT (every hand),
    MISSING_HAND (that of `details["seat"]`), NO_DECLARER, NO_LEADER or NO_TRUMP. Append the answer to the text as a new
    line, and read the whole again. `draft` holds what was read so far; it is empty if the cards could not be read.
    """

    def __init__(self, fault: ProblemFault, **details: object) -> None:
        super().__init__(fault.name, details)
        self.fault = fault
        self.details = details
        self.draft = Draft()

    def among(self, points: Points) -> "ProblemError":
        """With the names that the text gives its seats."""
        self.draft = replace(self.draft, points=points)
        return self

    @property
    def incomplete(self) -> bool:
        return self.fault in _SOMETHING_MISSING
