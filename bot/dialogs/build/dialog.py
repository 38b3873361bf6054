"""The dialog `build`. It shows the person's draft as it stands, so no button of it can be out of date.

build, build_help           the draft; how to type a problem
build_open                  shows it, and listens to his words
build_from_PROBLEM          takes a packed problem into the draft
build_USER_VERB_WORD        changes the draft of that user, who alone may do so
"""

from functools import partial

from bot.dialogs.build import screens
from bot.dialogs.frame import Caller, Dialog, Screen
from bot.dialogs.problem import answer_address, packed
from bot.display.problems import naming_seats
from bot.runtime.workers import Lane
from bot.study.drafts import Drafts, StoredDraft
from bot.study.guard import refuse_live_hand
from bot.study.sketch import ASIDE, GAME_WORDS, QUESTIONS, Sketch
from bot.study.sketch_words import whole_problem, with_part, with_words
from bot.tables.refusals import RefusedError, Why, require
from engine.cards import DECK, write_cards
from engine.problems import Problem, ProblemError, ProblemFault, read_problem

_CARDS = {str(card): card for card in DECK}
_SEATS = ("0", "1", "2")
_MAY_COMPLETE = ("next", "game", "declarer", "leader", "leads")


def drafts_of(caller: Caller) -> Drafts:
    return Drafts(caller.study.documents, caller.who.id, caller.room)


async def take_words(caller: Caller, text: str, *, meant: bool, wary: bool = False) -> str | Problem | None:
    """The address to show next, or the problem if the text is a whole one. None if it is not for the constructor.

    Raises ProblemError for a text at fault, if it was surely `meant` for it. Be `wary` where it may be talk.
    """
    drafts, workers = drafts_of(caller), caller.study.workers
    draft = await drafts.load()
    try:
        problem = await workers.run(Lane.SHORT_SEARCH, partial(read_problem, text))
    except ProblemError as error:
        sketch = await workers.run(Lane.SHORT_SEARCH, partial(_with_text, draft, text, error, meant, wary))
        if not sketch:
            if meant:
                raise
            return None
        await drafts.change(caller.request, lambda draft: draft.step(sketch))
        if not error.incomplete and len(error.draft.hands) == len(_SEATS):
            raise
        # A hand that was filled in is shown first, since he may be about to type it.
        return "build" if sketch.filling == ASIDE and not sketch.asking else await _answer_if_whole(caller, sketch)
    if draft.sketch.words:  # he has sent it all again
        await drafts.close(draft.sketch)
    return problem


def _with_text(draft: StoredDraft, text: str, error: ProblemError, meant: bool, wary: bool) -> Sketch | None:
    """A text with all three hands is a new problem. One with unequal hands is kept too, to be mended by a tap."""
    if len(error.draft.hands) == len(_SEATS):
        return (
            with_part(Sketch(), error.draft, text)
            if error.incomplete or error.fault is ProblemFault.UNEQUAL_HANDS
            else None
        )
    if draft.closed and not (meant and error.draft.hands):
        return None
    return with_words(draft.sketch, text, wary=wary)


async def _show(caller: Caller, words: str) -> Screen:
    require(words in ("", "help"), Why.STALE)
    if words:
        return screens.help_screen()
    sketch = (await drafts_of(caller).load()).sketch
    with naming_seats(sketch.points):
        return screens.Builder(sketch, caller.who, in_group=not caller.room.private).screen()


async def _do(caller: Caller, words: str) -> str:
    owner, verb, word = (*words.split("_", 2), "", "")[:3]
    if owner == "open":
        await drafts_of(caller).reopen()
        return "build"
    if owner == "from":
        taken = Sketch.of(packed(verb))
        await drafts_of(caller).change(caller.request, lambda draft: draft.step(taken))
        return "build"
    require(owner == str(caller.who.id), Why.NOT_YOUR_DRAFT)
    if verb == "typed":
        return await _typed(caller, word)
    draft = await drafts_of(caller).change(caller.request, partial(_press, verb, word))
    return (
        await _answer_if_whole(caller, draft.sketch) if verb in _MAY_COMPLETE and not draft.sketch.asking else "build"
    )


async def _typed(caller: Caller, text: str) -> str:
    """In the card table's field."""
    await drafts_of(caller).reopen()
    found = await take_words(caller, text, meant=True)
    if not isinstance(found, Problem):
        return found or "build"
    return await _answer_if_whole(caller, Sketch.of(found).but(words=text))


def _press(verb: str, word: str, draft: StoredDraft) -> None:
    if verb == "card" and word in _CARDS:
        draft.tap(_CARDS[word])
    elif verb == "undo":
        draft.undo()
    else:
        draft.step(_changed(draft.sketch, verb, word))


def _changed(sketch: Sketch, verb: str, word: str) -> Sketch:
    match verb:
        case "hand" if word in _SEATS:
            return sketch.filling_in(int(word))
        case "aside" if word in ("discard", "talon"):
            return sketch.setting_aside(talon=word == "talon")
        case "ending":
            return sketch.as_ending()
        case "clear":
            return Sketch()
        case "cards":
            return sketch.but(asking=None)
        case "ask" if word in QUESTIONS:
            return sketch.but(asking=word, marked="", last="")
        case "next":
            require(sketch.cards_ready, Why.HANDS_UNEQUAL)
            return sketch.next_question()
        case "game" if word in GAME_WORDS:
            return sketch.but(game=word, talon_leads=None).next_question()
        case "declarer" if word in _SEATS:
            return sketch.but(declarer=int(word)).next_question()
        case "leader" if word in _SEATS:
            return sketch.but(leader=int(word), first_card="").next_question()
        case "leads":
            cards = write_cards(_CARDS[name] for name in word.split("-") if name in _CARDS)
            return sketch.but(talon_leads=cards, talon_wins=word.endswith("four")).next_question()
    raise RefusedError(Why.STALE)


async def _answer_if_whole(caller: Caller, sketch: Sketch) -> str:
    """A problem that is refused stays in the draft."""
    study = caller.study
    if not (problem := await study.workers.run(Lane.SHORT_SEARCH, partial(whole_problem, sketch))):
        return "build"
    await refuse_live_hand(study.directory, study.workers, caller.who.id, problem)
    await drafts_of(caller).close(sketch)
    return answer_address(problem)


BUILD = Dialog(_show, _do, in_groups=True)
