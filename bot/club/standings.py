"""League tables and personal figures, worked out from finished games."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.club.league import Figures, PlayedGame

_MODEL = PlackettLuce()
_RATING_SCALE = 40  # turns openskill's starting 25 into 1000


@dataclass
class Standing:
    name: str = ""
    games: int = 0
    wins: int = 0
    whists: int = 0
    figures: Figures = field(default_factory=Figures)
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)

    @property
    def rating(self) -> int:
        return round(self.skill.mu * _RATING_SCALE)


def standings(games: Iterable[PlayedGame]) -> dict[int, Standing]:
    """By user, the best rating first. Computers and erased people count as newcomers in every game."""
    table: dict[int, Standing] = {}
    for game in sorted(games, key=lambda game: game.ended):
        rows = [table.setdefault(player.user, Standing()) if player.user else Standing() for player in game.players]
        results = [float(player.result) for player in game.players]
        rated = _MODEL.rate([[row.skill] for row in rows], scores=results)
        for row, player, (skill,) in zip(rows, game.players, rated, strict=True):
            row.name, row.skill = player.name, skill
            row.games += 1
            row.wins += player.result == max(results) > 0
            row.whists += player.result
            row.figures = Figures(**{name: count + getattr(player.figures, name) for name, count in row.figures})
    return dict(sorted(table.items(), key=lambda item: -item[1].rating))
