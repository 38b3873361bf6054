"""Asking a computer for its decision, off the event loop."""

from random import Random

from bot.runtime.metrics import EFFORT
from bot.runtime.workers import Lane, Workers
from bot.tables.commands import ComputerDecides
from bot.tables.model import DEFAULT_LEVEL, Seat
from bot.tables.timers import Claim, Question
from engine.analysis.claims import plain_claim
from engine.deal.view import View
from engine.moves import Move
from engine.players import accepts, choose

_LEAST_EFFORT = 0.05
_HARMLESS_QUEUE = 32  # thoughts a thread: at a few milliseconds each, the last is not noticeably late


async def decide(workers: Workers, question: Question, owner: Seat, view: View) -> ComputerDecides:
    """It thinks less only when so many others wait that their moves would be late."""
    level, stand_in = owner.level or DEFAULT_LEVEL, owner.stand_in

    def think() -> Move | bool | Claim:
        effort = min(1, max(_LEAST_EFFORT, _HARMLESS_QUEUE * workers.share(Lane.THINKING)))
        EFFORT.observe(effort)
        if question.offer:
            return accepts(level, view, question.offer, Random(), effort=effort)
        if tricks := plain_claim(view):
            return Claim(tricks)
        return choose(level, view, Random(), effort=effort, stand_in=stand_in)

    return ComputerDecides(question, await workers.run(Lane.THINKING, think))
