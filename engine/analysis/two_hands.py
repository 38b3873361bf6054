"""An all-pass between two open hands. The solver is for three; two are few enough to search plainly."""

from functools import cache

from engine.analysis.bits import beats, distinct, holdings, legal, members
from engine.cards import DECK, Card


class TwoHands:
    """Every figure is the leader's tricks from here on, with best play by both."""

    def __init__(self) -> None:
        self._fewest: dict[tuple[tuple[int, int], ...], int] = {}

    def leads(self, leader: int, follower: int) -> dict[Card, int]:
        return {DECK[lead]: max(self.replies(leader, follower, lead).values()) for lead in members(leader)}

    def replies(self, leader: int, follower: int, lead: int) -> dict[Card, int]:
        cards = members(legal(follower, lead >> 3, None))
        return {DECK[reply]: self._after(leader, follower, lead, reply) for reply in cards}

    def _after(self, leader: int, follower: int, lead: int, reply: int) -> int:
        leader, follower = leader ^ 1 << lead, follower ^ 1 << reply
        if beats(reply, lead, None):
            return leader.bit_count() - self._value(follower, leader)
        return 1 + self._value(leader, follower)

    def _value(self, leader: int, follower: int) -> int:
        if not leader:
            return 0
        key = tuple(sorted(map(_closed_up, holdings(leader), holdings(follower))))
        if key not in self._fewest:
            fewest = leader.bit_count()
            for lead in distinct(leader, leader | follower):
                most = 0
                for reply in distinct(legal(follower, lead >> 3, None), leader | follower):
                    most = max(most, self._after(leader, follower, lead, reply))
                    if most >= fewest:
                        break
                fewest = min(fewest, most)
            self._fewest[key] = fewest
        return self._fewest[key]


@cache
def _closed_up(first: int, second: int) -> tuple[int, int]:
    """Two holdings in a suit, without the gaps that neither fills."""
    ranks = list(members(first | second))
    own = sum(1 << place for place, rank in enumerate(ranks) if first >> rank & 1)
    return own, (1 << len(ranks)) - 1 - own
