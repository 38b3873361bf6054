"""Why a sheet does not take what it is given."""

from enum import Enum, auto


class Slip(Enum):
    # Opening a sheet.
    NAMES_COUNT = auto()
    NAME_TWICE = auto()
    NAME_UNFIT = auto()
    NO_SUCH_OPTION = auto()
    SHEET_OPEN = auto()
    # Reading a line.
    UNREADABLE = auto()
    UNKNOWN_WORD = auto()
    WHICH_NAME = auto()
    SAID_TWICE = auto()
    NO_DECLARER = auto()
    NO_CONTRACT = auto()
    NO_CALLS = auto()
    WHOSE_CALLS = auto()
    NO_TRICKS = auto()
    TRICKS_COUNT = auto()
    ON_WHOM = auto()
    BAD_AMOUNT = auto()
    BAD_TALON = auto()
    WHO_IS_DARK = auto()
    # A deal that cannot have been.
    TRICKS_SUM = auto()
    TOO_MANY_TRICKS = auto()
    TRICKS_DISAGREE = auto()
    NOT_PLAYED = auto()
    DEALER_SITS_OUT = auto()
    DEALER_TRICKS = auto()
    DEALER_CALL = auto()
    DECLARER_CALLS = auto()
    BELOW_EXIT = auto()
    COMPULSORY_ALLPASS = auto()
    NOBODY_CALLS = auto()
    MUST_WHIST = auto()
    SUIT_NEEDED = auto()
    NO_HALF = auto()
    NOT_IN_RULES = auto()
    WRONG_FACTOR = auto()
    IMPOSSIBLE = auto()
    POOL_OUT_OF_RANGE = auto()
    TARGET_TOO_LOW = auto()
    # Changing the sheet.
    NO_SHEET = auto()
    WHICH_SHEET = auto()
    NOT_A_WRITER = auto()
    CHANGED = auto()
    SETTLED = auto()
    PUT_AWAY = auto()
    MOVED = auto()
    EMPTY = auto()
    FULL = auto()
    NO_SUCH_DEAL = auto()
    START_TOO_LATE = auto()
    START_UNCONFIRMED = auto()
    # Its people.
    NOT_YOURS = auto()
    NAME_TAKEN = auto()
    ALREADY_PLAYING = auto()
    STAYS_TIED = auto()
    GUESTS_STAY = auto()
    NOT_MOVABLE = auto()
    OPENING_UNFINISHED = auto()


class PaperError(Exception):
    """`details` fill the slip's text; `seat` is the player whom it is about."""

    def __init__(self, slip: Slip, seat: int | None = None, **details: object) -> None:
        super().__init__(slip.name)
        self.slip, self.seat, self.details = slip, seat, details
        self.name = ""  # that player's, put in by whoever knows the names
        self.later_deal = 0  # set where a correction would make that later deal impossible
        self.line = 0  # set where several lines were given at once


def demand(condition: object, slip: Slip, seat: int | None = None, **details: object) -> None:
    if not condition:
        raise PaperError(slip, seat, **details)
