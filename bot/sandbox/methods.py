"""The Bot API's methods, on fields that are already decoded."""

import dataclasses
from collections.abc import Callable
from typing import Any

from bot.sandbox.chats import Chat
from bot.sandbox.content import read_caption, read_keyboard, read_text, read_upload, start_parameter
from bot.sandbox.fields import Upload
from bot.sandbox.groups import Group
from bot.sandbox.members import member_json
from bot.sandbox.message_json import message_json
from bot.sandbox.messages import Attachment, Message
from bot.sandbox.presses import PressAnswer
from bot.sandbox.wire import ApiError, Json, bad_request, utf16_length
from bot.sandbox.world import World

MAX_ANSWER = 200
DELETABLE_SECONDS = 48 * 3600
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


class Methods:
    def __init__(self, world: World) -> None:
        self._world = world
        self._immediate: dict[str, Callable[[Json], object]] = {
            "getMe": self._get_me,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._delete_webhook,
            "getWebhookInfo": lambda _: world.webhook.to_json(),
            "sendMessage": lambda fields: self._send("text", fields),
            "sendPhoto": lambda fields: self._send("photo", fields),
            "sendDocument": lambda fields: self._send("document", fields),
            "editMessageText": self._edit_text,
            "editMessageReplyMarkup": lambda fields: self._edit(self._editable(fields), fields),
            "editMessageCaption": self._edit_caption,
            "editMessageMedia": self._edit_media,
            "deleteMessage": self._delete_message,
            "answerCallbackQuery": self._answer_press,
            "getChatMember": self._get_chat_member,
            "setMyCommands": world.profile.set_commands,
            "setChatMenuButton": self._set_menu_button,
            "setMyDescription": world.profile.set_description,
            "setMyShortDescription": world.profile.set_short_description,
        }

    async def run(self, method: str, fields: Json) -> object:
        if method == "getUpdates":
            return await self._get_updates(fields)
        return self._immediate[method](fields)

    def _get_me(self, _: Json) -> Json:
        abilities = {"can_join_groups": True, "can_read_all_group_messages": False, "supports_inline_queries": False}
        return self._world.bot | abilities | {"has_main_web_app": bool(self._world.profile.main_app)}

    async def _get_updates(self, fields: Json) -> list[Json]:
        if self._world.webhook.url:
            reason = (
                "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
            )
            raise ApiError(409, f"Conflict: {reason}")
        self._tune_updates(fields)
        self._world.polled = True
        self._world.journal.wake()  # waiters look once this poll has confirmed its updates, not when it ends
        limit = min(max(fields.get("limit", 100), 1), 100)
        return await self._world.updates.poll(fields.get("offset", 0), limit, min(fields.get("timeout", 0), 50))

    def _set_webhook(self, fields: Json) -> bool:
        if not fields["url"]:
            return self._delete_webhook(fields)
        self._world.webhook.start(fields["url"], fields.get("secret_token"), fields.get("max_connections", 40))
        self._tune_updates(fields)
        return True

    def _delete_webhook(self, fields: Json) -> bool:
        self._world.webhook.delete()
        self._tune_updates(fields)
        return True

    def _tune_updates(self, fields: Json) -> None:
        updates = self._world.updates
        updates.allowed = fields.get("allowed_updates", updates.allowed)
        if fields.get("drop_pending_updates"):
            updates.pending.clear()

    def _send(self, kind: str, fields: Json) -> Json:
        content = read_text(fields) if kind == "text" else read_caption(fields)
        content["keyboard"] = read_keyboard(fields)
        chat = self._chat(fields)
        topic = None if isinstance(chat, Group) and not chat.forum else fields.get("message_thread_id")
        if reply := fields.get("reply_parameters"):
            if replied := chat.get(reply["message_id"]):
                content["reply_to"], topic = replied.id, topic or replied.topic
                content["thread"] = chat.thread_of_reply(replied)
            elif not reply.get("allow_sending_without_reply"):
                raise bad_request("message to be replied not found")
        chat.check_post(kind, topic)
        if kind != "text":
            content[kind] = self._attachment(kind, fields[kind])
        self._world.flood.spend(chat.id)
        sent = chat.post(topic=topic, silent=fields.get("disable_notification", False), **content)
        return message_json(self._world, sent)

    def _edit_text(self, fields: Json) -> Json:
        message = self._editable(fields)
        if message.photo or message.document:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, fields, **read_text(fields))

    def _edit_caption(self, fields: Json) -> Json:
        message = self._editable(fields)
        if not (message.photo or message.document):
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, fields, **read_caption(fields))

    def _edit_media(self, fields: Json) -> Json:
        message, media = self._editable(fields), fields["media"]
        kind = media["type"]
        if kind not in ("photo", "document"):
            raise bad_request(f'can\'t parse InputMedia: type "{kind}" is unsupported')
        self._world.chat_of(message).check_post(kind, None)
        files = {"photo": None, "document": None, kind: self._attachment(kind, media["media"])}
        return self._edit(message, fields, **files, **read_caption(media))

    def _edit(self, message: Message, fields: Json, **changes: Any) -> Json:
        changes["keyboard"] = read_keyboard(fields)  # an edit that names no keyboard removes it
        self._world.flood.spend(message.chat.id)
        if message.looks_like(dataclasses.replace(message, **changes)):
            raise bad_request(_NOT_MODIFIED)
        return message_json(self._world, self._world.chat_of(message).revise(message, **changes))

    def _delete_message(self, fields: Json) -> bool:
        chat = self._chat(fields)
        message = chat.get(fields["message_id"])
        if message is None:
            raise bad_request("message to delete not found")
        too_old = self._world.clock.date() - message.date > DELETABLE_SECONDS
        if too_old or (isinstance(chat, Group) and not message.from_bot and not chat.bot_is_admin):
            raise bad_request("message can't be deleted")
        chat.delete(message)
        return True

    def _answer_press(self, fields: Json) -> bool:
        text, url = fields.get("text", ""), fields.get("url") or None
        if utf16_length(text) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if url and start_parameter(url, self._world.username) is None:
            raise bad_request("URL_INVALID")
        answer = PressAnswer(text, fields.get("show_alert", False), url, self._world.clock.now())
        self._world.presses.answer(fields["callback_query_id"], answer)
        return True

    def _get_chat_member(self, fields: Json) -> Json:
        chat = self._chat(fields)
        if fields["user_id"] == self._world.bot["id"]:
            return chat.bot_member()
        person = self._world.people.get(fields["user_id"])
        if person is None:
            raise bad_request("user not found")
        chat.check_member_visible(person)
        return member_json(person.to_json(), chat.status_of(person))

    def _set_menu_button(self, fields: Json) -> bool:
        if "chat_id" in fields and fields["chat_id"] not in self._world.people:
            raise bad_request("invalid chat_id specified")
        return self._world.profile.set_menu_button(fields)

    def _chat(self, fields: Json) -> Chat:
        chat = self._world.chats.get(fields["chat_id"])
        if chat is None:
            raise bad_request("chat not found")
        if chat.id != fields["chat_id"]:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        chat.check_access()
        return chat

    def _editable(self, fields: Json) -> Message:
        message = self._chat(fields).get(fields["message_id"])
        if message is None:
            raise bad_request("message to edit not found")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        return message

    def _attachment(self, kind: str, file: Upload | str) -> Attachment:
        files = self._world.files
        if isinstance(file, Upload):
            attachment = read_upload(kind, file, f"{kind}-{next(self._world.serials)}")
            files[attachment.file_id] = attachment
            return attachment
        if not file.startswith(kind) or file not in files:
            raise bad_request("wrong file identifier/HTTP URL specified")
        return files[file]
