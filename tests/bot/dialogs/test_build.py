"""The constructor, and the answer that it leads to."""

from dataclasses import replace
from itertools import count
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.dialogs import routes
from bot.dialogs.build.dialog import drafts_of, take_words
from bot.dialogs.frame import MAX_ADDRESS
from bot.display.i18n import speaking
from bot.study import drafts
from bot.study.layouts import problem_address
from bot.tables.refusals import RefusedError, Why
from engine.cards import parse_cards, write_cards
from engine.problems import ProblemError, ProblemFault, read_problem, unpack_problem
from tests.support.core import running_core, until
from tests.support.puzzles import FULL, THROW_IN, TWELVE, Solver

WEST, EAST, SOUTH = (write_cards(hand) for hand in read_problem(FULL).hands)
LEFT_OVER = "7c Th"
LINES = FULL.splitlines()


class Builder(Solver):
    """Counts his taps. Each is a request of its own."""

    taps, _requests = 0, count(1)

    async def open(self, address):
        self.address = address
        return await super().open(address)

    async def do(self, action):
        self.taps, self.caller = self.taps + 1, replace(self.caller, request=next(self._requests))
        return await super().do(action)

    async def cards(self, cards):
        for card in parse_cards(cards):
            await self.do(next(each.do for each in self.choices if each.card == card))
        return self.text

    async def type(self, text):
        return await self.do(self.screen.typed.do + text)

    async def remark(self, text):
        """Whether it is taken from a person who may be talking."""
        caller = replace(self.caller, request=next(self._requests))
        return await take_words(caller, text, meant=False, wary=True) is not None

    async def sketch(self):
        return (await drafts_of(self.caller).load()).sketch

    @property
    def solved(self):
        name, word, what = self.address.split("_")
        assert (name, what) == ("problem", "answer")
        return unpack_problem(word)


@pytest.fixture
async def core(tmp_path):
    async with running_core(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


@pytest.fixture
async def anna(core):
    await (builder := Builder(core)).open("build")
    return builder


async def test_twelve_cards_and_a_discard_to_find_take_23_taps(anna):
    assert "South has the rest" in await anna.cards(f"{WEST} {EAST}")
    assert "Best discard" in await anna.tap("Next ›", "6♠", "West")
    assert (anna.solved, anna.taps) == (read_problem(TWELVE), 23)


async def test_three_hands_of_ten_take_26(anna):
    await anna.cards(f"{WEST} {EAST} {LEFT_OVER}")
    await anna.tap("Next ›", "6♠", "South", "West")
    assert (anna.solved, anna.taps) == (read_problem(FULL), 26)
    assert anna.screen.title.endswith("Tricks for South: 5")


async def test_any_declarer_can_take_the_talon(anna):
    await anna.cards(f"{WEST} {EAST}")
    await anna.tap("Talon")
    await anna.cards(LEFT_OVER)
    await anna.tap("Next ›", "Misère", "East", "South")
    assert set(anna.solved.hands[1]) == set(parse_cards(f"{EAST} {LEFT_OVER}"))


async def test_the_hand_that_is_left_for_last_is_the_one_filled_in(anna):
    await anna.tap("East")
    assert "West has the rest" in await anna.cards(f"{EAST} {SOUTH}")


async def test_an_all_pass_asks_for_the_talon_and_how_it_leads(anna):
    await anna.cards(f"{WEST} {EAST}")
    assert "two cards too many" in await anna.tap("Next ›", "All-pass")
    await anna.cards(LEFT_OVER)
    await anna.tap("Next ›", "10♥, 7♣, four players", "East", "West")
    assert anna.solved == read_problem(
        "\n".join([*LINES[:3], "Talon: ♥ 10 ♣ 7", "All-pass for East, four players, West leads"])
    )


async def test_an_ending_is_as_long_as_its_first_hand(anna):
    for early, why in (("Endgame", Why.ENDING_HAND_FIRST), ("Next ›", Why.HANDS_UNEQUAL)):
        with pytest.raises(RefusedError, match=why.name):
            await anna.tap(early)
    await anna.cards("Ks 7s 9h")
    await anna.tap("Endgame")
    await anna.cards("9s 8s 8h As Qs 7h")
    await anna.tap("Next ›", "NT", "South", "South")
    assert anna.solved == read_problem(THROW_IN)


@pytest.mark.parametrize("right", [3, 9, 19, 21])
async def test_a_slip_is_undone_by_one_tap_on_the_card_or_on_undo_even_if_it_finished_a_hand(anna, right):
    await anna.cards(" ".join(f"{WEST} {EAST} {LEFT_OVER}".split()[:right]))
    before = anna.screen
    await anna.cards("As As")
    assert anna.screen == before
    await anna.cards("As")
    await anna.tap("↩ Undo")
    assert anna.screen == before


async def test_a_slip_that_is_noticed_late_is_put_right_by_going_on(anna):
    await anna.cards(WEST.replace("Qs", "Js"))
    assert "cards of West" in await anna.cards(EAST)  # which took the jack from him
    assert "South has the rest" in await anna.cards("Qs")


async def test_clearing_is_undone_too(anna):
    before = await anna.cards(WEST)
    assert await anna.tap("Clear") != before == await anna.tap("↩ Undo")


async def test_no_button_of_the_grid_moves_or_changes_its_meaning(anna):
    def grid():
        return [[choice.do for choice in row] for row in anna.screen.rows], anna.text.count("\n")

    blank = grid()
    for card in f"{WEST} {EAST} {LEFT_OVER} As Qs".split():
        await anna.cards(card)
        assert grid() == blank


async def test_a_tap_that_is_delivered_twice_counts_once(anna):
    once = await anna.cards("As")
    await routes.do(anna.caller, anna.choice("A♠").do)
    assert await anna.open("build") == once


async def test_a_solved_layout_is_changed_by_a_card_or_a_condition_and_solved_again(anna):
    await anna.open(problem_address(read_problem(FULL)) + "_answer")
    await anna.tap("✏ Change")
    await anna.cards("Ts Qs 7d Th")  # with another hand's card, and with one that is out of play
    await anna.tap("Solve")
    changed = FULL.replace("♠ Q 9", "♠ 10 9").replace("A K 10", "A K Q").replace("A Q 7 ♥ A Q", "A Q ♥ A Q 10")
    assert anna.solved == read_problem(changed)
    await anna.tap("✏ Change", "West leads", "East")
    assert anna.solved == read_problem(changed.replace("West leads", "East leads"))


async def test_a_shared_link_holds_the_problem_itself_and_keeps_the_answer_a_tap_away(anna, tmp_path):
    await anna.type(THROW_IN)
    (link,) = parse_qs(urlsplit(anna.choice("Share").url).query)["url"]
    async with running_core(tmp_path / "another store") as other:
        boris = Builder(other, 2)
        assert (
            await boris.open(link.partition("?start=")[2]) == "How many tricks does South take with best play by all?"
        )
        assert boris.screen.layout == anna.screen.layout
        assert await boris.tap("Show the answer") == anna.text
        await boris.tap("Play as South")
        assert boris.offered("play") == {"As", "Qs", "7h"}


async def test_a_hand_a_message_and_bare_answers_complete_a_problem(anna):
    await anna.type(LINES[2])
    await anna.type("♠ Д 9 ♣ Т В 8 ♦ 10 8 ♥ К 9 7")  # for the hand that is asked for
    assert "What is the game?" in await anna.type(LINES[1])
    assert "Who is the declarer?" in await anna.type("6 пик")
    assert "Who leads?" in await anna.type("Юг")
    await anna.type("Запад")
    assert anna.solved == read_problem(FULL)


async def test_typed_and_tapped_parts_mix(anna):
    await anna.type(LINES[3])
    await anna.cards(WEST)
    assert "South has the rest" in await anna.type(LINES[1])
    await anna.tap("Solve")
    assert anna.solved == read_problem(TWELVE)


async def test_what_the_reader_assumed_is_said_though_the_last_answer_was_tapped(anna):
    await anna.type("\n".join([*LINES[:3], "6♠"]).replace("♠ A K", "♠ T K"))
    assert "I read the letter T" in await anna.tap("South", "West")


async def test_a_hand_that_clashes_is_refused_and_the_draft_kept(anna):
    before = await anna.type(LINES[0])
    with pytest.raises(ProblemError, match=ProblemFault.CARD_TWICE.name):
        await anna.type(LINES[1].replace("♠ J", "♠ Q"))
    assert await anna.open("build") == before


async def test_a_layout_that_lacks_a_card_is_mended_by_a_tap(anna):
    with pytest.raises(ProblemError, match=ProblemFault.UNEQUAL_HANDS.name):
        await anna.type(FULL.replace("♠ J 8 7", "♠ J 8"))
    await anna.open("build")
    await anna.cards("7s")
    await anna.tap("Solve")
    assert anna.solved == read_problem(FULL)


async def test_where_words_may_be_talk_only_a_bare_answer_to_the_question_is_taken(anna):
    await anna.cards("As")
    assert not await anna.remark("мизер")
    await anna.type("\n".join(LINES[:3]))
    for talk in ("привет", "опять мизер", "Запад", "ход Запада", "у меня ♠ Т К 7", "да", "20"):
        assert not await anna.remark(talk), talk
    assert await anna.remark("Юг играет мизер")
    assert not await anna.remark("Запад сегодня не придёт")
    assert await anna.remark("Запад")
    assert not await anna.remark("Восток")  # it has been solved


async def test_each_has_his_own_draft_and_no_group_sees_his_private_one(core, anna):
    await anna.cards("As")
    in_group, boris, after_migration = Builder(core, 1, -5), Builder(core, 2, -5), Builder(core, 1, -1005)
    assert "A" not in (await in_group.open("build")).partition("\n\n")[0]
    drafted = await in_group.cards("Ks")
    with pytest.raises(RefusedError, match=Why.NOT_YOUR_DRAFT.name):
        await boris.do(in_group.choice("Clear").do)
    assert await after_migration.open("build") == drafted != await boris.open("build")


async def test_a_draft_expires(anna, core, monkeypatch):
    monkeypatch.setattr(drafts, "KEPT_SECONDS", 0)
    await routes.do(anna.caller, anna.choice("A♠").do)

    async def gone():
        return not [each async for each in core.documents.store.scan("draft:")]

    await until(gone)


@pytest.mark.parametrize("end", ["", "card_Xx", "hand_3", "game_5s", "leader_-1", "ask_talon", "aside_", "я"])
async def test_forged_actions_change_nothing(anna, end):
    before = await anna.cards("As")
    for action in (f"build_1_{end}", f"build_from_{end}"):
        with pytest.raises(RefusedError, match=Why.STALE.name):
            await anna.do(action)
    assert await anna.open("build") == before


async def test_any_taps_leave_each_card_in_one_place_and_lead_only_to_sound_problems(anna):
    random, solved = Random(1), 0
    for _ in range(150):
        if not anna.address.startswith("build") or random.random() < 0.08:
            solved += anna.address.endswith("answer")
            await anna.do(f"build_from_{problem_address(read_problem(THROW_IN)).partition('_')[2]}")
        choice = random.choice(random.choice(anna.screen.rows))
        assert len(choice.do) + len(str(2**52)) <= MAX_ADDRESS
        try:
            await anna.do(choice.do)
        except RefusedError as refused:
            assert refused.why in (Why.HANDS_UNEQUAL, Why.ENDING_HAND_FIRST, Why.TOO_MANY_PROBLEMS)
        cards = [card for pile in (await anna.sketch()).piles for card in pile]
        assert len(cards) == len(set(cards))
    assert solved


HANDS = [line.partition(": ")[2] for line in LINES[:3]]


@pytest.mark.parametrize(
    ("labels", "answers"),
    [
        (["", "", ""], ["шесть пик", "третий", "первая рука"]),
        (["Первая рука: ", "Вторая рука: ", "Третья рука: "], ["6 пик", "третий"]),
        (["Слева: ", "Справа: ", "У меня: "], ["6s", "я", "слева"]),
        (["Петя: ", "Коля: ", "Маша: "], ["six of spades", "South", "South dealt"]),
        (["W: ", "E: ", "S: "], ["Юг объявил 6♠", "Юг на третьей руке"]),
    ],
)
async def test_hands_and_answers_may_name_seats_in_any_way_that_a_whole_problem_may(anna, labels, answers):
    for text in (*(label + hand for label, hand in zip(labels, HANDS, strict=True)), *answers):
        await anna.type(text)
    assert anna.solved == read_problem(FULL)


async def test_dotted_hands_come_one_a_message_too(anna):
    for text in ("Q9.K97.T8.AJ8", "J87.J8.KJ9.QT", "AKT.AQ.AQ7.K9", LINES[3]):
        await anna.type(text)
    assert anna.solved == read_problem(FULL)


async def test_a_north_keeps_his_name_and_his_place(anna):
    lines = FULL.replace("East", "North").splitlines()
    for line in (lines[2], lines[1], lines[0], lines[3]):
        await anna.type(line)
    assert anna.solved == read_problem("\n".join(lines))
    assert "North" in anna.text


async def test_an_own_lead_waits_for_its_declarer(anna):
    await anna.type("\n".join([*HANDS, "6♠, ход собственный"]))
    await anna.tap("East")
    assert (anna.solved.declarer, anna.solved.leader) == (1, 1)


@pytest.mark.parametrize("answer", ["Запад ходит тузом треф", "♣A", "the ace of clubs"])
async def test_the_lead_may_be_answered_with_its_card(anna, answer):
    await anna.type("\n".join([*LINES[:3], "South plays 6♠"]))
    with pytest.raises(ProblemError, match=ProblemFault.NOT_HELD.name):
        await anna.type("East leads the ace of clubs")
    await anna.type(answer)
    assert anna.solved == read_problem(FULL + " ♣A")


async def test_what_was_passed_over_in_any_message_is_said_with_the_answer(anna):
    await anna.type("\n".join([*LINES[:3], "South plays 6♠. Was <b 6NT better?"]))
    await anna.tap("‹ Cards")
    await anna.cards("Ts Qs")  # the words no longer describe the layout
    await anna.tap("Next ›", "West")
    assert "Passed over: “Was &lt;b 6NT better”" in anna.screen.text


async def test_a_discard_in_words_is_taken_from_the_hand(anna):
    await anna.type("\n".join(TWELVE.splitlines()[:3]))
    await anna.type("Юг снёс семёрку треф и десятку червей")
    await anna.type(LINES[3])
    assert anna.solved == read_problem(FULL)
