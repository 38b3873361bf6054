import logging
from random import Random

import pytest

from engine.cards import parse_cards
from engine.deal.layout import Layout
from tests.support.club import open_club
from tests.support.deals import FIRST, SECOND, TALON, THIRD


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("bot.tables.dealing._LOT", Random(5))


@pytest.fixture
async def club(tmp_path, caplog):
    """Fails the test if the bot logged an error, or if Telegram refused a call as malformed."""
    async with open_club(tmp_path) as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [call for call in opened.sandbox.refusals if call.status == 400 and "not modified" not in call.error]


@pytest.fixture
def rigged(monkeypatch):
    """Every deal has these hands, from the first hand on, and then the talon. A test may change them."""
    cards = [FIRST, SECOND, THIRD, TALON]

    def shuffled(terms, random):
        hands = dict(zip(terms.order, map(parse_cards, cards), strict=False))
        return Layout(tuple(hands.get(seat, ()) for seat in range(terms.seats)), parse_cards(cards[3]))

    monkeypatch.setattr(Layout, "shuffled", shuffled)
    return cards
