"""Writes a problem as a text that `read_problem` reads back the same. Stored problems are kept in this form."""

from engine.cards import SUITS, Card, Cards
from engine.problems.problem import Compass, GameKind, Problem

_RANKS = ("7", "8", "9", "10", "J", "Q", "K", "A")


def write_problem(problem: Problem) -> str:
    lines = [f"{_seat(problem, seat)}: {_hand(problem.hands[seat])}" for seat in Compass]
    if problem.talon:
        lines.append("Talon: " + " ".join(map(write_card, problem.talon)))
    led = "" if problem.first_card is None else f" {write_card(problem.first_card)}"
    return "\n".join([*lines, f"{_game(problem)}, {_seat(problem, problem.leader)} leads{led}"])


def _seat(problem: Problem, seat: Compass) -> str:
    return problem.points[seat].name.title()


def write_card(card: Card) -> str:
    return card.suit.sign + _RANKS[card.rank]


def _hand(hand: Cards) -> str:
    ranks = ([_RANKS[card.rank] for card in sorted(hand, reverse=True) if card.suit == suit] for suit in SUITS)
    return " ".join(f"{suit.sign} {' '.join(held) or '—'}" for suit, held in zip(SUITS, ranks, strict=True))


def _game(problem: Problem) -> str:
    declarer, trump = _seat(problem, problem.declarer), problem.trump
    if problem.game is GameKind.ALL_PASS:
        return f"All-pass for {declarer}" + ", four players" * problem.talon_wins
    if problem.game is GameKind.MISERE:
        return f"{declarer} plays misère"
    if problem.game is GameKind.UNNAMED:
        return f"{declarer} plays"
    if problem.level:
        return f"{declarer} plays {problem.level}{'NT' if trump is None else trump.sign}"
    return f"{declarer} plays no trump" if trump is None else f"{declarer} plays, trump {trump.sign}"
