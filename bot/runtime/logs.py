"""Logs that hold no secret and no card."""

import logging
import re
import traceback
from types import TracebackType

_TOKEN = re.compile(r"\d+(:|%3A)[\w-]{10,}")
_ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secrets = secrets

    def formatException(self, ei: _ExceptionInfo) -> str:
        """Where it happened and its type; an exception's own text may quote a hand."""
        kind, _error, trace = ei
        return "".join(traceback.format_tb(trace)) + (kind.__name__ if kind else "")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "<secret>")
        return _TOKEN.sub("<secret>", text)


def set_up_logs(secrets: list[str], level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # The library logs whole replies that it cannot parse, and the caller reports those failures anyway.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)


class Trouble:
    """Says once that something is wrong, and once that it is well again."""

    def __init__(self, log: logging.Logger, recovered: str) -> None:
        self.cause: str | None = None
        self._log, self._recovered = log, recovered

    def report(self, cause: str) -> None:
        if cause != self.cause:
            self._log.warning("%s", cause)
        self.cause = cause

    def clear(self) -> None:
        if self.cause:
            self._log.warning("%s", self._recovered)
        self.cause = None
