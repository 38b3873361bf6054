"""A problem or a puzzle that is being played out: its document, and what its player may do."""

from functools import lru_cache
from typing import Any, Literal

from pydantic import Field

from bot.store.documents import Stored
from bot.tables.refusals import Why, require
from bot.tables.table import new_token
from engine.problems import Playout, Puzzle

HOLD_SECONDS = 120  # in a group, how long the cards stay with a player who is silent

FirstTry = Literal["solved", "failed", "helped"]


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    """It kept the tricks of best play, though a puzzle's misère is caught by one."""
    catches = old["puzzle"] and not old["declarer"] and "misère" in old["text"]
    kept = {name: value for name, value in old.items() if name not in ("best", "helped", "message", "next_asked")}
    return kept | {"goal": 1 if catches else old["best"], "first_try": "helped" if old["helped"] else None}


class Attempt(Stored):
    kind = "sitting"
    format: Literal[2] = 2
    upgrades = (_from_format_1,)

    id: str
    chat: int
    text: str
    declarer: bool  # whether the person plays the declarer's hand, or both of the others
    goal: int | None = None  # the declarer's tricks to play for; None until the problem is first shown
    token: str = Field(default_factory=new_token)  # names the decision, so that a late press finds it gone
    moves: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    values: bool = False  # whether the cards' values are shown
    player: int | None = None
    touched: float = 0

    puzzle: bool = False
    grade: int | None = None  # one that has none is not rated
    posted: str | None = None  # the id of the group's puzzle at which this is a try
    stopped: bool = False  # by a losing move, or by giving up
    first_try: FirstTry | None = None  # set once
    rating: tuple[int, int] | None = None  # the solver's, before and after that was counted

    @property
    def playout(self) -> Playout:
        return _resumed(self.text, self.moves)

    @property
    def task(self) -> Puzzle:
        assert self.goal is not None
        return Puzzle(self.playout.problem, self.declarer, self.goal)

    @property
    def ended(self) -> bool:
        """The last trick plays itself, and a puzzle stops as soon as its goal is lost or in the bag."""
        playout = self.playout
        if self.puzzle:
            return self.stopped or self.task.is_won(playout)
        return bool(playout.position and playout.position.tricks_left <= 1)

    @property
    def uncounted(self) -> bool:
        return self.grade is not None and self.first_try in ("solved", "failed") and not self.rating

    def take_over(self, user: int, now: float) -> None:
        require(self.player in (None, user) or now >= self.touched + HOLD_SECONDS or self.ended, Why.PROBLEM_TAKEN)
        self.player, self.touched = user, now

    def take_back(self, everything: bool) -> None:
        earlier = self.playout.back(declarer=self.declarer).moves
        require(earlier != self.moves or self.stopped, Why.STALE)
        self.stopped = False
        self._note("helped")
        self._go_to(() if everything else earlier)

    def require_turn(self) -> None:
        require(self.playout.on_turn(declarer=self.declarer) and not self.ended, Why.STALE)

    def show_values(self, shown: bool) -> None:
        self.require_turn()
        require(shown != self.values, Why.STALE)
        self.values = shown
        self._note("helped")

    def give_up(self) -> None:
        self.require_turn()
        require(self.puzzle, Why.STALE)
        self._stop()
        self._go_to(self.moves)

    def move(self, move: str) -> None:
        """Never solves anything: that is left to `advance`."""
        self.require_turn()
        self._go_to(self.playout.after(move).moves)

    def advance(self) -> None:
        """Judge the player's move and make the other side's replies, where that is still due. This takes solving."""
        if self.goal is None:
            self.text, self.goal = self.playout.text, self.playout.value()
        if self.puzzle and self.moves and not self.task.reached_by(self.playout.value()):
            self._stop()
        if not self.stopped:
            self.moves = self.playout.replied(declarer=self.declarer).moves
            if self.ended:
                self._note("solved")

    def _stop(self) -> None:
        self.stopped = True
        self._note("failed")

    def _note(self, outcome: FirstTry) -> None:
        self.first_try = self.first_try or outcome

    def _go_to(self, moves: tuple[str, ...]) -> None:
        self.moves, self.picks, self.token = moves, (), new_token()


def attempt_key(name: str) -> str:
    return f"{Attempt.kind}:{name}"


@lru_cache(maxsize=1024)
def _resumed(text: str, moves: tuple[str, ...]) -> Playout:
    return _resumed(text, moves[:-1]).after(moves[-1]) if moves else Playout.resume(text)
