"""Asking a computer for its decision, off the event loop."""

import logging
from functools import partial
from random import Random

from bot.runtime.logs import Trouble
from bot.runtime.metrics import EFFORT
from bot.runtime.workers import Lane, Workers
from bot.tables.commands import ComputerDecides
from bot.tables.model import DEFAULT_LEVEL, Seat
from bot.tables.timers import Claim, Question
from engine.analysis.claims import plain_claim
from engine.deal.view import View
from engine.moves import Move
from engine.players import Level, accepts, choose

log = logging.getLogger(__name__)
_LEAST_EFFORT = 0.05
_HARMLESS_QUEUE = 128  # thoughts a thread: at a few milliseconds each, the last is late by less than a pause
_overload = Trouble(log, "The computers think at full strength again.")


async def decide(
    workers: Workers, question: Question, owner: Seat, view: View, seed: str | None = None
) -> ComputerDecides:
    """With a `seed`, the same view always gets the same answer."""
    effort = 1 if seed else _effort(workers)
    thought = partial(_think, owner.level or DEFAULT_LEVEL, view, question.offer, effort, owner.stand_in, seed)
    return ComputerDecides(question, await workers.think(thought))


def _effort(workers: Workers) -> float:
    """It thinks less only when so many others wait that their moves would be late."""
    room = _HARMLESS_QUEUE * workers.share(Lane.THINKING)
    effort = min(1, max(_LEAST_EFFORT, room))
    EFFORT.observe(effort)
    if effort < 1:
        _overload.report("The computers are short of processor time, and think less: add cores or a replica")
    elif room > _HARMLESS_QUEUE / 2:
        _overload.clear()
    return effort


def _think(
    level: Level, view: View, offer: tuple[int, ...] | None, effort: float, stand_in: bool, seed: str | None
) -> Move | bool | Claim:
    if offer:
        return accepts(level, view, offer, Random(seed), effort=effort)
    if tricks := plain_claim(view):
        return Claim(tricks)
    return choose(level, view, Random(seed), effort=effort, stand_in=stand_in)
