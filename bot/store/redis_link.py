"""The connection to a Redis or a Redis Cluster, with every failure turned into one clear line."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from hashlib import sha1
from typing import Any, Self, TypeVar
from urllib.parse import parse_qs, unquote, urlsplit

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff

from bot.store.base import StoreUnavailableError

SOCKET_SECONDS = 1.5
CALL_SECONDS = 4.0
CONNECTIONS = 32

Argument = str | bytes | int | float
Reply = TypeVar("Reply")

_CAUSES: tuple[tuple[type[Exception] | tuple[type[Exception], ...], str], ...] = (
    (exceptions.AuthenticationError, "refused the user name or password in REDIS_URL"),
    (exceptions.BusyLoadingError, "is still loading its data"),
    (exceptions.OutOfMemoryError, "is out of memory"),
    (exceptions.ReadOnlyError, "is a read-only replica"),
    ((exceptions.TimeoutError, TimeoutError), "does not answer in time"),
)


class DamagedKeyError(StoreUnavailableError):
    """A key holds a type of value that the store never writes there."""


def address_of(url: str) -> str:
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()


class RedisLink:
    def __init__(self, client: Redis | RedisCluster, url: str) -> None:
        parts = urlsplit(url)
        self._client = client
        self._place = address_of(url)
        self._passwords = [unquote(parts.password or ""), *parse_qs(parts.query).get("password", [])]
        # The client's own pool fails when it runs out; a burst should wait instead.
        self._free_connections = asyncio.Semaphore(CONNECTIONS)

    @classmethod
    async def open(cls, url: str) -> Self:
        link = await cls._connect(Redis, url)
        try:
            clustered = (await link.call("INFO", "cluster")).get("cluster_enabled")
        except BaseException:
            await link.close()
            raise
        if not clustered:
            return link
        await link.close()
        return await cls._connect(RedisCluster, url)

    @classmethod
    async def _connect(cls, kind: type[Redis] | type[RedisCluster], url: str) -> Self:
        try:
            client = kind.from_url(
                url,
                protocol=2,
                # A cluster's client looks for a failover only after a time-out of its own. A single server's is better
                # without one: it costs a task for each command, and on Python 3.11 can swallow a cancellation.
                socket_timeout=SOCKET_SECONDS if kind is RedisCluster else None,
                socket_connect_timeout=SOCKET_SECONDS,
                retry=Retry(ConstantBackoff(0.02), retries=1),
            )
            link = cls(client, url)
            try:
                await link.call("PING")
            except BaseException:
                await link.close()
                raise
        except (ValueError, TypeError, exceptions.RedisClusterException):
            # The client's own words may quote the URL, password and all.
            raise StoreUnavailableError(
                "REDIS_URL is not usable: check its port, database number and options"
            ) from None
        return link

    @property
    def clustered(self) -> bool:
        return isinstance(self._client, RedisCluster)

    async def call(self, *command: Argument) -> Any:
        return await self._guard(lambda: self._send(*command))

    async def call_many(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """The replies to reads sent together; a damaged key's reply is None."""

        async def send() -> list[Any]:
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            replies = await pipeline.execute(raise_on_error=False)
            for reply in replies:
                if isinstance(reply, Exception) and "WRONGTYPE" not in str(reply):
                    raise reply
            return [None if isinstance(reply, Exception) else reply for reply in replies]

        return await self._guard(send)

    async def run(self, script: str, keys: Sequence[str], *arguments: Argument) -> Any:
        async def send() -> Any:
            try:
                return await self._send("EVALSHA", _digest(script), len(keys), *keys, *arguments)
            except exceptions.NoScriptError:
                # Unlike SCRIPT LOAD, this needs only the node that has the keys to be up.
                return await self._send("EVAL", script, len(keys), *keys, *arguments)

        return await self._guard(send)

    async def close(self) -> None:
        await self._client.aclose()

    def _send(self, *command: Argument) -> Awaitable[Any]:
        execute: Callable[..., Awaitable[Any]] = self._client.execute_command
        return execute(*command)

    async def _guard(self, send: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            async with asyncio.timeout(CALL_SECONDS), self._free_connections:
                return await send()
        except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
            kind = DamagedKeyError if "WRONGTYPE" in str(error) else StoreUnavailableError
            raise kind(f"Redis at {self._place} {self._explain(error)}") from None

    def _explain(self, error: Exception) -> str:
        for kind, cause in _CAUSES:
            if isinstance(error, kind):
                return cause
        words = " ".join(str(error).split())
        for password in filter(None, self._passwords):
            words = words.replace(password, "***")
        failure = "refused a command" if isinstance(error, exceptions.ResponseError) else "cannot be reached"
        return f"{failure}: {words[:200]}"
