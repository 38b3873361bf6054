from fractions import Fraction

from engine.contracts import Contract
from engine.moves import Verb
from engine.rules import Rules
from engine.score.entries import Entry, Outcome
from engine.score.game import Game

EIGHT = Outcome(0, Contract.parse("8s"), (None, Verb.PASS, Verb.PASS))
ALLPASS = Outcome(None, None, tricks=(2, 3, 5))


def test_a_deal_is_written_and_the_next_has_its_own_dealer_and_price():
    game = Game.start(Rules(), 3, 2).after(ALLPASS)
    assert (game.sheet.mountain, game.terms.dealer, game.terms.allpass_price) == ((0, 1, 3), 0, 2)


def test_a_game_is_over_when_the_pools_close_and_goes_on_to_a_higher_target():
    game = Game.start(Rules(target=2), 3, 2)
    assert (game.over, game.after(EIGHT).over, game.after(EIGHT).with_target(3).over) == (False, True, False)
    assert game.after(EIGHT).results == (40, -20, -20)


def test_entries_that_are_already_written_stand():
    assert Game.start(Rules(), 3, 2).after(EIGHT, [Entry("pool", 1, Fraction(1))]).sheet.pool == (0, 1, 0)


def test_a_round_is_not_over_while_its_first_dealer_deals_again():
    game = Game.start(Rules(convention="classic", opening_rounds=0), 3, 2)
    assert not game.after(ALLPASS).begins_round(2)
    assert game.after(EIGHT).after(EIGHT).after(EIGHT).begins_round(2)
