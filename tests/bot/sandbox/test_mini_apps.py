import json
import time
from urllib.parse import parse_qsl

import pytest
from telegram import MenuButtonCommands, MenuButtonDefault, MenuButtonWebApp, WebAppInfo
from telegram.error import Forbidden

from bot.miniapp.sign_in import SignInError, sign_in

APP = "https://cards.example/app/"


def markup(url=APP, **more):
    return {"inline_keyboard": [[{"text": "Open", "web_app": {"url": url}, **more}]]}


def user_in(launch):
    return json.loads(dict(parse_qsl(launch.init_data))["user"])


@pytest.mark.parametrize("url", [APP + "?table=1", "http://127.0.0.1:8081/app/"])
async def test_a_button_in_private_launches_with_data_that_the_token_signs(sandbox, call, url):
    person = sandbox.person("Анна & a/b+c=%", language="en", started=True)
    sent = await call("sendMessage", chat_id=person.id, text="Hand", reply_markup=markup(url))
    assert sent["result"]["reply_markup"] == markup(url)
    launch = person.launch(person.chat.last.button("Open"))
    address, _, fragment = launch.url.partition("#")
    assert (address, dict(parse_qsl(fragment))["tgWebAppData"]) == (url, launch.init_data)
    who, table = sign_in(launch.init_data, sandbox.token, time.time())
    assert (who.id, who.name, who.language, table) == (person.id, person.name, "en", None)
    with pytest.raises(SignInError):
        sign_in(launch.init_data, "1:another", time.time())


@pytest.mark.parametrize(
    ("keyboard", "refusal"),
    [
        (markup("http://cards.example/"), "Only HTTPS links"),
        (markup("ftp://127.0.0.1/"), "Only HTTPS links"),
        (markup("/app/"), "Wrong HTTP URL"),
        (markup("https://[/"), "Wrong HTTP URL"),
        (markup(callback_data="x"), "BUTTON_TYPE_INVALID"),
        (markup(web_app={}), 'find field "url"'),
        (markup(text=""), "text is empty"),
    ],
)
async def test_a_bad_button_is_refused(call, anna, keyboard, refusal):
    assert refusal in (await call("sendMessage", chat_id=anna.id, text="Hand", reply_markup=keyboard))["description"]


async def test_a_group_takes_no_such_button_even_by_an_edit(call, group):
    await call("sendMessage", chat_id=group.id, text="Table")
    for method, more in ("sendMessage", {}), ("editMessageText", {"message_id": group.last.id}):
        reply = await call(method, chat_id=group.id, text="Table", reply_markup=markup(), **more)
        assert "BUTTON_TYPE_INVALID" in reply["description"]


async def test_a_link_launches_the_main_mini_app_once_there_is_one(sandbox, bot, boris):
    link = f"https://t.me/{sandbox.username}?startapp=ab_1"
    assert (await bot.get_me()).has_main_web_app is False
    with pytest.raises(ValueError, match="no main Mini App"):
        boris.launch(link)
    sandbox.profile.main_app = APP
    assert (await bot.get_me()).has_main_web_app
    assert boris.launch(link).url.startswith(f"{APP}?tgWebAppStartParam=ab_1#")
    assert sign_in(boris.launch(link).init_data, sandbox.token, time.time()).table == "ab_1"
    for other in (link + ":", link + "a" * 512, link.replace("startapp", "start"), "t.me/other_bot?startapp=1"):
        with pytest.raises(ValueError, match="does not open a Mini App"):
            boris.launch(other)
    assert not sandbox.pending_updates


async def test_the_menu_button_is_set_for_all_or_for_one(bot, call, anna, boris, group):
    with pytest.raises(ValueError, match="menu button"):
        anna.launch()
    await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(APP)))
    await bot.set_chat_menu_button(boris.id, MenuButtonCommands())
    assert anna.launch().url.startswith(APP + "#") and boris.menu_button is None
    await bot.set_chat_menu_button(boris.id, MenuButtonDefault())
    assert boris.menu_button.text == "Play"
    plain = {"type": "web_app", "text": "Play", "web_app": {"url": "http://cards.example/"}}
    for fields in ({"chat_id": group.id}, {"menu_button": {"type": "web_app"}}, {"menu_button": plain}):
        assert (await call("setChatMenuButton", **fields))["error_code"] == 400


async def test_write_access_does_for_start(sandbox, bot, inbox, boris):
    await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(APP)))
    assert "allows_write_to_pm" not in user_in(boris.launch())
    with pytest.raises(Forbidden):
        await bot.send_message(boris.id, "Your turn")
    boris.allow_writing()
    boris.allow_writing()
    (update,) = await inbox()
    assert update.message.write_access_allowed.from_request and update.effective_user.id == boris.id
    await bot.send_message(boris.id, "Your turn")
    assert user_in(boris.launch())["allows_write_to_pm"] is True
