"""Which proxy, if any, carries the calls to Telegram."""

import os
from dataclasses import dataclass, field
from urllib import request
from urllib.parse import urlsplit

from bot.settings import PROXY_WANTED, VARIABLES, Settings, SettingsError, check_proxy, look_up

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Proxy:
    setting: str  # that names it
    url: str = field(repr=False)

    def __str__(self) -> str:
        return f"the proxy {urlsplit(self.url).netloc.rpartition('@')[2]} of {self.setting}"

    @property
    def socks(self) -> bool:
        return self.url.startswith("socks")


def choose_proxy(settings: Settings) -> Proxy | None:
    """TELEGRAM_PROXY carries every call. The variables that all programs share keep their usual exceptions."""
    if settings.proxy:
        return Proxy(VARIABLES["proxy"], settings.proxy.get_secret_value())
    api = urlsplit(settings.api_url)
    if api.hostname in _LOOPBACK:
        return None
    for name in (f"{api.scheme.upper()}_PROXY", "ALL_PROXY"):
        if url := _shared(name):
            exceptions = {"no": _shared("NO_PROXY")}
            if request.proxy_bypass_environment(api.netloc, exceptions):  # type: ignore[attr-defined]
                return None
            return _checked(name, url)
    url = request.getproxies().get(api.scheme, "")  # on Windows and macOS, from the system's own settings
    return _checked("the system's settings", url) if url and not request.proxy_bypass(api.netloc) else None


def _shared(name: str) -> str:
    return os.environ.get(name.lower(), "").strip() or look_up({name}).get(name, "")


def _checked(setting: str, url: str) -> Proxy:
    try:
        return Proxy(setting, check_proxy(url if "://" in url else f"http://{url}"))
    except ValueError:
        raise SettingsError(f"the proxy in {setting} must be {PROXY_WANTED}") from None
