"""The lessons' deals and scripts. The learner is seat 0, and the words are in `display/lessons.py`."""

from dataclasses import dataclass
from itertools import combinations

from bot.tables.commands import OpenPractice
from bot.tables.model import Seat, Totals
from bot.tables.table import Practice, Script
from engine.contracts import Contract
from engine.moves import Verb
from engine.rules import Rules
from engine.score.entries import Outcome
from engine.score.game import Game
from engine.score.series import Series
from engine.score.sheet import Sheet

LEARNER = 0
ADDRESS, LAST_GAME = "learn", "game"  # of the course's dialog, and in place of a lesson's key
RULES = Rules(convention="sochi", target=10)


@dataclass(frozen=True, slots=True)
class Lesson:
    key: str
    hands: tuple[str, str, str]
    talon: str
    dealer: int
    given: str  # the moves made before it begins, parted by commas
    script: tuple[str, ...]  # `>` marks the learner's decisions, and `|` parts moves that serve alike
    tricks: tuple[int, int, int] | None = None  # in the end, where the script stops in mid-play
    totals: Totals | None = None

    def opening(self) -> OpenPractice:
        steps = tuple(tuple(step.removeprefix("> ").split("|")) for step in self.script)
        practice = Practice(
            series=self.game.series,
            hands=self.hands,
            talon=self.talon,
            moves=tuple(self.given.split(", ")) if self.given else (),
            totals=self.totals,
            back=ADDRESS,
            script=Script(lesson=self.key, steps=steps, tricks=self.tricks),
        )
        return OpenPractice(RULES, practice, (Seat(level="easy"), Seat(level="easy")), LEARNER)

    def decision_at(self, step: int) -> int:
        """The number of the learner's decision that is due, or else of his last."""
        return sum(each.startswith(">") for each in self.script[: step + 1]) - 1

    @property
    def game(self) -> Game:
        """As it stands before the deal."""
        return Game(RULES, self.totals.sheet if self.totals else Sheet.blank(3), Series.start(3, self.dealer))

    def after(self, contract: str, *tricks: int, declarer: int = LEARNER, whister: int | None = None) -> Game:
        """As it would stand, had the deal ended so."""
        calls = [None if seat == declarer else Verb.WHIST if seat == whister else Verb.PASS for seat in range(3)]
        return self.game.after(
            Outcome(declarer, Contract.parse(contract), None if whister is None else (*calls,), tricks)
        )


def _play(cards: str) -> str:
    return "|".join(f"play {card}" for card in cards.split())


def _discard(cards: str) -> str:
    return "|".join(f"discard {one} {other}" for one, other in combinations(cards.split(), 2))


_SEVEN_HEARTS = ("Js 7s 9c 8c Ad Ah Kh Qh Jh 8h", "As Ks 8s Ac Kc Qc Qd Jd Td 9d", "Qs Ts 9s Jc Tc 8d 7d Th 9h 7h")

_LESSONS = (
    Lesson(
        "tricks",
        ("As Ks Qs 7s Ac 8d 7d Ah 9h 8h", "Js Ts Kc Qc 7c Ad Kd Kh Qh Jh", "9s 8s Jc 9c 8c Qd Jd Td 9d Th"),
        talon="Tc 7h",
        dealer=2,
        given="bid 6s, pass, pass, discard Tc 7h, declare 6s, whist, whist",
        script=(
            *("> play Ac", "play 7c", "play 8c"),
            *("> " + _play("7d 8d"), "play Ad", "play 9d"),
            *("play Kd", "play Td", "> " + _play("7d 8d")),
            *("play Kc", "play 9c", "> play 7s"),
            *("> " + _play("As Ks Qs"), "play Ts", "play 8s"),
        ),
        tricks=(6, 4, 0),
    ),
    Lesson(
        "auction",
        _SEVEN_HEARTS,
        talon="Kd 7c",
        dealer=2,
        given="",
        script=("> bid 6s", "bid 6c", "pass", "> hold", "bid 6d", "> bid 6h|hold", "pass"),
    ),
    Lesson(
        "talon",
        _SEVEN_HEARTS,
        talon="Kd 7c",
        dealer=2,
        given="bid 6s, bid 6c, pass, hold, bid 6d, bid 6h, pass",
        script=("> " + _discard("Js 7s 9c 8c 7c"), "> declare 7h", "whist", "pass", "closed"),
        tricks=(7, 3, 0),
    ),
    Lesson(
        "whist",
        ("As Ts 9s 8s 7s Ac Kc 9c Th 9h", "Js Qc Jc Tc 8d 7d Ah Kh Qh Jh", "Ks Qs 8c 7c Ad Kd Qd Jd Td 9d"),
        talon="8h 7h",
        dealer=2,
        given="pass, pass, bid 6s, discard 7h 8h, declare 6d",
        script=(
            *("> whist", "pass", "> open"),
            *("> play As", "play Js", "play Qs"),
            *("> " + _play("Ts 9s 8s 7s"), "> " + _play("8d 7d"), "play Ks"),
        ),
        tricks=(3, 1, 6),
    ),
    Lesson(
        "misere",
        ("9s 8s 7s Jc 9c 7c 8d 7d Qh 7h", "Ks Js Ts Kc Qc 8c Ad Td Kh Th", "As Qs Tc Kd Qd Jd 9d Ah Jh 9h"),
        talon="Ac 8h",
        dealer=0,
        given="pass, pass",
        script=(
            *("> bid misere", "> discard Ac Qh"),
            *("play Qc", "play Tc", "> play Jc"),
            *("play 8c", "play Ah", "> play 7c"),
        ),
        tricks=(0, 5, 5),
    ),
    Lesson(
        "allpass",
        ("Qs 9s 8s 7s Ac Kc Jd 9d 8d 7d", "Ks Js Qc 9c 7c Ad Td Kh Th 8h", "As Jc Tc 8c Kd Qd Ah Qh Jh 9h"),
        talon="Ts 7h",
        dealer=0,
        given="pass, pass",
        script=(
            "> pass",
            *("play Js", "play As", "> play Qs"),
            *("play Kh", "play Qh", "> " + _play("Ac Kc")),
            *("play 7c", "play Jc", "> " + _play("Ac Kc")),
            *("> " + _play("9d 8d 7d 9s 8s 7s"), _play("Ad Ks"), "play Kd"),
        ),
        tricks=(1, 4, 5),
    ),
    Lesson(
        "score",
        ("As Ks Ac Kc Qc Jc 8c 8d 9h 8h", "Qs Js 7s Tc Ad Kd 9d Ah Jh Th", "Ts 9s 8s 9c 7c Qd Jd Td Kh Qh"),
        talon="7d 7h",
        dealer=0,
        given="pass, pass",
        script=("> bid 6s|bid 6c", "> " + _discard("8d 7d 9h 8h 7h"), "> declare 7c", "whist", "pass", "closed"),
        tricks=(7, 3, 0),
        totals=Totals(pool=[6, 10, 10], mountain=[2, 8, 5], whists=[[0, 12, 8], [4, 0, 6], [10, 14, 0]]),
    ),
)
COURSE = {lesson.key: lesson for lesson in _LESSONS}
