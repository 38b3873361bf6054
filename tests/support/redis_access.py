"""A Redis's user, made from the manual's own words, and its TLS."""

import re
from pathlib import Path

import trustme

from tests.support.servers import RedisServer, free_port

PASSWORD = "user-secret"
_MANUAL = (Path(__file__).parents[2] / "docs" / "running.md").read_text(encoding="utf-8")


def documented_acl(*needs):
    """The rules of ACL SETUSER, with the further ones that the manual gives for these needs."""
    rules = re.search(r"ACL SETUSER preferans (.*?)```", _MANUAL, re.DOTALL)[1].replace("PASSWORD", PASSWORD).split()
    for need in needs:
        rules += re.search(rf"\| `(\+.*)` \| {need}", _MANUAL)[1].replace("\\", "").split()
    return rules


def add_user(server, rules):
    server.client.execute_command("ACL", "SETUSER", "preferans", "reset", *rules)


def as_user(url):
    return url.replace("://", f"://preferans:{PASSWORD}@")


class TlsRedis(RedisServer):
    """`tls_url` trusts its authority. The plain port stays open for the test's own client."""

    def __init__(self, folder, *options, name="127.0.0.1", **validity):
        super().__init__(folder)
        authority, self.tls_port = trustme.CA(), free_port()
        self.authority, self.certificate = self.folder / "authority.pem", self.folder / "certificate.pem"
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert(name, **validity).private_key_and_cert_chain_pem.write_to_path(self.certificate)
        self.options = ["--tls-port", str(self.tls_port), "--tls-ca-cert-file", self.authority]
        self.options += ["--tls-cert-file", self.certificate, "--tls-key-file", self.certificate]
        self.options += ["--tls-auth-clients", "no", *options]
        self.tls_url = f"rediss://127.0.0.1:{self.tls_port}?ssl_ca_certs={self.authority}"
