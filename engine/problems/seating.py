"""Puts hands in their seats, whatever they were called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.problems.problem import USUAL_POINTS, Assumption, Compass, Point, Points, ProblemError, ProblemFault
from engine.problems.scanning import Scan, WrittenHand
from engine.problems.vocabulary import HANDS, POINT_NAMES, Centre, Name, Nth, Side
from engine.spelling import any_of, meaning

_POINT = rf"\b{any_of(POINT_NAMES)}\b"
_MY_POINT = re.compile(
    r"\b(?:я|i|i'm)(?:[ -]+(?:am|was|sit|sat|sitting|play|playing|as|сижу|сидела?|играю|играла?|была?|на|за)\b){0,3}"
    rf"[ -]+({_POINT})|({_POINT})[ (-]+(?:это )?(?:я|me)(?:\)|$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class SeatPlan:
    hands: dict[Compass, WrittenHand] = field(default_factory=dict)
    points: Points = USUAL_POINTS
    named: dict[Name, Compass] = field(default_factory=dict)
    by_compass: bool = False  # the text calls seats West, East and so on
    numbered: bool = False  # «вторая рука» is the name of a seat, and not a place in the first trick
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def first_hand(self) -> Compass | None:
        """The hand that is headed «первая рука», and not just "1"."""
        return next((seat for seat, hand in self.hands.items() if meaning(hand.label, HANDS) is Nth.FIRST), None)

    @property
    def south(self) -> Compass | None:
        """Who plays unless the text says otherwise: the writer, or South."""
        if Centre.ME in self.named:
            return self.named[Centre.ME]
        return self.seat_of(Point.SOUTH) if self.by_compass else None

    def seat_of(self, name: Name | None) -> Compass | None:
        if isinstance(name, Point):
            return Compass(self.points.index(name)) if name in self.points else None
        if name is None or name in self.named:
            return None if name is None else self.named[name]
        if isinstance(name, Nth):
            return Compass(name.value) if self.numbered else None
        if isinstance(name, Side):
            me = self.named.get(Centre.ME, None if self.hands else Compass.SOUTH)
            return None if me is None else me.after(name.value)
        return self.seat_of(Point.SOUTH) if name is Centre.ME and (self.by_compass or not self.hands) else None


def seat_hands(found: Scan) -> SeatPlan:
    prose, names = "\n".join(found.title + found.prose), [name for hand in found.hands for name in hand.names]
    headed = [name for name in names if isinstance(name, Point)]
    spoken = [point for word in re.findall(_POINT, prose, re.I) if (point := meaning(word, POINT_NAMES)) is not None]
    seating = SeatPlan(points=_points(found.hands, headed, spoken), by_compass=bool(headed or spoken))
    seating.numbered = not headed and (any(isinstance(name, Nth) for name in names) or not (names or spoken))
    try:
        for seat, hand in _places(found.hands, seating):
            if seat in seating.hands:
                raise ProblemError(ProblemFault.HAND_TWICE, seat=seat)
            seating.hands[seat] = hand
            seating.named |= {name: seat for name in hand.names if not isinstance(name, Point)}
    except ProblemError as error:
        raise error.among(seating.points) from None
    if (mine := _MY_POINT.search(prose)) and (
        me := seating.seat_of(meaning(mine[1] or mine[2], POINT_NAMES))
    ) is not None:
        seating.named.setdefault(Centre.ME, me)
    return seating


def _points(hands: list[WrittenHand], headed: list[Point], spoken: list[Point]) -> Points:
    """The three that head the hands. Where fewer do, those that the prose names, and then the usual ones."""
    if len(set(headed)) > 3 or (len(hands) > 3 and len(set(headed)) == len(headed)):
        raise ProblemError(ProblemFault.FOUR_HANDS)
    first, second, third = sorted([*dict.fromkeys([*headed, *spoken, *USUAL_POINTS])][:3])
    return first, second, third


def _places(hands: list[WrittenHand], seating: SeatPlan) -> Iterator[tuple[Compass, WrittenHand]]:
    """Compass names decide, or else numbers. Left and right go by the hand between them, the rest by their order."""

    def called(kind: type) -> list[tuple[Name, WrittenHand]]:
        return [(name, hand) for hand in left() for name in hand.names if isinstance(name, kind)]

    def left() -> list[WrittenHand]:
        return [hand for hand in hands if all(hand is not seated for seated in seating.hands.values())]

    for name, hand in called(Point) or called(Nth):
        yield Compass(seating.points.index(name) if isinstance(name, Point) else Nth(name).value), hand
    if seating.numbered and seating.hands:
        seating.assumptions.append(Assumption.HANDS_IN_ORDER)
    if not seating.hands and (centres := called(Centre)):
        yield Compass.SOUTH, centres[0][1]
        if centres[0][0] is Centre.ME and seating.points == USUAL_POINTS:
            seating.assumptions.append(Assumption.ME_SOUTH)
    centre = next(iter(seating.hands), Compass.SOUTH)
    for name, hand in called(Side) if len(seating.hands) < 2 else ():
        yield centre.after(Side(name).value), hand
    if rest := left():
        if not seating.hands or (len(rest) > 1):
            seating.assumptions.append(Assumption.CLOCKWISE if seating.hands else Assumption.HANDS_IN_ORDER)
        seat, anchor = next(iter(seating.hands.items()), (Compass.SOUTH, hands[-1]))
        after = next(at for at, hand in enumerate(hands) if hand is anchor) + 1
        for hand in (hand for hand in hands[after:] + hands[:after] if any(hand is each for each in rest)):
            seat = next((seat.after(step) for step in (1, 2, 3) if seat.after(step) not in seating.hands), seat)
            yield seat, hand
