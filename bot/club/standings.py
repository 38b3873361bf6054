"""Running totals and ratings, to which games are added one by one."""

from fractions import Fraction
from math import inf
from statistics import fmean
from typing import Literal

from openskill.models import PlackettLuce

from bot.club.games import Division, Figures, PlayedGame
from bot.store.documents import Part

_MODEL = PlackettLuce()
_RATING_SCALE = 40  # turns the starting 25 into 1000
FULL_GAME = 20  # deals: about a pulka to 10

Order = Literal["whists", "deal", "rating"]
"""By whists, by whists a deal, or by rating."""


class Standing(Part):
    games: int = 0
    wins: int = 0
    whists: int = 0
    deals: int = 0  # of the games that know their number
    deals_whists: int = 0  # of the same games
    took_back: int = 0  # the games in which moves were taken back against computers
    figures: Figures = Figures()
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(self.mu * _RATING_SCALE)

    @property
    def whists_a_deal(self) -> Fraction | None:
        return Fraction(self.deals_whists, self.deals) if self.deals else None

    def measure(self, order: Order) -> Fraction | float:
        if order == "deal":
            return -inf if self.whists_a_deal is None else self.whists_a_deal
        return self.whists if order == "whists" else self.rating


Standings = dict[Division, dict[int, Standing]]
"""By member."""


class Placing(Part):
    place: int  # from 1; those who tie share it
    member: int
    standing: Standing


class Season(Part):
    """A closed one. Its podium stays as it was then, whatever becomes of its games."""

    name: str
    closed: float
    order: Order
    division: Division
    podium: list[Placing]

    def agrees_with(self, standings: Standings) -> bool:
        return all(standings.get(self.division, {}).get(each.member) == each.standing for each in self.podium)


def ranked(rows: dict[int, Standing], order: Order) -> list[Placing]:
    best = sorted(rows, key=lambda member: -rows[member].measure(order))
    measures = [rows[member].measure(order) for member in best]
    return [
        Placing(place=1 + measures.index(measure), member=member, standing=rows[member])
        for member, measure in zip(best, measures, strict=True)
    ]


def main_division(standings: Standings) -> Division:
    """Games with computers decide nothing where people have played among themselves."""
    return "computers" if standings.get("computers") and not standings.get("people") else "people"


def weight(played: int | None, deals: int | None, pool_closed: bool) -> float:
    """How far a game moves the rating of one who played so many of its deals."""
    if played is None:
        return 1
    return min(1, played / min(FULL_GAME, deals if pool_closed and deals else FULL_GAME))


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
                deals=row.deals + (player.deals or 0),
                deals_whists=row.deals_whists + (player.result if player.deals else 0),
                took_back=row.took_back + game.took_back,
                figures=Figures(**{name: count + getattr(player.figures, name) for name, count in row.figures}),
                mu=row.mu + player.weight * change,
                sigma=(1 - player.weight) * row.sigma + player.weight * skill.sigma,
            )
