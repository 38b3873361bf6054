"""Running totals and ratings, to which games are added one by one."""

from statistics import fmean

from openskill.models import PlackettLuce

from bot.club.games import Division, Figures, PlayedGame
from bot.store.documents import Part

_MODEL = PlackettLuce()
_RATING_SCALE = 40  # turns the starting 25 into 1000


class Standing(Part):
    games: int = 0
    wins: int = 0
    whists: int = 0
    took_back: int = 0  # the games in which moves were taken back against computers
    figures: Figures = Figures()
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(self.mu * _RATING_SCALE)


Standings = dict[Division, dict[int, Standing]]
"""By member."""


def tally(standings: Standings, game: PlayedGame) -> None:
    """A standing is replaced and never changed, so a copy of the dictionaries is a copy of all."""
    division = standings.setdefault(game.division, {})
    before = [(division.get(each.counted) if each.counted is not None else None) or Standing() for each in game.players]
    ranks = [float(player.place) for player in game.players]
    rated = [skill for (skill,) in _MODEL.rate([[_MODEL.rating(row.mu, row.sigma)] for row in before], ranks=ranks)]
    changes = [skill.mu - row.mu for skill, row in zip(rated, before, strict=True)]
    for player, row, skill in zip(game.players, before, rated, strict=True):
        if player.counted is not None:
            # Left to itself, openskill moves those who tie by different amounts.
            change = fmean(each for each, rank in zip(changes, ranks, strict=True) if rank == player.place)
            division[player.counted] = Standing(
                games=row.games + 1,
                wins=row.wins + game.won_by(player),
                whists=row.whists + player.result,
                took_back=row.took_back + game.took_back,
                figures=Figures(**{name: count + getattr(player.figures, name) for name, count in row.figures}),
                mu=row.mu + change,
                sigma=skill.sigma,
            )
