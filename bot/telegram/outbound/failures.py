"""Why a call to Telegram failed, and what to do about it. Tables' messages and replies follow the same policy."""

from enum import Enum, StrEnum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

MAX_WAIT_SECONDS = 300
_TRIES, _TRIES_FOR_A_WEEK = 12, 7 * 24 * 3600 // MAX_WAIT_SECONDS


class Failure(StrEnum):
    FLOOD = auto()
    UNSURE = auto()  # no answer came: the call may have landed, or may yet
    MESSAGE_GONE = auto()
    TOO_OLD = auto()  # to be deleted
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


_REFUSALS = {
    "message to edit not found": Failure.MESSAGE_GONE,
    "message can't be edited": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
    "message can't be deleted": Failure.TOO_OLD,
    "chat not found": Failure.CHAT_GONE,
    "message thread not found": Failure.TOPIC_GONE,
    "topic_deleted": Failure.TOPIC_GONE,
    "topic_closed": Failure.MUTED,
    "rights to send photos": Failure.NO_MEDIA,
    "rights to send documents": Failure.NO_MEDIA,
    "rights to send": Failure.MUTED,
    "chat_write_forbidden": Failure.MUTED,
    "have no write access": Failure.MUTED,
    "chat_restricted": Failure.MUTED,
    "chat_send_plain_forbidden": Failure.MUTED,
    "chat_send_": Failure.NO_MEDIA,  # PHOTOS_FORBIDDEN, DOCS_FORBIDDEN and the like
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
        if isinstance(error, BadRequest | Forbidden):
            found = (failure for words, failure in _REFUSALS.items() if words in error.message.lower())
            otherwise = Failure.CHAT_GONE if isinstance(error, Forbidden) else Failure.REJECTED
            return DeliveryError(next(found, otherwise), error.message)
        if isinstance(error, ChatMigrated):
            return DeliveryError(Failure.MIGRATED, error.message, error.new_chat_id)
        return DeliveryError(Failure.FLOOD if isinstance(error, RetryAfter) else Failure.UNSURE, error.message)

    @property
    def remedy(self) -> Remedy:
        return _REMEDIES.get(self.failure, Remedy.RETRY_LATER)

    @property
    def tries(self) -> int:
        """How often a game that is over still tries. Neither a mute nor an outage need end with any news of it."""
        return _TRIES if self.failure is Failure.REJECTED else _TRIES_FOR_A_WEEK

    def wait(self, earlier_failures: int) -> float:
        """Seconds until the next try. A lost answer is usually a blip, while a refusal takes someone to lift it."""
        first = 0.1 if self.failure is Failure.UNSURE else 2
        return min(first * (1 << min(earlier_failures, 12)), MAX_WAIT_SECONDS)
