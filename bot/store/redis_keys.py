"""Where the store keeps things in Redis.

Documents fall into shards. A shard's keys share a hash tag, so that one script can write them together:

    preferans:{tag}:doc:KEY    a hash of revision, body and due
    preferans:{tag}:index      every KEY, sorted, for scans
    preferans:{tag}:due        KEYs by due time, for the kinds that format 1 has
    preferans:{tag}:schedule   the same for all other kinds
    preferans:{tag}:leases     who attends to which KEY, and until when
    preferans:{tag}:receipts   the last minute's writes
"""

from zlib import crc32

# One tag in each eighth of a cluster's slots. Stored data depends on them: never change them.
SHARDS = tuple(f"preferans:{{{tag}}}:" for tag in ("bq", "wk", "ss", "fi", "ci", "vs", "rk", "gq"))
BUDGETS = "preferans:{budgets}"


def shard_of(key: str) -> str:
    return SHARDS[crc32(key.encode()) % len(SHARDS)]


def document_key(key: str) -> str:
    return f"{shard_of(key)}doc:{key}"
