"""What one open page has not yet been shown."""

from bot.sandbox.demo import Demo
from bot.sandbox.messages import Attachment, Message
from bot.sandbox.wire import Json
from bot.sandbox.world import World


class PageFeed:
    def __init__(self, world: World, demo: Demo) -> None:
        self._world = world
        self._demo = demo
        self._keys = {person.id: key for key, person in demo.people.items()}
        self._setting: Json = {}
        self._shown: dict[tuple[str, int], Message] = {}

    def changes(self) -> Json | None:
        """The next frame, if anything has changed since the last."""
        setting = self._setting_json()
        current = {(key, message.id): message for key, chat in self._demo.chats.items() for message in chat.messages}
        changed = [
            self._message_json(at[0], message) for at, message in current.items() if self._shown.get(at) is not message
        ]
        removed = [{"chat": chat, "id": id} for chat, id in self._shown.keys() - current.keys()]
        if not changed and not removed and setting == self._setting:
            return None
        self._setting, self._shown = setting, current
        return {"setting": setting, "changed": changed, "removed": removed}

    def _setting_json(self) -> Json:
        demo, world = self._demo, self._world
        people = {
            key: {
                "name": person.name,
                "started": person.chat.started,
                "menuButton": person.menu_button and person.menu_button.text,
                "privateMenu": list(person.menu().items()),
                "groupMenu": list(person.menu(demo.group).items()),
            }
            for key, person in demo.people.items()
        }
        return {
            "language": demo.language,
            "botName": world.bot["first_name"],
            "botUsername": world.username,
            "description": world.profile.description(demo.language),
            "botHasSpoken": any(chat.last for chat in demo.chats.values()),
            "groupTitle": demo.group.title,
            "people": people,
        }

    def _message_json(self, chat: str, message: Message) -> Json:
        replied = message.chat.get(message.reply_to) if message.reply_to else None
        return {
            "chat": chat,
            "id": message.id,
            "date": message.date,
            "author": self._author(message),
            "text": message.text,
            "entities": [entity._asdict() for entity in message.entities],
            "keyboard": [[button._asdict() for button in row] for row in message.keyboard],
            "photo": _file_json(message.photo),
            "document": _file_json(message.document),
            "reply": {"author": self._author(replied), "text": replied.text[:200]} if replied else None,
        }

    def _author(self, message: Message) -> str:
        return self._keys.get(message.author.id, "guest") if message.author else "bot"


def _file_json(file: Attachment | None) -> Json | None:
    if file is None:
        return None
    return {
        "url": f"/files/{file.file_id}",
        "name": file.name,
        "size": len(file.data),
        "width": file.width,
        "height": file.height,
    }
