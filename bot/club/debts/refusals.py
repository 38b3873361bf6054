"""Why a tally does not take what it is told."""

from enum import Enum, auto


class Objection(Enum):
    NOT_YOUR_DEBT = auto()
    PAYER_MARKS = auto()
    OTHER_SIDE_CONFIRMS = auto()
    ANSWER_AWAITED = auto()
    MANY_AWAITED = auto()
    TALLY_CHANGED = auto()
    NOT_AN_AMOUNT = auto()
    DEBT_LINE = auto()


class DebtError(Exception):
    def __init__(self, objection: Objection) -> None:
        super().__init__(objection.name)
        self.objection = objection


def insist(condition: object, objection: Objection) -> None:
    if not condition:
        raise DebtError(objection)
