"""Periods as people type them."""

from datetime import UTC, datetime

import pytest

from bot.club.ledger import Ledger
from bot.club.standings import Season
from bot.display.periods import read_period
from bot.tables.refusals import RefusedError, Why

NOW = datetime(2027, 1, 15, tzinfo=UTC).timestamp()
LEAGUE = Ledger(
    seasons=[
        Season(name=name, closed=closed, order="whists", division="people", podium=[])
        for closed, name in enumerate(("Тёплая осень", "2026"), 1)
    ],
    season_name="Winter Cup",
)
MEANINGS = {
    "all": ["all", "за всё время"],
    "2026": ["2026", "за 2026 год", "2026 г.", "last year", "прошлый год"],
    "2027": ["year", "этот год"],
    "2026-12": ["декабрь", "Dec", "2026-12", "12.2026", "декабря 2026 года", "2026 December", "прошлый месяц"],
    "2027-01": ["январь", "this month", "1/2027"],
    "2026-05": ["май", "мая", "May"],
    "s1": ["1", "сезон 1", "«теплая  Осень»"],
    "s2": ["сезон 2026", "last season", "season #2"],
    "s3": ["season", "этот сезон", "winter cup", "3"],
}


@pytest.mark.parametrize("word", MEANINGS)
def test_a_period_is_read_in_either_language(word):
    assert {text: read_period(text, LEAGUE, NOW).word for text in MEANINGS[word]} == dict.fromkeys(MEANINGS[word], word)


def test_what_cannot_be_read_is_refused_and_never_taken_for_all_time():
    def why(text):
        with pytest.raises(RefusedError) as refusal:
            read_period(text, LEAGUE, NOW)
        return refusal.value.why

    unread = ["2026-13", "0000", "20261", "вчера", "за", "...", "май июнь", "last", "-1", "٢٠٢٦", "dec ²", "s1"]
    assert {text: why(text) for text in unread} == dict.fromkeys(unread, Why.UNREAD_PERIOD)
    assert {why(text) for text in ("4", "0", "сезон 9", "season spring")} == {Why.NO_SUCH_SEASON}
