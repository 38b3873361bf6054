"""The review of a finished deal, playing it again, and a player's costliest decisions."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.dialogs import routes
from bot.dialogs.frame import MAX_ADDRESS
from bot.display.i18n import speaking
from bot.runtime.rate_limit import RateLimit
from bot.study import reviews, solving_limit
from bot.tables.document import TableDocument
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from bot.telegram.dialog_pages import dialog_page
from bot.telegram.page import MAX_CAPTION, visible_length
from engine.cards import parse_cards
from engine.players import choose
from tests.support.bare_table import BareTable
from tests.support.core import running_core
from tests.support.deals import FIRST
from tests.support.puzzles import Solver

# The first hand, P1, has nine tricks in spades with the right discard.
BAD_DISCARD = ("bid 6s", "pass", "pass", "discard Ac Kc", "declare 6s", "pass", "pass")


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        with speaking("en"):
            yield running


async def reader(core, bare, user=1, member=True):
    async def is_member(room):
        return member

    if not await core.tables.load("t"):
        document = TableDocument(table=bare.table)
        await core.documents.save(document.key, document)
    person = Solver(core, user)
    person.caller = replace(person.caller, is_member=is_member)
    return person


async def refusal(action):
    with pytest.raises(RefusedError) as refused:
        await action
    return refused.value.why


def shown_cards(screen):
    layout = screen.layout
    piles = [pile for pile in (*layout.hands, layout.talon, layout.discard) if pile]
    return {card for pile in piles for card in pile.cards}


async def test_a_discard_that_cost_tricks_is_named_priced_and_explained(core):
    anna = await reader(core, BareTable().move(*BAD_DISCARD))
    price = re.search(
        r"❌ P1, the discard: K♣ A♣; better was .* \(costs (\d+) whists?\)", await anna.open("review_t_1")
    )[1]
    assert anna.screen.title == "🔍 Deal 1 · P1: 6♠ without play"
    worse, better = re.findall(r"[✕✓] Discard .*\+(\d+) whists? on average", await anna.tap("Why? Move by move ›"))
    assert int(better) - int(worse) == int(price)
    assert len(anna.screen.layout.highlighted) == 2


async def test_the_card_that_turned_the_contract_comes_first_and_marks_its_trick(core):
    bare = BareTable().declare("9s", "whist", "whist", "play Js", "play Qs").play_out()
    anna = await reader(core, bare)
    assert (await anna.open("review_t_1")).split("\n\n")[1].startswith("⚡ The deciding move\n❌ P1, trick 1: J♠")
    assert "P1 J♠ · P2 Q♠" in await anna.tap("1!")
    assert "This decided the contract" in await anna.tap("❌ J♠: why?")
    assert set(parse_cards(FIRST)) == set(anna.screen.layout.hands[2].cards)
    await anna.tap("🛠 To the constructor")
    assert set(parse_cards(FIRST)) in [set(hand.cards) for hand in anna.screen.layout.hands]


@pytest.mark.parametrize(("players", "bid"), [(2, "bid 6s"), (3, "pass"), (4, "pass")])
async def test_every_screen_of_a_wild_deal_opens_and_fits_a_caption(core, players, bid):
    bare = BareTable(people=players)
    for seat in bare.table.seats:
        seat.name = f"<b>&{'😀' * 29}{seat.user}"
    if bid == "pass":
        bare.move("pass", "pass", "pass")
    else:
        bare.declare("7s", "whist")
    while not bare.table.series.deals:
        bare.move(str(choose("random", bare.table.deal.view(bare.table.deal.actor), Random(0))))
    anna, seen, waiting = await reader(core, bare), set(), {"review_t_1", "costly_t"}
    with speaking("ru"):
        while waiting:
            seen.add(address := waiting.pop())
            await anna.open(address)
            assert visible_length(dialog_page(anna.screen, b"picture").text) <= MAX_CAPTION
            assert "<b>&😀" not in anna.screen.text
            assert all(len(each.go or each.do) <= MAX_ADDRESS for each in anna.choices)
            waiting |= {each.go for each in anna.choices if re.match(r"review|retry[^ck]*$", each.go)} - seen
    assert {f"review_t_1-t{trick}" for trick in range(1, 8)} < seen


async def test_a_deal_conceded_before_the_discard_shows_the_best_one(core):
    anna = await reader(core, BareTable("concession=true").move("bid 6s", "pass", "pass", "concede"))
    assert "❌ P1, the discard: concede" in await anna.open("review_t_1")
    assert anna.screen.layout.discard.label == "Best discard"


async def test_only_finished_deals_open_and_only_for_the_table_and_its_group(core):
    bare = BareTable().move(*BAD_DISCARD)
    anna, stranger = await reader(core, bare), await reader(core, bare, 99, member=False)
    for address in ("review_t_2", "review_t_0", "replay_t_2-0", "retry_t_2-0", "review_none_1"):
        assert await refusal(anna.open(address)) is Why.NO_SUCH_DEAL
    assert await refusal(routes.do(anna.caller, "replay_t_2-0-1-o1")) is Why.NO_SUCH_DEAL
    for address in ("review_t_1", "replay_t_1-0", "costly_t"):
        assert await refusal(stranger.open(address)) is Why.NOT_A_MEMBER
    assert await refusal((await reader(core, bare, 99)).open("costly_t")) is Why.NOT_SEATED
    for words in ("review", "review_t_1-x1", "review_t_²", "replay_t_1-99", "retry_t_1-1", "retry_t_1-3-c99"):
        assert await refusal(anna.open(words)) is Why.STALE
    for words in ("replay_t_1", "replay_t_1-0-3", "replay_t_1-7-0", "replay_t_1-0-0-0"):
        assert await refusal(routes.do(anna.caller, words)) is Why.STALE


async def test_a_game_against_computers_is_reviewed_by_its_player_alone(core):
    bare = BareTable().move(*BAD_DISCARD)
    bare.table.room = Room(1)
    assert await refusal((await reader(core, bare, 99)).open("review_t_1")) is Why.NOT_SEATED


async def test_a_review_counts_against_the_limit_and_stepping_through_it_does_not(core, monkeypatch):
    monkeypatch.setattr(solving_limit, "LIMIT", RateLimit(burst=1, seconds=60))
    monkeypatch.setattr(reviews, "_kept", type(reviews._kept)())
    anna = await reader(core, BareTable().move(*BAD_DISCARD, *BAD_DISCARD))
    await anna.open("review_t_1")
    await anna.tap("Why? Move by move ›", "Overview")
    assert await refusal(anna.open("review_t_2")) is Why.TOO_MANY_PROBLEMS


async def test_a_deal_is_played_again_from_any_move_and_off_the_sheet(core):
    bare = BareTable().move(*BAD_DISCARD)
    anna = await reader(core, bare)
    await anna.open("replay_t_1-2")
    assert "the discard, P1 to move" in await anna.tap("Later ›")
    opened = await routes.do(anna.caller, anna.screen.rows[1][1].do)
    table = (await core.tables.load(opened.id)).table
    assert (table.current.moves, table.seat_of(1), table.practice.open) == (BAD_DISCARD[:3], 0, True)
    assert table.practice.whists_in_game == bare.table.totals.balances(bare.table.rules)[0]
    assert (await core.tables.load("t")).table.totals == bare.table.totals


async def test_the_costliest_decisions_are_ones_own_and_can_be_tried_again_as_they_were_seen(core):
    anna = await reader(core, BareTable().move(*BAD_DISCARD))
    listed = re.findall(r"\d\. Deal 1, (.*) \(−(\d+)", await anna.open("costly_t"))
    assert {move for move, _price in listed} == {"the discard: K♣ A♣", "the contract: 6♠"}
    assert sorted(listed, key=lambda each: -int(each[1])) == listed
    await anna.tap("Try no. 1")
    await anna.open(anna.choices[0].go)

    await anna.open("retry_t_1-3-1-4")
    assert shown_cards(anna.screen) == set(parse_cards(FIRST + " 7h 8h"))
    assert [hand.face_down for hand in anna.screen.layout.hands] == [10, 10, 0]
    assert (await anna.tap("A♣", "K♣")).startswith("❌ There is better")
    assert (await anna.tap("Try another move", "7♥", "8♥")).startswith("✅ Right")
    assert "❌" in await anna.tap("Next ›", "10NT")


async def test_a_long_game_is_searched_in_its_latest_deals_and_a_stand_ins_are_left_out(core, monkeypatch):
    for module in (reviews, routes.costly):
        monkeypatch.setattr(module, "SEARCHED_DEALS", 3)
    bare = BareTable().move(*BAD_DISCARD * 4)
    last = bare.table.unfiled[-1]
    last.record = last.record.model_copy(update={"stand_ins": (0,)})
    text = await (await reader(core, bare)).open("costly_t")
    assert "Only deals 2–4 are searched" in text
    assert not re.search("Deal [14]", text)
