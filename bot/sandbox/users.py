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
    is_bot: bool = False

    def names(self) -> Json:
        optional = {"last_name": self.last_name, "username": self.username}
        return {"first_name": self.name, **{key: value for key, value in optional.items() if value}}

    def to_json(self) -> Json:
        body = {"id": self.id, "is_bot": self.is_bot, **self.names()}
        return body | {"language_code": self.language} if self.language else body


OTHER_BOT = ApiUser(7_000_000_002, "Other bot", None, "other_bot", None, is_bot=True)
TELEGRAM = ApiUser(777000, "Telegram", None, None, None)  # it forwards a channel's posts to their comments
