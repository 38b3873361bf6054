"""Who may do what, and that a view offers exactly that."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from bot.tables import commands, options
from bot.tables.proposals import RaiseTarget, TakeBreak
from bot.tables.refusals import Why
from bot.tables.view_json import view_json
from engine.cards import Card
from engine.errors import IllegalMoveError, Rule
from engine.moves import Move
from engine.records.record import LONGEST_GAME
from tests.support.bare_table import ADMIN, STRANGER, BareTable
from tests.support.secrecy import may_see


def test_only_the_opener_changes_the_rules_and_only_in_the_lobby():
    table, ten = BareTable(start=False), commands.ChangeRules(options.read("target=10"))
    assert [table.refusal(user, ten) for user in (2, STRANGER)] == [Why.OPENER_ONLY] * 2
    assert table.do(1, ten).table.rules.target == 10
    assert table.do(2, commands.Go()).refusal(1, ten) is Why.STARTED


def test_the_opener_who_leaves_hands_the_lobby_on_and_the_last_one_closes_it():
    table = BareTable(people=2, computers=1, start=False)
    assert table.do(1, commands.Leave()).table.opener == 2
    assert table.do(2, commands.Leave()).table.stage == "cancelled"


@pytest.mark.parametrize("closer", [1, ADMIN])
def test_a_lobby_is_closed_by_its_opener_or_an_admin(closer):
    table = BareTable(start=False)
    assert table.refusal(2, commands.Stop()) is Why.OPENER_OR_ADMIN
    assert table.do(closer, commands.Stop()).table.stage == "cancelled"


def test_a_doubled_request_for_a_computer_seats_one():
    table = BareTable(people=1, start=False).do(1, commands.AddComputer("easy", seen=0))
    assert table.refusal(1, commands.AddComputer("easy", seen=0)) is Why.STALE


def test_a_move_answers_one_turn_and_is_its_players_alone():
    table = BareTable()
    first = commands.MakeMove(table.turn, Move.parse("pass"))
    assert [table.refusal(user, first) for user in (2, STRANGER)] == [Why.NOT_YOUR_TURN, Why.NOT_SEATED]
    assert table.do(1, first).refusal(2, first) is Why.STALE


def test_only_the_player_on_turn_learns_why_a_card_is_refused():
    table, heart = BareTable().declare("6s", "whist", "whist", "play Ad"), commands.TryCard(Card.parse("Kh"))
    assert table.refusal(3, heart) is Why.NOT_YOUR_TURN
    with pytest.raises(IllegalMoveError, match=Rule.MUST_TRUMP):
        table.do(2, heart)


def test_a_view_offers_moves_to_the_player_on_turn_and_none_on_a_break():
    table = BareTable()
    assert [len(table.view(user).allowed(commands.MakeMove)) for user in (1, 2, None)] == [27, 0, 0]
    table.each((1, 2, 3), commands.Propose(TakeBreak()))
    assert not table.view(1).allowed(commands.MakeMove)
    assert commands.Resume() in table.view(1).may


@pytest.mark.parametrize(("played", "stage", "why"), [(-2, "playing", None), (-1, "finished", "length")])
def test_a_game_whose_pools_never_close_is_settled_before_it_outgrows_its_record(played, stage, why):
    bare = BareTable("leningrad 200")
    game = bare.table.game
    bare.table.set_game(replace(game, series=replace(game.series, deals=LONGEST_GAME + played)))
    table = bare.declare("8s", "pass", "pass").table
    assert (table.stage, table.stop_reason) == (stage, why)


def test_a_target_is_offered_only_if_it_would_leave_a_pool_open():
    table = BareTable("leningrad 1", people=2)
    table.table.totals.pool = [10, 2]
    raises = [c.proposal for c in table.view(1).allowed(commands.Propose) if isinstance(c.proposal, RaiseTarget)]
    assert raises == [RaiseTarget(11), RaiseTarget(21)]


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_view_offers_is_accepted_and_its_json_holds_no_hidden_card(seed):
    random, people = Random(seed), 2 + seed % 3
    table = BareTable(random.choice(["sochi", "rostov", "classic opening_rounds=0"]) + " 3", people, cards=())
    done = set()
    for _ in range(150):
        if table.table.stage != "playing":
            break
        viewer = random.choice([None, *range(1, people + 1)])
        written = json.dumps(view_json(table.view(viewer))["game"]["deal"]["cards"])
        named = {Card.parse(card) for card in re.findall(r"(?<!bid )(?<!declare )\b([789TJQKA][scdh])\b", written)}
        assert named <= may_see(table.table.deal, table.table.seat_of(viewer))
        user = table.table.deal.actor + 1 if random.random() < 0.7 else random.randint(1, people)
        offered = [c for c in table.view(user).may if not isinstance(c, commands.Offer | commands.Say)]
        command = random.choice((random.random() < 0.8 and table.view(user).allowed(commands.MakeMove)) or offered)
        table.do(user, command).wait(1)
        done.add(type(command))
    assert done > {commands.MakeMove}


def test_a_views_json_writes_cards_and_moves_in_their_notation():
    table = BareTable().declare("6s", "whist", "whist", "play Ad")
    view = json.loads(json.dumps(view_json(table.view(2))))
    cards = view["game"]["deal"]["cards"]
    assert (cards["hands"][0], cards["hands"][1][:2]) == (None, ["7s", "Qs"])
    assert [cards["board"][name] for name in ("contract", "declarer", "actor", "phase")] == ["6s", 0, 1, "play"]
    assert (cards["board"]["play"]["trump"], cards["board"]["play"]["trick"]["plays"]) == ("s", [[0, "Ad"]])
    assert {"command": "MakeMove", "turn": table.turn, "move": "play Qs"} in view["may"]
