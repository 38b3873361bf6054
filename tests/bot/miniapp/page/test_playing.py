import asyncio
import json
from random import Random

import pytest
from playwright.async_api import expect

from tests.support.card_page import SETTLEMENT, Seats, another_group, focus_a_move, launch, play_to_settlement
from tests.support.card_table import launch_url
from tests.support.card_tour import CONTRACT

pytestmark = pytest.mark.asyncio(loop_scope="module")
CLOSED_PLAY = (*CONTRACT, "whist", "whist")


class Wire:
    """Stands between the page and the bot. It can lose what either says, and tell the page of another pause."""

    def __init__(self, pause=0):
        self.pause, self.sent, self.loses = pause, [], None

    async def tap(self, page):
        await page.route_web_socket("**/ws", self._connect)
        return self

    def _connect(self, socket):
        self.socket, server = socket, socket.connect_to_server()

        def up(text):
            self.sent.append(json.loads(text))
            if self.loses != "requests":
                server.send(text)

        def down(text):
            reply = json.loads(text)
            if self.loses != "replies":
                socket.send(json.dumps(reply | {"pause": self.pause} if reply["type"] == "welcome" else reply))

        socket.on_message(up)
        server.on_message(down)

    async def mend(self):
        self.loses = None
        await self.socket.close()

    def commands(self):
        return [request for request in self.sent if request["type"] == "do"]


async def sit(page, club, hand, *moves, options=""):
    seats = await Seats().start(club, 3, options)
    await seats.play(*moves)
    await launch(page, club, seats.people[hand], seats.id)
    return seats


async def stop_time(page):
    """From here on the page's timers run only by `page.clock.run_for`."""
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))


def move(page, notation):
    return page.locator(f"[data-move='{notation}']")


async def tap(page, card):
    await page.locator(f".held[data-card={card!r}]").click(position={"x": 12, "y": 20}, force=True)


async def written(page, attribute, within=""):
    found = page.locator(f"{within} [data-{attribute}]")
    return await found.evaluate_all(f"all => all.map(each => each.dataset.{attribute})")


async def test_a_game_is_played_from_the_lobby_to_its_settlement_with_a_friend_in_the_chat(page, club):
    friend, player = club.people[:2]
    friend.say("/start")
    await club.say(friend, "/new sochi 4")
    await launch(page, club, player, (await club.table()).id)
    await page.locator(".board .primary").click()
    await expect(page.locator(".place")).to_have_count(2)
    await club.press(friend, "go", club.group)

    playing, in_chat = asyncio.create_task(play_to_settlement(page, Random(1))), 0
    async with asyncio.timeout(120):
        while not playing.done():
            await club.settle()
            if club.on_turn() is friend:
                await club.step()
                in_chat += 1
            await asyncio.sleep(0.01)

    assert in_chat and any(made.startswith("play") for made in playing.result())
    assert (await club.table()).stage == "finished"
    await expect(page.locator(SETTLEMENT)).to_have_count(2)


async def test_the_keyboard_bids_discards_and_declares_without_a_second_press(page, club):
    seats = await sit(page, club, 0)
    for key in ("ArrowRight", "ArrowDown", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator(".near .call")).to_have_text("7♣")
    assert await focus_a_move(page, Random(1)) is None
    await seats.play("pass", "pass")
    await expect(move(page, "pick As")).to_be_focused()
    for card in ("As", "7h", "7c"):
        await move(page, f"pick {card}").press("Enter")
    await move(page, "discard 7c 7h").press("Enter")
    await move(page, "declare 8s").press("Enter")
    await expect(page.locator("h1")).to_contain_text("8♠")


async def test_a_finger_confirms_a_misere_and_a_declaration(page, club):
    seats = await sit(page, club, 0)
    await move(page, "bid misere").click()
    await page.get_by_role("alertdialog").get_by_role("button").first.click()
    await move(page, "bid 6s").click()
    await seats.play("pass", "pass", "discard 7h 8h")
    await move(page, "declare 10s").click()
    await move(page, "declare 7s").click()
    await expect(page.locator(".raised")).to_have_attribute("data-move", "declare 7s")
    await move(page, "declare 7s").click()
    await expect(page.locator("h1")).to_contain_text("7♠")


async def test_a_card_is_raised_then_played_and_the_others_keep_their_places(page, club):
    await sit(page, club, 1, *CLOSED_PLAY, "play Ad")
    assert await written(page, "card", ".hand") == ["9s", "8s", "Kd", "Qd", "Jd", "Qc", "Jc", "Tc", "Ah", "Kh"]
    assert await written(page, "move") == ["play Kd", "play Qd", "play Jd"]
    assert set(await written(page, "card")) - set(await written(page, "card", ".hand")) == {"Ad", "7c", "9h"}
    place = await page.locator("[data-card=Kh]").bounding_box()

    await tap(page, "Ah")
    await expect(page.locator(".toast")).to_contain_text("масть")
    await tap(page, "Kd")
    await tap(page, "Jd")
    assert await written(page, "card", ".trick") == ["Ad"]
    await tap(page, "Jd")
    assert await written(page, "card", ".trick") == ["Ad", "Jd"]
    assert await page.locator("[data-card=Kh]").bounding_box() == place


async def test_a_card_is_dragged_or_by_choice_tapped_once_from_either_hand(page, club):
    seats = await sit(page, club, 1, *CONTRACT, "whist", "pass", "open", "play Ad")
    box = await move(page, "play Jd").bounding_box()
    for lift, trick in ((20, ["Ad"]), (120, ["Ad", "Jd"])):
        await page.mouse.move(box["x"] + 12, box["y"] + 30)
        await page.mouse.down()
        await page.mouse.move(box["x"] + 12, box["y"] + 30 - lift, steps=2)
        await page.mouse.up()
        assert await written(page, "card", ".trick") == trick
        await expect(page.locator(".raised")).to_have_count(0)

    await expect(page.locator(".lit [data-move]")).to_have_count(4)
    await expect(page.locator(".hand.dimmed")).to_be_visible()
    await seats.pages[1].do("prefer:one_tap=True")
    await page.reload()
    await move(page, "play 7d").click()
    await expect(page.locator(".last [data-card='7d']")).to_be_visible()


@pytest.mark.parametrize("lost", ["requests", "replies"])
async def test_a_card_leaves_at_once_and_is_played_once_whatever_the_network_loses(page, club, lost):
    wire = await Wire().tap(page)
    seats = await sit(page, club, 0, *CLOSED_PLAY)
    wire.loses = lost
    await move(page, "play Ad").press("Enter")
    assert (await written(page, "card", ".trick"), await written(page, "move")) == (["Ad"], [])

    await wire.mend()
    await seats.pages[1].until(lambda: seats.pages[1].moves)
    await seats.play("play Jd", "play 7d")
    await expect(move(page, "play As")).to_be_visible()
    first, again = wire.commands()
    assert first == again
    await expect(page.locator(".toast, .reconnecting")).to_have_count(0)


async def test_a_refused_card_comes_back_with_the_reason(page, club):
    wire = await Wire().tap(page)
    await sit(page, club, 0, *CLOSED_PLAY)
    wire.loses = "requests"
    await move(page, "play Ad").press("Enter")
    await expect(page.locator(".hand [data-card=Ad]")).to_have_count(0)
    while not wire.commands():
        await asyncio.sleep(0.01)
    wire.socket.send(json.dumps({"type": "done", "id": wire.commands()[0]["id"], "refusal": "Перерыв"}))
    await expect(page.locator(".toast")).to_have_text("Перерыв")
    await expect(page.locator(".hand [data-move='play Ad']")).to_be_visible()
    assert await written(page, "card", ".trick") == []


async def test_a_silent_socket_is_found_out_and_replaced(page, club):
    await page.clock.install()
    wire = await Wire().tap(page)
    seats = await sit(page, club, 1)
    await stop_time(page)
    wire.loses = "replies"
    await seats.play("bid 7h")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await page.clock.run_for(4_010)
    await expect(page.locator(".reconnecting")).to_be_visible()
    wire.loses = None
    await page.clock.resume()
    await expect(move(page, "bid 7nt")).to_be_visible()
    await expect(page.locator(".reconnecting")).to_have_count(0)
    assert [request["table"] for request in wire.sent if request["type"] == "hello"] == [None, seats.id]


async def test_a_trick_stays_to_be_seen_and_a_hasty_tap_is_ignored(page, club):
    await page.clock.install()
    wire = await Wire(pause=1).tap(page)
    seats = await sit(page, club, 1, *CLOSED_PLAY, "play Ad", "play Jd")
    await stop_time(page)
    await seats.play("play 7d", "play Ac")
    await expect(move(page, "play Tc")).to_be_attached()
    await tap(page, "Tc")
    await expect(page.locator(".raised")).to_have_count(0)

    await page.clock.run_for(1_100)
    assert await written(page, "card", ".trick") == ["Ad", "Jd", "7d"]
    await page.clock.run_for(400)
    assert await written(page, "card", ".trick") == ["Ac"]
    assert await written(page, "card", ".last") == ["Ad", "Jd", "7d"]
    await tap(page, "Tc")
    await expect(page.locator(".raised")).to_have_count(1)
    assert wire.commands() == []


async def test_the_last_trick_is_shown_but_does_not_hold_up_the_next_auction(page, club):
    wire, seats = await Wire(pause=100).tap(page), await Seats().start(club)
    await seats.play(*CLOSED_PLAY)
    await seats.finish_deal()
    await launch(page, club, seats.people[1], seats.id)
    await seats.caught_up()
    scenes = [reply for reply in seats.pages[1].received if reply["type"] == "scene"]
    for scene in ([each for each in scenes if each["deal"]["number"] == 1][-1], scenes[-1]):
        wire.socket.send(json.dumps(scene))

    await expect(page.locator(".finale [data-played]").first).to_be_visible()
    assert await written(page, "card") == await written(page, "card", ".hand")
    await move(page, "pass").press("Enter")
    await expect(page.locator(".near .call")).to_have_text("пас")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
async def test_a_card_flies_unless_motion_is_reduced(page, club, motion, flies):
    await page.emulate_media(reduced_motion=motion)
    await Wire(pause=1).tap(page)
    await sit(page, club, 0, *CLOSED_PLAY)
    moving = await move(page, "play Ad").evaluate(
        "card => (card.click(), document.getAnimations().map(each => each.effect.target.dataset.played))"
    )
    assert ("Ad" in moving, bool(moving)) == (flies, flies)


async def test_a_typed_line_stays_to_be_mended_and_is_cleared_once_written(page, club):
    anna, field = club.people[0], page.get_by_role("textbox")
    await club.say(anna, "/score Аня Боря Вера")
    await launch(page, club, anna)
    await page.get_by_text("1. Аня, Боря, Вера").click()
    for line, answer, left in (("распасы 2 3 4", "в сумме 9", "распасы 2 3 4"), ("распасы 2 3 5", "сдаёт Боря", "")):
        await field.fill(line)
        await page.keyboard.press("Enter")
        await expect(page.get_by_text(answer).first).to_be_visible()
        await expect(field).to_have_value(left)


async def test_names_and_talk_stay_text(page, club):
    markup = "<img src=x><b>♠"
    seats = await sit(page, another_group(club, names=(markup, "<i>Борис", "&amp;")), 0)
    await page.get_by_label("Разговор").click()
    await page.get_by_role("textbox").fill(markup)
    await page.keyboard.press("Enter")
    await expect(page.locator(".near .bubble")).to_have_text(markup)
    assert sorted(await page.locator(".name").all_text_contents()) == ["&amp;", "<i>Борис", markup]
    await expect(page.locator("img, i")).to_have_count(0)
    await seats.pages[1].until(lambda: seats.pages[1].scene["talk"])


async def test_a_native_host_gives_its_theme_and_insets_and_gets_the_back_button(page, club):
    await page.add_init_script(
        "window.posted = []; window.TelegramWebviewProxy = {postEvent: (...event) => posted.push(event.join(' '))}"
    )
    await sit(page, club, 0)

    async def host(event, data=None):
        await page.evaluate("event => Telegram.WebView.receiveEvent(...event)", [event, data])

    await host("theme_changed", {"theme_params": {"bg_color": "#101820", "text_color": "#ffffff"}})
    await host("safe_area_changed", {"top": 30})
    await host("content_safe_area_changed", {"top": 10})
    await expect(page.locator("[data-theme=dark] .bar")).to_have_css("background-color", "rgb(16, 24, 32)")
    await expect(page.locator(".bar")).to_have_css("padding-top", "40px")
    await page.get_by_label("Пуля").click()
    await expect(page.locator(".sheet")).to_be_visible()
    await host("back_button_pressed")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await move(page, "pass").click()

    posted = await page.evaluate("posted")
    assert [event for event in posted if "back" in event.replace("feedback", "")] == [
        'web_app_setup_back_button {"is_visible":true}',
        'web_app_setup_back_button {"is_visible":false}',
    ]
    for name in ("ready", "expand", "setup_swipe_behavior", "request_write_access", "trigger_haptic_feedback"):
        assert any(event.startswith(f"web_app_{name} ") for event in posted), name


async def test_a_launch_outlives_its_fragment_and_a_forged_one_is_told_so(page, club):
    await sit(page, club, 0)
    await page.evaluate("history.replaceState(null, '', location.pathname)")
    await page.reload()
    await expect(move(page, "pass")).to_be_visible()
    await page.goto(launch_url(club.address, "1:another", club.people[0]))
    await expect(page.locator("h1")).to_contain_text("Telegram")
    await expect(page.locator("[data-card], .reconnecting")).to_have_count(0)
