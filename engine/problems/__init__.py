"""Open-card problems: reading them, answering them, playing them out and dealing new ones."""

from engine.problems.answers import Answer, Trick, answer
from engine.problems.playout import Playout
from engine.problems.problem import Fault, Game, Language, Problem, ProblemError, Seat
from engine.problems.puzzles import Puzzle, deal_puzzle
from engine.problems.reading import language_of, read_problem
from engine.problems.wording import write_answer, write_fault, write_problem

__all__ = [
    "Answer",
    "Fault",
    "Game",
    "Language",
    "Playout",
    "Problem",
    "ProblemError",
    "Puzzle",
    "Seat",
    "Trick",
    "answer",
    "deal_puzzle",
    "language_of",
    "read_problem",
    "write_answer",
    "write_fault",
    "write_problem",
]
