"""/stats and /season as they are typed."""

from bot.dialogs import routes
from bot.telegram.request import Request
from bot.telegram.study.dialogs import caller_of, open_dialog

_CLOSE, _NAME = ("close", "закрыть"), ("name", "название", "имя", "назвать")


async def stats(request: Request) -> None:
    here = f"stats_{request.room.id}"
    await (_act(request, f"{here}:{request.text}") if request.text else open_dialog(request, here))


async def season(request: Request) -> None:
    here, (verb, *rest) = f"season_{request.room.id}", request.text.split() or [""]
    if not verb:
        await open_dialog(request, here)
    elif verb.casefold() in _CLOSE:
        await _act(request, f"{here}_ask")
    elif verb.casefold() in _NAME:
        await _act(request, f"{here}_name:{' '.join(rest)}")
    else:
        await _act(request, f"stats_{request.room.id}:season {request.text}")


async def _act(request: Request, action: str) -> None:
    address = await routes.do(caller_of(request), action)
    assert isinstance(address, str)
    await open_dialog(request, address)
