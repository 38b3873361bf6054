"""The connection to a Redis, a cluster or the sentinels' master, with every failure turned into one clear line."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from hashlib import sha1
from typing import Any, Self, TypeVar

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff

from bot.store.base import StoreUnavailableError
from bot.store.redis_errors import explain, is_read_only
from bot.store.redis_sentinel import SentinelClient
from bot.store.redis_url import address_of, options_of, sentinel_url

SOCKET_SECONDS = 1.5
CALL_SECONDS = 4.0
CONNECTIONS = 32
PROBE_KEY = "preferans:{probe}"  # never written

Argument = str | bytes | int | float
Reply = TypeVar("Reply")


class DamagedKeyError(StoreUnavailableError):
    """A key holds a type of value that the store never writes there."""


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()


def _check_tls_files(url: str) -> None:
    """The client would blame the server for these."""
    for name, file in options_of(url):
        if name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile") and not os.access(file, os.R_OK):
            raise StoreUnavailableError(f"the file that {name} names in REDIS_URL is missing or cannot be read")


def _make_client(url: str, clustered: bool) -> Redis | RedisCluster:
    options: dict[str, Any] = {
        "protocol": 2,
        # A cluster's client looks for a failover only after a time-out of its own. A single server's is better
        # without one: it costs a task for each command, and on Python 3.11 can swallow a cancellation.
        "socket_timeout": SOCKET_SECONDS if clustered else None,
        "socket_connect_timeout": SOCKET_SECONDS,
        "retry": Retry(ConstantBackoff(0.02), retries=1),
    }
    if through_sentinels := sentinel_url(url):
        return SentinelClient(through_sentinels, **options)
    return (RedisCluster if clustered else Redis).from_url(url, **options)


class RedisLink:
    def __init__(self, client: Redis | RedisCluster, url: str) -> None:
        self._client, self._url = client, url
        self._first_contact = True
        # The client's own pool fails when it runs out; a burst should wait instead.
        self._free_connections = asyncio.Semaphore(CONNECTIONS)

    @classmethod
    async def open(cls, url: str, clustered: bool = False) -> Self:
        """Unless it is `clustered`, the link is to one server, even if that is a node of a cluster."""
        try:
            _check_tls_files(url)
            link = cls(_make_client(url, clustered), url)
            try:
                await link.try_each([("HMGET", PROBE_KEY, "")])  # connects, whatever an ACL says to it
            except BaseException:
                await link.close()
                raise
        except (ValueError, TypeError, exceptions.RedisClusterException):
            # The client's own words may quote the URL, password and all.
            raise StoreUnavailableError(
                "REDIS_URL is not usable: check its port, database number and options"
            ) from None
        link._first_contact = False
        return link

    @property
    def clustered(self) -> bool:
        return isinstance(self._client, RedisCluster)

    async def call(self, *command: Argument) -> Any:
        return await self._guard(lambda: self._send(*command))

    async def call_many(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """The replies to reads sent together; a damaged key's reply is None."""
        replies = await self.try_each(commands)
        for reply in replies:
            if isinstance(reply, Exception) and "WRONGTYPE" not in str(reply):
                raise self.unavailable(explain(reply, self._url))
        return [None if isinstance(reply, Exception) else reply for reply in replies]

    async def try_each(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """The replies to commands sent together; a refused one's reply is its error."""

        async def send() -> list[Any]:
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error=False)

        return await self._guard(send)

    async def run(self, script: str, keys: Sequence[str], *arguments: Argument) -> Any:
        async def send() -> Any:
            try:
                return await self._send("EVALSHA", _digest(script), len(keys), *keys, *arguments)
            except exceptions.NoScriptError:
                # Unlike SCRIPT LOAD, this needs only the node that has the keys to be up.
                return await self._send("EVAL", script, len(keys), *keys, *arguments)

        return await self._guard(send)

    def describe(self, state: str) -> str:
        return f"Redis at {address_of(self._url)} {state}"

    def unavailable(self, cause: str) -> StoreUnavailableError:
        return StoreUnavailableError(self.describe(cause))

    async def close(self) -> None:
        await self._client.aclose()

    def _send(self, *command: Argument) -> Awaitable[Any]:
        execute: Callable[..., Awaitable[Any]] = self._client.execute_command
        return execute(*command)

    async def _guard(self, send: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            async with asyncio.timeout(CALL_SECONDS), self._free_connections:
                try:
                    return await send()
                except exceptions.ResponseError as error:
                    if not is_read_only(error) or isinstance(self._client, RedisCluster):
                        raise
                    # After a switchover the address leads to the new master, and every open connection to the old.
                    pool = self._client.connection_pool
                    await pool.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]
                    await pool.disconnect(inuse_connections=False)
                    return await send()
        except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
            kind = DamagedKeyError if "WRONGTYPE" in str(error) else StoreUnavailableError
            raise kind(self.describe(explain(error, self._url, self._first_contact))) from None
