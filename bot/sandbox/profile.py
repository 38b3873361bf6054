"""The bot's command menus and descriptions, by scope and language; its menu button and main Mini App."""

import re

from bot.sandbox.fields import read_object
from bot.sandbox.messages import SentButton
from bot.sandbox.mini_apps import read_app_url
from bot.sandbox.wire import Json, bad_request

_SCOPE_FIELDS = {
    "default": (),
    "all_private_chats": (),
    "all_group_chats": (),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}
_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"([a-z]{2})?")

Scope = tuple[str | int, ...]


class Profile:
    """Texts are keyed by a two-letter language, or by "" for all others."""

    def __init__(self) -> None:
        self.commands: dict[tuple[Scope, str], dict[str, str]] = {}
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.main_app: str | None = None  # the address that the bot's owner has given @BotFather
        self._menu_buttons: dict[int | None, SentButton | None] = {}  # by private chat, or by None for all others

    def set_commands(self, fields: Json) -> bool:
        if len(fields["commands"]) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        menu = {}
        for given in fields["commands"]:
            entry = read_object("BotCommand", given)
            if not _COMMAND.fullmatch(entry["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(entry["description"].strip()) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
            menu[entry["command"]] = entry["description"]
        self.commands[_scope(fields), _language(fields)] = menu
        return True

    def set_description(self, fields: Json) -> bool:
        if len(text := fields.get("description", "")) > 512:
            raise bad_request("BOT_DESC_INVALID")
        self.descriptions[_language(fields)] = text
        return True

    def set_short_description(self, fields: Json) -> bool:
        if len(text := fields.get("short_description", "")) > 120:
            raise bad_request("BOT_SHARETEXT_INVALID")
        self.short_descriptions[_language(fields)] = text
        return True

    def set_menu_button(self, fields: Json) -> bool:
        button, chat_id = (
            read_object("MenuButton", fields.get("menu_button", {"type": "default"})),
            fields.get("chat_id"),
        )
        if button == {"type": "default"}:
            self._menu_buttons.pop(chat_id, None)
        elif button == {"type": "commands"}:
            self._menu_buttons[chat_id] = None
        elif button["type"] == "web_app" and button.get("text") and "web_app" in button:
            self._menu_buttons[chat_id] = SentButton(button["text"], app=read_app_url(button["web_app"], "menu button"))
        else:
            raise bad_request("can't parse MenuButton: it is default, commands, or web_app with text and web_app")
        return True

    def menu_button(self, chat_id: int) -> SentButton | None:
        """None if it shows the commands."""
        return self._menu_buttons.get(chat_id, self._menu_buttons.get(None))

    def description(self, language: str) -> str:
        return self.descriptions.get(language[:2]) or self.descriptions.get("", "")

    def menu(self, chat_id: int, user_id: int, language: str, *, admin: bool) -> dict[str, str]:
        """The narrowest menu that is set for this reader."""
        scopes: list[Scope] = [("chat", chat_id), ("all_private_chats",)]
        if chat_id < 0:
            scopes = [
                ("chat_member", chat_id, user_id),
                *([("chat_administrators", chat_id)] if admin else []),
                ("chat", chat_id),
                *([("all_chat_administrators",)] if admin else []),
                ("all_group_chats",),
            ]
        menus = (self.commands.get((scope, code)) for scope in [*scopes, ("default",)] for code in (language[:2], ""))
        return next(filter(None, menus), {})


def _scope(fields: Json) -> Scope:
    scope = read_object("BotCommandScope", fields.get("scope", {"type": "default"}))
    names = _SCOPE_FIELDS.get(scope["type"])
    if names is None:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    if scope.keys() != {"type", *names}:
        raise bad_request(f"can't parse BotCommandScope: {scope['type']} takes the fields {['type', *names]}")
    return (scope["type"], *(scope[name] for name in names))


def _language(fields: Json) -> str:
    code: str = fields.get("language_code", "")
    if not _LANGUAGE.fullmatch(code):
        raise bad_request("invalid language code specified")
    return code
