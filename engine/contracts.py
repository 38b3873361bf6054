"""Contracts, and the ladder of bids."""

from dataclasses import dataclass

from engine.cards import SUITS, Suit
from engine.errors import NotationError


@dataclass(frozen=True, slots=True)
class Contract:
    """A trick game, with `trump` None for no trump, or misère, whose level is 0."""

    level: int
    trump: Suit | None = None
    suitless: bool = False  # noted by its level alone, as on paper: no entry depends on the trump

    @staticmethod
    def parse(text: str) -> "Contract":
        try:
            return _BY_NAME[text.strip().lower()]
        except KeyError:
            raise NotationError(f"{text[:20]!r} is not a contract: write 6s … 10nt or misere") from None

    @staticmethod
    def read(text: str) -> "Contract":
        """As a record has it, where a level may stand alone."""
        return Contract(int(text), suitless=True) if text in ("6", "7", "8", "9", "10") else Contract.parse(text)

    @property
    def misere(self) -> bool:
        return self.level == 0

    @property
    def value(self) -> int:
        return 10 if self.misere else 2 * (self.level - 5)

    @property
    def quota(self) -> int:
        """The tricks that the defence as a whole must take."""
        return {0: 0, 6: 4, 7: 2}.get(self.level, 1)

    def undertricks(self, tricks: int) -> int:
        return tricks if self.misere else max(0, self.level - tricks)

    def __str__(self) -> str:
        if self.suitless:
            return str(self.level)
        return "misere" if self.misere else f"{self.level}{'nt' if self.trump is None else self.trump.letter}"


MISERE = Contract(0)
GAMES = tuple(Contract(level, trump) for level in range(6, 11) for trump in (*SUITS, None))
_BY_NAME = {str(contract): contract for contract in (*GAMES, MISERE)}


@dataclass(frozen=True, slots=True)
class Bid:
    contract: Contract
    no_talon: bool = False

    @property
    def step(self) -> int:
        return _STEPS[self]

    def __str__(self) -> str:
        return f"{self.contract} notalon" if self.no_talon else str(self.contract)


LADDER = (
    *(Bid(game) for game in GAMES if game.level <= 8),
    Bid(MISERE),
    *(Bid(game) for game in GAMES if game.level == 9),
    Bid(MISERE, no_talon=True),
    *(Bid(game, no_talon=True) for game in GAMES if game.level == 9),
    *(Bid(game) for game in GAMES if game.level == 10),
)
_STEPS = {bid: step for step, bid in enumerate(LADDER)}
