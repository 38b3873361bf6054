import logging

import pytest

from tests.support.cards import SetCards
from tests.support.club import open_club
from tests.support.deals import FIRST, SECOND, TALON, THIRD


@pytest.fixture
def cards():
    return SetCards()


@pytest.fixture
def rigged(cards):
    """Every deal has these hands, from the first hand on, and then the talon. A test may change them."""
    cards.cards += FIRST, SECOND, THIRD, TALON
    return cards.cards


@pytest.fixture
async def club(tmp_path, caplog, cards):
    """Fails the test if the bot logged an error, or if Telegram refused a call as malformed."""
    async with open_club(tmp_path, cards=cards) as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [call for call in opened.sandbox.refusals if call.status == 400 and "not modified" not in call.error]
