"""The dialog `problem`. Its address holds the whole problem, so a link to it is good for ever and in any chat.

problem_PROBLEM             the layout, with its answer a tap away
problem_PROBLEM_answer      the answer
"""

from functools import partial
from urllib.parse import quote, urlencode

from bot.dialogs.frame import Caller, Choice, Dialog, Screen
from bot.dialogs.playing.dialog import side_choices
from bot.display import problems, terms
from bot.display.i18n import _
from bot.display.pictures import LayoutPicture, Pile
from bot.display.problem_markup import drawn_hands, line_text, values_text
from bot.display.problem_remarks import RemarkStyle, remarks
from bot.display.problems import about, naming_seats
from bot.display.text import lines, paragraphs
from bot.runtime.workers import Lane
from bot.study.drafts import Drafts
from bot.study.guard import refuse_live_hand
from bot.study.layouts import problem_address
from bot.study.problems import solve
from bot.study.sketch_words import whole_problem
from bot.tables.refusals import RefusedError, Why, require
from engine.cards import Cards
from engine.errors import NotationError
from engine.problems import GameKind, Problem, Solution, pack_problem, unpack_problem


def answer_address(problem: Problem) -> str:
    return f"{problem_address(problem)}_answer"


def packed(word: str) -> Problem:
    try:
        return unpack_problem(word)
    except NotationError:
        raise RefusedError(Why.STALE) from None


async def answer_screen(caller: Caller, problem: Problem) -> Screen:
    study = caller.study
    found = await solve(study.documents, study.directory, study.workers, caller.who.id, problem)
    with naming_seats(problem.points):
        return _answer(found, _choices(caller, problem, found.problem))


async def _show(caller: Caller, words: str) -> Screen:
    word, _underscore, what = words.partition("_")
    require(what in ("", "answer"), Why.STALE)
    problem = packed(word)
    if what:
        return await answer_screen(caller, await _as_entered(caller, problem))
    await refuse_live_hand(caller.study.directory, caller.study.workers, caller.who.id, problem)
    with naming_seats(problem.points):
        reveal = Choice(_("Show the answer"), go=answer_address(problem), style="primary")
        return _screen(
            problem, problems.conditions(problem), _task(problem), [[reveal], *_choices(caller, problem, problem)]
        )


async def _as_entered(caller: Caller, problem: Problem) -> Problem:
    """With the reader's remarks, which no address holds, if the person has just entered it."""
    draft = await Drafts(caller.study.documents, caller.who.id, caller.room).load()
    if not (draft.closed and draft.earlier and draft.earlier[-1].words):
        return problem
    entered = await caller.study.workers.run(Lane.SHORT_SEARCH, partial(whole_problem, draft.earlier[-1]))
    return entered if entered and pack_problem(entered) == pack_problem(problem) else problem


def _task(problem: Problem) -> str:
    if problem.game is GameKind.UNNAMED:
        return about(_("What should {seat} declare?"), problem.declarer)
    discard = _("Find the discard too.") if problem.must_discard else None
    return lines(about(_("How many tricks does {seat} take with best play by all?"), problem.declarer), discard)


def _choices(caller: Caller, asked: Problem, played: Problem) -> list[list[Choice]]:
    """What is shared is the question, so a game that the solver chose is not given away."""
    link = {"url": caller.study.link(problem_address(asked)), "text": f"{problems.conditions(asked)}. {_task(asked)}"}
    further = [
        Choice(_("✏️ Change"), do=f"build_from_{pack_problem(asked)}", anew=True),
        Choice(_("Share"), url=f"https://t.me/share/url?{urlencode(link, quote_via=quote)}"),
    ]
    return [side_choices(played), further] if min(map(len, played.hands)) > 1 else [further]


def _answer(answer: Solution, rows: list[list[Choice]]) -> Screen:
    problem = answer.problem
    more_is_better = (problem.leader == problem.declarer) != problem.avoids_tricks
    first_cards = lines(
        about(_("Tricks for {of_seat}, by the first lead:"), problem.declarer),
        values_text(answer.first_cards, more_is_better),
    )
    text = [
        lines(*remarks(answer, _remark_style())),
        first_cards if len(set(answer.first_cards.values())) > 1 else _("Every first lead gives the same."),
        lines(_("Best play:"), line_text(answer.line)),
    ]
    return _screen(problem, problems.headline(problem, answer.tricks), paragraphs(text), rows, answer.discard)


def _screen(problem: Problem, title: str, text: str, rows: list[list[Choice]], discard: Cards = ()) -> Screen:
    layout = LayoutPicture(
        drawn_hands(problem.hands),
        terms.ranks(),
        problems.conditions(problem),
        talon=Pile(_("Talon"), problem.talon),
        turn=problem.leader,
        highlighted=frozenset(discard),
    )
    hands = problems.hands_text(problems.seat_names(), problem.hands)
    return Screen(title, text, rows, layout, lines(hands, problems.pile_text(_("Talon"), problem.talon)))


def _remark_style() -> RemarkStyle:
    return RemarkStyle(
        card_names=terms.card_names,
        all_pass=_("That is the fewest {seat} can hold himself to against both others."),
        misere_caught=_("The misère can be caught."),
        contract_failed=_("The contract fails: {verdict}."),
        contract_chosen=_("No contract was named, so I chose the best. Tricks in each game: {plans}."),
        declarer_assumed=_("No player was named, so I took {seat}."),
        lookalikes=_("I read the letter T from the rest of the layout: {cards}."),
    )


PROBLEM = Dialog(_show, in_groups=True)
