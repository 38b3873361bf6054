import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from bot.sandbox import UNLIMITED, Sandbox, set_up_demo


@pytest.fixture
async def sandbox():
    async with Sandbox(page=True, limits=UNLIMITED) as sandbox:
        yield sandbox


@pytest.fixture
def demo(sandbox):
    return set_up_demo(sandbox, on_open=lambda person: person.say("/new"))


@pytest.fixture
async def page(sandbox, demo):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 390, "height": 760})
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith(sandbox.url) or problems.append(request.url))
        await page.goto(f"{sandbox.url}/?lang=en")
        await expect(page.locator("[data-chat=anna] .message")).to_contain_text("/new")
        yield page
        await browser.close()
    assert problems == []


def keyboard(*labels, style=None):
    return InlineKeyboardMarkup([[InlineKeyboardButton(label, callback_data=label, style=style) for label in labels]])


async def test_a_newcomer_joins_from_the_group_on_a_phone(sandbox, demo, page, bot, inbox):
    (first,) = await inbox()
    assert (first.effective_user.first_name, first.effective_user.language_code) == ("Anna", "en")
    await bot.set_my_commands([("new", "Open a table"), ("help", "Help")])
    group, boris = page.locator("[data-chat=group]"), page.locator("[data-chat=boris]")

    await page.click("[data-tab=group]")
    await group.locator("[data-as=boris]").click()
    await group.locator("textarea").fill("/n")
    await expect(group.locator(".menu button")).to_have_text(["/newOpen a table"])
    await group.locator(".menu button").click()
    (command,) = await inbox(10)
    assert (command.effective_user.first_name, command.message.text) == ("Boris", "/new")

    await bot.send_message(demo.group.id, "Lobby", reply_markup=keyboard("join"))
    await group.locator("[data-callback=join]").click()
    await (await inbox(10))[0].callback_query.answer(url=f"t.me/{sandbox.username}?start=seat")
    await boris.locator(".start").click()
    (start,) = await inbox(10)
    assert (start.effective_chat.id, start.message.text) == (demo.people["boris"].id, "/start seat")

    cards = [f"10{suit}\ufe0f" for suit in "♠♣♦♥"] + ["7", "8", "9", "A"]
    await start.message.reply_text("Your turn. See /help", reply_markup=keyboard(*cards, style="primary"))
    await expect(page.locator("[data-turn]")).to_have_attribute("data-tab", "boris")
    assert await boris.locator(".key").evaluate_all("keys => keys.every(k => k.scrollWidth <= k.clientWidth)")
    await boris.locator("[data-callback=A]").click()
    await (await inbox(10))[0].callback_query.answer("Follow suit")
    await expect(boris.locator(".toast")).to_have_text("Follow suit")
    await boris.locator("[data-callback=A]").click()
    await (await inbox(10))[0].callback_query.answer("Really?", show_alert=True)
    await expect(page.locator("#alert p")).to_have_text("Really?")
    await page.click("#alert button")

    await page.click("[data-language=ru]")
    await expect(page.locator("[data-tab=boris] .name")).to_have_text("Борис")
    await boris.locator("[data-command='/help']").click()
    assert (await inbox(10))[0].effective_user.language_code == "ru"
    await page.reload()
    await expect(page.locator("[data-tab=anna] .name")).to_have_text("Анна")
    assert [message.text for message in demo.people["anna"].chat.messages] == ["/new"]


async def test_content_and_edits_on_a_wide_screen(demo, page, bot, png):
    await page.set_viewport_size({"width": 1280, "height": 700})
    anna, chat = demo.people["anna"], page.locator("[data-chat=anna]")
    await expect(page.locator(".chat:visible")).to_have_count(2)

    await chat.locator("textarea").press_sequentially("<img src=x>")
    await page.keyboard.press("Shift+Enter")
    await page.keyboard.type("b\n")
    await anna.chat.until(lambda: anna.chat.messages[-1].text == "<img src=x>\nb")
    await bot.send_message(anna.id, "🃏<b>&lt;img&gt;</b>", "HTML", reply_markup=keyboard("<img>"))
    await expect(chat.locator(".text b")).to_have_text("<img>")
    await expect(chat.locator("img")).to_have_count(0)

    await bot.send_photo(anna.id, png())
    await expect(chat.locator(".photo img")).to_have_js_property("naturalWidth", 40)
    await bot.send_document(anna.id, b"{}", filename="game.json")
    async with page.expect_download() as started:
        await chat.locator(".document").click()
    download = await started.value
    assert (download.suggested_filename, (await download.path()).read_bytes()) == ("game.json", b"{}")

    quote = "<blockquote expandable>" + "line\n" * 30 + "</blockquote>"
    live = await bot.send_message(anna.id, quote, "HTML", reply_markup=keyboard("pass"))
    await chat.locator(".expandable").click()
    await expect(chat.locator(".expandable.revealed")).to_be_visible()
    key = await chat.locator("[data-callback=pass]").element_handle()
    await chat.locator(".scroller").hover()
    await page.mouse.wheel(0, -5000)
    await expect(chat.locator(".scroller")).to_have_js_property("scrollTop", 0)
    await expect(chat.locator(".down")).to_be_visible()
    await live.edit_text("more\n" * 40, reply_markup=keyboard("whist"))
    await expect(chat.locator("[data-callback=whist]")).to_be_attached()
    assert await key.get_attribute("data-callback") == "whist"
    await expect(chat.locator(".scroller")).to_have_js_property("scrollTop", 0)
    await live.delete()
    await expect(chat.locator("[data-callback=whist]")).to_have_count(0)


@pytest.mark.parametrize(
    "headers", [{"Host": "site.invalid"}, {"Origin": "http://site.invalid"}, {"Sec-Fetch-Site": "cross-site"}]
)
async def test_other_sites_are_refused(sandbox, demo, http, headers):
    body = {"person": "anna", "chat": "group", "text": "hi"}
    assert (await http.post(f"{sandbox.url}/do/say", json=body, headers=headers)).status == 403
    assert (await http.get(f"{sandbox.url}/bot{sandbox.token}/getMe", headers=headers)).status == 403
    assert demo.group.messages == []
    assert (await http.post(f"{sandbox.url}/do/say", json=body, headers={"Origin": sandbox.url})).status == 200


async def test_a_bad_action_names_its_cause(sandbox, demo, http):
    reply = await http.post(f"{sandbox.url}/do/say", json={"person": "zoe", "chat": "group", "text": "hi"})
    assert (reply.status, await reply.json()) == (400, {"error": "there is no person 'zoe'"})


async def test_the_page_is_off_by_default(http):
    async with Sandbox() as plain:
        assert (await http.get(plain.url)).status == 404
