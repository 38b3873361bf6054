"""The Caddyfile that compose uses, in a real Caddy on loopback."""

import json
import os
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
from yarl import URL

from tests.support.card_table import Page
from tests.support.processes import eventually, open_stage, webhook_settings
from tests.support.servers import free_ports

CADDYFILE = Path(__file__).parent.parent / "Caddyfile"
# Caddy signs its own certificate, and touches neither the network nor the machine's trust store.
ON_LOOPBACK = f"""{{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
}}
import "{CADDYFILE}"
"""


@contextmanager
def running_caddy(caddy, folder, **settings):
    env = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)) | settings
    (folder / "Caddyfile").write_text(ON_LOOPBACK)
    config = json.loads(subprocess.check_output([caddy, "adapt"], cwd=folder, env=env))
    servers = config["apps"]["http"]["servers"].values()
    assert all(address.startswith("127.0.0.1:") for server in servers for address in server["listen"])
    with subprocess.Popen([caddy, "run"], cwd=folder, env=env) as process:
        try:
            yield
        finally:
            process.kill()


async def test_the_card_table_and_the_webhook_get_through_and_nothing_else(caddy, tmp_path):
    # The sandbox trusts no certificate of Caddy's, so the webhook goes to the same site over plain HTTP.
    plain, secure = (
        f"{scheme}://127.0.0.1:{port}" for scheme, port in zip(("http", "https"), free_ports(2), strict=True)
    )
    settings = webhook_settings(f"{plain}/telegram") | {"PREFERANS_APP_URL": f"{secure}/app/"}
    direct, root = settings["PREFERANS_LISTEN"], tmp_path / "caddy/pki/authorities/local/root.crt"
    with running_caddy(caddy, tmp_path, CADDY_DOMAIN=f"{plain} {secure}", CADDY_UPSTREAM=direct):
        async with open_stage(tmp_path) as stage:
            await stage.start(**settings)
            await eventually(lambda: list(tmp_path.glob("caddy/certificates/**/*.json")), "Caddy's certificate")
            trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=root))
            async with aiohttp.ClientSession(connector=trusting) as session:

                async def status(url):
                    with suppress(aiohttp.ClientConnectorError):
                        async with session.get(URL(url, encoded=True)) as reply:
                            return reply.status

                assert await eventually(lambda: status(f"{secure}/app"), "Caddy to listen") == 200
                for path in ("health", "metrics"):
                    assert await status(f"http://{direct}/{path}") == 200
                    for way in ("/", "//", "/app/../", "/app/%2e%2e/"):
                        assert await status(secure + way + path) == await status(plain + way + path) == 404

                anna = stage.sandbox.person("Anna")
                anna.say("/new")
                await stage.sandbox.until(lambda: anna.chat.live and anna.menu_button, 60)
                page = await Page(session, anna.menu_button.app, anna.launch().init_data).open()
                for _ in range(5):
                    assert not await page.move((await page.until(lambda: page.moves))[0])
                await page.close()

            check = await stage.launch("check", **settings)
            assert await check.exited() == 2
            assert "WEBHOOK_URL arrives" in check.log and "APP_URL has a certificate that is not trusted" in check.log
