"""Open-card problems: reading them, answering them, playing them out and dealing new ones."""

from engine.problems.answers import Solution, SolvedTrick, answer
from engine.problems.notation import write_problem
from engine.problems.packing import pack_problem, unpack_problem
from engine.problems.playout import Playout
from engine.problems.problem import Assumption, Compass, Draft, GameKind, Problem, ProblemError, ProblemFault
from engine.problems.puzzle import Puzzle
from engine.problems.puzzles import deal_puzzle
from engine.problems.reading import language_of, looks_like_problem, read_problem

__all__ = [
    "Assumption",
    "Compass",
    "Draft",
    "GameKind",
    "Playout",
    "Problem",
    "ProblemError",
    "ProblemFault",
    "Puzzle",
    "Solution",
    "SolvedTrick",
    "answer",
    "deal_puzzle",
    "language_of",
    "looks_like_problem",
    "pack_problem",
    "read_problem",
    "unpack_problem",
    "write_problem",
]
