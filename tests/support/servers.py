"""Real Redis servers on loopback, which a test may stop, kill, freeze and restart."""

import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import redis
from redis.backoff import NoBackoff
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

    def __init__(self, folder, *options, password=None, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.options = [*options, *(["--requirepass", password] if password else [])]
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis("127.0.0.1", self.port, password=password, retry=Retry(NoBackoff(), 1), protocol=2)
        self.process = None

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
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += ["--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]
        with (self.folder / "redis.log").open("ab") as log:
            self.process = subprocess.Popen([*command, *self.options], cwd=self.folder, stdout=log, stderr=log)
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


class RedisCluster:
    """Three masters that share the slots evenly. Use it in a `with`."""

    def __init__(self, folder):
        ports = free_ports(6)
        self._bus_ports = ports[3:]
        self.nodes = [
            RedisServer(Path(folder) / str(port), "--cluster-enabled", "yes", "--cluster-port", str(bus), port=port)
            for port, bus in zip(ports[:3], self._bus_ports, strict=True)
        ]
        self.url = self.nodes[0].url

    def __enter__(self):
        with ExitStack() as stack:
            for number, node in enumerate(self.nodes):
                stack.enter_context(node)
                first, last = SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1
                node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, last)
                node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
                for other, bus in zip(self.nodes[:number], self._bus_ports, strict=False):
                    node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
            self.wait_until_whole()
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def wait_until_whole(self):
        def whole(node):
            return b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO")

        wait_until(lambda: all(map(whole, self.nodes)), "the cluster to form")

    def flush(self):
        for node in self.nodes:
            node.flush()
