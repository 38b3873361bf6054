import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto, LinkPreviewOptions
from telegram.error import BadRequest, Forbidden

from bot.sandbox import Sandbox, SentButton

PASS = InlineKeyboardMarkup([[InlineKeyboardButton("Пас", callback_data="t1:pass", style="primary")]])


async def test_a_message_is_sent_edited_and_deleted(sandbox, bot, anna):
    preview = LinkPreviewOptions(is_disabled=True)
    sent = await bot.send_message(anna.id, "<b>6♠</b> &lt;3", "HTML", reply_markup=PASS, link_preview_options=preview)
    assert (sent.text_html, sent.reply_markup) == ("<b>6♠</b> &lt;3", PASS)
    assert anna.chat.live.text == "6♠ <3"
    assert anna.chat.live.button("pass") == SentButton("Пас", "t1:pass", style="primary")

    await sent.edit_text("7♠")
    assert anna.chat.live is None
    await sent.edit_reply_markup(PASS)
    await sent.delete()
    assert anna.chat.messages == []
    history = [(version.text, len(version.buttons), version.deleted) for version in sandbox.versions]
    assert history == [("6♠ <3", 1, False), ("7♠", 0, False), ("7♠", 1, False), ("7♠", 1, True)]
    with pytest.raises(BadRequest, match="to edit not found"):
        await sent.edit_text("8♠")


async def test_an_edit_that_shows_the_same_is_refused(sandbox, bot, anna):
    sent = await bot.send_message(anna.id, "<b>x</b>", "HTML", reply_markup=PASS)
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text(" <strong>x</strong>\n", "HTML", reply_markup=PASS)
    await sent.edit_text("<i>x</i>", "HTML", reply_markup=PASS)
    assert sandbox.errors == {400: 1}
    assert [call.method for call in sandbox.refusals] == ["editMessageText"]


async def test_the_bot_cannot_write_first(bot, boris):
    with pytest.raises(Forbidden, match="can't initiate conversation"):
        await bot.send_message(boris.id, "hi")
    boris.say("/start")
    await bot.send_message(boris.id, "hi")
    with pytest.raises(BadRequest, match="Chat not found"):
        await bot.send_message(12345, "hi")


async def test_photos_and_documents_keep_their_bytes(bot, anna, png):
    photo = await bot.send_photo(anna.id, png(), "<b>Пуля</b>", parse_mode="HTML")
    assert (anna.chat.last.photo.data, photo.caption, photo.photo[0].width) == (png(), "Пуля", 40)
    await photo.edit_caption("Гора")
    assert anna.chat.last.text == "Гора"
    await photo.edit_media(InputMediaPhoto(png(50, 50), "Висты"), reply_markup=PASS)
    assert (anna.chat.live.photo.data, anna.chat.live.text) == (png(50, 50), "Висты")
    with pytest.raises(BadRequest, match="no text in the message"):
        await photo.edit_text("text")

    await bot.send_photo(anna.id, photo.photo[0].file_id)
    assert anna.chat.last.photo.data == png()
    await bot.send_document(anna.id, b"{}", filename="пуля.json")
    assert (anna.chat.last.document.name, anna.chat.last.document.data) == ("пуля.json", b"{}")


async def test_bad_photos_are_refused(bot, anna, png):
    for photo, error in [(b"text", "process_failed"), (png(420, 20), "invalid_dimensions"), ("id", "file identifier")]:
        with pytest.raises(BadRequest, match=error):
            await bot.send_photo(anna.id, photo)
    with pytest.raises(BadRequest, match="caption is too long"):
        await bot.send_photo(anna.id, png(), "x" * 1025)


def keys(*rows):
    return {"reply_markup": {"inline_keyboard": rows}}


KEY = {"text": "x", "callback_data": "x"}


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"colour": "red"}, 'unknown field "colour"'),
        ({"text": None}, "message text is empty"),
        ({"text": " <b> </b>", "parse_mode": "HTML"}, "message text is empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"text": "\ud83d"}, "must be encoded in UTF-8"),
        ({"text": "a < b", "parse_mode": "HTML"}, "can't parse entities"),
        ({"parse_mode": "rtf"}, "unsupported parse_mode"),
        ({"chat_id": None}, "chat_id is empty"),
        ({"disable_notification": "perhaps"}, "must be of type Boolean"),
        ({"message_thread_id": 1}, "message thread not found"),
        ({"reply_parameters": {"message_id": 99}}, "message to be replied not found"),
        ({"reply_markup": "{"}, "must be of type Object"),
        (keys([{**KEY, "colour": "red"}]), 'unknown field "colour"'),
        (keys([{"callback_data": "x"}]), 'can\'t find field "text"'),
        (keys([{"text": "x"}]), "Text buttons are unallowed"),
        (keys([{**KEY, "callback_data": "я" * 33}]), "BUTTON_DATA_INVALID"),
        (keys([{**KEY, "style": "green"}]), "invalid button style"),
        (keys([{"text": "x", "url": "javascript:go()"}]), "BUTTON_URL_INVALID"),
        (keys(KEY), "Array of Arrays"),
        (keys([KEY] * 9), "more than 8 buttons in a row"),
        (keys(*[[KEY]] * 101), "more than 100 buttons"),
    ],
)
async def test_a_bad_send_names_its_cause(call, anna, fields, error):
    reply = await call("sendMessage", **{"chat_id": anna.id, "text": "x", **fields})
    assert reply["error_code"] == 400
    assert error in reply["description"]
    assert anna.chat.messages == []


async def test_the_largest_message_passes(call, anna):
    keyboard = keys(*[[{**KEY, "callback_data": "я" * 32}] * 8] * 12, [KEY] * 4)
    reply = await call("sendmessage", chat_id=anna.id, text=f"<b>{'&lt;' * 4096}</b>", parse_mode="HTML", **keyboard)
    assert reply["result"]["text"] == "<" * 4096


async def test_a_wrong_token_method_or_body(sandbox, http, call):
    assert (await (await http.get(f"{sandbox.url}/bot1:wrong/getMe")).json())["description"] == "Unauthorized"
    assert (await call("sendDice"))["error_code"] == 404
    url = f"{sandbox.url}/bot{sandbox.token}/getMe"
    assert (await http.post(url, data="{", headers={"Content-Type": "application/json"})).status == 400
    assert sandbox.errors == {400: 1, 401: 1, 404: 1}


async def test_memory_is_bounded_but_a_live_message_stays(http):
    async with Sandbox(history=3, log_size=4) as sandbox:
        anna = sandbox.person("Anna", started=True)
        url = f"{sandbox.url}/bot{sandbox.token}"
        await http.post(f"{url}/sendMessage", data={"chat_id": anna.id, "text": "live"})
        for turn in range(10):
            anna.say(f"talk {turn}")
            await http.post(f"{url}/editMessageText", data={"chat_id": anna.id, "message_id": 1, "text": turn})
        assert [message.text for message in anna.chat.messages] == ["9", "talk 8", "talk 9"]
        assert (len(sandbox.calls), len(sandbox.versions), sandbox.call_counts["editMessageText"]) == (4, 4, 10)
