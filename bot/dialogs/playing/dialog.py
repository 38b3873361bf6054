"""The dialogs `puzzle` and `play`.

puzzle, puzzle_harder       the person's open puzzle, or else a new one
play_PROBLEM:declarer       begins a packed problem; so does `:defence`
play_ID                     an attempt as it stands
play_ID_TOKEN:play As       does something in it
play_ID_best_3              the third trick of its solution; `why` for the line that punishes the mistake
"""

import re
from functools import partial

from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.playing.endings import ending_screen, step_screen
from bot.dialogs.playing.turns import turn_screen
from bot.display.card_buttons import marked
from bot.display.i18n import _
from bot.display.problems import about, naming_seats
from bot.study import solving_limit
from bot.study.attempt import Attempt
from bot.study.attempts import Attempts, lane_for
from bot.study.guard import refuse_live_hand
from bot.study.puzzle_rating import puzzler_of
from bot.study.puzzles import Puzzles
from bot.tables.refusals import RefusedError, Why, require
from engine.cards import Card
from engine.errors import NotationError
from engine.problems import Problem, pack_problem, unpack_problem

_ADDRESS = re.compile(r"([0-9a-z]+)(?:_(best|why)_(\d\d?))?", re.ASCII)


def side_choices(problem: Problem) -> list[Choice]:
    """The way in, for any screen that shows a problem."""
    labels = {"declarer": _("Play as {of_seat}"), "defence": _("Play against {of_seat}")}
    return [
        Choice(about(label, problem.declarer), do=side_action(problem, side), anew=True)
        for side, label in labels.items()
    ]


def side_action(problem: Problem, side: str) -> str:
    return f"play_{pack_problem(problem)}:{side}"


async def _show_puzzle(caller: Caller, words: str) -> Screen:
    require(words in ("", "harder"), Why.STALE)
    return await _show(caller, await _puzzles(caller).current(harder=bool(words)))


async def _show(caller: Caller, words: str) -> Screen:
    if not (address := _ADDRESS.fullmatch(words)):
        raise RefusedError(Why.STALE)
    attempts, (name, line, step) = _attempts(caller), address.groups()
    attempt = await attempts.advanced(name)
    if attempt.uncounted:
        await _puzzles(caller).count(attempt)
        attempt = await attempts.load(name)
    if not attempt.ended:
        is_rated = attempt.grade is not None and not attempt.first_try and not attempt.moves
        rating = (await puzzler_of(caller.study.documents, caller.who.id)).rating if is_rated else None
        draw = partial(turn_screen, attempt, rating)
    else:
        draw = partial(step_screen, attempt, line, int(step)) if line else partial(ending_screen, attempt)
    with naming_seats(attempt.playout.problem.points):
        return await caller.study.workers.run(lane_for(attempt), draw)


async def _do(caller: Caller, words: str) -> str:
    subject, _colon, action = words.partition(":")
    name, _underscore, token = subject.partition("_")
    try:
        if action in ("declarer", "defence"):
            return await _begin(caller, unpack_problem(subject), action == "declarer")
        attempt = await _attempts(caller).load(name)
        if action in ("next", "harder"):
            require(attempt.puzzle, Why.STALE)
            await _puzzles(caller).leave(attempt)
            return "puzzle_harder" if action == "harder" else "puzzle"
        # A late press is answered with the screen that should have replaced its button, and may have been lost.
        if token == attempt.token:
            attempt = await _attempts(caller).change(name, token, partial(_press, caller, action))
            await _puzzles(caller).count(attempt)
    except NotationError:
        raise RefusedError(Why.STALE) from None
    return f"play_{name}"


async def _begin(caller: Caller, problem: Problem, declarer: bool) -> str:
    study, user = caller.study, caller.who.id
    await refuse_live_hand(study.directory, study.workers, user, problem)
    attempt = await _attempts(caller).fresh(problem, user, declarer)
    await solving_limit.require_turn(study.documents, user)
    require(await _attempts(caller).save(attempt), Why.STALE)
    return f"play_{attempt.id}"


def _press(caller: Caller, action: str, attempt: Attempt) -> None:
    attempt.take_over(caller.who.id, caller.study.documents.time.now())
    act(attempt, action)


def act(attempt: Attempt, action: str) -> None:
    match action.split():
        case ["back" | "again" as verb]:
            attempt.take_back(everything=verb == "again")
        case ["values" | "hide" as verb]:
            attempt.show_values(verb == "values")
        case ["resign"]:
            attempt.give_up()
        case ["pick" | "unpick" as verb, card] if not attempt.playout.position:
            attempt.require_turn()
            attempt.picks = tuple(marked(attempt.picks, attempt.playout.legal, Card.parse(card), verb == "pick"))
        case ["why", card]:
            attempt.move(f"play {card}")  # raises the rule that forbids this card
            raise RefusedError(Why.STALE)
        case _:
            attempt.move(action)


def _attempts(caller: Caller) -> Attempts:
    return Attempts(caller.study.documents, caller.study.workers, caller.room.id)


def _puzzles(caller: Caller) -> Puzzles:
    return Puzzles(caller.study.documents, caller.study.workers, caller.who.id)


PUZZLE = Dialog(_show_puzzle)
PLAY = Dialog(_show, _do, in_groups=True)
