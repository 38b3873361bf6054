"""Fixtures for the programs that tests need, and the rule that CI skips nothing."""

import os
import shutil

import pytest

from tests.support.servers import RedisCluster, RedisServer

IN_CI = os.environ.get("CI", "").lower() in ("true", "1")

# A developer's own token, Redis or proxy must never reach a test, or a process that a test starts.
for _name in list(os.environ):
    if _name.startswith(("TELEGRAM_", "PREFERANS_")) or _name == "REDIS_URL" or _name.upper().endswith("_PROXY"):
        del os.environ[_name]


def _forbid_skip(report):
    if IN_CI and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@pytest.fixture(scope="session")
def chromium():
    """The path of the system's Chromium."""
    return _program("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def caddy():
    return _program("caddy")


@pytest.fixture(scope="session")
def proxies_installed():
    for name in ("tinyproxy", "microsocks", "openssl"):
        _program(name)


@pytest.fixture(scope="session")
def redis_installed():
    _program("redis-server")


@pytest.fixture
def redis_server(redis_installed, tmp_path_factory):
    """A server of the test's own, to stop, kill or starve."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_redis(redis_installed, tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_cluster(redis_installed, tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis."""
    shared_redis.flush()
    return shared_redis.url


@pytest.fixture
def cluster_url(shared_cluster):
    """An empty three-node Redis Cluster."""
    shared_cluster.flush()
    return shared_cluster.url
