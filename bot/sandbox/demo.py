"""The world that the chat page shows: one group of four people."""

from collections.abc import Callable

from bot.sandbox.chats import Chat
from bot.sandbox.groups import Group
from bot.sandbox.people import Person
from bot.sandbox.world import World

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

    def __init__(self, world: World, on_open: Callable[[Person], object] | None) -> None:
        self.people = {
            key: Person(world, "", None, None, None, started=False) for key in ("anna", "boris", "vera", "gleb")
        }
        self.group = Group(world, "", list(self.people.values()), admins=(), supergroup=True, forum=False)
        self.chats: dict[str, Chat] = {"group": self.group, **{key: who.chat for key, who in self.people.items()}}
        self._world = world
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
