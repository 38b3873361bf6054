"""A tournament with no front end."""

import asyncio
import io
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations, count
from random import Random

import pytest

from bot.club.directory import Visitor
from bot.club.erasure import erase
from bot.club.tournament import course
from bot.club.tournament.draw import draw
from bot.club.tournament.jobs import TournamentPlanner
from bot.club.tournament.model import Tournament
from bot.club.tournament.service import Tournaments
from bot.club.tournament.standings import standings
from bot.display.typed_rules import read_rules
from bot.store import backups
from bot.store.documents import UnreadableError
from bot.store.opening import open_store
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from tests.support.core import running_core, until
from tests.support.game_clock import pass_time
from tests.support.tournaments import play_quickly, set_lots

GROUP = Room(-5, title="Club")
USERS = range(7001, 7007)


@pytest.fixture
async def core(tmp_path, monkeypatch):
    set_lots(monkeypatch)
    async with running_core(tmp_path) as running:
        yield running


def tournaments(core):
    return Tournaments(core.documents, core.scheduler, core.clock)


async def begin(core, people, words):
    opener, *others = (Visitor(user, f"Name{user - 7000}", "en") for user in USERS[:people])
    change = partial(tournaments(core).change, await tournaments(core).open(GROUP, opener, "en", read_rules(words), 1))
    for who in others:
        await change(partial(course.join, who=who))
    await change(partial(course.start, user=opener.id))
    return change


async def reached(core, condition, group=GROUP.id):
    async def found():
        return condition(tournament := await tournaments(core).latest(group)) and tournament

    return await until(found)


async def play_round(core, number, group=GROUP.id):
    tournament = await reached(core, lambda each: len(each.rounds) >= number, group)
    for level, table in enumerate(tournament.rounds[number - 1].tables):
        await play_quickly(core.tables, table.id, level % 2)
    return await reached(core, lambda each: each.rounds[number - 1].announced_at, group)


async def refusal(awaitable):
    with pytest.raises(RefusedError) as refused:
        await awaitable
    return refused.value.why


@pytest.mark.parametrize(
    ("players", "people"),
    [(1, [1, 0]), (2, [2, 0]), (3, [3, 0]), (4, [2, 2]), (5, [3, 2]), (7, [3, 2, 2]), (9, [3] * 3)],
)
def test_computers_fill_the_empty_seats_and_play_against_a_lone_table(players, people):
    tables = draw(range(players), [], Random(1))
    assert [3 - seats.count(None) for seats in tables] == people
    assert sorted(seat for seats in tables for seat in seats if seat is not None) == list(range(players))


@pytest.mark.parametrize(("players", "rounds"), [(9, 2), (30, 6), (31, 5)])
def test_nobody_meets_anyone_twice_while_there_are_others_to_meet(players, rounds):
    earlier = []
    for number in range(rounds):
        earlier += draw(range(players), earlier, Random(number))
    assert set(Counter(frozenset(pair) for seats in earlier for pair in combinations(seats, 2)).values()) == {1}


@pytest.mark.parametrize("words", ["stake=1", "deals=61", "2 hours", "players=4", "easy"])
def test_what_a_tournament_cannot_be_played_by_is_refused(words):
    with pytest.raises(RefusedError, match="TOURNAMENT_TERMS"):
        course.terms(read_rules(words))


async def test_every_table_plays_the_same_boards_and_the_standings_are_against_the_seats_mean(core):
    await begin(core, 6, "deals=4")
    await play_round(core, 1)
    tournament = await play_round(core, 2)
    assert (tournament.stage, [len(each.boards) for each in tournament.rounds]) == ("finished", [3, 1])
    expected = Counter()
    for each in tournament.rounds:
        one, other = [(await core.tables.load(drawn.id)).table for drawn in each.tables]
        assert one.duplicate.boards == other.duplicate.boards and not one.duplicate.sealed
        for seat, (own, theirs) in enumerate(zip(one.game.results, other.game.results, strict=True)):
            expected.update({one.seats[seat].user: (own - theirs) / 2, other.seats[seat].user: (theirs - own) / 2})
    placings = standings(tournament.entrants, tournament.played_rounds)
    assert {tournament.entrants[each.entrant].user: each.total for each in placings} == expected
    assert placings[0].place == 1 and placings[0].total == max(expected.values()) > 0
    assert not [each async for each in core.documents.store.scan("league:")]


async def test_one_who_withdraws_is_played_for_and_takes_no_place_and_an_early_end_waits_for_the_round(
    core, monkeypatch
):
    for module in ("course", "model"):
        monkeypatch.setattr(f"bot.club.tournament.{module}.ROUND_BOARDS", 1)
    change = await begin(core, 3, "deals=4")
    await change(partial(course.withdraw, user=USERS[2]))
    await reached(core, lambda each: each.rounds[0].given_up)
    first = await play_round(core, 1)
    assert (await change(course.end_early)).stage == "playing"
    tournament = await play_round(core, 2)
    assert (tournament.stage, tournament.round_count) == ("finished", 2)
    assert first.rounds[0].table_of(2) and not tournament.rounds[1].table_of(2)
    last = standings(tournament.entrants, tournament.played_rounds)[-1]
    assert (last.entrant, last.place) == (2, None) and last.total <= Fraction()


async def test_a_group_has_one_tournament_at_a_time_and_a_repeated_request_changes_nothing(core):
    opening = partial(tournaments(core).open, GROUP, Visitor(USERS[0], "Ann", "en"), "en", read_rules(""))
    first = await opening(1)
    await tournaments(core).change(first, partial(course.join, who=Visitor(USERS[1], "Bob", "en")), 2)
    await tournaments(core).change(first, partial(course.leave_lobby, user=USERS[1]), 3)
    again = await tournaments(core).change(first, partial(course.join, who=Visitor(USERS[1], "Bob", "en")), 2)
    assert await opening(1) == first and len(again.entrants) == 1
    assert await refusal(opening(4)) is Why.TOURNAMENT_OPEN
    await pass_time(core, 15 * 24 * 3600)
    assert (await tournaments(core).change(first, lambda tournament: None)).stage == "cancelled"
    assert await opening(5) != first


class CrashError(Exception):
    pass


async def test_a_crash_at_any_write_of_any_job_loses_nothing_and_doubles_nothing(core, monkeypatch):
    """Each job is cut short before its first write, then its second, and so on; at last its result alone is lost."""
    owed, save, allowed, crashes = TournamentPlanner.jobs, core.documents.save, None, 0
    planner = TournamentPlanner(tournaments(core), core.tables, core.seating, core.posts)
    monkeypatch.setattr(TournamentPlanner, "jobs", lambda self, document: ())

    async def crashing(key, document, due=None):
        nonlocal allowed, crashes
        if allowed is not None and asyncio.current_task() is this and (allowed := allowed - 1) < 0:
            crashes += 1
            raise CrashError
        return await save(key, document, due)

    async def work_off():
        nonlocal allowed
        latest = partial(tournaments(core).latest, GROUP.id)
        while job := next(owed(planner, await latest()), None):
            for allowed in count():  # noqa: B007
                with suppress(CrashError):
                    await job.run(latest)
                    break
            allowed = None
            await change(await job.run(latest))

    this = asyncio.current_task()
    monkeypatch.setattr(core.documents, "save", crashing)
    change = await begin(core, 6, "deals=4")
    for number in (1, 2):
        await work_off()
        for table in (await tournaments(core).latest(GROUP.id)).rounds[number - 1].tables:
            await play_quickly(core.tables, table.id)
        await reached(core, lambda each, number=number: len(each.played_rounds) == number)
    await work_off()
    kept = Counter([each.key.partition(":")[0] async for each in core.documents.store.scan("")])
    assert crashes > 15 and (kept["table"], kept["post"]) == (4, 5)
    assert (await tournaments(core).latest(GROUP.id)).stage == "finished"


async def test_it_goes_on_from_a_backup_that_lacks_a_table_and_in_its_groups_new_id(core, tmp_path):
    await begin(core, 6, "deals=1")
    tournament = await reached(core, lambda each: each.rounds[0].checked_at)
    await core.documents.remove(f"table:{tournament.rounds[0].tables[0].id}")
    await backups.write_backup(core.documents.store, file := io.BytesIO())
    store = await open_store(None, tmp_path / "other")
    await backups.restore_backup(store, io.BytesIO(file.getvalue()), overwrite=False)
    await store.close()
    async with running_core(tmp_path / "other") as restored:
        await pass_time(restored, 301)
        await restored.seating.move_group(GROUP.id, -1005)
        assert (await play_round(restored, 1, -1005)).stage == "finished"
        assert (await restored.posts.find(f"tournament_{tournament.id}_round_1")).room.id == -1005


async def test_a_person_is_forgotten_once_he_is_out_of_it_and_the_scores_stand(core):
    forget = partial(erase, core.documents, core.tables, core.directory, core.seating.keepers, USERS[0])
    await begin(core, 6, "deals=1")
    assert await refusal(forget()) in (Why.STILL_ENTERED, Why.STILL_PLAYING)
    before = await play_round(core, 1)
    await forget()
    after = await core.documents.load(Tournament, before.key)
    assert standings(after.entrants, after.played_rounds) == standings(before.entrants, before.played_rounds)
    assert not [each.key async for each in core.documents.mentioning("", USERS[0])]
    assert not [each.key async for each in core.documents.store.scan("") if "Name1" in each.body]


async def test_a_corrupt_table_is_kept_and_computers_play_it_for_no_gain(core, monkeypatch):
    monkeypatch.setattr("bot.runtime.runner.FAULT_SECONDS", 0)
    change, store = await begin(core, 6, "deals=1"), core.documents.store
    broken, whole = (await reached(core, lambda each: each.rounds[0].checked_at)).rounds[0].tables
    await store.put(key := f"table:{broken.id}", "{", (await store.get(key)).revision, None)
    await play_quickly(core.tables, whole.id)
    await pass_time(core, 301)
    await change(lambda tournament: None)
    tournament = await reached(core, lambda each: each.stage == "finished")
    assert tournament.rounds[0].tables[0].results[0].stand_ins == (0, 1, 2) and (await store.get(key)).body == "{"


async def test_a_corrupt_tournament_is_reported_by_forget_and_keeps_nothing_else_from_being_erased(core):
    await begin(core, 6, "deals=1")
    await play_round(core, 1)
    await core.documents.store.put("tournament:0", f'{{"opener": {USERS[0]},', 0)
    with pytest.raises(UnreadableError):
        await erase(core.documents, core.tables, core.directory, core.seating.keepers, USERS[0])
    assert [each.key async for each in core.documents.mentioning("", USERS[0])] == ["tournament:0"]


@pytest.mark.parametrize(("words", "deals"), [("", 9), ("3", 3), ("ленинград 6 сдач", 6), ("sochi 20 deals=4", 4)])
def test_a_number_alone_is_the_number_of_deals(words, deals):
    assert course.terms(read_rules(words))[1].deals == deals
