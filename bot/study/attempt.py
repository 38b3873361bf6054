"""A problem that is being played out: its document, what its player may do, and what a screen is shown."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pydantic import Field

from bot.store.documents import Stored
from bot.tables.refusals import Why, require
from bot.tables.table import new_token
from engine.cards import Card, Cards, parse_cards
from engine.problems import Playout

HOLD_SECONDS = 120  # in a group, how long the cards stay with a player who is silent


class TakenError(Exception):
    """Someone else in the group is playing."""


@dataclass(frozen=True, slots=True)
class Scene:
    """Every count of tricks is the declarer's."""

    id: str
    token: str
    playout: Playout
    declarer: bool  # whether the person plays the declarer's hand, or both of the others
    puzzle: bool
    best: int  # with best play from the start
    outlook: int  # with best play from here
    ended: bool
    moved: bool  # whether there is a move to take back
    helped: bool
    picks: Cards
    values: dict[Card, int] | None


class Attempt(Stored):
    kind = "sitting"
    format: Literal[1] = 1

    id: str
    chat: int
    text: str
    best: int
    declarer: bool
    puzzle: bool = False
    token: str = Field(default_factory=new_token)  # names the decision, so that a late press finds it gone
    moves: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    values: bool = False  # whether the cards' values are shown
    helped: bool = False  # by them, or by taking a move back
    player: int | None = None
    touched: float = 0
    message: int | None = None  # the one last pressed
    next_asked: float = 0  # when the puzzle after it was

    @property
    def playout(self) -> Playout:
        return _resumed(self.text, self.moves)

    @property
    def ended(self) -> bool:
        """The last trick plays itself, and a puzzle stops as soon as its goal is in the bag."""
        playout = self.playout
        if not playout.position:
            return False
        left, contract = playout.position.tricks_left, playout.problem.contract
        if left <= 1 or not (self.puzzle and contract):
            return left <= 1
        return all(bool(contract.undertricks(playout.taken + more)) != self.declarer for more in (0, left))

    def take_over(self, user: int, now: float) -> None:
        if self.player not in (None, user) and now < self.touched + HOLD_SECONDS and not self.ended:
            raise TakenError
        self.player, self.touched = user, now

    def take_back(self, everything: bool) -> None:
        earlier = self.playout.back(declarer=self.declarer).moves
        require(earlier != self.moves, Why.STALE)
        self.helped = True
        self._go_to(() if everything else earlier)

    def require_turn(self) -> None:
        require(self.playout.on_turn(declarer=self.declarer) and not self.ended, Why.STALE)

    def show_values(self, shown: bool) -> None:
        self.require_turn()
        require(shown != self.values, Why.STALE)
        self.values, self.helped = shown, True

    def move(self, move: str) -> None:
        """Never solves anything: the other side's replies are left to `reply`."""
        self.require_turn()
        self._go_to(self.playout.after(move).moves)

    def _go_to(self, moves: tuple[str, ...]) -> None:
        self.moves, self.picks, self.token = moves, (), new_token()

    def reply(self) -> Scene:
        """Make the other side's best moves, if any are due. This and the scene take solving."""
        self.moves = self.playout.replied(declarer=self.declarer).moves
        playout, picks, ended = self.playout, parse_cards(" ".join(self.picks)), self.ended
        moved = playout.back(declarer=self.declarer).moves != self.moves
        while playout.position and playout.position.tricks_left == 1:
            playout = playout.after(playout.best_move())
        return Scene(
            id=self.id,
            token=self.token,
            playout=playout,
            declarer=self.declarer,
            puzzle=self.puzzle,
            best=self.best,
            outlook=playout.value() if moved else self.best,
            ended=ended,
            moved=moved,
            helped=self.helped,
            picks=picks,
            values=playout.card_values(next(iter(picks), None)) if self.values and not ended else None,
        )


@lru_cache(maxsize=1024)
def _resumed(text: str, moves: tuple[str, ...]) -> Playout:
    return _resumed(text, moves[:-1]).after(moves[-1]) if moves else Playout.resume(text)
