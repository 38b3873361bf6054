"""The settings: from the environment, then from `.env` in the working folder."""

import codecs
import io
import os
import re
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import SplitResult, unquote, urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

VARIABLES = {
    "token": "TELEGRAM_BOT_TOKEN",
    "api_url": "TELEGRAM_API_URL",
    "proxy": "TELEGRAM_PROXY",
    "redis_url": "REDIS_URL",
    "data_dir": "PREFERANS_DATA_DIR",
    "dm_per_minute": "PREFERANS_DM_PER_MINUTE",
    "group_per_minute": "PREFERANS_GROUP_PER_MINUTE",
    "total_per_second": "PREFERANS_TOTAL_PER_SECOND",
    "pause_seconds": "PREFERANS_PAUSE_SECONDS",
    "webhook_url": "PREFERANS_WEBHOOK_URL",
    "webhook_secret": "PREFERANS_WEBHOOK_SECRET",
    "listen": "PREFERANS_LISTEN",
    "app_url": "PREFERANS_APP_URL",
}
_IGNORED_BY_DEMO = {"token", "api_url", "proxy", "redis_url", "webhook_url", "webhook_secret", "listen", "app_url"}

_RATE = "a number above 0"
PROXY_WANTED = (
    "http://HOST:PORT or socks5://HOST:PORT, perhaps with USER:PASSWORD@ before the host,"
    " in Latin letters and with any of / ? # percent-encoded"
)
# Errors say what is wanted and never quote the value: a secret may have been pasted into the wrong line.
_WANTED = {
    "token": "the token from @BotFather: digits, a colon, then letters and digits",
    "api_url": "an http:// or https:// address",
    "proxy": PROXY_WANTED,
    "redis_url": "a redis://, rediss:// or unix:// address, or redis+sentinel://HOST:PORT,HOST:PORT/MASTER_NAME,"
    " with any of / ? # in its password percent-encoded",
    "data_dir": "the path of a folder, in letters that the system's locale has",
    "dm_per_minute": _RATE,
    "group_per_minute": _RATE,
    "total_per_second": _RATE,
    "pause_seconds": "a number of seconds, 0 or more, such as 0.5",
    "webhook_url": "an https:// address (http:// only for a Bot API server of your own)",
    "webhook_secret": "1 to 256 of the characters A-Z, a-z, 0-9, _ and -",
    "listen": "host:port, such as 0.0.0.0:8080",
    "app_url": "an https:// address with no # in it (http:// only on loopback), such as https://example.org/app/",
}


class SettingsError(Exception):
    """One line that names the setting at fault and shows no secret."""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _split_url(url: str, *schemes: str) -> SplitResult:
    parts = urlsplit(url)
    _require(url.startswith(tuple(f"{scheme}://" for scheme in schemes)) and not re.search(r"\s", url))
    _require(parts.path if parts.scheme == "unix" else parts.hostname and parts.port != 0)
    return parts


def is_loopback(host: str) -> bool:
    return bool(re.fullmatch(r"localhost|127(\.\d{1,3}){3}|::1", host))


def _one_for_each_sentinel(url: str) -> list[str]:
    """Without the master's name, each is an ordinary address. Any other URL is left as it is."""
    found = re.fullmatch(r"(rediss?)\+sentinel(://(?:[^/?#]*@)?)([^/?#@]+)/[^/?#@\s]+(|[/?].*)", url)
    return [found[1] + found[2] + host + found[4] for host in found[3].split(",")] if found else [url]


def check_proxy(url: str) -> str:
    """Raises ValueError. Half of a password with a / or # in it would otherwise be taken for the host, and logged."""
    parts = _split_url(url, "http", "https", "socks", "socks4", "socks4a", "socks5", "socks5h")
    _require(parts.path in ("", "/") and not parts.query and not parts.fragment and unquote(url).isascii())
    return url


def _split_address(address: object) -> object:
    if not isinstance(address, str):
        return address
    parts = urlsplit(f"//{address}")
    _require(re.fullmatch(r"[\w.:%\[\]-]+", address) and parts.hostname and parts.port)
    return parts.hostname, parts.port


Rate = Annotated[float, Field(gt=0)]


class Settings(BaseModel):
    """Holds only what it is given; `load_settings` is what looks outside."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    token: SecretStr | None = None
    api_url: str = Field("https://api.telegram.org", repr=False)
    proxy: SecretStr | None = None
    redis_url: str | None = Field(None, repr=False)
    data_dir: Path = Field(default_factory=lambda: user_data_path("preferans", appauthor=False))
    dm_per_minute: Rate = 60
    group_per_minute: Rate = 20
    total_per_second: Rate = 30
    pause_seconds: float = Field(1, ge=0)
    webhook_url: str | None = Field(None, repr=False)
    webhook_secret: SecretStr | None = None
    listen: Annotated[tuple[str, int] | None, BeforeValidator(_split_address)] = None
    app_url: str | None = None

    @property
    def secrets(self) -> list[str]:
        """What no log may show."""
        return [secret.get_secret_value() for secret in (self.proxy, self.token, self.webhook_secret) if secret]

    @field_validator("proxy")
    @classmethod
    def _check_proxy(cls, proxy: SecretStr | None) -> SecretStr | None:
        _require(proxy is None or check_proxy(proxy.get_secret_value()))
        return proxy

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        _require(token is None or re.fullmatch(r"\d+:[\w-]+", token.get_secret_value(), re.ASCII))
        return token

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        _require(secret is None or re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII))
        return secret

    @field_validator("api_url")
    @classmethod
    def _check_api_url(cls, url: str) -> str:
        _split_url(url, "http", "https")
        return url.rstrip("/")

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str | None) -> str | None:
        if url is not None:
            _split_url(url, "http", "https")
        return url

    @field_validator("app_url")
    @classmethod
    def _check_app_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = _split_url(url, "http", "https")
            _require("#" not in url and (parts.scheme == "https" or is_loopback(parts.hostname or "")))
        return url

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        for plain in _one_for_each_sentinel(url) if url is not None else ():
            parts = _split_url(plain, "redis", "rediss", "unix")
            # The client would take a mistyped database for 0, and half of a password with a / or # for the host.
            _require(parts.scheme == "unix" or re.fullmatch(r"/?\d*", parts.path))
            _require(not parts.fragment and "@" not in parts.query.partition("=")[0])
        return url

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        _require(b"\0" not in os.fsencode(folder))
        return Path(os.path.expanduser(folder))

    @model_validator(mode="after")
    def _check_needs(self) -> Self:
        for field in ("webhook_secret", "listen"):
            if self.webhook_url and not getattr(self, field):
                raise SettingsError(f"{VARIABLES['webhook_url']} needs {VARIABLES[field]}: {_WANTED[field]}")
        if self.app_url and not self.listen:
            raise SettingsError(f"{VARIABLES['app_url']} needs {VARIABLES['listen']}: {_WANTED['listen']}")
        return self


def load_settings(*, demo: bool = False) -> Settings:
    """The demo never talks to Telegram or Redis, so their settings cannot stop it."""
    names = {field: name for field, name in VARIABLES.items() if not (demo and field in _IGNORED_BY_DEMO)}
    given = look_up(set(names.values()))
    values: dict[str, Any] = {field: given[name] for field, name in names.items() if name in given}
    try:
        return Settings(**values)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise SettingsError(f"{names[field]} must be {_WANTED[field]}") from None


def has_token() -> bool:
    """Whether a token was given, even a malformed one: `make run` then starts the bot, which says what is wrong."""
    try:
        return bool(look_up({VARIABLES["token"]}))
    except SettingsError:
        return True


def look_up(names: set[str]) -> dict[str, str]:
    """Those of the names that have a value that is not empty."""
    outside = {name: value for name in names if (value := _unquote(os.environ.get(name, "")))}
    saved = _read_env_file(Path(".env"), names - set(outside))
    return {name: value for name, value in saved.items() if value} | outside


def _unquote(value: str) -> str:
    """`docker run --env-file` and cmd's `set` pass quotes and carriage returns on."""
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _read_env_file(path: Path, names: set[str]) -> dict[str, str]:
    """The values of these names. Other lines are other programs' business, however they look."""
    try:
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # A virtual environment is often named .env.
        return {}
    except OSError as error:
        raise SettingsError(f"cannot read {path}: {error.strerror}") from None
    values = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", _decode(data)), 1):
        # A byte-order mark may stand on any line of a file that was joined from several.
        line = line.replace("\ufeff", "").strip()
        start = re.match(r"""["']?(?:(?:export|set)\s+)?(\w+)""", line, re.IGNORECASE)
        if not start or (name := start[1].upper()) not in names:
            continue
        if line[0] in "\"'" and line[-1] == line[0] and line.count(line[0]) == 2:
            line = line[1:-1]  # What cmd's `echo "NAME=value" > .env` writes.
        line = line[line.index(start[1]) :]
        if re.match(r"""\w+\s*=\s*["']""", line):
            line = line.replace("\\", "\\\\")  # "C:\new" is a path, not a line break.
        value = "" if re.fullmatch(r"\w+\s*=\s+#.*", line) else next(parse_stream(io.StringIO(line))).value
        if value is None:
            raise SettingsError(f"{path}, line {number}: write {name}=value, and close any quotes")
        if "\ufffd" in value:
            raise SettingsError(f"{path}, line {number}: {name} is not UTF-8 text: save the file as UTF-8")
        values[name] = value.strip()
    return values


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    # PowerShell's `>>` appends UTF-16 to a UTF-8 file: without its zero bytes, that is plain ASCII.
    return data.replace(b"\0", b"").decode(errors="replace")
