import ssl
import subprocess

import pytest

from tests.support.company import Company
from tests.support.processes import MAIN
from tests.support.proxies import running_proxy
from tests.support.relay import Relay

pytestmark = pytest.mark.usefixtures("proxies_installed")
ELSEWHERE = "127.0.0.2"  # still this machine, but not an address that shared proxy settings pass over


@pytest.fixture
async def tls_settings(stage, tmp_path):
    """For the sandbox behind TLS, as Telegram is."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-subj",
        "/CN=sandbox",
        "-addext",
    ]
    command += [f"subjectAltName=IP:{ELSEWHERE}", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    # aiohttp has read the system's certificates by the time that a forked process starts.
    trust = f"import aiohttp.connector as c; c._SSL_CONTEXT_VERIFIED.load_verify_locations({str(certificate)!r}); "
    async with Relay(f"127.0.0.1:{stage.sandbox.port}", ELSEWHERE, context) as front:
        yield {"TELEGRAM_API_URL": f"https://{front.address}", "code": trust + MAIN}


@pytest.mark.parametrize(("scheme", "variable"), [("http", "HTTPS_PROXY"), ("socks5", "ALL_PROXY")])
async def test_tls_calls_and_uploads_go_through_a_proxy_with_a_password_from_the_file(
    stage, tls_settings, scheme, variable
):
    with running_proxy(scheme, stage.folder, password=True) as (url, proxy):
        (stage.folder / ".env").write_text(f"{variable}={url}\n")
        bot = await stage.start(**tls_settings)
        company = await Company(stage).start()
        await company.move()
        await company.ask("/pulka", lambda message: message.photo)
        proxy.kill()
        await bot.says(f"the proxy cannot be reached, through the proxy {url.partition('@')[2]} of {variable}")
    assert "hunter2" not in bot.log


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_the_bots_own_proxy_carries_even_calls_to_this_machine(stage, scheme):
    with running_proxy(scheme, stage.folder) as (url, proxy):
        bot = await stage.start(TELEGRAM_PROXY=url, NO_PROXY="*")
        await Company(stage).open()
        proxy.kill()
        await bot.says("the proxy cannot be reached")


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_refused_password_is_named_and_not_taken_for_a_bad_token(stage, tls_settings, scheme):
    with running_proxy(scheme, stage.folder, password=True) as (url, _):
        wrong, none = url.replace("hunter2", "hunter3"), f"{scheme}://{url.partition('@')[2]}"
        for proxy, settings in ((wrong, {}), (wrong, tls_settings), (none, tls_settings)):
            check = await stage.launch("check", TELEGRAM_PROXY=proxy, **settings)
            assert await check.exited() == 2
            assert "password is refused" in check.log and "hunter" not in check.log
        check = await stage.launch("check", TELEGRAM_PROXY=url, **tls_settings)
        assert await check.exited() == 0 and "calls go through the proxy" in check.log
        check = await stage.launch("check", TELEGRAM_PROXY=url, TELEGRAM_API_URL=tls_settings["TELEGRAM_API_URL"])
        assert await check.exited() == 2 and "certificate is not trusted" in check.log
