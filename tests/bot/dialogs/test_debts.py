"""/debts: whose word counts, and what each reader sees."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import count

import pytest

from bot.club import finished
from bot.club.debts import tallies
from bot.club.debts.netting import balances
from bot.club.debts.refusals import DebtError
from bot.club.directory import Visitor
from bot.dialogs import routes
from bot.dialogs.debts.entering import take_line
from bot.dialogs.frame import MAX_ADDRESS, Caller, Screen
from bot.tables.model import Room
from bot.tables.refusals import RefusedError
from engine.rules import Rules
from tests.support.card_table import open_card_club
from tests.support.core import running_core
from tests.support.leagues import GROUP, finished_game

REQUESTS = count(1)


@dataclass
class Reader:
    core: object
    user: int
    room: int = GROUP
    member: bool = True
    screen: Screen | None = None

    def caller(self, request=None):
        async def is_member(room):
            return self.member

        who = Visitor(self.user, f"P{self.user}", "en")
        return Caller(self.core.study("https://t.me/bot"), who, Room(self.room), request or next(REQUESTS), is_member)

    async def open(self, address=f"debts_{GROUP}"):
        self.screen = await routes.show(self.caller(), address)
        assert all(len(each.go or each.do) <= MAX_ADDRESS for row in self.screen.rows for each in row)
        return self

    def choice(self, label):
        return next(each for row in self.screen.rows for each in row if each.label.startswith(label))

    async def tap(self, *labels):
        for label in labels:
            choice = self.choice(label)
            await self.open(choice.go or await routes.do(self.caller(), choice.do))
        return self.screen.text


@pytest.fixture
async def core(tmp_path):
    """P2 owes P1 15, and P3 owes him 5."""
    async with running_core(tmp_path) as core:
        await play(core.documents, "t", (1, 40), (2, -30), (3, -10))
        yield core


async def play(documents, game_id, *players, **fields):
    await finished.count(documents, finished_game(game_id, *players, rules=Rules(stake=Decimal("0.5")), **fields))


async def balance(core, party):
    return balances((await tallies.of_group(core.documents, GROUP)).debts)[party]


async def test_paid_counts_once_the_creditor_confirms_and_nobody_else_can(core):
    debtor = await Reader(core, 2).open()
    assert "once" in await debtor.tap("P2 → P1 · 15", "I have paid")
    for user, objection in ((2, "OTHER_SIDE_CONFIRMS"), (3, "NOT_YOUR_DEBT")):
        with pytest.raises(DebtError, match=objection):
            await Reader(core, user, screen=debtor.screen).tap("Yes, received")
    assert await balance(core, 0) == 20
    for _double_tap in range(2):
        assert "Confirmed" in await Reader(core, 1, screen=debtor.screen).tap("Yes, received")
    assert await balance(core, 0) == 5


async def test_a_payment_that_is_denied_stays_denied_though_its_request_comes_again(core):
    debtor = await Reader(core, 2).open()
    await debtor.tap("P2 → P1")
    address = await routes.do(caller := debtor.caller(), action := debtor.choice("I have paid").do)
    await (await Reader(core, 1).open(address)).tap("No")
    assert "Not confirmed" in (await debtor.open(await routes.do(caller, action))).screen.text
    assert await balance(core, 0) == 20


async def test_a_creditors_own_word_counts_once_and_settles_the_debtors_too(core):
    creditor = await Reader(core, 1).open()
    await creditor.tap("P2 → P1", "I have been paid")
    await (await Reader(core, 2).open()).tap("P2 → P1", "I have paid")
    question = creditor.screen
    with pytest.raises(DebtError, match="OTHER_SIDE_CONFIRMS"):
        await Reader(core, 2, screen=question).tap("Yes, received")
    assert "⏳" not in await creditor.tap("Yes, received", "‹ Debts")
    with pytest.raises(DebtError, match="TALLY_CHANGED"):
        await Reader(core, 1, screen=question).tap("Yes, received")
    assert await balance(core, 0) == 5


async def test_a_part_is_paid_on_the_keypad_and_the_account_adds_up(core):
    creditor = await Reader(core, 1, room=1).open()
    await creditor.tap("P2 → P1", "Another amount", "4", "7", "⌫", ".", "2", "5", "9", "Yes, received", "‹ Debts")
    assert "<b>P2: −10.75</b>\n+4.25 · " in await creditor.tap("P2 → P1 · 10.75")
    account = await creditor.tap("P2")
    assert "+4.25, which makes −10.75" in account and "Whists at 0.5: P1 +40, P2 −30, P3 −10" in account


async def test_a_debt_by_agreement_needs_both_sides_and_its_note_stays_text(core):
    with pytest.raises(DebtError, match="NOT_YOUR_DEBT"):
        await take_line(Reader(core, 1).caller(), "P2 P3 7")
    address = await take_line(Reader(core, 3).caller(), "p2 → P3: 7,5 <b>pizza")
    assert await balance(core, 2) == -5
    other = await Reader(core, 2).open(address)
    assert "&lt;b&gt;pizza" in await other.tap("I agree", "‹ Debts", "All entries")
    assert await balance(core, 2) == Decimal("2.5")


@pytest.mark.parametrize("line", ["P2 P3", "P2 P3 0", "P2 P3 -5", "P2 P3 1 000", "P2 P3 1,000", "P3 P3 5", "P9 P3 5"])
async def test_a_line_that_could_be_misread_is_refused(core, line):
    with pytest.raises(DebtError, match=r"NOT_AN_AMOUNT|DEBT_LINE"):
        await take_line(Reader(core, 3).caller(), line)


async def test_a_payment_to_one_who_was_forgotten_needs_a_witness(core):
    await tallies.TallyKeeper(core.documents).erase(1)
    debtor = await Reader(core, 2).open()
    await debtor.tap("P2 → Former player 1", "I have paid")
    with pytest.raises(DebtError, match="OTHER_SIDE_CONFIRMS"):
        await debtor.tap("Yes, received")
    witness = Reader(core, 3, screen=debtor.screen)
    assert "Witness: P3" in await witness.tap("Yes, received", "‹ Debts", "All entries")


async def test_one_who_has_left_sees_and_confirms_his_own_alone_and_a_stranger_nothing(core):
    await play(core.documents, "u", (4, 6), (5, -6))
    await (await Reader(core, 2).open()).tap("P2 → P1", "I have paid")
    gone = await Reader(core, 1, room=1, member=False).open()
    assert "P4" not in gone.screen.text
    assert "Confirmed" in await gone.tap("⏳ P2 → P1", "Yes, received")
    for words in ("history", "balances", "account_3", "debt_4-3"):
        with pytest.raises(RefusedError):
            await gone.open(f"debts_{GROUP}_{words}")
    with pytest.raises(RefusedError, match="NOT_IN_THE_CLUB"):
        await Reader(core, 9, room=9, member=False).open()


async def test_a_stale_or_mangled_address_is_refused(core):
    for words in ("debt_0-9", "debt_x", "account_-1", "account_1_x", "from_²", "what"):
        with pytest.raises(RefusedError, match="STALE"):
            await Reader(core, 1).open(f"debts_{GROUP}_{words}")


async def test_a_game_is_paid_for_at_the_card_table_and_confirmed_in_the_chat_after_an_upgrade(tmp_path, cards, rigged):
    async with open_card_club(tmp_path, cards=cards, language="en") as club:
        await club.start(options="2 stake=0.5")
        winner, loser, _third = await club.declare("8s", "pass", "pass")
        club.group.upgrade()
        overview = await club.say(loser, "/debts")
        assert f"{loser.name} → {winner.name}" in overview.text

        page = await club.page(loser)
        await page.show(f"debts_{club.group.id}")
        assert not await page.tap(f"{loser.name} →", "I have paid")
        await club.settle()
        await winner.press(question := winner.chat.find("says that it is paid"), "Yes, received")
        await club.settle()
        assert "Confirmed" in winner.chat.get(question.id).text and "Confirmed" in loser.chat.last.text
        assert f"{loser.name} →" not in (await club.say(loser, "/debts")).text

        question = await club.say(winner, "/forget", winner.chat)
        assert "Former player" in question.text
        await winner.press(question, "Yes, erase")
        await club.settle()
        assert "→ Former player" in (await club.say(loser, "/debts")).text
        assert not [each.key async for each in club.services.documents.store.scan() if str(winner.id) in each.body]
