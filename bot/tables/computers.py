"""Asking a computer for its decision, off the event loop."""

from random import Random

from bot.runtime.workers import Lane, Workers
from bot.tables.commands import ComputerDecides
from bot.tables.model import DEFAULT_LEVEL, Seat
from bot.tables.timers import Question
from engine.deal.view import View
from engine.moves import Move
from engine.players import accepts, choose

_LEAST_EFFORT = 0.05


async def decide(workers: Workers, question: Question, owner: Seat, view: View) -> ComputerDecides:
    """It thinks less while many others wait."""
    level, stand_in = owner.level or DEFAULT_LEVEL, owner.stand_in

    def think() -> Move | bool:
        effort = max(_LEAST_EFFORT, workers.share(Lane.THINKING))
        if question.offer:
            return accepts(level, view, question.offer, Random(), effort=effort)
        return choose(level, view, Random(), effort=effort, stand_in=stand_in)

    return ComputerDecides(question, await workers.run(Lane.THINKING, think))
