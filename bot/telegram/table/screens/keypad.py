"""Entering any target, number of deals or stake by buttons."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.display.i18n import _, language
from bot.display.rows import in_rows
from bot.telegram.page import Row
from bot.telegram.table.button_data import ChatAction, OpenMenu, PressKey, button

_MENU = re.compile(r"keypad (?:(target|deals) ?([0-9]{0,3})|(stake) ?([0-9]{0,6}|[0-9]{1,6}\.[0-9]{0,4}))")


@dataclass(frozen=True, slots=True)
class Keypad:
    """It is kept as the name of the lobby's open menu."""

    ENTER: ClassVar[str] = "enter"
    ERASE: ClassVar[str] = "erase"

    option: str
    typed: str = ""

    @staticmethod
    def read(menu: str) -> "Keypad | None":
        found = _MENU.fullmatch(menu)
        return Keypad(found[1] or found[3], found[2] or found[4] or "") if found else None

    @property
    def menu(self) -> str:
        return f"keypad {self.option} {self.typed}".strip()

    @property
    def setting(self) -> str:
        return f"{self.option}={self.typed.rstrip('.')}"

    def after(self, key: str) -> "Keypad":
        """A key that would not leave a number does nothing."""
        typed = self.typed[:-1] if key == self.ERASE else (self.typed or "0" * (key == ".")) + key
        return Keypad.read(replace(self, typed=typed).menu) or self

    def screen(self, table_id: str) -> tuple[str, list[Row]]:
        point = "," if language() == "ru" else "."
        shown = f"<b>{self.typed.replace('.', point)}_</b>"
        keys = [button(table_id, digit, PressKey(digit)) for digit in "1234567890"]
        fraction = button(table_id, point, PressKey(".")) if self.option == "stake" else None
        last = [
            button(table_id, _("Done"), PressKey(self.ENTER), "primary"),  # well away from Start
            fraction or button(table_id, "·", ChatAction.NOTHING),
            button(table_id, "⌫", PressKey(self.ERASE)),
            button(table_id, _("‹ Back"), OpenMenu("stake" if fraction else "target")),
        ]
        prompt = {
            "stake": _("The price of a whist: {figure}"),
            "target": _("The pool's target: {figure}"),
            "deals": _("The number of deals: {figure}"),
        }[self.option]
        return prompt.format(figure=shown), [*in_rows(keys, 5), last]
