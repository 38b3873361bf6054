"""Why a call to Telegram failed, and what to do about it. Tables' messages and replies follow the same policy."""

from enum import Enum, StrEnum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

MAX_WAIT_SECONDS = 300


class Failure(StrEnum):
    FLOOD = auto()
    UNSURE = auto()  # no answer came: the call may have landed, or may yet
    MESSAGE_GONE = auto()
    CHAT_GONE = auto()
    TOPIC_GONE = auto()
    MIGRATED = auto()
    NO_MEDIA = auto()
    MUTED = auto()
    REJECTED = auto()


class Remedy(Enum):
    RETRY = auto()  # at its next turn, for which the send budget already waits
    RETRY_LATER = auto()
    SEND_ANEW = auto()  # as a new message, in text alone where files are forbidden
    LEAVE_TOPIC = auto()
    FOLLOW_GROUP = auto()
    GIVE_UP_CHAT = auto()


_BAD_REQUESTS = {
    "message to edit not found": Failure.MESSAGE_GONE,
    "message can't be edited": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
    "chat not found": Failure.CHAT_GONE,
    "message thread not found": Failure.TOPIC_GONE,
    "topic_deleted": Failure.TOPIC_GONE,
    "topic_closed": Failure.MUTED,
    "rights to send photos": Failure.NO_MEDIA,
    "rights to send documents": Failure.NO_MEDIA,
    "rights to send": Failure.MUTED,
    "chat_write_forbidden": Failure.MUTED,
}
_REMEDIES = {
    Failure.FLOOD: Remedy.RETRY,
    Failure.MESSAGE_GONE: Remedy.SEND_ANEW,
    Failure.NO_MEDIA: Remedy.SEND_ANEW,
    Failure.TOPIC_GONE: Remedy.LEAVE_TOPIC,
    Failure.MIGRATED: Remedy.FOLLOW_GROUP,
    Failure.CHAT_GONE: Remedy.GIVE_UP_CHAT,
}


class DeliveryError(Exception):
    def __init__(self, failure: Failure, message: str, new_chat: int | None = None) -> None:
        super().__init__(message)
        self.failure, self.new_chat = failure, new_chat

    @staticmethod
    def of(error: TelegramError) -> "DeliveryError":
        if isinstance(error, BadRequest):
            found = (failure for words, failure in _BAD_REQUESTS.items() if words in error.message.lower())
            return DeliveryError(next(found, Failure.REJECTED), error.message)
        if isinstance(error, ChatMigrated):
            return DeliveryError(Failure.MIGRATED, error.message, error.new_chat_id)
        kinds = {RetryAfter: Failure.FLOOD, Forbidden: Failure.CHAT_GONE}
        return DeliveryError(kinds.get(type(error), Failure.UNSURE), error.message)

    @property
    def remedy(self) -> Remedy:
        return _REMEDIES.get(self.failure, Remedy.RETRY_LATER)

    def wait(self, earlier_failures: int) -> float:
        """Seconds until the next try. A lost answer is usually a blip, while a refusal takes someone to lift it."""
        first = 0.1 if self.failure is Failure.UNSURE else 2
        return min(first * (1 << min(earlier_failures, 12)), MAX_WAIT_SECONDS)
