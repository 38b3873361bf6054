"""The league by period, its other views, and seasons."""

import csv
import io
import re
from dataclasses import replace
from datetime import UTC, datetime
from threading import current_thread, main_thread

import pytest

from bot.club import league
from bot.club.directory import Visitor
from bot.club.finished import count
from bot.club.games import calendar_time
from bot.club.ledger import LedgerPage
from bot.dialogs import routes
from bot.dialogs.frame import MAX_ADDRESS, Caller
from bot.display.i18n import speaking
from bot.display.league_file import as_text
from bot.display.text import paragraphs
from bot.miniapp.screens.parts import plain
from bot.store.backups import restore_backup, write_backup
from bot.store.base import StoreUnavailableError
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from tests.support.core import running_core
from tests.support.leagues import GROUP, finished_game, finisher, old_games, old_league

SUPERGROUP = -1009999999999


def on(day):
    return datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()


class Reader:
    """The first member, who is also the group's admin."""

    def __init__(self, core):
        async def yes(room):
            return True

        self.core, self.played = core, 0
        self.caller = Caller(core.study("https://t.me/bot"), Visitor(1, "P1", "en"), Room(GROUP), 0, yes, yes)

    async def play(self, *players, **how):
        self.played += 1
        game = finished_game(f"g{self.played}", *players, **{"ended": calendar_time()} | how)
        await count(self.core.documents, game)
        return game

    async def open(self, address):
        self.screen = await routes.show(self.caller, address)
        assert all(len(each.go or each.do) <= MAX_ADDRESS for row in self.screen.rows for each in row)
        return plain(paragraphs([self.screen.text, self.screen.footnote]))

    async def do(self, action):
        return await self.open(await routes.do(self.caller, action))

    async def stats(self, typed=""):
        return await self.do(f"stats_{self.caller.room.id}:{typed}")

    def choice(self, label):
        return next(each for row in self.screen.rows for each in row if label in each.label)

    async def press(self, *labels):
        for label in labels:
            choice = self.choice(label)
            text = await (self.do(choice.do) if choice.do else self.open(choice.go))
        return text

    async def close_season(self, *choices):
        await self.open(f"season_{self.caller.room.id}")
        return await self.press("Close the season", *choices, "Yes")

    async def posts(self):
        return [each async for each in self.core.documents.store.scan("post:")]


@pytest.fixture
async def reader(tmp_path):
    async with running_core(tmp_path) as core:
        yield Reader(core)


def ranking(text):
    """Each row's place, name and whists."""
    rows = re.findall(r"^(\d+)\. (.+?): \d+ games?, (\S+) whist", text, re.MULTILINE)
    return [(int(place), name, int(whists.replace("−", "-"))) for place, name, whists in rows]


async def refusal(work):
    with pytest.raises(RefusedError) as refused:
        await work
    return refused.value.why


async def test_a_month_and_a_year_hold_just_their_games_to_the_second(reader):
    for day, whists in (("2024-12-31 23:59:59", 1), ("2025-01-01", 10), ("2025-01-31 23:59", 100), ("2025-02-01", 500)):
        await reader.play((1, whists), (2, -whists), ended=on(day))
    totals = [ranking(await reader.stats(period))[0][2] for period in ("2024", "2025-01", "2025", "")]
    assert totals == [1, 110, 610, 611]
    assert "P1: games among people\n2 games, +110 whists" in await reader.press("Period", "January")
    assert ranking(await reader.press("Period", "‹ 2024", "December"))[0][2] == 1
    assert await reader.stats("2023") == "No game was finished in this period."


async def test_a_period_reads_only_its_own_pages_and_those_off_the_event_loop(reader, monkeypatch):
    games = old_games(300)
    for number, game in enumerate(games.values()):
        game["ended"] = on(f"2025-{1 + number // 30:02}-05") + number
    await reader.core.documents.store.put(league.league_key(GROUP), old_league(games), 0)
    await reader.play((1, 7), (2, -7), ended=on("2025-02-20"), paper=True)  # confirmed late
    threads, read = [], LedgerPage.read
    monkeypatch.setattr(LedgerPage, "read", lambda *given: threads.append(current_thread()) or read(*given))
    await reader.stats()
    assert not threads
    february = sum(game["players"][0]["result"] for game in list(games.values())[30:60])
    assert ("P1", february + 7) in [row[1:] for row in ranking(await reader.stats("2025-02"))]
    assert len(threads) == 3 and main_thread() not in threads


async def test_the_table_is_sorted_by_whists_whists_a_deal_or_rating(reader):
    await reader.play((1, 300), (4, -300), deals=100)
    await reader.play((2, 200), (4, -200), deals=20)
    for _ in range(4):
        await reader.play((3, 1), (4, -1))
    await reader.play((5, 0), (4, 0), deals=None)
    await reader.stats()
    firsts = [ranking(await reader.press(label))[0][1] for label in ("By rating", "Total whists", "Per deal")]
    assert firsts == ["P3", "P1", "P2"]
    text = await reader.press("Period", "This season")
    assert "+10 a deal (200 ÷ 20)" in text and "5. P5: 1 game, 0 whists, deals not counted" in text


async def test_head_to_head_counts_the_games_that_count_for_both(reader):
    await reader.play((1, 30), (2, -10), (3, -20))
    await reader.play((1, -50), (2, 5), (4, 45))
    await reader.play((1, 8), (2, 8), finisher(3, -16, confirmed=False), paper=True)
    await reader.stats()
    text = await reader.press("Head to head")
    assert "P1 1 : 1 P2 · 3 games · −12 : +3" in text and "P1 1 : 0 P3 · 1 game · +30 : −20" in text
    assert "P4 1 : 0 P1 · 1 game · +45 : −50" in await reader.press("P4")


async def test_the_chart_is_a_picture_of_running_whists_with_the_totals_in_words(reader, monkeypatch):
    await reader.play((1, 30), (2, -30))
    await reader.play((2, 50), (3, -50))
    await reader.stats()
    assert await reader.press("Chart") == "Games among people: P1 +30, P2 +20, P3 −50"
    assert reader.screen.picture.startswith(b"\x89PNG")
    monkeypatch.setattr("bot.dialogs.stats.views.draw_league", lambda *given: given[-1])
    await reader.press("Statistics", "Chart")
    assert reader.screen.picture == [[30, 30], [-30, 20], [0, -50]]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ru", ";")])
async def test_the_file_opens_in_excel_with_names_as_text_and_figures_as_numbers(reader, language, separator):
    await reader.play(finisher(1, -30, name="=1+1"), finisher(2, 20, name='Аня "А", Б;'), ("007", 10), paper=True)
    with speaking(language):
        await reader.open(f"stats_{GROUP}_all__csv")
    _name, content = reader.screen.file
    assert content.startswith(b"\xef\xbb\xbf")
    heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    assert [(row[8], row[11]) for row in rows] == [("'=1+1", "-30"), ('Аня "А", Б;', "20"), ("'007", "10")]
    assert {len(row) for row in rows} == {len(heading)}


def test_no_name_can_become_a_formula_a_number_or_a_date():
    for name in ("+7 999", "-x", "@a", "＝a", "1/2", "TRUE", "May 5", "'a"):
        assert as_text(name) == f"'{name}"
    assert [as_text(name) for name in ("a;=b", 'a, "@b', "🤖 Alpha")] == ["a;'=b", "a,' \"@b", "🤖 Alpha"]


async def test_a_closed_season_keeps_its_winner_and_the_next_begins_afresh(reader):
    game = await reader.play((1, 30), (2, -30))
    await reader.do(f"season_{GROUP}_name:<b>Зима_1: & co")
    listed = await reader.close_season()
    assert "Season 1 · <b>Зима_1: & co" in listed and "Winner by whists: P1" in listed
    await reader.play((1, -5), (2, 5))
    assert ranking(await reader.stats("<b>зима_1: & co")) == [(1, "P1", 30), (2, "P2", -30)]
    assert ranking(await reader.stats("season")) == [(1, "P2", 5), (2, "P1", -5)]
    await count(reader.core.documents, replace(game, ending=2, players=(finisher(1, -1), finisher(2, 1))))
    assert "Its winner stands" in await reader.stats("1")
    assert "Winner by whists: P1" in await reader.open(f"season_{GROUP}_won_1")


async def test_the_admin_chooses_what_decides_and_a_tie_has_two_winners(reader):
    await reader.play((1, 300), (4, -300), deals=100)
    await reader.play((2, 100), (3, 100), (4, -200), deals=20)
    assert "Winners by whists a deal: P2, P3" in await reader.close_season("Per deal")


async def test_only_an_admin_closes_or_names_a_season_and_not_an_empty_one(reader):
    assert await refusal(reader.close_season()) is Why.SEASON_EMPTY
    assert await refusal(reader.do(f"season_{GROUP}_name:{'x' * 41}")) is Why.SEASON_NAME
    await reader.play((1, 30), (2, -30))
    await reader.do(f"season_{GROUP}_ask")
    reader.caller = Caller(reader.caller.study, Visitor(2, "P2", "en"), Room(GROUP), 0, reader.caller.is_member)
    for action in (reader.choice("Yes").do, f"season_{GROUP}_ask", f"season_{GROUP}_name:x"):
        assert await refusal(reader.do(action)) is Why.SEASON_ADMIN


async def test_a_season_is_closed_as_it_was_shown_and_once_whatever_is_repeated(reader, monkeypatch):
    await reader.play((1, 30), (2, -30))
    await reader.do(f"season_{GROUP}_ask")
    await reader.play((1, -50), (2, 50))
    assert "still open" in await reader.press("Yes")
    action = reader.choice("Yes").do

    async def crash(*given):
        raise StoreUnavailableError

    with monkeypatch.context() as broken, pytest.raises(StoreUnavailableError):
        broken.setattr(reader.caller.study.posts, "post", crash)
        await reader.do(action)
    await reader.play((1, 500), (2, -500))
    for _repeat in range(2):
        assert re.findall("Winner.*", await reader.do(action)) == ["Winner by whists: P2"]
    assert len(await reader.posts()) == 1


@pytest.mark.parametrize("early", [False, True], ids=["copied", "merged"])
async def test_seasons_go_through_a_supergroup_a_backup_and_an_erasure(reader, tmp_path, early):
    await reader.play((3, -10), (2, 40), (1, -30))
    await reader.close_season()
    await reader.do(f"season_{GROUP}_name:Spring")
    if early:
        await reader.play((1, 1), (2, -1), group=SUPERGROUP)
    await reader.core.seating.move_group(GROUP, SUPERGROUP)
    await write_backup(reader.core.documents.store, file := io.BytesIO())
    async with running_core(tmp_path / "restored") as core:
        await restore_backup(core.documents.store, file, overwrite=True)
        restored = Reader(core)
        restored.caller = replace(restored.caller, room=Room(SUPERGROUP))
        listed = await restored.open(f"season_{GROUP}")
        assert "Season 2 · Spring" in listed and "Winner by whists: P2" in listed
        await league.erase_member(core.documents, league.league_key(SUPERGROUP), 2)
        podium = ranking(await restored.press("Season 1"))
        assert podium == [(1, "a former player", 40), (2, "P3", -10), (3, "P1", -30)]


async def test_a_private_chat_has_ones_own_figures_and_no_seasons(reader):
    await reader.play((1, 30), (2, -30), ended=on("2025-03-01"))
    reader.caller = replace(reader.caller, room=Room(1))
    assert (await reader.stats("март 2025")).startswith("P1: games among people\n1 game, +30 whists")
    assert await reader.press("Chart") == "Games among people: P1 +30"
    for work in (reader.stats("season"), reader.stats("7"), reader.open("season")):
        assert await refusal(work) is Why.SEASONS_IN_GROUPS


async def test_an_address_that_cannot_be_read_is_stale(reader):
    await reader.play((1, 30), (2, -30))
    stats = ("s2", "2026-13", "all_x", "all__x", "all__vs_9", "all__vs_-1", "all__when_x", "all__when_1")
    addresses = [f"stats_{GROUP}_{tail}" for tail in stats] + [
        f"earlier_{GROUP}_{tail}" for tail in ("x", "0_pulka_g1")
    ]
    addresses += [f"season_{GROUP}_{tail}" for tail in ("won_0", "won_1", "ask_x_deal", "ask_1_x", "ask_2_deal", "x")]
    assert {await refusal(reader.open(each)) for each in addresses} == {Why.STALE}
