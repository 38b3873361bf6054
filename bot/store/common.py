"""What both stores do alike."""

EARLY_SECONDS = 0.025
"""How early a budget's turn may be taken."""

SCAN_PAGE = 200


def to_bytes(body: str) -> bytes:
    return body.encode(errors="surrogateescape")


def to_text(body: bytes | None) -> str:
    """Bytes that are not UTF-8 survive a round trip, so a damaged document can be read, copied and repaired."""
    return (body or b"").decode(errors="surrogateescape")
