import logging

import pytest

from tests.support.card_table import open_card_club


@pytest.fixture
async def club(tmp_path, caplog, cards):
    """Fails the test if the bot logged an error."""
    async with open_card_club(tmp_path, cards=cards) as opened:
        yield opened
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
