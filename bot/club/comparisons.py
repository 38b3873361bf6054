"""Members set against each other. Each of these is given a period's games one by one."""

from dataclasses import dataclass, field
from itertools import accumulate

from bot.club.games import Division, PlayedGame


@dataclass
class Rivalry:
    """Of the games that counted for both."""

    games: int = 0
    ahead: int = 0
    behind: int = 0
    own_whists: int = 0
    their_whists: int = 0


@dataclass
class HeadToHead:
    member: int
    rivals: dict[Division, dict[int, Rivalry]] = field(default_factory=dict)

    def take(self, game: PlayedGame) -> None:
        players = {each.counted: each for each in game.players if each.counted is not None}
        if not (own := players.pop(self.member, None)):
            return
        for member, other in players.items():
            rivalry = self.rivals.setdefault(game.division, {}).setdefault(member, Rivalry())
            rivalry.games += 1
            rivalry.ahead += own.place < other.place
            rivalry.behind += own.place > other.place
            rivalry.own_whists += own.result
            rivalry.their_whists += other.result


@dataclass
class RunningWhists:
    division: Division
    members: list[int]
    _results: list[tuple[float, list[int]]] = field(default_factory=list)

    def take(self, game: PlayedGame) -> None:
        if game.division == self.division:
            results = [sum(each.result for each in game.players if each.counted == member) for member in self.members]
            self._results.append((game.ended, results))

    def histories(self) -> list[list[int]]:
        """Each member's whists after every game, by date."""
        by_date = (results for _ended, results in sorted(self._results, key=lambda each: each[0]))
        return [list(accumulate(column)) for column in zip(*by_date, strict=True)]
