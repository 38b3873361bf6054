"""Real proxies on loopback: tinyproxy for HTTP, and microsocks for SOCKS5."""

import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import quote

from tests.support.servers import free_port, wait_until

PASSWORDS = {"http": "hunter2-pass", "socks5": "hunter2/p@ss#"}  # tinyproxy takes no signs in one


@contextmanager
def running_proxy(scheme, folder, *, password=False):
    """Yields its URL and its process."""
    port, word = free_port(), PASSWORDS[scheme]
    if scheme == "http":
        settings = folder / f"tinyproxy-{port}.conf"
        settings.write_text(f"Port {port}\nListen 127.0.0.1\n" + (f"BasicAuth anna {word}\n" if password else ""))
        command = ["tinyproxy", "-d", "-c", settings]
    else:
        command = ["microsocks", "-i", "127.0.0.1", "-p", str(port), *(["-u", "anna", "-P", word] if password else [])]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: _listens(port), f"{command[0]} to start")
            login = f"anna:{quote(word, safe='')}@" if password else ""
            yield f"{scheme}://{login}127.0.0.1:{port}", process
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
