"""Who sat where in each deal of a game whose players have changed, and who waits to sit down."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.store.documents import Part
from bot.tables.model import Preferences, Seat
from engine.rules import Rules
from engine.score.fourth import with_blank_seat
from engine.score.portions import Portion, in_turn, portions
from engine.score.sheet import Sheet


class Handover(Part):
    """A substitute has taken the leaver's seat."""

    from_deal: int
    seat: int  # as the seats are numbered now
    leaver: Seat
    exact: tuple[int, int]  # the seat's result until then, as a fraction
    whole: int

    @property
    def so_far(self) -> Portion:
        return Portion(self.seat, Fraction(*self.exact), self.whole)


class Fourth(Part):
    """Earlier deals number their three seats as if his were not there."""

    from_deal: int
    seat: int


class Newcomer(Part):
    """He has asked for a seat, and is voted on once the deal in progress is over."""

    owner: Seat
    preferences: Preferences
    takes: int | None  # a vacated seat; none for a fourth
    token: str
    asked_at: float | None = None  # when the interval began
    confirmed: bool = False  # by himself
    agreed: list[int] = []  # seats


@dataclass(frozen=True, slots=True)
class Lineup:
    seats: tuple[Seat, ...]
    handovers: tuple[Handover, ...] = ()
    fourth: Fourth | None = None

    @property
    def everyone(self) -> tuple[Seat, ...]:
        """In the order of their portions: by seat, and then the leavers."""
        return (*self.seats, *(each.leaver for each in self.handovers))

    @property
    def handed_over(self) -> tuple[Portion, ...]:
        return tuple(each.so_far for each in self.handovers)

    @property
    def leavers_portions(self) -> tuple[Portion, ...]:
        return tuple(in_turn(self.handed_over))

    def portions(self, sheet: Sheet, rules: Rules) -> tuple[Portion, ...]:
        """`everyone`'s own results."""
        return portions(sheet.results(rules), self.handed_over)

    def places_in(self, seat: int) -> list[int]:
        """Of all who have had that seat, the latest first."""
        leavers = [len(self.seats) + at for at, each in enumerate(self.handovers) if each.seat == seat]
        return [seat, *reversed(leavers)]

    def widened(self, sheet: Sheet) -> Sheet:
        """One from before the fourth came gets his blank columns, so that its seats are today's."""
        return with_blank_seat(sheet, self.fourth.seat) if self.fourth and len(sheet.pool) < len(self.seats) else sheet

    def place_of(self, user: int | None) -> int | None:
        """Among `everyone`."""
        return next((place for place, owner in enumerate(self.everyone) if user and owner.user == user), None)

    def seat_of(self, user: int | None) -> int | None:
        place = self.place_of(user)
        return place if place is not None and place < len(self.seats) else None

    def in_deal(self, number: int) -> "Lineup":
        seats = list(self.seats)
        for later in reversed([each for each in self.handovers if each.from_deal > number]):
            seats[later.seat] = later.leaver
        earlier = [each for each in self.handovers if each.from_deal <= number]
        if not self.fourth or self.fourth.from_deal <= number:
            return Lineup(tuple(seats), tuple(earlier), self.fourth)
        del seats[self.fourth.seat]
        renumbered = (each.model_copy(update={"seat": self.seat_in(number, each.seat)}) for each in earlier)
        return Lineup(tuple(seats), tuple(renumbered))

    def seat_in(self, number: int, seat: int) -> int:
        """What today's seat was called in that deal."""
        return seat - bool(self.fourth and number < self.fourth.from_deal and seat > self.fourth.seat)

    def spell(self, place: int, deals: int) -> tuple[int, range]:
        """The seat of one of `everyone`, and which of so many deals he played in it."""
        leaving = place - len(self.seats)
        seat = place if leaving < 0 else self.handovers[leaving].seat
        before: Sequence[Handover] = self.handovers if leaving < 0 else self.handovers[:leaving]
        starts = [each.from_deal for each in (*before, self.fourth) if each and each.seat == seat]
        return seat, range(max(starts, default=1), deals + 1 if leaving < 0 else self.handovers[leaving].from_deal)
