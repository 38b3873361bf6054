"""The world that the chat page shows: one group of four people."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.sandbox.chats import Chat
from bot.sandbox.people import Person

if TYPE_CHECKING:
    from bot.sandbox.server import Sandbox

_NAMES = {
    "ru": {
        "bot": "Преферанс",
        "group": "Пуля по пятницам",
        "anna": "Анна",
        "boris": "Борис",
        "vera": "Вера",
        "gleb": "Глеб",
    },
    "en": {
        "bot": "Preferans",
        "group": "Friday preferans",
        "anna": "Anna",
        "boris": "Boris",
        "vera": "Vera",
        "gleb": "Gleb",
    },
}


class Demo:
    """`people` and `chats` are keyed as the page's `data-chat` attributes are."""

    def __init__(self, sandbox: Sandbox, on_open: Callable[[Person], object] | None) -> None:
        self.people = {key: sandbox.person("") for key in ("anna", "boris", "vera", "gleb")}
        self.group = sandbox.group("", self.people.values(), supergroup=True)
        self.chats: dict[str, Chat] = {"group": self.group, **{key: who.chat for key, who in self.people.items()}}
        self._world = sandbox.world
        self._on_open = on_open
        self.set_language("ru")

    def set_language(self, language: str) -> None:
        if language not in _NAMES:
            raise ValueError(f"the language is one of {', '.join(_NAMES)}, not {language!r}")
        self.language, names = language, _NAMES[language]
        self._world.bot["first_name"], self.group.title = names["bot"], names["group"]
        for key, person in self.people.items():
            person.name, person.language = names[key], language
        self._world.journal.wake()

    def page_opened(self, language: str) -> None:
        self.set_language(language)
        on_open, self._on_open = self._on_open, None
        if on_open:
            on_open(self.people["anna"])


def set_up_demo(sandbox: Sandbox, on_open: Callable[[Person], object] | None = None) -> Demo:
    """Fills the chat page. `on_open` gets the first person, once, when the page first opens and sets her language."""
    if sandbox.page is None:
        raise ValueError("the demo needs Sandbox(page=True)")
    sandbox.page.demo = Demo(sandbox, on_open)
    return sandbox.page.demo
