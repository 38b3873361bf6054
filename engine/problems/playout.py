"""Playing a problem out, move by move."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.cards import Card, Cards, parse_cards, write_cards
from engine.errors import IllegalMoveError, NotationError, Rule
from engine.problems.answers import SolvedTrick, name_game, play_tricks
from engine.problems.notation import write_problem
from engine.problems.problem import Compass, Problem
from engine.problems.reading import read_problem
from engine.solver import Hands, Position, best_cards, best_discard, card_values, discard_values, solve


def discard_move(cards: Cards) -> str:
    return f"discard {write_cards(sorted(cards))}"


def play_move(card: Card) -> str:
    return f"play {card}"


def cards_of(move: str) -> Cards:
    return parse_cards(move.partition(" ")[2])


@dataclass(frozen=True, slots=True)
class Playout:
    """Store `text` and `moves` (`discard 7s 8d`, `play As`), and `resume` from them.

    `position` is None until the discard is made. Every count of tricks is the declarer's, for the whole problem.
    A person takes a side: the declarer's hand, or both of the others.
    """

    problem: Problem
    position: Position | None
    moves: tuple[str, ...] = ()
    discard: Cards = ()
    tricks: tuple[SolvedTrick, ...] = ()

    @staticmethod
    def start(problem: Problem) -> "Playout":
        problem, _ = name_game(problem)
        return Playout(problem, None if problem.must_discard else problem.position())

    @staticmethod
    def resume(text: str, moves: Iterable[str] = ()) -> "Playout":
        return Playout.start(read_problem(text)).after(*moves)

    @property
    def text(self) -> str:
        return write_problem(self.problem)

    @property
    def hands(self) -> Hands:
        return self.position.hands if self.position else self.problem.hands

    @property
    def turn(self) -> Compass:
        return Compass(self.position.turn) if self.position else self.problem.declarer

    @property
    def legal(self) -> Cards:
        """The cards that may be played, or picked for the discard."""
        return self.position.legal if self.position else self.hands[self.turn]

    @property
    def over(self) -> bool:
        return not self.legal

    @property
    def taken(self) -> int:
        return sum(trick.taker == self.problem.declarer for trick in self.tricks)

    def on_turn(self, *, declarer: bool) -> bool:
        return not self.over and (self.turn == self.problem.declarer) == declarer

    def after(self, *moves: str) -> "Playout":
        """Raises NotationError or IllegalMoveError."""
        playout = self
        for move in moves:
            playout = playout._after(move)
        return playout

    def _after(self, move: str) -> "Playout":
        verb, cards = move.partition(" ")[0], cards_of(move)
        if (verb, len(cards), len(set(cards))) not in (("play", 1, 1), ("discard", 2, 2)):
            raise NotationError(f"{move[:20]!r} is not a move here: write “play As” or “discard 7s 8d”")
        if self.over:
            raise IllegalMoveError(Rule.DEAL_OVER)
        if (verb == "discard") != (self.position is None):
            raise IllegalMoveError(Rule.WRONG_PHASE)
        if self.position:
            position, finished = play_tricks(self.position, cards)
            moves = (*self.moves, play_move(cards[0]))
            return replace(self, position=position, moves=moves, tricks=self.tricks + finished)
        if not set(cards) <= set(self.legal):
            raise IllegalMoveError(Rule.NOT_HELD)
        return Playout(self.problem, self.problem.position(cards), (discard_move(cards),), tuple(sorted(cards)))

    def back(self, *, declarer: bool) -> "Playout":
        """Before that side's last move, the replies to it undone too; unchanged if the side has not moved."""
        found, playout = self, Playout.start(self.problem)
        for move in self.moves:
            if playout.on_turn(declarer=declarer):
                found = playout
            playout = playout.after(move)
        return found

    def best_move(self) -> str:
        if self.over:
            raise IllegalMoveError(Rule.DEAL_OVER)
        return play_move(best_cards(self.position)[0]) if self.position else discard_move(self._best_discard()[0])

    def replied(self, *, declarer: bool) -> "Playout":
        """After the best moves of the other side, up to this side's turn or the end."""
        playout = self
        while playout.on_turn(declarer=not declarer):
            playout = playout.after(playout.best_move())
        return playout

    def finished(self) -> "Playout":
        """After best play by all to the end."""
        playout = self
        while not playout.over:
            playout = playout.after(playout.best_move())
        return playout

    def value(self) -> int:
        """With best play from here. At the start it is the figure to play for."""
        return self.taken + solve(self.position) if self.position else self._best_discard()[1]

    def card_values(self, picked: Card | None = None) -> dict[Card, int]:
        """For each legal card. At the discard: with its best companion, or with the one already `picked`."""
        if self.position:
            return {card: self.taken + tricks for card, tricks in card_values(self.position).items()}
        problem = self.problem
        pairs = discard_values(problem.hands, problem.declarer, problem.leader, problem.trump, problem.avoids_tricks)
        choose = min if problem.avoids_tricks else max
        return {
            card: choose(tricks for pair, tricks in pairs.items() if card in pair and picked in (None, *pair))
            for card in self.legal
        }

    def _best_discard(self) -> tuple[Cards, int]:
        problem = self.problem
        return best_discard(problem.hands, problem.declarer, problem.leader, problem.trump, problem.avoids_tricks)
