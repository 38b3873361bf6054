"""Why a table does not do what it is asked."""

from enum import Enum, auto


class Why(Enum):
    NO_TABLE = auto()
    NO_GAME = auto()
    NO_SUCH_DEAL = auto()
    TABLE_OPEN = auto()
    SEVERAL_TABLES = auto()
    NOT_A_PERSON = auto()
    NOT_A_MEMBER = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    FULL = auto()
    TOO_FEW = auto()
    STARTED = auto()
    NOT_STARTED = auto()
    OPENER_ONLY = auto()
    OPENER_OR_ADMIN = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    PAUSED = auto()
    STAND_IN_PLAYS = auto()
    NOT_YOUR_VOTE = auto()
    NOTHING_TO_UNDO = auto()
    CARDS_UNCOVERED = auto()
    NOT_AWAY = auto()
    NOT_ABANDONED = auto()
    NOT_ABANDONED_YET = auto()
    BREAK_TOO_SHORT = auto()
    MOVE_FIRST = auto()
    NOBODY_TO_AGREE = auto()
    GAME_OVER = auto()
    TABLE_CLOSED = auto()
    NO_HAND = auto()
    PLAYERS_START = auto()
    UNCONFIRMED = auto()
    MENU_IN_USE = auto()
    DOUBLE_TAP = auto()
    TOO_LONG = auto()
    TOO_FAST = auto()
    ONE_HAND = auto()
    DEALER_LOOKED = auto()
    PLAYER_GONE = auto()
    NOT_IN_THE_CLUB = auto()
    CLUB_HIDDEN = auto()
    MEMBERS_HIDDEN = auto()
    STILL_PLAYING = auto()
    LIVE_HAND = auto()
    NOT_YOUR_DRAFT = auto()
    HANDS_UNEQUAL = auto()
    ENDING_HAND_FIRST = auto()
    NO_COACH = auto()
    ONLY_PRACTICE = auto()
    IN_LESSON = auto()
    PROBLEM_FORGOTTEN = auto()
    PROBLEM_TAKEN = auto()
    PROBLEM_OPEN = auto()
    TOO_MANY_PROBLEMS = auto()


class RefusedError(Exception):
    def __init__(self, why: Why, wait: float = 0) -> None:
        super().__init__(why.name)
        self.why, self.wait = why, wait  # seconds, where time will lift the refusal


def require(condition: object, why: Why) -> None:
    if not condition:
        raise RefusedError(why)
