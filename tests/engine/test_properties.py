"""Seeded random games under random options."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from engine.deal.deal import Deal
from engine.deal.layout import Layout
from engine.records.record import DealRecord, Record
from engine.records.replay import score_record
from engine.records.text import write_record
from engine.rules import Rules
from engine.score.entries import earnings
from engine.score.series import Series
from engine.score.sheet import Sheet, whole
from tests.support.deals import random_move, random_rules, visible

GAMES_A_BATCH = 250


def play_out(deal, random):
    while not deal.over:
        deal = deal.after(random_move(deal, random))
    return deal


def check_deal(deal, sheet):
    terms, outcome = deal.board.terms, deal.outcome
    rules = terms.rules
    assert outcome.tricks is None or sum(outcome.tricks) == 10
    earned, written = earnings(terms, outcome), sheet.plus(sheet.entries(terms, outcome))
    results = written.results(rules)
    assert sum(results) == 0 == sum(whole(results))
    assert results == sheet.plus(earned).results(rules), "help changes no result"
    assert results == replace(written, mountain=tuple(up + 7 for up in written.mountain)).results(rules)
    assert results == replace(written, pool=tuple(pool + 7 for pool in written.pool)).results(rules)
    assert not rules.traits.closes_pools or max(written.pool) <= rules.target
    if outcome.calls and outcome.tricks and (rules.six_split, rules.high_responsibility) == ("capped", "second"):
        shortfall = max(0, outcome.contract.quota - 10 + outcome.tricks[outcome.declarer])
        fines = sum(entry.amount for entry in earned if entry.column == "mountain" and entry.seat != outcome.declarer)
        rate = Fraction(outcome.contract.value * rules.traits.rate, 2 if rules.whister_penalty == "half" else 1)
        excused = str(outcome.contract) == "6s" and rules.stalingrad and not rules.stalingrad_fines
        assert fines == (not excused) * shortfall * rate * outcome.multiplier
    if outcome.shared:
        alone = earnings(terms, replace(outcome, shared=False))[0]
        assert set(earned) == {
            alone._replace(seat=seat, amount=alone.amount / 2) for seat in (alone.seat, terms.dealer)
        }
    if deal.board.auction.dealer_looked and outcome.calls:
        assert outcome.calls[terms.dealer] is None
    return written


@pytest.mark.parametrize("batch", range(8))
def test_random_games_keep_the_invariants_and_replay_from_their_records(batch):
    for seed in range(batch * GAMES_A_BATCH, (batch + 1) * GAMES_A_BATCH):
        random = Random(seed)
        rules, players = (random_rules(random), random.randint(2, 4)) if seed % 4 else (Rules(target=2), 3)
        series, sheet, deals = Series.start(players, random.randrange(players)), Sheet.blank(players), []
        while not sheet.closed(rules) and len(deals) < (12 if seed % 25 == 1 else 3):
            terms = series.terms(rules)
            deal = play_out(Deal.start(terms, Layout.shuffled(terms, random)), random)
            sheet = check_deal(deal, sheet)
            series = series.after(rules, deal.outcome)
            deals.append(DealRecord.of(deal))
        if seed % 5 == 1:
            summaries = [deal.model_copy(update={"moves": None}) for deal in deals]
            for written in (deals, summaries):
                record = Record(rules=rules, players=tuple("ABCD"[:players]), deals=written)
                assert score_record(write_record(record)).sheet == sheet, seed


def hidden_from(deal, viewer):
    board, declarer = deal.board, deal.board.declarer
    view = deal.view(viewer)
    places = [deal.hands[seat] for seat, hand in enumerate(view.hands) if hand is None]
    if viewer != declarer:
        places.append(deal.discard)
    if not board.talon_taken:
        places.append(deal.layout.talon[len(view.talon) :])
    shown = view.talon + view.misere_cards + view.misere_discard
    return [card for place in places for card in place if card not in shown]


@pytest.mark.parametrize("seed", range(4))
def test_a_view_is_the_same_however_the_hidden_cards_lie(seed):
    random = Random(seed)
    for _ in range(40):
        players = random.randint(2, 4)
        deal = Deal.shuffled(random_rules(random), random, players)
        while not deal.over:
            viewer = random.choice([None, *range(players)])
            hidden = hidden_from(deal, viewer)
            swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

            def moved(cards, swap=swap):
                return tuple(swap.get(card, card) for card in cards)

            layout = Layout(tuple(map(moved, deal.layout.hands)), moved(deal.layout.talon))
            other = replace(deal, layout=layout, hands=tuple(map(moved, deal.hands)), discard=moved(deal.discard))
            assert other.view(viewer) == deal.view(viewer)
            declarer = deal.board.declarer
            if viewer == deal.board.terms.sitting_out is not None:
                looked_at = {move.seat for move in deal.moves if move.verb == "peek"}
                assert len(looked_at) <= 1
                assert visible(deal, viewer) <= visible(deal, None) | looked_at
            elif deal.board.phase == "auction":
                assert visible(deal, viewer) <= {viewer}
            if declarer not in (None, viewer) and not deal.board.misere:
                assert deal.view(viewer).hands[declarer] is None
            deal = deal.after(random_move(deal, random))
