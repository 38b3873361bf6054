"""Whole processes whose system clock is wrong, or is changed under them."""

import os

from tests.support.company import Company
from tests.support.processes import later_by

HOUR = 3600
BUDGETED = {"PREFERANS_DM_PER_MINUTE": "6000", "PREFERANS_GROUP_PER_MINUTE": "6000"}


def adjustable(file):
    """The code of a bot whose wall clock is two hours slow, plus a second for each byte in the file."""
    return later_by(f"__import__('os').path.getsize({str(file)!r}) - {2 * HOUR}")


async def test_a_game_goes_on_when_the_clock_is_changed_and_after_a_restart(stage, tmp_path):
    dial = tmp_path / "dial"
    dial.write_bytes(bytes(2 * HOUR))
    await stage.start(code=adjustable(dial), **BUDGETED)
    company = await Company(stage).start()
    await company.move(2)
    for step in (-HOUR, HOUR):
        os.truncate(dial, 2 * HOUR + step)
        await company.move(2)
    await stage.restart(code=later_by(-2 * HOUR), **BUDGETED)
    await company.finish()
    assert not company.posts("it is your turn")
