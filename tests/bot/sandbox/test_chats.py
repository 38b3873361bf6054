import asyncio

import pytest
import telegram
from telegram import BotCommandScopeAllGroupChats, BotCommandScopeChatAdministrators
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter

from bot.sandbox import UNLIMITED, Limits


async def test_privacy_mode_passes_commands_and_replies_to_the_bot(sandbox, bot, inbox, group, anna, boris):
    prompt = await bot.send_message(group.id, "Кто играет?")
    talk = anna.say("просто разговор о /new", group)
    boris.say("ответ Анне", group, reply_to=talk)
    anna.say("/new@other_bot", group)
    anna.say(f"/NEW@{sandbox.username} сочи", group)
    boris.say("я", group, reply_to=group.last)
    command, reply = [update.message for update in await inbox()]
    assert list(command.parse_entities().values()) == [f"/NEW@{sandbox.username}"]
    assert (reply.text, reply.from_user.language_code, reply.reply_to_message) == ("я", "en", prompt)


async def test_a_bare_command_goes_to_the_bot_that_posted_last(sandbox, bot, inbox, group, anna):
    group.other_bot_says("Погода: дождь")
    anna.say("/lost", group)
    anna.say(f"/named@{sandbox.username}", group)
    await bot.send_message(group.id, "x")
    anna.say("/bare", group)
    assert [update.message.text for update in await inbox()] == [f"/named@{sandbox.username}", "/bare"]


async def test_an_admin_bot_sees_every_message(inbox, group, anna):
    group.promote_bot()
    anna.say("просто разговор", group)
    promoted, talk = await inbox()
    assert (promoted.my_chat_member.new_chat_member.status, talk.message.text) == ("administrator", "просто разговор")


async def test_leaving_and_being_removed_are_announced(sandbox, inbox, anna, boris):
    vera = sandbox.person("Вера")
    group = sandbox.group("Клуб", [anna, boris, vera])
    boris.leave(group)
    group.remove(vera)
    told = [(update.message.from_user.id, update.message.left_chat_member.id) for update in await inbox()]
    assert told == [(boris.id, boris.id), (anna.id, vera.id)]


async def test_hidden_members_are_shown_only_to_an_admin_bot(bot, group, anna, boris):
    group.hidden_members = True
    assert (await bot.get_chat_member(group.id, anna.id)).status == "creator"
    with pytest.raises(BadRequest, match="Chat_admin_required"):
        await bot.get_chat_member(group.id, boris.id)
    group.promote_bot()
    assert (await bot.get_chat_member(group.id, boris.id)).status == "member"


async def test_after_48_hours_a_message_can_be_edited_but_not_deleted(bot, anna):
    young, old = [await bot.send_message(anna.id, "x") for _ in range(2)]
    anna.chat.age(47 * 3600)
    await young.delete()
    anna.chat.age(2 * 3600)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await old.delete()
    await old.edit_text("y")


async def test_only_a_reply_lands_among_a_channels_comments(sandbox, bot, inbox, anna):
    comments = sandbox.group("Обсуждение", [anna], supergroup=True)
    post = comments.channel_post("Турнир в субботу")
    anna.say("/new", comments, reply_to=anna.say("я за", comments, reply_to=post))
    (asked,) = [update.message for update in await inbox()]
    assert (asked.message_thread_id, bool(asked.is_topic_message)) == (post.id, False)
    await bot.send_message(comments.id, "its id is ignored", message_thread_id=post.id)
    await bot.send_message(comments.id, "outside")
    await bot.send_message(comments.id, "inside", reply_parameters=telegram.ReplyParameters(post.id))
    assert [message.text for message in comments.in_thread(post)] == ["я за", "/new", "inside"]


async def test_topics_in_a_private_chat(bot, inbox, anna):
    topic = anna.chat.open_topic("Пуля")
    anna.say("/help", topic=topic)
    _, asked = [update.message for update in await inbox()]
    assert (asked.chat.type, asked.is_topic_message, asked.message_thread_id) == ("private", True, topic)
    await bot.send_message(anna.id, "outside")
    await bot.send_message(anna.id, "inside", message_thread_id=topic)
    assert [message.text for message in anna.chat.in_topic(topic)] == ["/help", "inside"]


async def test_a_quotation_may_be_expandable(bot, anna):
    sent = await bot.send_message(anna.id, "<blockquote expandable>a\nb</blockquote>", parse_mode="HTML")
    assert [entity.type for entity in sent.entities] == ["expandable_blockquote"]


async def test_edited_and_anonymous_messages(inbox, group, anna, boris):
    anna.edit(anna.say("/nwe", group), "/new")
    anna.say("/go", group, anonymous=True)
    _, edited, anonymous = await inbox()
    assert (edited.message, edited.edited_message.text) == (None, "/new")
    assert (anonymous.effective_user.id, anonymous.message.sender_chat.id) == (1087968824, group.id)
    with pytest.raises(ValueError, match="not an admin"):
        boris.say("/go", group, anonymous=True)


async def test_members(sandbox, bot, anna, boris):
    vera, gleb = sandbox.person("Вера"), sandbox.person("")
    group = sandbox.group("Клуб", [anna, boris, vera], admins=[boris])
    statuses = [(await bot.get_chat_member(group.id, who.id)).status for who in (anna, boris, vera, gleb)]
    assert statuses == ["creator", "administrator", "member", "left"]
    group.add(gleb)
    group.remove(vera)
    assert [(await bot.get_chat_member(group.id, who.id)).status for who in (vera, gleb)] == ["left", "member"]
    with pytest.raises(ValueError, match="is not in"):
        vera.say("/new", group)


async def test_a_block_lasts_until_the_link_is_opened(sandbox, bot, inbox, anna):
    anna.block()
    with pytest.raises(Forbidden, match="blocked by the user"):
        await bot.send_message(anna.id, "x")
    anna.open(f"https://t.me/{sandbox.username}?start=t-1")
    blocked, unblocked, start = await inbox()
    assert [update.my_chat_member.new_chat_member.status for update in (blocked, unblocked)] == ["kicked", "member"]
    assert start.message.text == "/start t-1"
    await bot.send_message(anna.id, "x")


async def test_kicked_and_added_again(bot, inbox, group, anna):
    group.kick_bot()
    anna.say("/new", group)
    with pytest.raises(Forbidden, match="kicked from the group chat"):
        await bot.send_message(group.id, "x")
    group.add_bot()
    kicked, added, greeting = await inbox()
    assert [update.my_chat_member.new_chat_member.status for update in (kicked, added)] == ["kicked", "member"]
    assert greeting.message.new_chat_members[0].id == bot.id
    await bot.send_message(group.id, "x")


async def test_rights_to_post(bot, inbox, group, png):
    group.allow_bot(photos=False)
    await bot.send_message(group.id, "x")
    with pytest.raises(BadRequest, match="rights to send photos"):
        await bot.send_photo(group.id, png())
    group.allow_bot(text=False)
    with pytest.raises(BadRequest, match="rights to send text messages"):
        await bot.send_message(group.id, "x")
    assert [update.my_chat_member.new_chat_member.can_send_messages for update in await inbox()] == [True, False]


async def test_a_group_becomes_a_supergroup(bot, inbox, group, anna):
    old_id = group.id
    sent = await bot.send_message(old_id, "x")
    old_message = group.last
    group.upgrade()
    anna.forge(old_message, "x")
    leaving, arriving, press = await inbox()
    assert (leaving.message.chat.id, leaving.message.migrate_to_chat_id) == (old_id, group.id)
    assert (arriving.message.chat.id, arriving.message.migrate_from_chat_id) == (group.id, old_id)
    assert press.effective_chat.id == old_id
    with pytest.raises(ChatMigrated) as moved:
        await sent.edit_text("y")
    assert moved.value.new_chat_id == group.id
    with pytest.raises(BadRequest, match="to edit not found"):
        await bot.edit_message_text("y", group.id, sent.message_id)


async def test_forum_topics(sandbox, bot, inbox, anna):
    forum = sandbox.group("Форум", [anna], forum=True)
    topic = forum.open_topic("Пуля")
    anna.say("/new", forum, topic=topic)
    anna.say("/new", forum)
    _, inside, general = [update.message for update in await inbox()]
    assert (inside.is_topic_message, inside.message_thread_id, general.message_thread_id) == (True, topic, None)
    assert inside.reply_to_message.forum_topic_created.name == "Пуля"

    async def send(thread):
        return await bot.send_message(forum.id, "x", message_thread_id=thread)

    with pytest.raises(BadRequest, match="thread not found"):
        await send(1)
    forum.close_topic(topic)
    with pytest.raises(BadRequest, match="Topic_closed"):
        await send(topic)
    forum.reopen_topic(topic)
    await send(topic)
    assert [message.text for message in forum.in_topic(topic)] == ["/new", "x"]
    forum.delete_topic(topic)
    assert forum.in_topic(topic) == []
    with pytest.raises(BadRequest, match="thread not found"):
        await send(topic)


async def test_a_press_is_answered_once_and_in_time(sandbox, bot, inbox, anna):
    keyboard = telegram.InlineKeyboardMarkup([[telegram.InlineKeyboardButton("Т♠", callback_data="t:play As")]])
    await bot.send_message(anna.id, "x", reply_markup=keyboard)
    press = anna.press(anna.chat.live, "play As")
    forgotten = anna.press(anna.chat.live, "Т♠", inaccessible=True, timeout=0)
    first, second = [update.callback_query for update in await inbox()]
    assert (first.data, first.message.is_accessible, second.message.is_accessible) == ("t:play As", True, False)
    with pytest.raises(BadRequest, match="too_long"):
        await first.answer("x" * 201)
    with pytest.raises(BadRequest, match="Url_invalid"):
        await first.answer(url="https://t.me/other_bot?start=x")
    await first.answer("Не ваш ход", show_alert=True, url=f"t.me/{sandbox.username}?start=x")
    answer = await press
    assert (answer.text, answer.alert, anna.open(answer.url).text) == ("Не ваш ход", True, "/start x")
    assert list(sandbox.unanswered) == [forgotten]
    with pytest.raises(BadRequest, match="too old"):
        await first.answer()
    sandbox.skip(151)
    with pytest.raises(BadRequest, match="too old"):
        await second.answer()
    with pytest.raises(TimeoutError, match="no answer"):
        await forgotten


async def test_the_narrowest_menu_in_the_readers_language(sandbox, bot, group, anna, boris):
    await bot.set_my_commands([("help", "Help")])
    await bot.set_my_commands([("help", "Помощь")], language_code="ru")
    await bot.set_my_commands([("new", "New")], BotCommandScopeAllGroupChats())
    await bot.set_my_commands([("stop", "Stop")], BotCommandScopeChatAdministrators(group.id))
    assert (anna.menu(), boris.menu()) == ({"help": "Помощь"}, {"help": "Help"})
    assert (anna.menu(group), boris.menu(group)) == ({"stop": "Stop"}, {"new": "New"})
    with pytest.raises(BadRequest, match="command_invalid"):
        await bot.set_my_commands([("Новая", "x")])
    await bot.set_my_description("Пуля", "ru")
    assert sandbox.profile.descriptions == {"ru": "Пуля"}
    with pytest.raises(BadRequest, match="sharetext_invalid"):
        await bot.set_my_short_description("x" * 121)


async def test_flood_windows_slide_and_count_edits(sandbox, bot, call, group, anna):
    sandbox.limits = Limits(private_per_minute=None, group_per_minute=2, total_per_second=None)
    sent = await bot.send_message(group.id, "1")
    sandbox.skip(40)
    await sent.edit_text("2")
    assert 0 < (await call("sendMessage", chat_id=group.id, text="3"))["parameters"]["retry_after"] <= 20
    await bot.send_message(anna.id, "another chat")
    sandbox.skip(20)
    await sent.edit_text("3")
    with pytest.raises(RetryAfter):
        await sent.edit_text("4")
    sandbox.limits = UNLIMITED
    await sent.edit_text("4")


async def test_a_short_wait_is_slept_off_in_the_call_and_answers_are_spared(sandbox, call, group, anna):
    sandbox.limits = Limits(private_per_minute=None, group_per_minute=1, total_per_second=None)
    await call("sendMessage", chat_id=group.id, text="first")
    sandbox.skip(58)
    held = asyncio.create_task(call("sendMessage", chat_id=group.id, text="held"))
    assert (await call("answerCallbackQuery", callback_query_id=anna.forge(group.last, "x").id))["ok"]
    assert (await held)["ok"] and (sandbox.held_calls, sandbox.errors) == (1, {})
    first, second = group.messages
    assert second.time - first.time >= 60


async def test_the_total_limit_spans_chats(sandbox, call, group, anna):
    sandbox.limits = Limits(total_per_second=2)
    await asyncio.gather(*(call("sendMessage", chat_id=chat.id, text="x") for chat in (group, anna.chat, anna.chat)))
    assert sandbox.versions[2].time - sandbox.versions[0].time > 0.99
