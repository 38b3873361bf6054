"""A sheet for real cards at the card table."""


async def test_a_groups_sheet_is_on_the_first_screen_and_what_is_written_there_shows_in_the_group(club):
    anna = club.people[0]
    await club.say(anna, "/score Аня Боря Вера")
    page = await club.page(anna)
    await page.tap("📝 1.")
    for label in ("Боря", "7", "Вистуют оба", "2", "1"):
        shown = page.panel
        assert not await page.tap(label)
        await page.until(lambda shown=shown: page.panel != shown)
    await club.settle()
    assert "Боря: пуля 4" in club.group.last.text
    assert [deal["tricks"] for deal in (await club.export())["deals"]] == [[2, 7, 1]]
    await page.tap("Пуля")
    assert page.panel["sheet"]
