"""From an update to its handler, and from the handler's error to words."""

import re
from contextlib import suppress
from dataclasses import replace
from html import escape

from telegram import CallbackQuery, Chat, ChatMember, ChatMemberUpdated, Message, Update, User

from bot.club.directory import Visitor, language_of
from bot.display.explain import EXPECTED, explain
from bot.display.i18n import speaking
from bot.runtime import metrics
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why
from bot.telegram.about import handlers as about
from bot.telegram.inbound import failed, routes
from bot.telegram.page import Page
from bot.telegram.request import PopUp, Request, Services
from bot.telegram.table import live_messages, seats

ALLOWED_UPDATES = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
_GONE = (ChatMember.LEFT, ChatMember.BANNED)
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(.*)", re.DOTALL | re.ASCII)


async def dispatch(services: Services, update: Update) -> PopUp | None:
    """Handle one update, and return the pop-up for a press. Raises only if the store is down."""
    if update.callback_query:
        return await _press(services, update, update.callback_query)
    try:
        if update.message:
            await _message(services, update, update.message)
        elif update.my_chat_member:
            await _membership(services, update.update_id, update.my_chat_member)
    except StoreUnavailableError:
        raise
    except Exception as error:
        explain(error)
        await _note_failure(services, update, error)
    return None


def who_is(user: User) -> Visitor:
    return Visitor(user.id, user.first_name, language_of(user.language_code), user.last_name or user.username or "")


def room_of(chat: Chat, message: object = None) -> Room:
    room = Room(chat.id, title=chat.title or "")
    if not isinstance(message, Message) or not (thread := message.message_thread_id):
        return room
    if message.is_topic_message:
        return replace(room, thread=thread) if room.private else replace(room, topic=thread)
    # Any chain of replies is a thread, but only a channel post's is read apart from the group. Deep in one, its first
    # message is not given, and a needless quotation does less harm than an answer that nobody sees.
    first = message.reply_to_message
    plain = first and first.message_id == thread and not first.is_automatic_forward
    return room if plain or room.private else replace(room, thread=thread)


async def _press(services: Services, update: Update, query: CallbackQuery) -> PopUp | None:
    message, (prefix, _colon, data) = query.message, (query.data or "").partition(":")
    if not message:
        return None
    on_photo = isinstance(message, Message) and bool(message.photo)
    room, who = room_of(message.chat, message), who_is(query.from_user)
    request = Request(services, update.update_id, who, room, data, message.message_id, on_photo)
    try:
        if prefix not in routes.BUTTONS:
            raise RefusedError(Why.STALE)
        await _note_member(request)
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
    room = room_of(message.chat, message)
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
    replied = message.reply_to_message
    if replied and replied.forum_topic_created:
        replied = None  # in a topic, that is how a message that replies to nothing comes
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
            await _note_member(request)
            await (handler or (routes.PRIVATE_TEXT if room.private else routes.GROUP_REPLY))(request)
            metrics.UPDATES.labels("done").inc()
        except StoreUnavailableError:
            raise
        except Exception as error:
            await _note_failure(services, update, error)
            request.reply(Page(escape(explain(error), quote=False)))


async def _note_member(request: Request) -> None:
    if not request.room.private and request.from_person:
        with suppress(UnreadableError):
            await request.services.directory.note_member(request.who.id, request.room)


async def _membership(services: Services, update: int, change: ChatMemberUpdated) -> None:
    was_gone, gone = (each.status in _GONE for each in (change.old_chat_member, change.new_chat_member))
    if change.chat.type == Chat.PRIVATE:
        await (live_messages.person_unreachable if gone else live_messages.person_reachable)(services, change.chat.id)
    elif not gone:
        for room in await services.directory.rooms_in(change.chat.id):
            await live_messages.group_reachable(services, room)
        if was_gone and change.chat.type != Chat.CHANNEL:
            request = Request(services, update, who_is(change.from_user), room_of(change.chat), "")
            with speaking(await request.chat_language()):
                await about.greet(request)


async def _note_failure(services: Services, update: Update, error: Exception) -> None:
    crashed = not isinstance(error, EXPECTED)
    metrics.UPDATES.labels("failed" if crashed else "refused").inc()
    if crashed:
        await failed.keep(services.documents, update)
