"""A group's tally: what games write in it, and that it stays exact."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

from bot.club.debts import book, business, tallies
from bot.club.debts.model import Party
from bot.club.debts.netting import Debt, balances, netted
from bot.club.finished import count
from bot.store.backups import restore_backup, write_backup
from bot.store.base import StoreUnavailableError
from bot.store.documents import Documents
from bot.store.opening import open_store
from engine.rules import Rules
from tests.support.leagues import GROUP, finished_game, finisher

SUPERGROUP = -1009


@pytest.fixture
async def documents(tmp_path):
    store = await open_store(None, tmp_path)
    yield Documents(store)
    await store.close()


def staked(game_id, *players, stake="0.5", **fields):
    return finished_game(game_id, *players, rules=Rules(stake=Decimal(stake)), **fields)


async def owing(documents, group=GROUP):
    """A member goes by his id, a guest by his name, and one who was forgotten by an empty one."""
    tally = await tallies.of_group(documents, group)
    who = [party.user or party.name for party in tally.parties]
    return {(who[debtor], who[creditor]): amount for debtor, creditor, amount in tally.debts}


async def receive(documents, payer, payee, amount, note="", group=GROUP):
    async def step(tally):
        who = [party.user or party.name for party in tally.parties]
        debt = Debt(who.index(payer), who.index(payee), Decimal(amount))
        word = business.Word(Party(user=payee, name=f"P{payee}"), 1e9, f"r{tally.entries}")
        business.state(tally, word, "payment", debt, note)

    await tallies.change(documents, group, step)


async def test_a_game_owes_whole_whists_times_the_stake_exactly_and_once(documents):
    for _repeat in range(2):
        await count(documents, staked("t", (1, 37), (2, -30), (3, -7), stake="0.00000001"))
    assert await owing(documents) == {(2, 1): Decimal("0.0000003"), (3, 1): Decimal("0.00000007")}
    assert (await tallies.of_group(documents, GROUP)).entries == 1


async def test_no_stake_a_computer_or_a_private_chat_makes_no_tally(documents):
    await count(documents, staked("a", (1, 5), (2, -5), stake="0"))
    await count(documents, staked("b", (1, 5), (2, -3), finisher("", -2, level="easy")))
    await count(documents, staked("c", (1, 5), ("Vera", -5), group=1))
    assert not [each async for each in documents.store.scan("debts:")]


async def test_a_substitute_and_the_leaver_each_answer_for_their_own_result(documents):
    await count(documents, staked("t", (1, 40), (2, -20), (3, 6), (4, -14), (5, -12), stake="1"))
    assert await owing(documents) == {(2, 1): 20, (4, 1): 14, (5, 1): 6, (5, 3): 6}


async def test_a_payment_stands_when_its_game_is_corrected_so_the_excess_is_owed_back(documents):
    await count(documents, first := staked("s", (1, 30), (2, -30)))
    await receive(documents, 2, 1, 15)
    await count(documents, staked("s", (1, 10), (2, -10), ending=2))
    await count(documents, first)  # from a process that was slow
    assert await owing(documents) == {(1, 2): 10}
    await count(documents, replace(first, ending=3, void=True))
    assert await owing(documents) == {(1, 2): 15}


async def test_a_sheet_makes_no_debt_for_or_against_a_member_until_he_confirms_it(documents):
    await count(documents, staked("s", (1, 30), (2, -20), finisher(3, -10, confirmed=False)))
    assert await owing(documents) == {(2, 1): 10}
    assert (await tallies.of_group(documents, GROUP)).unconfirmed == {"s": [2]}
    await count(documents, staked("s", (1, 30), (2, -20), (3, -10)))
    assert await owing(documents) == {(2, 1): 10, (3, 1): 5}
    assert not (await tallies.of_group(documents, GROUP)).unconfirmed


async def test_an_invented_guest_cannot_be_netted_into_anyone_elses_debtor(documents):
    await count(documents, staked("t", (1, -20), (2, 20)))
    await count(documents, staked("s", (1, 20), ("Nobody", -20)))
    assert await owing(documents) == {(1, 2): 10, ("Nobody", 1): 10}


async def test_a_guest_who_is_tied_to_a_member_brings_along_what_he_has_paid(documents):
    await count(documents, staked("s", (1, 30), ("Vera", -30)))
    await receive(documents, "Vera", 1, 4)
    await count(documents, staked("s", (1, 30), finisher(3, -30, confirmed=False)))
    assert await owing(documents) == {("Vera", 1): 11}
    await count(documents, staked("s", (1, 30), (3, -30)))
    assert await owing(documents) == {(3, 1): 11}
    await tallies.TallyKeeper(documents).erase(3)
    assert not [each.key async for each in documents.store.scan("debts:") if "Vera" in each.body]


async def test_one_who_is_forgotten_leaves_his_balance_and_nothing_else(documents):
    await count(documents, staked("t", (777001, -30), (2, 30)))
    for note in ("filed, from P777001", "last, from P777001"):
        await receive(documents, 777001, 2, 1, note)
    await tallies.TallyKeeper(documents).erase(777001)
    kept = [each async for each in documents.store.scan() if each.key.startswith(("debts", "tallied", "staked"))]
    assert len(kept) == 4 and not [each.key for each in kept if "777001" in each.body]
    assert await owing(documents) == {("", 2): 13}
    await count(documents, staked("t", ("", -40), (2, 40), ending=2))
    await count(documents, staked("u", (777001, 2), (3, -2)))
    assert await owing(documents) == {("", 2): 18, (3, 777001): 1}


def test_those_who_can_settle_among_themselves_do():
    debts = [Debt(a, b, Decimal(amount)) for a, b, amount in ((0, 2, 3), (1, 2, 3), (3, 4, 4), (3, 5, 1), (5, 4, 1))]
    assert sorted(netted(debts)) == [(0, 2, 3), (1, 2, 3), (3, 4, 5)]


def test_a_payment_that_is_under_way_is_not_netted_away():
    debts = [Debt(0, 1, Decimal(5)), Debt(0, 3, Decimal(4)), Debt(2, 1, Decimal(4))]
    assert sorted(netted(debts)) == [(0, 1, 9), (2, 3, 4)]
    assert (0, 3, 4) in netted(debts, under_way=[debts[1]])


async def test_debts_that_netting_would_not_make_fewer_stay_as_the_settlements_said(documents):
    await count(documents, staked("a", (1, -15), (2, -5), (3, 20), stake="1"))
    await count(documents, staked("b", (4, -45), (5, -5), (6, 50), stake="1"))
    assert await owing(documents) == {(1, 3): 15, (2, 3): 5, (4, 6): 45, (5, 6): 5}


async def test_paying_by_the_list_changes_none_of_its_other_lines(documents):
    await count(documents, staked("t", (1, 100), (2, 70), (3, -90), (4, -45), (5, -35), stake="1"))
    listed = await owing(documents)
    for (payer, payee), amount in reversed([*listed.items()]):
        await receive(documents, payer, payee, amount)
        del listed[payer, payee]
        assert await owing(documents) == listed


def random_game(random, game_id, ending, group):
    people = random.sample([*range(1, 8), "Vera", "Gleb"], random.randint(2, 5))
    results = [random.randint(-300, 300) for _each in people[1:]]
    players = zip(people, [*results, -sum(results)], strict=True)
    return staked(game_id, *players, stake=random.choice(["0.1", "0.07", "3", "0.125"]), ending=ending, group=group)


@pytest.mark.parametrize("seed", range(2))
async def test_through_crashes_corrections_and_an_upgrade_balances_are_exact_and_sum_to_zero(
    documents, monkeypatch, seed
):
    random, put, games, paid = Random(seed), documents.store.put, {}, Counter()

    async def crashing(*given):
        luck = random.random()
        done = luck > 0.07 and await put(*given)
        if luck < 0.14:  # before the write, or after it
            raise StoreUnavailableError
        return done

    async def insist(work, *given):
        while True:
            with suppress(StoreUnavailableError):
                return await work(*given)

    for step in range(30):
        group = SUPERGROUP if step > 24 else GROUP
        game = random_game(random, f"g{step}", 1, group)
        if games and random.random() < 0.4:  # the same players, with other results
            old = games[random.choice(sorted(games))]
            results = [each.result * 2 for each in reversed(old.players)]
            players = tuple(replace(each, result=result) for each, result in zip(old.players, results, strict=True))
            game = replace(old, room=game.room, players=players, ending=old.ending + 1)
        games[game.id] = game
        with monkeypatch.context() as patch:
            patch.setattr(documents.store, "put", crashing)
            await insist(tallies.count, documents, game)
        if step % 4 == 0 and (due := [ends for ends in await owing(documents, group) if isinstance(ends[1], int)]):
            payer, payee = random.choice(due)
            await receive(documents, payer, payee, amount := Decimal(random.randint(1, 9000)) / 100, group=group)
            paid.update({payer: amount, payee: -amount})
    for _repeat in range(2):
        await tallies.TallyKeeper(documents).move(GROUP, SUPERGROUP)

    expected = Counter(paid)
    for game in games.values():
        expected.update({each.user or each.name: each.result * game.rules.stake for each in game.players})
    tally = await tallies.of_group(documents, GROUP)
    totals = balances(tally.debts)
    assert {party.user or party.name: totals[number] for number, party in enumerate(tally.parties)} == expected
    assert sum(expected.values()) == 0
    assert len([debt for debt in tally.debts if not tally.with_guest(debt)]) < 7
    for number, party in enumerate(tally.parties):
        account, _more = await book.lines_from(documents, tally, party.latest, 1000, number)
        moves = [each for line in account for each in line.movements if each.party == number]
        assert sum(each.change for each in moves) == moves[0].balance == totals[number]


async def test_a_move_that_a_crash_cut_short_is_finished_by_the_next_look(documents, monkeypatch):
    await count(documents, staked("a", (1, 10), (2, -10)))
    await count(documents, staked("b", (2, -4), (1, 4), group=SUPERGROUP))
    save = documents.save

    async def crashing(key, document):
        if document.kind == "debts" and document.absorbed:
            raise StoreUnavailableError
        return await save(key, document)

    with monkeypatch.context() as patch, pytest.raises(StoreUnavailableError):
        patch.setattr(documents, "save", crashing)
        await tallies.TallyKeeper(documents).move(GROUP, SUPERGROUP)
    assert await owing(documents) == await owing(documents, SUPERGROUP) == {(2, 1): 7}


async def test_correcting_the_first_game_costs_the_same_however_many_have_followed(documents, monkeypatch):
    get, reads, costs = documents.store.get, [], []
    monkeypatch.setattr(documents.store, "get", lambda key: reads.append(key) or get(key))
    for ending, games in enumerate((range(3), range(3, 60)), 2):
        for number in games:
            await tallies.count(documents, staked(f"g{number}", (1, 10), (2, -10)))
        reads.clear()
        await tallies.count(documents, staked("g0", (1, ending), (2, -ending), ending=ending))
        costs.append((len(reads), len((await get(book.tally_key(GROUP))).body)))
    assert costs[0][0] == costs[1][0] and costs[1][1] < costs[0][1] + 30


async def test_a_restored_tally_goes_on_over_the_entries_that_were_made_after_the_backup(documents):
    await count(documents, staked("a", (1, 10), (2, -10)))
    await count(documents, staked("b", (1, 2), (2, -2)))
    await write_backup(documents.store, file := BytesIO())
    for game_id in "cde":
        await count(documents, staked(game_id, (1, 100), (2, -100)))
    await restore_backup(documents.store, file, overwrite=True)
    for game_id, result, ending in (("x", 4, 1), ("y", 6, 1), ("c", 100, 1), ("x", 8, 2), ("a", 20, 2)):
        await tallies.count(documents, staked(game_id, (1, result), (2, -result), ending=ending))
    assert await owing(documents) == {(2, 1): (20 + 2 + 8 + 6 + 100) // 2}
