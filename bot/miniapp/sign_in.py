"""Checking the launch data that Telegram has signed."""

import hmac
import json
from typing import NamedTuple
from urllib.parse import parse_qsl

from bot.club.directory import Visitor, language_of

MAX_AGE_SECONDS = 2 * 24 * 3600  # real clients send day-old data
_MAX_AHEAD_SECONDS = 24 * 3600  # the server's clock may be the one that is wrong


class SignInError(Exception):
    def __init__(self, expired: bool = False) -> None:
        super().__init__("expired" if expired else "not signed by Telegram")
        self.expired = expired


class Launch(NamedTuple):
    who: Visitor
    table: str | None  # anyone can compose a link, so it proves nothing


def sign_in(init_data: str, token: str, now: float) -> Launch:
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, max_num_fields=50, errors="strict")
        fields = dict(pairs)
        signed = "\n".join(f"{name}={value}" for name, value in sorted(pairs) if name != "hash")
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        if not hmac.compare_digest(hmac.digest(key, signed.encode(), "sha256").hex().encode(), fields["hash"].encode()):
            raise SignInError
        user, age = json.loads(fields["user"]), now - int(fields["auth_date"])
        surname = user.get("last_name") or user.get("username") or ""
        who = Visitor(int(user["id"]), str(user["first_name"]), language_of(user.get("language_code")), str(surname))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise SignInError from None
    if not -_MAX_AHEAD_SECONDS <= age <= MAX_AGE_SECONDS:
        raise SignInError(expired=True)
    return Launch(who, fields.get("start_param"))
