"""A client that follows the master which a set of sentinels names."""

import asyncio
from contextlib import suppress
from typing import Any

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from bot.store.redis_errors import NoMasterError, explain
from bot.store.redis_url import SentinelUrl

_ANSWER_SECONDS = 1.0
_WATCH_SECONDS = 0.25


class _Sentinels(Sentinel):
    def __init__(self, url: SentinelUrl, options: dict[str, Any]) -> None:
        super().__init__(url.sentinels, sentinel_kwargs=options)
        self._master_url = url.master_url

    async def discover_master(self, service_name: str) -> tuple[str, int]:
        """As the library's, but it says why there is none, and does not wait twice for a sentinel that is silent."""
        causes = set()
        for sentinel in list(self.sentinels):
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    masters: Any = await sentinel.sentinel_masters()
            except exceptions.AuthenticationError:
                causes.add("a sentinel refused the sentinel_username or sentinel_password in REDIS_URL")
            except exceptions.NoPermissionError:
                causes.add("a sentinel's ACL lacks +sentinel|masters")
            except exceptions.ResponseError:
                causes.add("one of these is not a sentinel: check the ports in REDIS_URL")
            except (exceptions.RedisError, OSError) as error:
                causes.add(f"a sentinel {explain(error, self._master_url, first_contact=True)}")
            else:
                if not (master := masters.get(service_name)):
                    causes.add(f"a sentinel does not know that name, and watches {', '.join(masters) or 'nothing'}")
                elif self.check_master_state(master, service_name):
                    return master["ip"], master["port"]
                else:
                    causes.add("the master is down, and no replica has taken over yet")
            self.sentinels.remove(sentinel)
            self.sentinels.append(sentinel)
        raise NoMasterError(f"has no master: {'; '.join(sorted(causes))}")


class SentinelClient(Redis):
    def __init__(self, url: SentinelUrl, **defaults: Any) -> None:
        options = defaults | dict(parse_url(url.master_url))
        options["ssl"] = bool(options.pop("connection_class", None))
        login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        tls = {name: value for name, value in options.items() if name.startswith("ssl")}
        asking = {"protocol": 2, "socket_timeout": None, "retry": Retry(NoBackoff(), retries=1)}
        self._sentinels = _Sentinels(url, asking | login | tls)
        self._pool = SentinelConnectionPool(url.name, self._sentinels, **options)  # type: ignore[no-untyped-call]
        super().__init__(connection_pool=self._pool)
        self._watching = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        """A master that has been replaced goes on taking writes for a while, and loses them all. So keep asking."""
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            with suppress(exceptions.RedisError, OSError):
                await self._pool.get_master_address()  # type: ignore[no-untyped-call]

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        self._watching.cancel()
        await asyncio.wait([self._watching])
        await super().aclose(close_connection_pool=True)
        await self._sentinels.aclose()
