"""One page's WebSocket, over which requests and replies travel."""

import asyncio
from contextlib import suppress
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic_core import to_json

from bot.miniapp.requests import MAX_BYTES, PageRequest, read_request
from bot.miniapp.screens.parts import Json
from bot.runtime import metrics

_HEARTBEAT_SECONDS, _SEND_SECONDS, _CLOSE_SECONDS = 25, 10, 1

Ending = Literal["left", "silent", "junk", "unsigned", "busy", "displaced", "unread", "store", "failed", "stopping"]
_CODES: dict[Ending, WSCloseCode] = {
    "junk": WSCloseCode.POLICY_VIOLATION,
    "busy": WSCloseCode.TRY_AGAIN_LATER,
    "store": WSCloseCode.TRY_AGAIN_LATER,
    "stopping": WSCloseCode.SERVICE_RESTART,
}


class Line:
    """No method raises for what the page does. Once the line has ended, nothing is sent or received."""

    def __init__(self, request: web.Request) -> None:
        self._request, self.ended = request, False
        # Compression would keep a few hundred kilobytes for each socket, and pings answered unseen would have no limit.
        self.socket = web.WebSocketResponse(
            max_msg_size=MAX_BYTES, heartbeat=_HEARTBEAT_SECONDS, compress=False, autoping=False
        )

    async def receive(self) -> PageRequest | None:
        """None for a frame that holds no request, which may also have ended the line."""
        message = await self.socket.receive()
        match message.type:
            case WSMsgType.TEXT if request := read_request(message.data):
                return request
            case WSMsgType.PING:
                await self._send_frame(message.data, WSMsgType.PONG)
            case WSMsgType.PONG:
                pass
            case WSMsgType.CLOSE | WSMsgType.CLOSING | WSMsgType.CLOSED:
                await self.end("left")
            case _:
                await self.end("silent" if isinstance(message.data, TimeoutError) else "junk")
        return None

    async def send(self, reply: Json) -> None:
        await self._send_frame(to_json(reply), WSMsgType.TEXT)

    async def end(self, why: Ending, last_words: str | None = None) -> None:
        """After `last_words` the page does not connect again."""
        if self.ended:
            return
        self.ended, transport = True, self._request.transport
        metrics.SOCKETS_CLOSED.labels(why).inc()
        try:
            with suppress(ConnectionError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS):
                    if last_words:
                        await self.socket.send_frame(to_json({"type": "fatal", "text": last_words}), WSMsgType.TEXT)
                    await self.socket.close(code=_CODES.get(why, WSCloseCode.OK), drain=False)
        finally:
            if transport and transport.get_write_buffer_size():
                transport.abort()  # or it would stay open until the page had read everything

    async def _send_frame(self, data: bytes, kind: WSMsgType) -> None:
        if self.ended:
            return
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self.socket.send_frame(data, kind)
        except TimeoutError:
            await self.end("unread")
        except ConnectionError:
            await self.end("left")
