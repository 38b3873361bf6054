"""Mini Apps as Telegram's servers see them: the addresses, the links that open one, and the signed launch data."""

import hmac
import json
import re
from typing import NamedTuple
from urllib.parse import quote, urlencode

from yarl import URL

from bot.sandbox.fields import read_object
from bot.sandbox.wire import Json, bad_request, is_loopback

_APP_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)\?startapp(?:=([A-Za-z0-9_-]{0,512}))?")


class SignedLaunch(NamedTuple):
    url: str  # what a client loads, with `init_data` in its fragment
    init_data: str


def read_app_url(web_app: object, owner: str) -> str:
    url: str = read_object("WebAppInfo", web_app)["url"]
    try:
        parts = URL(url)
    except ValueError:
        parts = URL()
    if not parts.host or re.search(r"\s", url):
        raise bad_request(f"{owner} Web App URL '{url}' is invalid: Wrong HTTP URL")
    if parts.scheme != "https" and not (parts.scheme == "http" and is_loopback(parts.host)):
        raise bad_request(f"{owner} Web App URL '{url}' is invalid: Only HTTPS links are allowed")
    return url


def app_parameter(url: str, username: str) -> str | None:
    """What a link passes to this bot's main Mini App (perhaps nothing); None if it is not such a link."""
    link = _APP_LINK.fullmatch(url)
    return (link[2] or "") if link and link[1].lower() == username.lower() else None


def launch(address: str, token: str, user: Json, date: int, start_param: str) -> SignedLaunch:
    # Written as Telegram writes it, so that a server which serialises it again gets another hash.
    fields = {"user": json.dumps(user, ensure_ascii=False, separators=(",", ":")).replace("/", "\\/")}
    fields |= {"auth_date": str(date), "signature": "only-Telegram-has-that-key"}
    if start_param:
        fields["start_param"] = start_param
        address = str(URL(address).update_query(tgWebAppStartParam=start_param))
    lines = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    fields["hash"] = hmac.new(
        hmac.digest(b"WebAppData", token.encode(), "sha256"), lines.encode(), "sha256"
    ).hexdigest()
    init_data = urlencode(fields, quote_via=quote)
    fragment = urlencode({"tgWebAppData": init_data, "tgWebAppVersion": "8.0", "tgWebAppPlatform": "web"})
    return SignedLaunch(f"{address}{'&' if '#' in address else '#'}{fragment}", init_data)
