"""Checks what the bot wants to show (text, keyboard, photo, document) against Telegram's limits."""

import html
import io
import re

from PIL import Image

from bot.sandbox.fields import Upload, read_object
from bot.sandbox.markup import parse_html, parse_plain
from bot.sandbox.messages import Attachment, Keyboard, SentButton
from bot.sandbox.mini_apps import read_app_url
from bot.sandbox.wire import Json, bad_request, utf16_length

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ROW = 8
MAX_BUTTONS = 100
MAX_CALLBACK_BYTES = 64
MAX_PHOTO_BYTES = 10 << 20
MAX_UPLOAD_BYTES = 50 << 20

_BUTTON_URL = re.compile(r"(https?|tg)://\S+")
_BOT_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)(?:\?start=([A-Za-z0-9_-]{0,64}))?")


def start_parameter(url: str, username: str) -> str | None:
    """What a deep link passes to this bot's /start (perhaps nothing); None if it is not such a link."""
    link = _BOT_LINK.fullmatch(url)
    return (link[2] or "") if link and link[1].lower() == username.lower() else None


def read_text(fields: Json) -> Json:
    words = _read_words(fields["text"], fields.get("parse_mode"))
    if not words["text"]:
        raise bad_request("message text is empty")
    if utf16_length(words["text"]) > MAX_TEXT:
        raise bad_request("message is too long")
    return words


def read_caption(fields: Json) -> Json:
    words = _read_words(fields.get("caption", ""), fields.get("parse_mode"))
    if utf16_length(words["text"]) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return words


def _read_words(source: str, parse_mode: str | None) -> Json:
    """The `html`, `text` and `entities` of a message."""
    if not parse_mode:
        return {"html": html.escape(source, quote=False), **parse_plain(source)._asdict()}
    if parse_mode.lower() != "html":
        raise bad_request("unsupported parse_mode")
    return {"html": source, **parse_html(source)._asdict()}


def read_keyboard(fields: Json) -> Keyboard:
    if not fields.get("reply_markup"):
        return ()
    rows = read_object("InlineKeyboardMarkup", fields["reply_markup"])["inline_keyboard"]
    if not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    if any(len(row) > MAX_ROW for row in rows):
        raise bad_request(f"reply markup is too long: more than {MAX_ROW} buttons in a row")
    if sum(map(len, rows)) > MAX_BUTTONS:
        raise bad_request(f"reply markup is too long: more than {MAX_BUTTONS} buttons")
    keyboard = tuple(tuple(map(_read_button, row)) for row in rows if row)
    if fields["chat_id"] < 0 and any(button.app for row in keyboard for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")  # only a private chat can open a Mini App this way
    return keyboard


def _read_button(given: object) -> SentButton:
    fields = read_object("InlineKeyboardButton", given)
    app = read_app_url(fields["web_app"], "inline keyboard button") if "web_app" in fields else None
    button = SentButton(fields["text"], fields.get("callback_data"), fields.get("url"), fields.get("style"), app)
    actions = fields.keys() & {"callback_data", "url", "web_app"}
    if not button.text:
        raise bad_request("can't parse InlineKeyboardButton: text is empty")
    if not actions:
        raise bad_request("can't parse InlineKeyboardButton: Text buttons are unallowed in the inline keyboard")
    if len(actions) > 1:
        raise bad_request("BUTTON_TYPE_INVALID")
    if button.data is not None and not 1 <= len(button.data.encode()) <= MAX_CALLBACK_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if button.url is not None and not _BUTTON_URL.fullmatch(button.url):
        raise bad_request("BUTTON_URL_INVALID")
    if button.style not in (None, "primary", "success", "danger"):
        raise bad_request("can't parse InlineKeyboardButton: invalid button style specified")
    return button


def read_upload(kind: str, upload: Upload, file_id: str) -> Attachment:
    if not upload.data:
        raise bad_request("file must be non-empty")
    if kind == "document":
        return Attachment(file_id, upload.name, upload.data)
    if len(upload.data) > MAX_PHOTO_BYTES:
        raise bad_request(f"file of size {len(upload.data)} bytes is too big for a photo")
    try:
        with Image.open(io.BytesIO(upload.data), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            (width, height), content_type = image.size, f"image/{image.format}".lower()
    except (OSError, Image.DecompressionBombError):
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return Attachment(file_id, upload.name, upload.data, content_type, width, height)
