"""Changing players at the card table."""

import pytest

pytestmark = pytest.mark.usefixtures("rigged")


async def test_a_watcher_becomes_the_fourth_on_the_same_page_and_earlier_deals_keep_their_names(club):
    await club.start()
    gleb, table = club.people[3], await club.table()
    page = await club.page(gleb, table.id)
    await page.tap("🙋", "На четвёртое место")
    players = await club.declare("6s", "pass", "pass")
    await page.until(lambda: page.scene["stage"] == "interval" and page.scene["awaited"])
    assert not await page.tap("Подтверждаю")
    for person in players:
        await club.press(person, "admit")
    await page.until(lambda: page.scene["me"] is not None)
    assert page.scene["deal"]["sittingOut"] == page.scene["me"] and not any(s["hand"] for s in page.scene["seats"])
    assert f"{players[0].name}: 2 в пулю" in str(await page.show("why 1"))
    assert len((await page.show("pulka"))["sheet"]["sectors"]) == 4
    assert (await club.settle()).connected(page.scene["me"])
