"""The fields that each method and type takes, and their decoding from form, JSON and multipart bodies.

Only what the sandbox models is listed, so a call that leans on anything else is refused, not half understood.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.sandbox.wire import Json, bad_request, utf16_length


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes


class Shape:
    """The required and optional fields of one method or type, each with its Python type."""

    def __init__(self, required: Mapping[str, type] | None = None, /, **optional: type) -> None:
        self.required = dict(required or {})
        self.types = {**self.required, **optional}

    def read(self, given: object, what: str = "") -> Json:
        """Decodes the fields. `what` names a nested object, whose values, unlike a form's, are not all strings."""
        prefix = f"can't parse {what}: " if what else ""
        if not isinstance(given, dict):
            raise bad_request(f"{prefix}expected an object")
        fields = {}
        for name, value in given.items():
            expected = self.types.get(name)
            if expected is None:
                raise bad_request(f'{prefix}unknown field "{name}"')
            if value is None:
                continue
            if type(value) is not expected:
                value = _converted(value, expected)
                if value is None or (what and expected is str):
                    raise bad_request(f'{prefix}field "{name}" must be of type {_TYPE_NAMES[expected]}')
            if type(value) is str:
                utf16_length(value)  # refuses half of a surrogate pair, which JSON can carry
            fields[name] = value
        for name in self.required:
            if name not in fields:
                missing = _MISSING.get(name, f'parameter "{name}" is required')
                raise bad_request(f'{prefix}can\'t find field "{name}"' if what else missing)
        return fields


def _converted(value: Any, expected: type) -> Any:
    if expected is Upload:
        return value if isinstance(value, str) else None  # a file_id
    if expected is str:
        return str(value) if type(value) is int else None
    if not isinstance(value, str):
        return None
    try:
        decoded = json.loads(value.lower() if expected is bool else value)
    except ValueError:
        return None
    if expected is bool and decoded in (0, 1):
        return bool(decoded)
    return decoded if type(decoded) is expected else None


_TYPE_NAMES = {int: "Integer", str: "String", bool: "Boolean", dict: "Object", list: "Array", Upload: "InputFile"}
_MISSING = {
    "chat_id": "chat_id is empty",
    "text": "message text is empty",
    "message_id": "message identifier is not specified",
    "photo": "there is no photo in the request",
    "document": "there is no document in the request",
}

_SEND: dict[str, type] = {
    "message_thread_id": int,
    "parse_mode": str,
    "disable_notification": bool,
    "protect_content": bool,
    "reply_parameters": dict,
    "reply_markup": dict,
}
_TARGET: dict[str, type] = {"chat_id": int, "message_id": int}

METHODS = {
    "getMe": Shape(),
    "getUpdates": Shape(offset=int, limit=int, timeout=int, allowed_updates=list),
    "setWebhook": Shape(
        {"url": str}, max_connections=int, allowed_updates=list, drop_pending_updates=bool, secret_token=str
    ),
    "deleteWebhook": Shape(drop_pending_updates=bool),
    "getWebhookInfo": Shape(),
    "sendMessage": Shape({"chat_id": int, "text": str}, link_preview_options=dict, **_SEND),
    "sendPhoto": Shape({"chat_id": int, "photo": Upload}, caption=str, **_SEND),
    "sendDocument": Shape(
        {"chat_id": int, "document": Upload}, caption=str, disable_content_type_detection=bool, **_SEND
    ),
    "editMessageText": Shape({**_TARGET, "text": str}, parse_mode=str, link_preview_options=dict, reply_markup=dict),
    "editMessageReplyMarkup": Shape(_TARGET, reply_markup=dict),
    "editMessageCaption": Shape(_TARGET, caption=str, parse_mode=str, reply_markup=dict),
    "editMessageMedia": Shape({**_TARGET, "media": dict}, reply_markup=dict),
    "deleteMessage": Shape(_TARGET),
    "answerCallbackQuery": Shape({"callback_query_id": str}, text=str, show_alert=bool, url=str, cache_time=int),
    "getChatMember": Shape({"chat_id": int, "user_id": int}),
    "setMyCommands": Shape({"commands": list}, scope=dict, language_code=str),
    "setChatMenuButton": Shape(chat_id=int, menu_button=dict),
    "setMyDescription": Shape(description=str, language_code=str),
    "setMyShortDescription": Shape(short_description=str, language_code=str),
}

TYPES = {
    "InlineKeyboardMarkup": Shape({"inline_keyboard": list}),
    "InlineKeyboardButton": Shape({"text": str}, callback_data=str, url=str, style=str, web_app=dict),
    "WebAppInfo": Shape({"url": str}),
    "MenuButton": Shape({"type": str}, text=str, web_app=dict),
    "ReplyParameters": Shape({"message_id": int}, allow_sending_without_reply=bool),
    "LinkPreviewOptions": Shape(
        is_disabled=bool, url=str, prefer_small_media=bool, prefer_large_media=bool, show_above_text=bool
    ),
    "InputMedia": Shape({"type": str, "media": Upload}, caption=str, parse_mode=str),
    "BotCommand": Shape({"command": str, "description": str}),
    "BotCommandScope": Shape({"type": str}, chat_id=int, user_id=int),
}


def read_object(kind: str, given: object) -> Json:
    return TYPES[kind].read(given, kind)


def read_call(method: str, given: Json) -> Json:
    """A call's decoded fields, with each `attach://name` replaced by the upload that it names."""
    given = dict(given)

    def attached(value: object) -> object:
        if isinstance(value, str) and value.startswith("attach://"):
            return given.pop(value.removeprefix("attach://"), value)
        return value

    for name in ("photo", "document"):
        if name in given:
            given[name] = attached(given[name])
    media = given.get("media")
    if isinstance(media := _converted(media, dict) or media, dict):
        given["media"] = read_object("InputMedia", {**media, "media": attached(media.get("media"))})
    fields = METHODS[method].read(given)
    for name, kind in (("reply_parameters", "ReplyParameters"), ("link_preview_options", "LinkPreviewOptions")):
        if name in fields:
            fields[name] = read_object(kind, fields[name])
    return fields
