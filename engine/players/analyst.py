"""The players that appraise their moves and make the first: which method serves which decision."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from engine.analysis.appraisal import Appraisal
from engine.analysis.sampling import Sampler, by_evidence, by_voids
from engine.analysis.thinking import Thinking
from engine.deal.board import Phase
from engine.deal.view import View
from engine.moves import Move
from engine.players import allpass, bidding, cardplay, declaring, defending, sharing
from engine.players.calls import look
from engine.players.offers import is_fair_offer

Method = Callable[[View, Thinking], list[Appraisal]]


class Decision(Enum):
    DARK = auto()
    BID = auto()
    SHARE = auto()
    DISCARD = auto()
    CONTRACT = auto()
    WHIST = auto()
    CARD = auto()
    ALLPASS = auto()

    @staticmethod
    def of(view: View) -> "Decision":
        if view.board.auction.invitation:
            return Decision.SHARE
        return Decision.DARK if look(view) else Decision.ALLPASS if view.board.allpass else _BY_PHASE[view.board.phase]


_BY_PHASE = {
    Phase.AUCTION: Decision.BID,
    Phase.DISCARD: Decision.DISCARD,
    Phase.DECLARE: Decision.CONTRACT,
    Phase.WHIST: Decision.WHIST,
    Phase.PLAY: Decision.CARD,
}


@dataclass(frozen=True, slots=True)
class Analyst:
    depth: float
    methods: Mapping[Decision, tuple[Method, Sampler]]

    def analyse(
        self, view: View, random: Random, effort: float, *, explains: bool = False, stand_in: bool = False
    ) -> list[Appraisal]:
        method, sampler = self.methods[Decision.of(view)]
        return method(view, Thinking(random, effort * self.depth, sampler, explains, stand_in))

    def compare(self, view: View, moves: tuple[Move, ...], random: Random) -> list[Appraisal]:
        """These moves in the same layouts, and in their own order, even if the player would not think of them."""
        method, sampler = self.methods[Decision.of(view)]
        weighed = method(view, Thinking(random, self.depth, sampler, explains=True, asked=moves))
        by_move = {appraisal.move: appraisal for appraisal in weighed}
        return [by_move[move] for move in moves]

    def move(self, view: View, random: Random, effort: float, stand_in: bool) -> Move:
        return self.analyse(view, random, effort, stand_in=stand_in)[0].move

    def accepts(self, view: View, tricks: tuple[int, ...], random: Random, effort: float) -> bool:
        return is_fair_offer(view, tricks, random, effort)


STRONG = Analyst(
    1.0,
    {
        Decision.DARK: (bidding.dark_calls, by_voids),
        Decision.BID: (bidding.calls_by_expected_whists, by_evidence),
        Decision.SHARE: (sharing.answers, by_evidence),
        Decision.DISCARD: (declaring.discards, by_evidence),
        Decision.CONTRACT: (declaring.contracts, by_evidence),
        Decision.WHIST: (defending.whist_calls, by_evidence),
        Decision.CARD: (cardplay.cards_by_solving, by_evidence),
        Decision.ALLPASS: (allpass.cards_by_rollouts, by_evidence),
    },
)
NORMAL = Analyst(
    0.06,
    {
        Decision.DARK: (bidding.dark_calls, by_voids),
        Decision.BID: (bidding.call_by_count, by_voids),
        Decision.SHARE: (sharing.answers, by_voids),
        Decision.DISCARD: (declaring.discards, by_voids),
        Decision.CONTRACT: (declaring.contracts, by_voids),
        Decision.WHIST: (defending.whist_calls, by_evidence),
        Decision.CARD: (cardplay.cards_by_solving, by_voids),
        Decision.ALLPASS: (allpass.card_by_policy, by_voids),
    },
)
