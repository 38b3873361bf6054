"""Keeps other web sites out. Loopback alone does not: any page in the user's browser can call 127.0.0.1."""

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.sandbox.wire import is_loopback


@web.middleware
async def local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.host
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name):
        raise web.HTTPForbidden(text="The sandbox answers only at a loopback address.")
    own_origin = f"http://{host}"
    if request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The sandbox answers only its own page.")
    # Images and scripts are fetched with no Origin. A link to the page itself may come from anywhere.
    if request.path != "/" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise web.HTTPForbidden(text="The sandbox answers only its own page.")
    return await handler(request)
