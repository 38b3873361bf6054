"""Whether a Redis can hold the store, found out at the start and not in the middle of a game."""

import re
from typing import Any, NamedTuple

from redis import exceptions

from bot.store.redis_errors import READ_ONLY, SEE_THE_ACL
from bot.store.redis_link import PROBE_KEY, Argument, RedisLink

LOWEST_VERSION = 5

# Each command that the store or its scripts use, in a form that changes nothing. An ACL refuses it all the same.
_COMMANDS: tuple[tuple[Argument, ...], ...] = (
    ("EVAL", "return 0", 0),
    ("EVALSHA", "0" * 40, 0),
    ("TIME",),
    ("DEL", PROBE_KEY),
    ("HGET", PROBE_KEY, ""),
    ("HMGET", PROBE_KEY, ""),
    ("HGETALL", PROBE_KEY),
    ("HSET", PROBE_KEY, "", "", "a field with no value"),
    ("HDEL", PROBE_KEY, ""),
    ("ZADD", PROBE_KEY, "XX", 0, ""),
    ("ZREM", PROBE_KEY, ""),
    ("ZSCORE", PROBE_KEY, ""),
    ("ZCOUNT", PROBE_KEY, 0, 0),
    ("ZRANGEBYLEX", PROBE_KEY, "-", "+"),
    ("ZRANGEBYSCORE", PROBE_KEY, 0, 0),
    ("ZREMRANGEBYSCORE", PROBE_KEY, 0, 0),
)
_CLUSTER_COMMANDS = (("CLUSTER SLOTS",), ("COMMAND",), ("ASKING",))


class Server(NamedTuple):
    clustered: bool
    risks: list[str]


async def examine(link: RedisLink, writing: bool) -> Server:
    """Raises StoreUnavailableError if the store cannot work there. One that is only read needs far less."""
    # An ACL cannot refuse HELLO. It may refuse INFO, which older servers and some proxies have instead.
    hello, info = await link.try_each([("HELLO", 2), ("INFO",)])
    info = {} if isinstance(info, Exception) else info
    said = {} if isinstance(hello, Exception) else _fields(hello)
    mode = said.get("mode") or info.get("redis_mode")
    version = said.get("version") or str(info.get("redis_version", ""))
    if mode == "sentinel":
        raise link.unavailable("is a sentinel: write REDIS_URL as redis+sentinel://HOST:PORT/MASTER_NAME")
    if (major := re.match(r"\d+", version)) and int(major[0]) < LOWEST_VERSION:
        raise link.unavailable(f"is version {version}: upgrade it to {LOWEST_VERSION}.0 or newer")
    clustered = mode == "cluster" or bool(info.get("cluster_enabled"))
    if writing and not clustered and (said.get("role") or info.get("role")) in ("replica", "slave"):
        raise link.unavailable(READ_ONLY)
    if writing and (lacking := await _lacking(link, clustered)):
        raise link.unavailable(f"has an ACL that lacks {' '.join(lacking)} for this user: {SEE_THE_ACL}")
    return Server(clustered, _risks(info))


def _fields(reply: list[Any]) -> dict[str, str]:
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


async def _lacking(link: RedisLink, clustered: bool) -> list[str]:
    """In the words of ACL SETUSER."""
    commands = _COMMANDS + (_CLUSTER_COMMANDS if clustered else ())
    rules = (
        "~preferans:*" if " to access " in str(reply) else f"+{name!s}".lower().replace(" ", "|")
        for (name, *_), reply in zip(commands, await link.try_each(commands), strict=True)
        if isinstance(reply, exceptions.NoPermissionError)
    )
    return list(dict.fromkeys(rules))


def _risks(info: dict[str, Any]) -> list[str]:
    # No key of the store has a time to live, so the volatile policies leave them all alone.
    if info.get("maxmemory") and (policy := info.get("maxmemory_policy", "")).startswith("allkeys"):
        return [f"will delete games when it is full: change its maxmemory-policy from {policy} to noeviction"]
    return []
