import pytest

from bot.settings import SettingsError, load_settings
from bot.telegram.outbound.proxy import choose_proxy


@pytest.fixture
def choose(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def choose(file="", **environment):
        (tmp_path / ".env").write_text(file, encoding="utf-8")
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        proxy = choose_proxy(load_settings())
        return proxy and proxy.url

    return choose


@pytest.mark.parametrize(
    ("file", "environment", "chosen"),
    [
        ("", {}, None),
        ("TELEGRAM_PROXY=socks5://own:1", {"HTTPS_PROXY": "ftp://unused", "NO_PROXY": "*"}, "socks5://own:1"),
        ("HTTPS_PROXY=http://file:1", {"ALL_PROXY": "socks5://all:1"}, "http://file:1"),
        ("HTTPS_PROXY=http://file:1", {"https_proxy": "outside:1"}, "http://outside:1"),
        ("all_proxy=socks5h://all:1", {"HTTP_PROXY": "http://plain:1"}, "socks5h://all:1"),
        ("NO_PROXY=example.com,.telegram.org", {"HTTPS_PROXY": "http://shared:1"}, None),
        ("TELEGRAM_API_URL=http://localhost:8081", {"ALL_PROXY": "http://shared:1"}, None),
        ("TELEGRAM_API_URL=http://own-server", {"HTTP_PROXY": "http://plain:1"}, "http://plain:1"),
    ],
)
def test_which_proxy_is_taken(choose, file, environment, chosen):
    assert choose(file, **environment) == chosen


@pytest.mark.parametrize("name", ["TELEGRAM_PROXY", "HTTPS_PROXY"])
@pytest.mark.parametrize(
    "url",
    ["tg://proxy?secret=hush", "http://anna:hush/x@proxy:1", "socks5://anna:1#hush@proxy:1", "http://a:hushж@proxy:1"],
)
def test_a_bad_address_is_named_but_not_quoted(choose, name, url):
    with pytest.raises(SettingsError, match=f"{name} must be http://") as refusal:
        choose(**{name: url})
    assert "hush" not in str(refusal.value)
