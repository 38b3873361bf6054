from tests.support.puzzles import always_deal


async def test_the_list_of_games_leads_to_a_puzzle_and_to_the_constructor(club, monkeypatch):
    always_deal(monkeypatch)
    page = await club.page(club.people[0])
    await page.tap("Задача")
    assert set(page.panel["layout"]["taps"]) == {"As", "Qs", "7h"}
    await page.tap("Конструктор")
    cards = [each["card"] for block in page.panel["blocks"] for each in block.get("controls", ()) if "card" in each]
    assert len(set(cards)) == 32
