"""Leads one page through every kind of screen that the card table has."""

from playwright.async_api import expect

from tests.support.card_page import SETTLEMENT, Seats, another_group, launch

HANDS = (
    "As Ks Qs Js Ts Ac Kc Ad 7h 8h",
    "9s 8s Qc Jc Tc Kd Qd Jd Ah Kh",
    "7s 9c 8c Td 9d 8d 7d Qh Jh Th",
    "7c 9h",
)
CONTRACT = ("bid 6s", "pass", "pass", "discard 7h 8h", "declare 7s")
NAMES = ("Анна", "Борис", "Константин Константинопольский", "Вера")


async def tour(page, first_club):
    """Yields each screen's name while it is shown. Every deal must have `HANDS`."""

    async def sit(players, options, hand):
        seats = await Seats().start(another_group(first_club, names=NAMES), players, options)
        await launch(page, seats.club, seats.people[hand], seats.id)
        return seats

    async def showing(selector):
        await expect(page.locator(selector).first).to_be_attached(timeout=20_000)

    async def press(selector, shown):
        await page.locator(selector).first.press("Enter")
        await showing(shown)

    club = another_group(first_club, names=NAMES)
    await launch(page, club, club.people[0])
    yield "home"
    await club.say(club.people[0], "/new")
    await club.press(club.people[2], "join", club.group)
    await launch(page, club, club.people[0], (await club.table()).id)
    yield "lobby"
    await press(".board .leads", ".veil .field")
    yield "rules"

    seats = await sit(3, "sochi 10", 0)
    await seats.play("bid 6s", "bid 6c", "pass")
    await showing("[data-move=hold]")
    yield "auction"
    await seats.play("hold", "pass")
    await press("[data-move='pick 7h']", ".raised")
    await press("[data-move='pick 8h']", "[data-move^=discard]")
    yield "discard"
    await press("[data-move^=discard]", "[data-move^=declare]")
    yield "declare"
    await seats.play("declare 7s")
    await launch(page, seats.club, seats.people[1], seats.id)
    yield "whist"
    await seats.play("whist", "whist", "play Ac", "play Tc", "play 8c", "play Ad")
    await seats.pages[0].say("Кто играет семь бубен, тот бывает… удивлён")
    await seats.pages[2].say("👏")
    await showing(".right .bubble")
    yield "closed-play"
    await press(".bar [aria-label=Разговор]", ".said")
    yield "talk"
    await page.keyboard.press("Escape")
    await seats.finish_deal()
    await showing(".slip")
    yield "result"
    await press(".slip-text", ".veil .shown")
    yield "last-deal"
    await page.keyboard.press("Escape")
    for calls in (("pass",) * 3, (*CONTRACT, "whist", "whist"), (*CONTRACT[:-1], "declare 8s", "whist", "whist")):
        await seats.play(*calls)
        await seats.finish_deal()
    await press(".bar [aria-label=Пуля]", ".sheet")
    yield "pulka"
    await press(".figure.fresh", ".veil .block h3")
    yield "why"
    await page.keyboard.press("Escape")
    await showing(".sheet")
    await page.keyboard.press("Escape")
    await press(".bar .icon-button:last-child", ".veil .as-list")
    yield "more"
    await page.keyboard.press("Escape")
    await press(".bar [aria-label='Мои игры']", ".veil .control small")
    yield "games"
    await page.keyboard.press("Escape")
    await seats.pages[(await seats.on_turn() is seats.pages[0]) * 2].do(":stop now")
    await showing(".notices .control")
    yield "vote"
    for player in seats.pages:
        await seats.caught_up()
        for notice in player.scene["notices"]:
            for yes in (each for each in notice.get("controls", ()) if each["do"].endswith(":yes")):
                await player.do(yes["do"])
    await showing(SETTLEMENT)
    yield "settlement"

    seats = await sit(3, "leningrad", 1)
    await seats.play(*CONTRACT, "whist", "pass", "open", "play Ad", "play Jd")
    await showing(".open-hand.lit")
    yield "open-play"
    await seats.pages[0].show("offer")
    await seats.pages[0].do(next(c for b in seats.pages[0].panel["blocks"] for c in b["controls"] if "do" in c)["do"])
    await showing(".right .open-hand")
    yield "offer"

    seats = await sit(3, "rostov", 1)
    await seats.play("bid misere", "pass", "pass", "discard As Ad", "play 7h")
    await showing(".legal")
    yield "misere"

    seats = await sit(3, "classic opening_rounds=0 no_talon_bids=true", 0)
    yield "dark-auction"

    seats = await sit(4, "sochi", 2)
    await seats.play("pass", "pass", "pass", "play Kc", "play Qc")
    await showing(".legal")
    yield "all-pass"
    await seats.finish_deal()
    await seats.play(*CONTRACT, "whist", "pass", "open", "play Ad", "play Jd")
    await launch(page, seats.club, seats.people[0], seats.id)
    yield "dealer-of-four"
    await seats.finish_deal()
    await press(".bar [aria-label=Пуля]", ".sheet")
    yield "pulka-of-four"

    seats = await sit(2, "sochi", 1)
    await seats.play("bid 6s", "pass", *CONTRACT[3:], "whist", "play Ad")
    await showing(".open-hand.lit")
    yield "two-players"
    await launch(page, seats.club, seats.club.admin, seats.id)
    yield "watcher"
    await seats.finish_deal()
    await press(".bar [aria-label=Пуля]", ".sheet")
    yield "pulka-of-two"
    await launch(page, seats.club, seats.people[1], seats.id)
    await page.context.set_offline(True)
    await showing(".reconnecting")
    yield "reconnecting"
    await page.context.set_offline(False)
