"""Whether the bot can listen. If none is running, this answers in its place, so that the way to it can be tried."""

import errno
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

import aiohttp
from aiohttp import web
from yarl import URL

from bot.cli.checks.finding import Finding, Verdict
from bot.settings import Settings
from bot.telegram.inbound.listener import Listener

_OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Listening(NamedTuple):
    findings: list[Finding]
    taken: bool  # by a running bot, or by anything else


@asynccontextmanager
async def listening(
    session: aiohttp.ClientSession, settings: Settings, stand_in: list[web.RouteDef]
) -> AsyncIterator[Listening]:
    async with AsyncExitStack() as stack:
        outcome = Listening([], taken=False)
        if settings.listen:
            (host, port), site = settings.listen, web.Application()
            site.add_routes(stand_in)
            try:
                await stack.enter_async_context(Listener(site, host, port))
                outcome = Listening([Finding(Verdict.OK, "listener", f"{host}:{port} is free")], taken=False)
            except OSError as error:
                outcome = Listening([await _occupant(session, host, port, error)], taken=True)
        yield outcome


async def _occupant(session: aiohttp.ClientSession, host: str, port: int, error: OSError) -> Finding:
    if error.errno == errno.EADDRINUSE:
        address = URL.build(scheme="http", host=_OWN_ADDRESS.get(host, host), port=port)
        with suppress(aiohttp.ClientError, TimeoutError):
            async with session.get(address / "metrics", allow_redirects=False) as metrics:
                ours = b"preferans_" in await metrics.read()
            if ours:
                async with session.get(address / "health", allow_redirects=False) as health:
                    state = await health.text()
                verdict = Verdict.OK if state == "ok" else Verdict.MEND
                return Finding(verdict, "listener", f"a bot is running on {host}:{port}, and says: {state}")
    return Finding(Verdict.MEND, "listener", f"PREFERANS_LISTEN: cannot listen on {host}:{port}: {error.strerror}")
