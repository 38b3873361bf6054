"""A person as the Bot API shows them. What they can do is in `people`."""

from dataclasses import dataclass

from bot.sandbox.wire import Json


@dataclass(eq=False)
class ApiUser:
    id: int
    name: str
    last_name: str | None
    username: str | None
    language: str | None

    def names(self) -> Json:
        optional = {"last_name": self.last_name, "username": self.username}
        return {"first_name": self.name, **{key: value for key, value in optional.items() if value}}

    def to_json(self) -> Json:
        body = {"id": self.id, "is_bot": False, **self.names()}
        return body | {"language_code": self.language} if self.language else body
