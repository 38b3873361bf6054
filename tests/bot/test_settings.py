import re
import shutil
import traceback
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.settings import VARIABLES, Settings, SettingsError, has_token, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"
TOKEN = "123:hush-hush"
TEXT = f"# Мой бот\nTELEGRAM_BOT_TOKEN={TOKEN}\nPREFERANS_PAUSE_SECONDS=0.5\n"
WEBHOOK = {
    "PREFERANS_WEBHOOK_URL": "https://bot.example/hook",
    "PREFERANS_WEBHOOK_SECRET": "hush",
    "PREFERANS_LISTEN": "[::1]:8080",
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(file=None, demo=False, **environment):
        if file is not None:
            Path(".env").write_bytes(file.encode() if isinstance(file, str) else file)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return load_settings(demo=demo)

    return load


def test_the_example_lists_every_setting_with_its_default(load):
    assert re.findall(r"^(\w+)=", EXAMPLE.read_text(), re.MULTILINE) == list(VARIABLES.values())
    assert list(VARIABLES) == list(Settings.model_fields)
    defaults = load()
    shutil.copy(EXAMPLE, ".env")
    assert load() == defaults == Settings()


def test_an_unknown_argument_is_refused():
    with pytest.raises(ValidationError, match="pause_second"):
        Settings(pause_second=0)


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(TEXT, TELEGRAM_BOT_TOKEN=" ", PREFERANS_PAUSE_SECONDS='"0"\r', TOKEN="x", LISTEN="x")
    assert (settings.token.get_secret_value(), settings.pause_seconds, settings.listen) == (TOKEN, 0, None)


@pytest.mark.parametrize(
    "file",
    [
        *(TEXT.replace("\n", "\r\n").encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        TEXT.encode("cp1251"),
        TEXT.replace("\n", "\r"),
        f"\ufefftelegram_bot_token = \"{TOKEN}\" # mine\r\nexport PREFERANS_PAUSE_SECONDS='0.5' \r\n",
        f'"TELEGRAM_BOT_TOKEN={TOKEN}" \r\nset PREFERANS_PAUSE_SECONDS=0.5\r\nREDIS_URL= # none',
        f'OTHER="unclosed\nnot a setting\n{TEXT}',
        b"PREFERANS_PAUSE_SECONDS=0.5\n" + f"TELEGRAM_BOT_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
    ],
)
def test_the_file_is_read_however_it_was_saved(load, file):
    assert load(file) == Settings(token=TOKEN, pause_seconds=0.5)


def test_backslashes_and_dollars_stay_as_typed(load):
    settings = load('PREFERANS_DATA_DIR="C:\\new\\Пуля #1\\"\nREDIS_URL=redis://:a${HOME}@db/2')
    assert (str(settings.data_dir), settings.redis_url) == ("C:\\new\\Пуля #1\\", "redis://:a${HOME}@db/2")


def test_a_folder_named_env_is_not_settings(load):
    Path(".env").mkdir()
    assert load(PREFERANS_DATA_DIR="~/games").data_dir == Path.home() / "games"


@pytest.mark.parametrize(
    "line",
    [
        "TELEGRAM_BOT_TOKEN=hush",
        "TELEGRAM_BOT_TOKEN=123:hush hush",
        'TELEGRAM_BOT_TOKEN="123:hush',
        "TELEGRAM_BOT_TOKEN: 123:hush",
        "TELEGRAM_API_URL=hush.example",
        "REDIS_URL=http://:hush@db",
        "REDIS_URL=redis://:hush/hush@db",
        "REDIS_URL=redis://:12#hush@db",
        "REDIS_URL=redis://:hush@db/one",
        "REDIS_URL=redis://:hush@db:99999",
        "REDIS_URL=redis+sentinel://:hush@one,two",
        "REDIS_URL=redis+sentinel://:hush@one,two:port/games",
        "REDIS_URL=redis+sentinel://:hush@one,/games",
        "REDIS_URL=redis+sentinel://:hush/hush@one/games",
        "PREFERANS_DM_PER_MINUTE=0",
        "PREFERANS_GROUP_PER_MINUTE=123:hush",
        "PREFERANS_TOTAL_PER_SECOND=inf",
        "PREFERANS_PAUSE_SECONDS=-1",
        "PREFERANS_PAUSE_SECONDS=nan",
        "PREFERANS_WEBHOOK_URL=hush",
        "PREFERANS_WEBHOOK_SECRET=hush!",
        "PREFERANS_LISTEN=8080",
        "PREFERANS_LISTEN=http://hush:80",
        "PREFERANS_LISTEN=hush:65536",
        "PREFERANS_DATA_DIR=Пуля",
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_its_value(load, line):
    with pytest.raises(SettingsError, match=re.match(r"\w+", line)[0]) as failure:
        load(line.encode("cp1251"))
    assert "\n" not in str(failure.value)
    assert "hush" not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("missing", ["PREFERANS_WEBHOOK_SECRET", "PREFERANS_LISTEN"])
def test_a_webhook_needs_its_secret_and_address(load, missing):
    with pytest.raises(SettingsError, match=f"needs {missing}"):
        load(**WEBHOOK | {missing: ""})


def test_an_address_alone_leaves_polling_on(load):
    settings = load(PREFERANS_LISTEN="0.0.0.0:80")
    assert (settings.listen, settings.webhook_url) == (("0.0.0.0", 80), None)


def test_printed_settings_show_no_secret(load):
    settings = load(TEXT, REDIS_URL="rediss://:hush@db", **WEBHOOK)
    assert settings.listen == ("::1", 8080)
    assert "hush" not in f"{settings} {settings!r}"


def test_the_demo_ignores_telegram_and_redis_even_when_malformed(load):
    file = 'TELEGRAM_BOT_TOKEN="oops\nPREFERANS_PAUSE_SECONDS=0'
    settings = load(file, demo=True, REDIS_URL="oops", PREFERANS_WEBHOOK_URL="oops", PREFERANS_LISTEN="oops")
    assert settings == Settings(pause_seconds=0)


@pytest.mark.parametrize(
    ("file", "expected"),
    [(TEXT, True), ('TELEGRAM_BOT_TOKEN="oops', True), ('TELEGRAM_BOT_TOKEN=""\r\nREDIS_URL="oops', False)],
)
def test_any_attempt_at_a_token_counts_as_one(load, file, expected):
    Path(".env").write_text(file, encoding="utf-16")
    assert has_token() is expected
