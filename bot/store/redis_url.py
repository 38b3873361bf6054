"""What REDIS_URL says. To the client's own forms this adds the usual one for Sentinel:

redis[s]+sentinel://[user:password@]host[:port][,host[:port]…]/name[/db][?sentinel_password=…&sentinel_username=…]
"""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

_SENTINEL_PORT = 26379
_SENTINEL = re.compile(
    r"(?P<scheme>rediss?)\+sentinel://(?P<login>[^/?#]*@)?(?P<hosts>[^/?#@]+)/(?P<name>[^/?#@]+)(?P<rest>.*)"
)


class SentinelUrl(NamedTuple):
    sentinels: list[tuple[str, int]]
    name: str
    master_url: str  # all that is said of the master, with no host


def sentinel_url(url: str) -> SentinelUrl | None:
    if not (found := _SENTINEL.fullmatch(url)):
        return None
    hosts = [urlsplit(f"//{host}") for host in found["hosts"].split(",")]
    sentinels = [(host.hostname or "", host.port or _SENTINEL_PORT) for host in hosts]
    return SentinelUrl(sentinels, unquote(found["name"]), _master_url(found))


def address_of(url: str) -> str:
    """Safe to show."""
    if found := _SENTINEL.fullmatch(url):
        return f"{found['hosts']}/{found['name']}"
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


def options_of(url: str) -> list[tuple[str, str]]:
    return parse_qsl(url.partition("?")[2])


def passwords_of(url: str) -> list[str]:
    parts = urlsplit(_master_url(found) if (found := _SENTINEL.fullmatch(url)) else url)
    in_options = [value for name, value in options_of(url) if name.endswith("password")]
    return [unquote(parts.password), *in_options] if parts.password else in_options


def _master_url(found: re.Match[str]) -> str:
    return f"{found['scheme']}://{found['login'] or ''}{found['rest']}"
