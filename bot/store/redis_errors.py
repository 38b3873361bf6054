"""The client's errors in an operator's words: the cause, and its cure where the operator has one."""

import re

from redis import exceptions

from bot.store.redis_url import passwords_of

READ_ONLY = "is a read-only replica: REDIS_URL must lead to the master, or to its sentinels"
SEE_THE_ACL = "docs/running.md gives the whole ACL"

_OWN_CERTIFICATE = "wants a TLS certificate that it trusts: add ssl_certfile=FILE and ssl_keyfile=FILE to REDIS_URL"
_HUNG_UP = "closed by server|reset by peer|while reading from|while writing to"
_KINDS: tuple[tuple[type[Exception] | tuple[type[Exception], ...], str], ...] = (
    (exceptions.AuthenticationError, "refused the user name or password in REDIS_URL"),
    (exceptions.BusyLoadingError, "is still loading its data"),
)
# Only their words tell these apart, once a script or a cluster's client has wrapped them.
_WORDS = {
    r"used memory > 'maxmemory'": "is out of memory: raise its maxmemory",
    r"Not enough good (replicas|slaves)": "has fewer replicas than its min-replicas-to-write asks for",
    r"(Hostname|IP address) mismatch": "has a TLS certificate for another name: use that name in REDIS_URL",
    r"certificate has expired|certificate is not yet valid": (
        "has a TLS certificate that is out of date: renew it, or correct this machine's clock"
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "has a TLS certificate from an unknown authority: add ssl_ca_certs=FILE to REDIS_URL, with that authority's"
    ),
    r"CERTIFICATE_REQUIRED|ALERT_UNKNOWN_CA": _OWN_CERTIFICATE,
    r"WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE": "does not speak TLS on this port: try redis:// in REDIS_URL",
}


class NoMasterError(exceptions.ConnectionError):
    """Its text is ready for the operator."""


def is_read_only(error: Exception) -> bool:
    return isinstance(error, exceptions.ResponseError) and bool(re.search("read only (replica|slave)", str(error)))


def explain(error: Exception, url: str, first_contact: bool = False) -> str:
    """Follows "Redis at HOST", and shows no password."""
    if is_read_only(error):
        return READ_ONLY
    if isinstance(error, NoMasterError):
        return str(error)
    words = " ".join(str(error).split())
    causes = [cause for kind, cause in _KINDS if isinstance(error, kind)]
    causes += (cause for pattern, cause in _WORDS.items() if re.search(pattern, words))
    if causes:
        return causes[0]
    if isinstance(error, exceptions.TimeoutError | TimeoutError):
        unsure_of_tls = first_contact and url.startswith("rediss")
        return "does not answer in time" + (", or does not speak TLS on this port" if unsure_of_tls else "")
    if first_contact and re.search(_HUNG_UP, words):
        cure = _OWN_CERTIFICATE if url.startswith("rediss") else "wants TLS: use rediss:// in REDIS_URL"
        return f"cannot be reached: it hangs up, as one does that {cure}"
    for password in passwords_of(url):
        words = words.replace(password, "***")
    if isinstance(error, exceptions.NoPermissionError):
        return f"refused a command: {words[:200]}; {SEE_THE_ACL}"
    failure = "refused a command" if isinstance(error, exceptions.ResponseError) else "cannot be reached"
    return f"{failure}: {words[:200]}"
