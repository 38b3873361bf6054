"""What the engine raises."""

from enum import StrEnum


class NotationError(ValueError):
    """Text that is not a card, a contract or a move."""


class RecordError(ValueError):
    """A game record that is malformed or impossible."""


class Rule(StrEnum):
    """The rules that a move can break."""

    DEAL_OVER = "the deal is over"
    WRONG_PHASE = "that move does not belong to this stage of the deal"
    NOT_IN_RULES = "this table's rules have no such move"
    BID_HIGHER = "a bid must be higher than the one that stands"
    BID_LEVEL = "the bid is below the lowest level allowed in this deal"
    NO_JUMPS = "a bid must be the next step of the ladder"
    MISERE_FIRST = "misère must be its bidder's first call"
    MISERE_STAYS = "a misère cannot become a trick game"
    INVITE = "a player who may bid misère invites the dealer of four once, unless the dealer has seen a hand"
    ANSWER = "the dealer looks at the hand of whoever invites him, and only then may share"
    HOLD = "only the earlier of the last two bidders may hold, and never a misère"
    DARK_SEEN = "a dark call is made before seeing one's cards"
    DARK_PASS = "a dark pass is made before any bid"
    DARK_MISERE = "a dark misère yields only to a dark nine or a ten"
    NOT_HELD = "that card is not in the hand"
    CONTRACT_LOW = "the contract must be a trick game at or above the last bid"
    MUST_WHIST = "this contract must be whisted"
    HALF_WHIST = "a half-whist is called on a six or a seven, after the other defender's pass"
    MUST_OPEN = "a lone whister plays open at this table"
    PEEK = "the dealer may look at one defender's hand, once"
    FOLLOW_SUIT = "you must follow suit"
    MUST_TRUMP = "with none of the suit led you must trump"
    RESULT = "the deal can no longer end with those tricks"


class IllegalMoveError(ValueError):
    """A move that the rules refuse; `rule` names the one it breaks."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.rule = rule
