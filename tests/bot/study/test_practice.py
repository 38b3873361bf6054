"""A practice is one deal off the sheet, and is in no game's way."""

import pytest

from bot.club import league
from bot.club.directory import Visitor
from bot.club.erasure import erase
from bot.display.names import plain_names
from bot.tables import commands, events
from bot.tables.model import Room
from bot.tables.proposals import EndGame, RaiseTarget, TakeBreak
from bot.tables.refusals import RefusedError, Why
from engine.moves import PASS
from tests.support.bare_table import DAY, BareTable
from tests.support.buttons import action, live
from tests.support.card_table import controls_in, open_card_club
from tests.support.core import running_core, until
from tests.support.deals import dealt, declared
from tests.support.game_clock import pass_time
from tests.support.practices import practice_of

ANNA = Visitor(1, "Anna", "en")
WHISTED = declared("7s").after("whist", "whist")


def played_out(bare):
    while bare.wait(1).table.active:
        bare.move(str(bare.table.deal.legal_moves[0]))
    return bare


def test_it_is_one_deal_and_again_begins_where_it_began():
    bare = played_out(BareTable.practising(practice_of(WHISTED)))
    assert (bare.table.stage, bare.table.series.deals, bare.table.endings) == ("finished", 1, 0)
    assert not bare.told(events.DealEnded | events.GameEnded)
    assert bare.view(1).may == (commands.PractiseAgain(),)
    bare.do(1, commands.PractiseAgain())
    assert bare.table.deal.moves == WHISTED.moves
    assert bare.table.totals.pool == bare.table.totals.mountain == [0, 0, 0]


def test_it_is_scored_at_the_prices_of_its_game_but_for_no_stake_and_with_no_help():
    bare = BareTable.practising(practice_of(dealt(allpasses=2, target=1, stake=5).after("pass", "pass", "pass")))
    assert bare.table.casual
    table = played_out(bare).table
    tricks = table.last.record.tricks
    assert table.totals.mountain == [3 * (taken - min(tricks)) for taken in tricks]
    assert table.totals.pool == [3 * (not taken) for taken in tricks]


def test_a_later_deal_of_classic_is_no_opening_allpass():
    deal = BareTable.practising(practice_of(dealt(convention="classic"))).table.deal
    assert deal.board.phase == "auction"


def test_a_deal_that_is_over_cannot_be_practised():
    with pytest.raises(RefusedError):
        practice_of(declared("7s").after("pass", "pass"))


def test_only_moves_made_in_it_are_taken_back():
    bare = BareTable.practising(practice_of(WHISTED))
    assert bare.refusal(1, commands.TakeBack.of(bare.table)) is Why.NOTHING_TO_UNDO
    bare.move("play As").wait(1).do(1, commands.TakeBack.of(bare.table))
    assert bare.table.deal.moves == WHISTED.moves


@pytest.mark.parametrize(("is_open", "seen"), [(False, 1), (True, 3)])
def test_an_open_one_shows_every_hand_to_the_computers_too(is_open, seen):
    bare = BareTable.practising(practice_of(WHISTED, open=is_open))
    assert len([*filter(None, bare.view(1).game.deal.cards.hands)]) == seen
    assert len([*filter(None, bare.table.seen_by(1).hands)]) == seen


def test_it_needs_no_vote_and_reminds_nobody():
    bare = BareTable.practising(practice_of(WHISTED)).wait(DAY)
    assert not bare.told(events.ReminderDue)
    proposals = map(commands.Propose, (EndGame("deal"), RaiseTarget(50), TakeBreak()))
    for command in (*proposals, commands.StepAway(), commands.Leave(), commands.Go(), commands.AskRematch()):
        assert bare.refusal(1, command) is Why.ONLY_PRACTICE
    assert bare.do(1, commands.Stop()).table.stage == "finished"


async def test_a_person_has_one_which_is_never_counted_and_expires(tmp_path):
    async with running_core(tmp_path) as core:
        first = await core.seating.open_practice(ANNA, practice_of(WHISTED), 1)
        second = await core.seating.open_practice(ANNA, practice_of(declared("7s").after("pass"), seat=2), 2)
        assert [each.table.id for each in await core.directory.tables_of(1)] == [first.id] == [second.id]
        assert plain_names(second.seats) == ["🤖 Anna", "🤖 Boris", "Anna"]
        passing = commands.MakeMove(second.turn.token, PASS)
        assert (await core.tables.execute(second.id, commands.Actor(1), passing)).table.totals.pool == [4, 0, 0]
        await pass_time(core, 3 * DAY)
        await core.tables.execute(second.id, commands.SYSTEM, commands.Tick())

        async def gone():
            return not await core.tables.load(second.id)

        await until(gone)
        assert not await league.has_played(core.documents, 1)
        assert not [each async for each in core.documents.store.scan("deal:")]


async def test_forgetting_takes_ones_own_practice_and_ones_name_in_anothers(tmp_path):
    async with running_core(tmp_path) as core:
        table = await core.seating.open_practice(ANNA, practice_of(WHISTED))
        await erase(core.documents, core.tables, core.directory, core.seating.keepers, 12)
        assert plain_names((await core.tables.load(table.id)).table.seats) == ["Anna", "🤖 Alpha", "🤖 Vera"]
        await erase(core.documents, core.tables, core.directory, core.seating.keepers, 1)
        assert not await core.tables.load(table.id)


async def test_a_game_in_the_same_chat_goes_on_beside_it(tmp_path):
    async with open_card_club(tmp_path, language="en") as club:
        anna, services = club.people[0], club.services
        club.room = Room(anna.id)
        await club.say(anna, "/new easy", anna.chat)
        game = await club.table()
        practice = await services.seating.open_practice(Visitor(anna.id, "Anna", "en"), practice_of(WHISTED))
        await club.sandbox.until(lambda: "Practice" in live(anna.chat).text)
        await club.say(anna, "/pulka", anna.chat)
        assert "Sochi to 4" in anna.chat.last.text

        page = await club.page(anna)
        assert page.scene["table"] == game.id
        listed = controls_in(await page.show("games"))
        assert [each["table"] for each in listed if "table" in each] == [game.id, practice.id]
        await page.close()

        await club.say(anna, "/stop", anna.chat)
        closed = await club.sandbox.until(lambda: [m for m in anna.chat.messages if "practice is closed" in m.text])
        assert "again" in map(action, closed[0].buttons)
        after = await club.table()
        assert (after.stage, after.votes, after.current) == ("playing", [], game.current)
