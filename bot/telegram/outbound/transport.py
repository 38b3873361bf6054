"""python-telegram-bot's HTTP calls over aiohttp, which takes a fraction of the processor time that httpx does."""

import warnings
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

_TIMEOUT_SECONDS = 15.0  # Telegram may hold a call for 8 s and then do it, so a repeat any sooner posts twice
_UPLOAD_SECONDS = 30.0

# The commonest calls are made raw, on purpose: see the poller and the sender.
warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")


class Transport(BaseRequest):
    def __init__(self, api_url: str) -> None:
        address = urlsplit(api_url)
        direct = address.hostname in ("127.0.0.1", "localhost", "::1") or proxy_bypass(address.netloc)
        self._proxy = None if direct else getproxies().get(address.scheme)
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _TIMEOUT_SECONDS

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=256))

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
            async with self._session.post(url, data=form, json=fields, timeout=timeout, proxy=self._proxy) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Its text may hold the address, and the address holds the token.
            raise NetworkError(type(error).__name__) from None


def make_bot(token: str, api_url: str) -> Bot:
    return Bot(token, base_url=f"{api_url}/bot", request=Transport(api_url), get_updates_request=Transport(api_url))
