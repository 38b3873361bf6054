"""Typed parts of a problem: a hand a message, or an answer to the bot's own question, added to what was tapped."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.study.sketch import ASIDE, Sketch, game_word
from engine.cards import Cards, write_cards
from engine.deal.play import TRICKS
from engine.problems import Compass, Draft, GameKind, Problem, ProblemError, ProblemFault, read_problem, write_problem
from engine.problems.problem import Point
from engine.problems.reading import LONGEST_TEXT

_ANSWERS = {"game": "trump {}", "declarer": "{} plays", "leader": "{} leads"}  # what makes a sentence of a bare one
_MOST_QUOTES = 20
_LONGEST_TERSE = 20  # words: a hand with its name
_FILLER = re.compile(
    r"\W+|ход\w*|игра\w*|козыр\w*|за|у|с|на|рук\w|plays?|leads?|trumps?|for|is|the|of|on|to|hand", re.IGNORECASE
)
_SETTLED_BY_READING = ("game", "declarer", "leader", "first_card", "talon_leads", "talon_wins")


def with_words(sketch: Sketch, text: str, *, wary: bool) -> Sketch | None:
    """None if the text is no part of a problem. Raises ProblemError if its cards clash with those already there.

    Where it may be talk, be `wary`: it then counts only if it is cards or answers the question, and says nothing else.
    """
    for form in _bare_forms(sketch):
        if (part := _part(form.format(text))) and _is_what_form_asks(form, part, sketch) and _is_terse(form, text):
            return with_part(sketch, part, form.format(text))
    part = _part(text)
    if not part or (wary and not (_is_expected(part, sketch) and _is_terse("{}", text))):
        return None
    return with_part(sketch, part, text)


def with_part(sketch: Sketch, part: Draft, text: str) -> Sketch:
    """A hand that is given again takes the place of the earlier one."""
    part = _seated(part, sketch)
    named = {*part.hands, part.declarer, part.leader} - {None}
    sketch = _making_room(sketch, {part.points[seat] for seat in Compass if seat in named})
    seats = {seat: sketch.points.index(part.points[seat]) for seat in Compass if seat in named}
    told: dict[str, object] = {
        "game": game_word(part.game, part.trump, part.level) if part.game is not GameKind.UNNAMED else None,
        "declarer": None if part.declarer is None else seats[part.declarer],
        "leader": None if part.leader is None else seats[part.leader],
        "talon_leads": write_cards(part.talon) or None,
        "passed_over": tuple(dict.fromkeys(sketch.passed_over + part.passed_over))[-_MOST_QUOTES:],
    }
    words = f"{sketch.words}\n{text}".strip()
    sketch = sketch.but(**{name: value for name, value in told.items() if value is not None})
    sketch = sketch.but(words=words if len(words) <= LONGEST_TEXT else "", last="", marked="", asking=None)
    if not (part.hands or part.talon or part.discard):
        return _with_lead(sketch, part).next_question()
    sketch = _with_cards(sketch, {seats[seat]: hand for seat, hand in part.hands.items()}, part.talon, part.discard)
    sketch = _with_lead(sketch, part)
    # A hand that was filled in may be about to be typed, and its owner should see it before he is asked anything.
    return sketch if sketch.filling is not None else sketch.next_question()


def _seated(part: Draft, sketch: Sketch) -> Draft:
    """Hands that name no seat begin with the one that is being filled."""
    first = sketch.filled_in if sketch.filling == ASIDE else sketch.filling
    if not part.unnamed or not first or first == ASIDE:
        return part
    return replace(part, hands={seat.after(first): hand for seat, hand in part.hands.items()}, points=sketch.points)


def _with_lead(sketch: Sketch, part: Draft) -> Sketch:
    """A first card alone says who leads. Raises ProblemError if the one who is said to lead it does not hold it."""
    if not _tells_lead(part):
        return sketch
    card, leader = part.first_card, None if part.leader is None else sketch.leader
    holder = sketch.pile_of(card) if card else None
    if card and holder is not None and holder != ASIDE:
        if leader not in (None, holder):
            raise ProblemError(ProblemFault.NOT_HELD, seat=Compass(leader or 0), text=card).among(sketch.points)
        leader = holder
    return sketch.but(leader=leader, lead_after=part.lead_after, first_card=str(card or ""))


def whole_problem(sketch: Sketch) -> Problem | None:
    """As the reader has it, with all its remarks, if the person's words still agree with the sketch."""
    tapped, blank = sketch.problem(), Sketch()
    with suppress(ProblemError):
        read = read_problem("\n".join((sketch.words, *_unsaid(sketch.words, tapped))) if sketch.words else "")
        unset = [name for name in _SETTLED_BY_READING if getattr(sketch, name) == getattr(blank, name)]
        settled = sketch.but(**{name: getattr(Sketch.of(read), name) for name in unset}).problem()
        if settled and Sketch.of(settled) == Sketch.of(read):
            return read
    return tapped


def _unsaid(words: str, tapped: Problem | None) -> list[str]:
    if not tapped or not (said := _part(words)):
        return []
    lines = write_problem(tapped).splitlines()
    return [
        *(lines[seat] for seat in Compass if seat not in said.hands),
        *lines[3 + bool(tapped.talon and said.talon) :],
    ]


def _part(text: str) -> Draft | None:
    """What is read of a text that is sound, says something, and is not a whole problem."""
    try:
        read_problem(text)
    except ProblemError as error:
        part = error.draft
        says = part.hands or part.talon or part.discard or part.game is not GameKind.UNNAMED
        return part if error.incomplete and (says or part.declarer is not None or _tells_lead(part)) else None
    return None


def _tells_lead(part: Draft) -> bool:
    return (part.leader, part.lead_after, part.first_card) != (None, None, None)


def _bare_forms(sketch: Sketch) -> Iterator[str]:
    """What would make sense of cards without a seat, or of «Запад» alone."""
    question = sketch.asking or (sketch.question if sketch.cards_ready else None)
    if question in _ANSWERS:
        yield _ANSWERS[question]
    if sketch.asking or sketch.filling is None:
        return
    if sketch.filling == ASIDE:
        yield "Talon: {}" if sketch.talon else "Discard: {}"
    if (seat := sketch.filled_in if sketch.filling == ASIDE else sketch.filling) in tuple(Compass):
        yield f"{sketch.points[seat or 0].name.title()}: {{}}"


def _is_what_form_asks(form: str, part: Draft, sketch: Sketch) -> bool:
    conditions = [part.game is not GameKind.UNNAMED, part.declarer is not None, _tells_lead(part)]
    piles = {part.points[seat].name.title(): hand for seat, hand in part.hands.items()}
    piles |= {name: pile for name, pile in (("Talon", part.talon), ("Discard", part.discard)) if pile}
    if part.passed_over:
        return False
    if form in _ANSWERS.values():
        return not piles and conditions == [form == each for each in _ANSWERS.values()]
    name = form.partition(":")[0]
    if any(conditions) or list(piles) != [name]:
        return False
    # One card alone, such as 7♠, is likelier a contract.
    return len(piles[name]) == 2 if not part.hands else len(piles[name]) >= (TRICKS if sketch.filling == ASIDE else 2)


def _is_expected(part: Draft, sketch: Sketch) -> bool:
    answers = {"game": part.game is not GameKind.UNNAMED, "declarer": part.declarer is not None}
    answers["leader"] = _tells_lead(part)
    whole_hand = any(len(hand) >= sketch.size for hand in part.hands.values())  # «у меня ♠ Т К 7» is talk
    return whole_hand or bool(part.talon or part.discard) or answers.get(sketch.asking or "", False)


def _is_terse(form: str, text: str) -> bool:
    """Whether every word counts: «мизер» answers a question, and «опять мизер» does not."""
    words, whole = text.split(), _part(form.format(text))
    shorter = (words[:at] + words[at + 1 :] for at, word in enumerate(words) if not _FILLER.fullmatch(word))
    return len(words) <= _LONGEST_TERSE and all(_part(form.format(" ".join(rest))) != whole for rest in shorter)


def _making_room(sketch: Sketch, wanted: set[Point]) -> Sketch:
    """A North takes the place of a seat of which nothing has been said."""
    if wanted <= set(sketch.points):
        return sketch
    used = {sketch.points[seat] for seat in Compass if sketch.placed[seat] or seat in (sketch.declarer, sketch.leader)}
    if len(used | wanted) > len(Compass):
        raise ProblemError(ProblemFault.NO_SUCH_SEAT, text=min(wanted - used).name.title())
    points = sorted(sorted({*wanted, *sketch.points}, key=lambda point: point not in used | wanted)[: len(Compass)])
    moved: dict[int | None, int] = {seat: points.index(old) for seat, old in enumerate(sketch.points) if old in used}
    hands = {moved[seat]: sketch.placed[seat] for seat in Compass if seat in moved}
    placed = (*(hands.get(seat, "") for seat in Compass), sketch.placed[ASIDE])
    declarer, leader = moved.get(sketch.declarer), moved.get(sketch.leader)
    return sketch.but(seats=tuple(points), placed=placed, declarer=declarer, leader=leader)


def _with_cards(sketch: Sketch, hands: dict[int, Cards], talon: Cards, discard: Cards) -> Sketch:
    piles, aside = sketch.own_piles, discard or talon
    if len(talon) > 2 or len(discard) not in (0, 2):
        raise ProblemError(ProblemFault.BAD_TALON if len(talon) > 2 else ProblemFault.BAD_DISCARD)
    piles[:ASIDE] = (hands.get(seat, piles[seat]) for seat in Compass)
    held = [card for hand in piles[:ASIDE] for card in hand]
    if twice := [card for card in held if held.count(card) > 1]:
        raise ProblemError(ProblemFault.CARD_TWICE, card=twice[0])
    if aside:
        sketch = sketch.but(talon=not discard)
        if discard and sketch.player is not None and piles[sketch.player]:
            piles[sketch.player] += tuple(card for card in talon if card not in held)
        piles = [*(tuple(card for card in hand if card not in aside) for hand in piles[:ASIDE]), aside]
    elif set(piles[ASIDE]) & set(held):
        piles[ASIDE] = ()
    if any(len(hand) > TRICKS + 2 for hand in piles):
        west, east, south = map(len, piles[:ASIDE])
        raise ProblemError(ProblemFault.UNEQUAL_HANDS, west=west, east=east, south=south).among(sketch.points)
    sizes = sorted(min(len(hand), TRICKS) for hand in hands.values())
    size = sizes[len(sizes) // 2] if sizes and not any(sketch.placed[:ASIDE]) else sketch.size
    return sketch.holding(piles).but(size=size).moved_on()
