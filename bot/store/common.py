"""What both stores do alike."""

EARLY_SECONDS = 0.025
"""How early a budget's turn may be taken."""

LAST_WRITE = ""
"""Kept among the budgets: when they were last written. If that lies ahead, the clock was set back, and they follow it.

The release of format 1 neither writes nor keeps it. The shared budget's last turn then stands in for it.
"""

SCAN_PAGE = 200

_KINDS_OF_FORMAT_1 = ("table:", "problem:", "sitting:", "solving:", "failed:")


def in_first_schedule(key: str) -> bool:
    """Whether a document's due time is kept where the release of format 1 looks. Never add a kind to that list.

    That release deletes, unread, any due document that is not a table, and it may share the store during an upgrade
    or after a rollback. So every other kind is due in a second schedule, which it knows nothing of.
    """
    return key.startswith(_KINDS_OF_FORMAT_1)


def to_bytes(body: str) -> bytes:
    return body.encode(errors="surrogateescape")


def to_text(body: bytes | None) -> str:
    """Bytes that are not UTF-8 survive a round trip, so a damaged document can be read, copied and repaired."""
    return (body or b"").decode(errors="surrogateescape")
