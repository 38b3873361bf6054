"""What carries over from one deal to the next: the dealer, the run of all-passes, and Classic's bombs."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.rules import Rules
from engine.score.entries import Outcome
from engine.terms import Terms

_MAX_REDEALS = 3


class BombNews(NamedTuple):
    seat: int
    factor: int
    what: Literal["earned", "spent", "kept"]


@dataclass(frozen=True, slots=True)
class Series:
    dealer: int
    bombs: tuple[tuple[int, ...], ...]  # by seat, oldest first
    deals: int = 0
    allpasses: int = 0
    dark_allpasses: int = 0
    redeals: int = 0

    @staticmethod
    def start(players: int, dealer: int) -> "Series":
        return Series(dealer, ((),) * players)

    def terms(self, rules: Rules) -> Terms:
        players = len(self.bombs)
        bombs = tuple(own[0] if own else 1 for own in self.bombs)
        compulsory = self.deals < rules.opening_rounds * players
        return Terms(rules, players, self.dealer, self.allpasses, self.dark_allpasses, bombs, compulsory)

    def after(self, rules: Rules, outcome: Outcome) -> "Series":
        terms, dark_passers = self.terms(rules), outcome.dark_passers
        moved_on = Series((self.dealer + 1) % terms.players, self.bombs, self.deals + 1, self.allpasses)
        if outcome.contract:
            made = not outcome.undertricks
            bombs = tuple(own[1:] if made and seat == outcome.declarer else own for seat, own in enumerate(self.bombs))
            return replace(moved_on, bombs=bombs, allpasses=0 if made or rules.series_ends == "any" else self.allpasses)
        earners = (*dark_passers, terms.sitting_out) if dark_passers else ()
        bombs = tuple((*own, outcome.multiplier) if seat in earners else own for seat, own in enumerate(self.bombs))
        if terms.compulsory:
            return replace(moved_on, bombs=bombs)
        darks = self.dark_allpasses + 1 if dark_passers else 0
        following = replace(moved_on, bombs=bombs, allpasses=self.allpasses + 1, dark_allpasses=darks)
        if rules.traits.dark_calls and self.redeals < _MAX_REDEALS:
            return replace(following, dealer=self.dealer, redeals=self.redeals + 1)
        return following

    def bomb_news(self, rules: Rules, outcome: Outcome) -> tuple[BombNews, ...]:
        """What the next deal does to the bombs if it ends this way."""
        news = []
        for seat, (before, after) in enumerate(zip(self.bombs, self.after(rules, outcome).bombs, strict=True)):
            if len(after) > len(before):
                news.append(BombNews(seat, after[-1], "earned"))
            elif before and seat == outcome.declarer:
                news.append(BombNews(seat, before[0], "kept" if after == before else "spent"))
        return tuple(news)
