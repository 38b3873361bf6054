"""python-telegram-bot's HTTP calls over aiohttp, which takes a fraction of the processor time that httpx does."""

import os
import socket
import ssl
import warnings
from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError, ProxyType
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.telegram.outbound.proxy import Proxy

_CONNECTIONS = 256
_SOCKS_PORT = 1080
_WRONG_PASSWORD = "the user name or password is refused"
_TIMEOUT_SECONDS = 15.0  # Telegram may hold a call for 8 s and then do it, so a repeat any sooner posts twice
_UPLOAD_SECONDS = 30.0

# The commonest calls are made raw, on purpose: see the poller and the sender.
warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")


class Transport(BaseRequest):
    def __init__(self, proxy: Proxy | None = None, *, tls: bool = True) -> None:
        self._proxy, self._tls = proxy, tls
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _TIMEOUT_SECONDS

    async def initialize(self) -> None:
        self._session = self._session or self._open_session()

    def _open_session(self) -> aiohttp.ClientSession:
        if not self._proxy:
            return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=_CONNECTIONS))
        if self._proxy.socks:
            return aiohttp.ClientSession(connector=_socks_connector(self._proxy))
        # Without a tunnel, some proxies hang up after each reply and do not say so.
        connector = aiohttp.TCPConnector(limit=_CONNECTIONS, force_close=not self._tls)
        return aiohttp.ClientSession(connector=connector, proxy=self._proxy.url)

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()
            self._session = None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        assert self._session
        seconds = read_timeout if isinstance(read_timeout, int | float) else _TIMEOUT_SECONDS
        form, fields = None, None
        if request_data and request_data.contains_files:
            seconds, form = _UPLOAD_SECONDS, aiohttp.FormData(request_data.json_parameters)
            for name, (filename, content, kind) in request_data.multipart_data.items():
                form.add_field(name, content, filename=filename, content_type=kind)
        elif request_data:
            fields = request_data.parameters
        timeout = aiohttp.ClientTimeout(total=seconds, ceil_threshold=float("inf"))
        try:
            async with self._session.post(url, data=form, json=fields, timeout=timeout) as response:
                status, body = response.status, await response.read()
        except (TimeoutError, ProxyTimeoutError):
            raise TimedOut(self._through("no reply in time")) from None
        except (aiohttp.ClientError, ProxyError, ProxyConnectionError, OSError, EOFError) as error:
            raise NetworkError(self._through(why_unreachable(error))) from None
        if not body.lstrip().startswith(b"{"):
            # A proxy's 401 would pass for Telegram's word on the token, and its page may quote the token.
            raise NetworkError(self._through(_foreign_reply(status, proxied=bool(self._proxy))))
        return status, body

    def _through(self, cause: str) -> str:
        return f"{cause}, through {self._proxy}" if self._proxy else cause


def _socks_connector(proxy: Proxy) -> ProxyConnector:
    """The proxy looks the name up, since a network that blocks Telegram often lies about its address too."""
    url = urlsplit(proxy.url)
    kind = ProxyType.SOCKS4 if url.scheme.startswith("socks4") else ProxyType.SOCKS5
    return ProxyConnector(
        host=url.hostname or "",
        port=url.port or _SOCKS_PORT,
        proxy_type=kind,
        username=url.username and unquote(url.username),
        password=url.password and unquote(url.password),
        rdns=url.scheme != "socks4",
        limit=_CONNECTIONS,
    )


def why_unreachable(error: Exception) -> str:
    """Never aiohttp's own text, which may hold the address with its token, or the proxy's with its password."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return _foreign_reply(error.status, proxied=True)
    if isinstance(error, aiohttp.ClientProxyConnectionError | ProxyConnectionError):
        return "the proxy cannot be reached"
    if isinstance(error, ProxyError):
        return _WRONG_PASSWORD if "authentication" in str(error).lower() else f"the proxy fails: {error}"
    cause = error.__cause__ or error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return "its certificate is not trusted"
    if isinstance(cause, ssl.SSLError):
        return "TLS fails"
    if isinstance(cause, socket.gaierror):
        return "its name is not found"
    return os.strerror(cause.errno) if isinstance(cause, OSError) and cause.errno else type(error).__name__


def _foreign_reply(status: int, *, proxied: bool) -> str:
    return _WRONG_PASSWORD if proxied and status in (401, 407) else f"HTTP {status}, not from the Bot API"


def make_bot(token: str, api_url: str, proxy: Proxy | None) -> Bot:
    calls, polls = (Transport(proxy, tls=api_url.startswith("https")) for _ in range(2))
    return Bot(token, base_url=f"{api_url}/bot", request=calls, get_updates_request=polls)
