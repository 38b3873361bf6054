async def test_a_result_leads_to_its_review_and_the_settlement_to_ones_own_mistakes(club, rigged):
    await club.start(options="2")
    declarer, *_others = await club.declare("9s", "pass", "pass")
    page = await club.page(declarer, (await club.table()).id)
    assert "9♠ без розыгрыша" in (await page.show(page.scene["result"]["review"]))["title"]
    await page.tap("🎯 Мои ошибки", "Решить № 1")
    assert [len(hand["cards"]) for hand in page.panel["layout"]["hands"]] == [0, 0, 10]
