"""Whole pulkas, played by pressing buttons."""

import json

import pytest

from bot.display.i18n import speaking
from bot.display.terms import whists
from engine.records.replay import score_record
from engine.score.sheet import whole
from tests.support.buttons import live
from tests.support.club import open_club
from tests.support.secrecy import Censor, cards_on, may_see


async def play_and_check(club, players, options, language="ru"):
    censor = Censor(club.sandbox)
    await club.start(players, options)
    table = await club.play_out(censor)
    record = await club.export()
    score = score_record(json.dumps(record))
    assert (score.sheet, score.finished, score.warnings) == (table.totals.sheet, True, ())
    assert score.verified_decks == len(record["deals"]) == table.series.deals
    posts = [message for message in club.group.messages if message.photo]
    assert len(posts) == 1
    with speaking(language):
        for name, result in zip(record["players"], whole(score.results), strict=True):
            assert f"{name}: {whists(result, signed=True)}" in posts[0].text
    results = [message for message in club.group.messages if message.text.startswith(("Сдача", "Deal"))]
    assert len(results) == len(record["deals"])
    published = "".join(message.text for message in club.sandbox.versions if message.chat is club.group)
    assert all(deal["hash"] in published and deal["salt"] not in published for deal in record["deals"])
    assert censor.checked > 3 * len(record["deals"])
    assert not club.sandbox.errors
    assert not club.sandbox.unanswered


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("convention", ["sochi", "leningrad", "rostov", "classic"])
async def test_each_convention_at_each_table_size(club, convention, players):
    await play_and_check(club, players, f"{convention} 2")


async def test_a_pulka_on_redis_in_english_with_house_rules(redis_url, tmp_path):
    async with open_club(tmp_path, language="en", redis_url=redis_url) as club:
        await play_and_check(club, 3, "4 stalingrad talon_bonus no_talon_bids expose=after_declarer_lead", "en")
    assert not list(tmp_path.iterdir())


async def test_the_censor_reads_cards_and_would_catch_a_leak(club):
    first, second, _third = await club.start()
    table = await club.table()
    hand = cards_on(live(first.chat))
    assert hand == set(table.deal.hands[table.seat_of(first.id)])
    assert hand - may_see(table.deal, table.seat_of(second.id)) == hand
