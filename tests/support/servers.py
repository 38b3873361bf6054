"""Real Redis servers on loopback, which a test may stop, kill, freeze and restart. PATH decides whose they are."""

import random
import re
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.retry import Retry

SLOTS = 16384


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in sockets]


def free_port():
    return free_ports(1)[0]


def wait_until(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)


class RedisServer:
    """Runs as compose.yaml runs it: every write fsynced, nothing evicted. Use it in a `with`."""

    BASE = ("--save", "", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")
    BASE += ("--repl-diskless-sync-delay", "0")

    def __init__(self, folder, *options, password=None, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.options = [*options, *(["--requirepass", password] if password else [])]
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, password=password, retry=Retry(NoBackoff(), 1), protocol=2)
        self.process, self.environment = None, None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, wait=True):
        command = ["redis-server", *self.BASE, "--bind", "127.0.0.1", "--port", str(self.port)]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *self.options], cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        if wait:
            wait_until(self._answers, "redis-server to start")

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"redis-server ended:\n{(self.folder / 'redis.log').read_text()[-2000:]}")
        with suppress(redis.ConnectionError):
            return self.client.ping()
        return False

    def stop(self):
        self._end(signal.SIGTERM)

    def kill(self):
        self._end(signal.SIGKILL)

    def _end(self, how):
        self.client.close()
        if self.process:
            self.process.send_signal(how)
            self.process.wait(30)

    def restart(self):
        """A crash and a start on the same port and data."""
        self.kill()
        self.start()

    def freeze(self):
        """Keep connections open but answer nothing, as when the network is cut."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def flush(self):
        self.client.flushall()

    def cluster(self, *arguments):
        return self.client.execute_command("CLUSTER", *arguments)


def wait_for_replica(master, replica):
    """Until it has all that the master has by now."""
    offset = master.client.info("replication")["master_repl_offset"]

    def has_it():
        state = replica.client.info("replication")
        return state.get("master_link_status") == "up" and state["slave_repl_offset"] >= offset

    wait_until(has_it, "the replica to catch up")


def _cluster_port():
    """A node talks to the others on the port 10,000 above its own. Both lie below those that the system hands out."""
    while True:
        port = random.SystemRandom().randrange(10_000, 20_000)
        with suppress(OSError), socket.socket() as own, socket.socket() as bus:
            own.bind(("127.0.0.1", port))
            bus.bind(("127.0.0.1", port + 10_000))
            return port


class RedisCluster:
    """Three masters that share the slots evenly. Use it in a `with`."""

    def __init__(self, folder, *options):
        self._folder, self._options, self._running = Path(folder), options, ExitStack()
        self.nodes = []

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.push(self)
            for number in range(3):
                node = self._start_node()
                node.cluster("ADDSLOTS", *range(SLOTS * number // 3, SLOTS * (number + 1) // 3))
                node.cluster("SET-CONFIG-EPOCH", number + 1)
                self._introduce(node)
            self.wait_until_whole()
            on_failure.pop_all()
        self.url = self.nodes[0].url
        return self

    def __exit__(self, *_):
        self._running.close()

    def _start_node(self):
        port = _cluster_port()
        node = RedisServer(self._folder / str(port), "--cluster-enabled", "yes", *self._options, port=port)
        return self._running.enter_context(node)

    def _introduce(self, node):
        for other in self.nodes:
            node.cluster("MEET", "127.0.0.1", other.port)
        self.nodes.append(node)

    def wait_until_whole(self):
        wait_until(lambda: all(b"cluster_state:ok" in node.cluster("INFO") for node in self.nodes), "the cluster")

    def flush(self):
        for node in self.nodes:
            node.flush()

    def master_of(self, key):
        slot, witness = key_slot(key.encode()), next(node for node in self.nodes if node.process.poll() is None)
        port = next(master[1] for first, last, master, *_ in witness.cluster("SLOTS") if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def add_replica(self, master):
        replica, name = self._start_node(), master.cluster("MYID")
        self._introduce(replica)
        wait_until(lambda: name in replica.cluster("NODES"), "the replica to meet its master")
        replica.cluster("REPLICATE", name)
        wait_for_replica(master, replica)
        known = re.compile(replica.cluster("MYID") + b" .*slave " + name)
        wait_until(lambda: all(known.search(node.cluster("NODES")) for node in self.nodes), "all to know the replica")
        return replica

    def reshard(self, key):
        """Moves the key's slot to another master, as redis-cli does: one key at each step, documents first."""
        slot, source = key_slot(key.encode()), self.master_of(key)
        masters = [node for node in self.nodes if node.client.role()[0] == b"master"]
        target = masters[masters.index(source) - 1]
        target.cluster("SETSLOT", slot, "IMPORTING", source.cluster("MYID"))
        source.cluster("SETSLOT", slot, "MIGRATING", target.cluster("MYID"))
        while keys := source.cluster("GETKEYSINSLOT", slot, 1000):
            moved = max(keys, key=lambda name: b":doc:" in name)
            source.client.migrate("127.0.0.1", target.port, moved, 0, 20_000)
            yield moved.decode()
        for node in dict.fromkeys((target, source, *masters)):
            node.cluster("SETSLOT", slot, "NODE", target.cluster("MYID"))


class RedisSentinels:
    """A master and its replica, watched by sentinels that have a password of their own. Use it in a `with`."""

    NAME, PASSWORD, SENTINEL_PASSWORD = "games", "master-secret", "sentinel-secret"

    def __init__(self, folder, *master_options, count=1, down_after=60_000):
        self._folder, self._master_options, self._count, self._down_after = (
            Path(folder),
            master_options,
            count,
            down_after,
        )

    def __enter__(self):
        with ExitStack() as stack:
            master, replica = self.servers = [
                stack.enter_context(
                    RedisServer(self._folder / name, "--masterauth", self.PASSWORD, *options, password=self.PASSWORD)
                )
                for name, options in (("first", self._master_options), ("second", ()))
            ]
            replica.client.execute_command("SLAVEOF", "127.0.0.1", master.port)
            wait_for_replica(master, replica)
            self.sentinels = [stack.enter_context(self._sentinel(number)) for number in range(self._count)]
            self.wait_until_whole()
            self._running = stack.pop_all()
        self.url = self.url_with(self.sentinels)
        return self

    def __exit__(self, *_):
        self._running.close()

    def url_with(self, sentinels):
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
        return f"redis+sentinel://:{self.PASSWORD}@{hosts}/{self.NAME}?sentinel_password={self.SENTINEL_PASSWORD}"

    def _sentinel(self, number):
        sentinel = SentinelServer(self._folder / f"sentinel{number}", password=self.SENTINEL_PASSWORD)
        (sentinel.folder / "sentinel.conf").write_text(
            f"sentinel monitor {self.NAME} 127.0.0.1 {self.servers[0].port} {self._count // 2 + 1}\n"
            f"sentinel auth-pass {self.NAME} {self.PASSWORD}\n"
            f"sentinel down-after-milliseconds {self.NAME} {self._down_after}\n"
            f"sentinel failover-timeout {self.NAME} 5000\n"
        )
        return sentinel

    def wait_until_whole(self):
        def ready(sentinel):
            replicas = sentinel.client.sentinel_slaves(self.NAME)
            peers = sentinel.client.sentinel_master(self.NAME)["num-other-sentinels"]
            synced = any(each["flags"] == "slave" and each["master-link-status"] == "ok" for each in replicas)
            return synced and peers == self._count - 1

        wait_until(lambda: all(map(ready, self.sentinels)), "the sentinels to know each other and the replica", 60)

    def roles(self):
        """The master, then the replica."""
        _, port = self.sentinels[-1].client.sentinel_get_master_addr_by_name(self.NAME)
        return sorted(self.servers, key=lambda server: server.port != port)

    def switch_over(self):
        """Without waiting for the master to be found dead."""
        self.sentinels[-1].client.execute_command("SENTINEL", "FAILOVER", self.NAME)


class SentinelServer(RedisServer):
    BASE = ("sentinel.conf", "--sentinel")
