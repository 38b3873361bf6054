"""Records as long as the bot can write."""

from random import Random

from engine.contracts import LADDER
from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.moves import Move, Verb
from engine.records.record import DealRecord, RaisedTarget, Record, WrittenEntry
from engine.rules import MAX_TARGET, Rules
from engine.score.game import Game

RULES = Rules(convention="classic", target=1, opening_rounds=0, no_talon_bids=True, talon_bonus=True)
NAMES = tuple(f"🤖{'Ж' * 130} ({seat})" for seat in range(4))  # a first name and a surname of 64 letters each
# No deal writes more than this: a mountain, a pool and help in each column, and whists on each other player.
MOST_ENTRIES = 4 * 3 + 4 * 3


def as_filed(game, deal, stand_ins=()):
    entries = tuple(map(WrittenEntry.of, game.entries(deal.outcome)))
    proof = {"hash": deal.layout.hash("0" * 32), "salt": "0" * 32, "stand_ins": stand_ins, "entries": entries}
    return DealRecord.of(deal).model_copy(update=proof)


def longest_deal():
    """Every step of the ladder is bid and held in the dark, and every hand is then laid open."""
    game = Game.start(RULES, 4, 3)
    deal = Deal.start(game.terms, Layout.shuffled(game.terms, Random(1))).after("dark bid 6s", "dark bid 6c", "pass")
    for bid in LADDER[2:]:
        if not bid.contract.misere:
            deal = deal.after("dark hold", Move(Verb.BID, bid=bid, dark=True))
    deal = deal.after("dark hold", "look 0", "look 1")
    while not deal.over:
        shows = [show for seat in range(3) if not deal.refusal(show := Move(Verb.SHOW, seat=seat))]
        deal = deal.after(*shows or [max(deal.legal_moves, key=lambda move: len(str(move)))])
    widest = WrittenEntry(column="mountain", seat=0, amount="-1234567.25", reason="talon")
    written = as_filed(game, deal, (0, 1, 2, 3))
    whists = widest.model_copy(update={"column": "whists", "on": 1})
    return written.model_copy(update={"entries": (widest, whists) * (MOST_ENTRIES // 2)})


def longest_record(deals):
    raised = tuple(RaisedTarget(from_deal=deals, target=target) for target in range(2, MAX_TARGET + 1))
    return Record(rules=RULES, players=NAMES, targets=raised, stopped=True, deals=(longest_deal(),) * deals)


def random_deals(rules, players, count, seed=1):
    random, game = Random(seed), Game.start(rules, players, 0)
    for _ in range(count):
        deal = Deal.start(game.terms, Layout.shuffled(game.terms, random))
        while not deal.over:
            deal = deal.after(random.choice(deal.legal_moves[: random.choice((1, 3, 99))]))
        yield as_filed(game, deal)
        game = game.after(deal.outcome)
