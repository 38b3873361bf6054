"""What one check has found."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but the bot will run
    MEND = "mend"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    words: str  # safe to print: they hold no token, secret or password
