"""A tournament as it is stored, and a group's list of them."""

from typing import Literal

from bot.store.documents import Part, Stored
from bot.store.engine_values import StoredRules
from bot.tables.board_model import BoardResult, FixedBoard
from bot.tables.model import Language, Room, Stage, Tempo

ROUND_BOARDS = 3  # so that each player of a table deals once
MOST_BOARDS, MOST_ENTRANTS = 60, 60  # with more people, a round's tables would not fit one message


class Competitor(Part):
    user: int | None  # None once he is erased
    name: str = ""
    surname: str = ""
    language: Language | None = None
    withdrawn: bool = False

    @property
    def level(self) -> None:
        return None


class DrawnTable(Part):
    id: str
    seats: list[int | None]  # each one's entrant, by his place in the list; None for a computer
    results: list[BoardResult] = []  # empty until it has played all
    lost: bool = False  # its document was corrupt, so computers play it again for its people
    absentees: list[int] = []  # the entrants for whom a stand-in was still playing at its end


class TournamentRound(Part):
    boards: tuple[FixedBoard, ...]
    tables: list[DrawnTable]
    checked_at: float | None = None  # when each table was last seen to be there; None until they are opened
    given_up: list[int] = []  # the withdrawn entrants whose tables have been told
    announced_at: float | None = None  # when its standings were posted

    @property
    def played(self) -> bool:
        return all(table.results for table in self.tables)

    def table_of(self, entrant: int | None) -> DrawnTable | None:
        return next((table for table in self.tables if entrant is not None and entrant in table.seats), None)


class Tournament(Stored):
    """Every time is on the game clock."""

    kind = "tournament"
    format: Literal[1] = 1

    id: str
    room: Room
    language: Language
    opener: int | None
    rules: StoredRules
    tempo: Tempo  # its `deals` are the boards that each player is to play
    secret: str  # the boards and the draws come from it
    stage: Stage = "lobby"
    entrants: list[Competitor] = []
    rounds: list[TournamentRound] = []
    cut_to: int | None = None  # the last round, if it is to end early
    touched: float
    requests: list[int] = []  # the latest that were applied

    # Of its notice in the group, which takes the sign-ups and then shows each round's draw.
    edition: int = 1
    announced: int = 1  # the latest that should come as a new message
    posted: int = 0

    @property
    def key(self) -> str:
        return tournament_key(self.id)

    @property
    def active(self) -> bool:
        return self.stage in ("lobby", "playing")

    @property
    def round_count(self) -> int:
        return self.cut_to or -(-self.tempo.deals // ROUND_BOARDS)

    @property
    def played_rounds(self) -> list[TournamentRound]:
        """Those that every table has finished. Nothing of any other is told to anyone."""
        return [each for each in self.rounds if each.played]

    def entrant_of(self, user: int | None) -> int | None:
        return next((place for place, each in enumerate(self.entrants) if user and each.user == user), None)

    def plays(self, user: int | None) -> bool:
        return self.active and (own := self.entrant_of(user)) is not None and not self.entrants[own].withdrawn

    def reissue(self, anew: bool = False) -> None:
        self.edition += 1
        self.announced = self.edition if anew else self.announced


class GroupTournaments(Stored):
    """It is written before the tournament that it names, which may therefore be missing for a moment."""

    kind = "tournaments"
    format: Literal[1] = 1

    ids: list[str] = []  # oldest first; only the last can be open
    opened_by: int | None = None  # the request
    opened_at: float = 0


def tournament_key(tournament_id: str) -> str:
    return f"{Tournament.kind}:{tournament_id}"


def list_key(group: int) -> str:
    return f"{GroupTournaments.kind}:{group}"


def address(tournament_id: str, *words: object) -> str:
    """Of its dialog."""
    return "_".join(map(str, ("tournament", tournament_id, *words)))
