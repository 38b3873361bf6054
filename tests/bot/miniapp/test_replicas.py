"""Seats at one table are on different processes."""

import pytest

from tests.support.card_table import Page, card_table_settings, init_data, open_card_club
from tests.support.club import running_bot
from tests.support.processes import SECRET


@pytest.fixture(params=["embedded", "redis", "cluster"])
async def two_sides(request, tmp_path):
    """A game in which each player has a page on each of two replicas."""
    url = None if request.param == "embedded" else request.getfixturevalue(f"{request.param}_url")

    def replica(own):
        return {"redis_url": url, "webhook_url": f"http://{own['listen']}/telegram", "webhook_secret": SECRET}

    async with open_card_club(tmp_path, redis_url=url) as club:
        people, own = await club.start(), card_table_settings()
        here = [await club.page(person) for person in people]
        async with running_bot(club.sandbox, tmp_path, **own, **replica(own)):
            signed = [init_data(club.sandbox.token, person) for person in people]
            there = [await Page(club.session, own["app_url"], each).open() for each in signed]
            yield club, here, there


async def test_a_move_on_either_replica_reaches_both_and_is_made_once_though_sent_to_both(two_sides):
    club, here, there = two_sides
    command = f"{here[0].scene['deal']['token']}:bid 6s"
    assert await here[0].do(command, id="once") is None
    assert await there[0].do(command, id="once") is None
    assert there[0].scene["deal"]["contract"] == "6s"
    assert await there[0].do(command, id="twice")
    await there[1].until(lambda: there[1].moves)
    assert await there[1].move("pass") is None
    await here[2].until(lambda: here[2].moves)
    assert (await club.table()).current.moves == ("bid 6s", "pass")
