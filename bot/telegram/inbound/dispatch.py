"""From an update to its handler, and from the handler's error to words."""

import re
from contextlib import suppress
from html import escape

from telegram import CallbackQuery, Chat, ChatMember, ChatMemberUpdated, Message, Update, User

from bot.club.directory import Visitor
from bot.display.i18n import speaking
from bot.runtime import metrics
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.model import Language, Room
from bot.tables.refusals import RefusedError, Why
from bot.telegram.explain import EXPECTED, explain
from bot.telegram.inbound import failed, routes
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services
from bot.telegram.table import live_messages, seats

ALLOWED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(.*)", re.DOTALL | re.ASCII)


async def dispatch(services: Services, update: Update) -> PopUp | None:
    """Handle one update, and return the pop-up for a press. Raises only if the store is down."""
    if update.callback_query:
        return await _press(services, update, update.callback_query)
    try:
        if update.message:
            await _message(services, update, update.message)
        elif update.my_chat_member:
            await _membership(services, update.my_chat_member)
    except StoreUnavailableError:
        raise
    except Exception as error:
        explain(error)
        await _note_failure(services, update, error)
    return None


def who_is(user: User) -> Visitor:
    code = user.language_code
    language: Language | None = None if not code else "ru" if code.lower().startswith("ru") else "en"
    return Visitor(user.id, user.first_name, language, user.last_name or user.username or "")


def _room(chat: Chat, message: object = None) -> Room:
    in_topic = isinstance(message, Message) and message.is_topic_message and chat.type != Chat.PRIVATE
    return Room(
        chat.id, message.message_thread_id if in_topic and isinstance(message, Message) else None, chat.title or ""
    )


async def _press(services: Services, update: Update, query: CallbackQuery) -> PopUp | None:
    message, (prefix, _colon, data) = query.message, (query.data or "").partition(":")
    if not message:
        return None
    on_photo = isinstance(message, Message) and bool(message.photo)
    room = _room(message.chat, message)
    request = Request(services, update.update_id, who_is(query.from_user), room, data, message.message_id, on_photo)
    try:
        if prefix not in routes.BUTTONS:
            raise RefusedError(Why.STALE)
        # A move, by far the commonest press, says nothing, so it is spared looking the language up.
        with speaking("en" if prefix == "t" else await request.chat_language()):
            answer = await routes.BUTTONS[prefix](request)
    except StoreUnavailableError:
        raise
    except Exception as error:
        await _note_failure(services, update, error)
        with speaking(await request.own_language()):
            return PopUp(explain(error), alert=not isinstance(error, EXPECTED))
    metrics.UPDATES.labels("done").inc()
    return answer


async def _message(services: Services, update: Update, message: Message) -> None:
    room = _room(message.chat, message)
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old, new = message.migrate_from_chat_id or room.id, message.migrate_to_chat_id or room.id
        await services.seating.move_group(old, new)
        return
    with suppress(UnreadableError):
        if message.left_chat_member:
            await seats.left_group(services, room.id, message.left_chat_member.id)
        await (
            live_messages.person_reachable(services, room.id, buries=message.text != "/start hand")
            if room.private
            else live_messages.group_reachable(services, room)
        )
    if not message.text or not message.from_user:
        return
    command = _COMMAND.fullmatch(message.text)
    if command and (command[2] or services.bot.username).lower() != services.bot.username.lower():
        return
    handler = routes.COMMANDS.get(command[1].lower()) if command else None
    # In a topic, a message that replies to nothing comes as a reply to the topic's first.
    replied = (
        None
        if not message.reply_to_message or message.reply_to_message.forum_topic_created
        else message.reply_to_message
    )
    to_bot = replied and replied.from_user and replied.from_user.id == services.bot.id
    if not handler and not room.private and (command or not to_bot):
        return
    request = Request(
        services,
        update.update_id,
        who_is(message.from_user),
        room,
        text=command[3].strip() if handler and command else message.text,
        typed=message.message_id,
        replied_to=replied.message_id if replied else None,
        quoted=(replied.text or replied.caption or "") if replied else "",
        anonymous_admin=message.sender_chat is not None and message.sender_chat.id == room.id,
    )
    with speaking(await request.chat_language()):
        try:
            await (handler or (routes.PRIVATE_TEXT if room.private else routes.GROUP_REPLY))(request)
            metrics.UPDATES.labels("done").inc()
        except StoreUnavailableError:
            raise
        except Exception as error:
            await _note_failure(services, update, error)
            request.reply(Page(escape(explain(error), quote=False)))


async def _membership(services: Services, change: ChatMemberUpdated) -> None:
    gone = change.new_chat_member.status in (ChatMember.LEFT, ChatMember.BANNED)
    if change.chat.type == Chat.PRIVATE:
        await (live_messages.person_unreachable if gone else live_messages.person_reachable)(services, change.chat.id)
    elif not gone:
        for room in await services.directory.rooms_in(change.chat.id):
            await live_messages.group_reachable(services, room)


async def _note_failure(services: Services, update: Update, error: Exception) -> None:
    crashed = not isinstance(error, EXPECTED)
    metrics.UPDATES.labels("failed" if crashed else "refused").inc()
    if crashed:
        await failed.keep(services.documents, update)
