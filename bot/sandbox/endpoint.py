"""The HTTP side of `/bot<token>/<method>`: bodies in, replies out, and the faults in between."""

import asyncio

from aiohttp import web

from bot.sandbox.faults import Fault
from bot.sandbox.fields import METHODS, Upload, read_call
from bot.sandbox.journal import Call
from bot.sandbox.limits import HeldError
from bot.sandbox.methods import Methods
from bot.sandbox.wire import ApiError, Json, bad_request, too_many_requests
from bot.sandbox.world import World

_NAMES = {name.lower(): name for name in METHODS}  # Telegram ignores a method's letter case


class Endpoint:
    def __init__(self, world: World, token: str) -> None:
        self._world = world
        self.token: str | None = token
        self._methods = Methods(world)
        self._late: set[asyncio.Task[web.Response]] = set()

    async def handle(self, request: web.Request) -> web.Response:
        method = _NAMES.get(request.match_info["method"].lower())
        given: Json = {}
        try:
            if request.match_info["token"] != self.token:
                raise ApiError(401, "Unauthorized")
            if method is None:
                raise ApiError(404, "Not Found")
            given = await _read_body(request)
            fields = read_call(method, given)
        except ApiError as error:
            return self._refuse(method or "unknown", given, error)
        # All of a call's travel comes before it is counted and shown, which is the worst case for the bot.
        # A poll's is halved, since the way back is what delays an update.
        travel = self._world.faults.travel_seconds()
        back = travel / 2 if method == "getUpdates" else 0
        if travel:
            await asyncio.sleep(travel - back)
        fault = self._world.faults.for_call(method, fields.get("chat_id"))
        response = await (self._spoil(request, method, fields, fault) if fault else self._run(method, fields))
        if back:
            await asyncio.sleep(back)
        return response

    async def close(self) -> None:
        for task in self._late:
            task.cancel()
        await asyncio.gather(*self._late, return_exceptions=True)

    async def _run(self, method: str, fields: Json, fault: Fault | None = None) -> web.Response:
        try:
            result = await self._methods.run(method, fields)
        except HeldError as held:
            self._world.journal.held_calls += fault is not Fault.HELD
            return await asyncio.shield(self._land(held.seconds, method, fields, Fault.HELD))
        except ApiError as error:
            return self._refuse(method, fields, error, fault)
        self._note(method, fields, 200, "", fault)
        return web.json_response({"ok": True, "result": result})

    async def _spoil(self, request: web.Request, method: str, fields: Json, fault: Fault) -> web.Response:
        faults = self._world.faults
        if fault is Fault.FLOOD:
            if "chat_id" in fields:
                self._world.flood.lock_out(fields["chat_id"], faults.retry_after)
            return self._refuse(method, fields, too_many_requests(faults.retry_after), fault)
        if fault is Fault.SERVER_ERROR:
            self._note(method, fields, 502, "Bad Gateway", fault)
            return web.Response(status=502, text="<html><h1>502 Bad Gateway</h1></html>", content_type="text/html")
        if fault is Fault.HELD:
            if method != "getUpdates":
                return await asyncio.shield(self._land(faults.held_seconds, method, fields, fault))
            await asyncio.sleep(faults.held_seconds)  # a poll ends with its connection
            return await self._run(method, fields, fault)
        if fault is Fault.LOST_REPLY:
            await self._run(method, fields, fault)
        else:
            await self._hang(method, fields, fault)
        if request.transport:
            request.transport.abort()
        return web.Response()

    async def _hang(self, method: str, fields: Json, fault: Fault) -> None:
        lands = fault is Fault.LATE and method != "getUpdates"  # a late poll would pose as a second poller
        if not lands:
            self._note(method, fields, 0, "", fault)
        try:
            await asyncio.sleep(self._world.faults.hang_seconds)
        finally:  # also when the bot hangs up, which cancels this handler
            if lands:
                self._land(self._world.faults.late_seconds, method, fields, fault)

    def _land(self, seconds: float, method: str, fields: Json, fault: Fault) -> asyncio.Task[web.Response]:
        """Does the call after a while, in a task that outlives its connection."""

        async def land() -> web.Response:
            await asyncio.sleep(seconds)
            return await self._run(method, fields, fault)

        task = asyncio.create_task(land())
        self._late.add(task)
        task.add_done_callback(self._late.discard)
        return task

    def _refuse(self, method: str, fields: Json, error: ApiError, fault: Fault | None = None) -> web.Response:
        self._note(method, fields, error.code, error.description, fault)
        return web.json_response(error.to_json(), status=error.code)

    def _note(self, method: str, fields: Json, status: int, error: str, fault: Fault | None) -> None:
        self._world.journal.add_call(Call(self._world.clock.now(), method, fields, status, error, fault))


async def _read_body(request: web.Request) -> Json:
    given: Json = dict(request.query)
    try:
        if request.content_type == "application/json":
            body = await request.json() if request.can_read_body else {}
            if not isinstance(body, dict):
                raise bad_request("the JSON body must be an object")
            given |= body
        else:
            for name, value in (await request.post()).items():
                given[name] = _upload(value) if isinstance(value, web.FileField) else value
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    except ValueError as error:
        raise bad_request(f"can't parse the request's body: {error}") from None
    return given


def _upload(field: web.FileField) -> Upload:
    with field.file:
        return Upload(field.filename, field.file.read())
