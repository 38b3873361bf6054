"""What it costs to refuse a hostile file, and to open the largest true one: `python -m benchmarks.bad_input [WORD]`.

Each case is a fresh `preferans` process, start-up included. WORD picks the cases with that word in their names.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from itertools import chain, islice, repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import report
from engine.records.record import LONGEST_GAME, MAX_DEALS, Record
from engine.records.text import MAX_MARKS, write_record
from engine.rules import Rules
from tests.support.long_records import NAMES, longest_record, random_deals

SECONDS, MEGABYTES = 2, 300
HEADER = b'{"preferans_backup": 1}\n'
POSITION = b'{"hands": ["As Ks", "Qs 7h", "8s Ah"], "declarer": 0, "leader": 1'
# Run by a small process of its own, since a child's peak memory starts from its parent's.
MEASURED = """
import os, sys
if not (child := os.fork()):
    os.execv(sys.executable, [sys.executable, "-c", "from bot.cli.main import main; main()", *sys.argv[1:]])
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, file=sys.stderr)
"""


def many(item: str, count: int) -> str:
    return f"[{','.join([item] * count)}]"


def record(rest: str) -> list[bytes]:
    """One emoji makes Python keep the whole text at four bytes a letter."""
    return [f'{{"players": ["🤖", "B", "C"], {rest}}}'.encode()]


def deals(rest: str, count: int = 1, then: str = "") -> list[bytes]:
    deal = f'{{"dealer": 0, "contract": "allpass", "tricks": [4, 3, 3], {rest}}}'
    return record(f'"deals": [{",".join([deal] * count)}{then}]')


def backup(*bodies: str, then: bytes = b"") -> list[bytes]:
    entries = ({"key": f"league:{chat}", "due": None, "body": body} for chat, body in enumerate(bodies))
    lines = [HEADER, *(json.dumps(entry).encode() + b"\n" for entry in entries)]
    end = {"documents": len(bodies), "sha256": sha256(b"".join(lines)).hexdigest()}
    return [*lines, then or json.dumps(end).encode() + b"\n"]


def league(games: int) -> str:
    figures = dict.fromkeys(("contracts", "contracts_made", "whists", "whists_fined", "miseres", "allpasses"), 12)
    player = {"user": 10**9, "name": "Александра 🌸", "level": None, "result": -123, "figures": figures}
    game = {"chat": -(10**12), "ended": 1.7e9, "convention": "leningrad", "target": 20, "players": [player] * 4}
    return json.dumps({"format": 1, "games": {f"{n:010}": game for n in range(games)}}, ensure_ascii=False)


def endless(piece: bytes, start: bytes = b""):
    """Cut off at 2 GB, to spare the disk of whoever measures a reader that would take it all."""
    return chain([start], islice(repeat(piece * (2**16 // len(piece))), 2**15))


def usual_record() -> list[bytes]:
    rules = Rules()
    played = tuple(random_deals(rules, 4, 100)) * (MAX_DEALS // 100)
    return [write_record(Record(rules=rules, players=NAMES, deals=played)).encode()]


ALMOST = MAX_MARKS - 20_000
ENTRY = '{"column": "pool", "seat": 0, "amount": %s}'
REFUSED = {
    "score": {
        "9 MB of empty entries": lambda: deals(f'"entries": {many("{}", 10_000)}', 300),
        "empty entries within the limits": lambda: deals(f'"entries": {many("{}", 60)}', 4000),
        "5 million lists": lambda: record(f'"start": {many("[]", 5_000_000)}'),
        "a million fractions": lambda: record(f'"start": {many("0.123456789012", ALMOST)}'),
        "the same, then TRUE": lambda: record(f'"start": {many("0.123456789012", ALMOST)}, "stopped": TRUE'),
        "fractions in short lists": lambda: record(f'"x": {many(many(many("0.123456789012", 99), 99), 97)}'),
        "many faults in one deal": lambda: deals(f'"entries": {many(json.dumps(dict.fromkeys(range(200))), 200)}', 9),
        "a million strings": lambda: record(f'"x": {many(many(many(json.dumps("Ж" * 2), 99), 99), 97)}'),
        "half a million keys": lambda: record(",".join(f'"{key:020}": 0.5' for key in range(ALMOST // 2))),
        "nothing but quotes": lambda: record('"stopped": TRUE' + '"' * 15_000_000),
        "deep nesting": lambda: record('"start": ' + "[" * 400_000),
        "a number of 15 MB": lambda: record(f'"start": {{"pool": [1.5{"0" * 15_000_000}, 0, 0]}}'),
        "a tiny exponent": lambda: deals(f'"entries": [{ENTRY % "1e-99999999999"}]'),
        "a fault after 120,000 entries": lambda: deals(f'"entries": {many(ENTRY % "0.5", 200)}', 600, ", 0"),
        "a stake with one": lambda: record('"rules": {"stake": "0e-999999999"}'),
        "a name of 15 MB": lambda: [b'{"players": ["%s", "B"]}' % (b"A " * 7_500_000)],
        "a fault in the last of 5,000 deals": lambda: [usual_record()[0].removesuffix(b"}]\n}\n"), b', "x": 1}]}'],
        "compressed": lambda: [gzip.compress(b" " * 10**8)],
        "endless": lambda: endless(b" "),
    },
    "solve": {
        "60 MB of text": lambda: ["🤖".encode(), "Запад ".encode() * 5_500_000],
        "endless": lambda: endless(b"y\n"),
    },
    "solve --json": {
        "60 million empty lines": lambda: [b"\n" * 60_000_000, "🤖".encode()],
        "one line of 60 MB": lambda: [POSITION, b', "hands": ', many("{}", 20_000_000).encode(), b"}"],
        "deep nesting": lambda: [POSITION, b', "x": ', b"[" * 900_000],
        "endless": lambda: endless(POSITION + b"}\n"),
    },
    "restore": {
        "one line of 60 MB": lambda: [HEADER, many("{}", 20_000_000).encode(), b"\n"],
        "one of 30 MB": lambda: [HEADER, b'{"key": "a", "body": ', many("{}", 10_000_000).encode(), b"}\n"],
        "the longest documents, then a fault": lambda: backup(*["x" * 31_000_000 + "🤖"] * 2, then=b"?\n"),
        "nothing but escapes": lambda: backup('"' * 15_000_000, then=b"?\n"),
        "compressed": lambda: [gzip.compress(b"".join(backup("x" * 10**7)))],
        "endless": lambda: endless(b"y\n"),
        "an endless line": lambda: endless(b"x", HEADER),
    },
}
OPENED = {
    "score": {
        f"{MAX_DEALS:,} usual deals": usual_record,
        f"{LONGEST_GAME:,} of the longest deals": lambda: [write_record(longest_record(LONGEST_GAME)).encode()],
    },
    "restore": {"a league of 10,000 games": lambda: backup(league(10_000))},
}


def contain() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def run(command: str, pieces) -> tuple[int, float, float, str]:
    with TemporaryDirectory() as folder, (errors := Path(folder, "errors")).open("wb") as stream:
        settings = {"PREFERANS_DATA_DIR": folder, "REDIS_URL": "", "PYTHONPATH": str(Path(__file__).parents[1])}
        process = subprocess.Popen(
            [sys.executable, "-c", MEASURED, *command.split(), "-"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=stream,
            cwd=folder,
            env=os.environ | settings,
            preexec_fn=contain,
        )
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.writelines(pieces)
        process.wait()
        *said, figures = ["", *errors.read_text().splitlines()]
    status, seconds, megabytes = figures.split()
    return int(status), float(seconds), float(megabytes), said[-1]


def main(word: str = "") -> None:
    for cases, wanted in ((REFUSED, 2), (OPENED, 0)):
        for command, name, make in [(key, *case) for key in cases for case in cases[key].items()]:
            if word in f"{command}: {name}":
                status, seconds, megabytes, said = run(command, make())
                met = status == wanted and (not wanted or (seconds <= SECONDS and megabytes <= MEGABYTES))
                target = f"refused in {SECONDS} s and {MEGABYTES} MB" if wanted else "opens"
                report(f"{command}: {name}", f"{seconds:.1f} s, {megabytes:.0f} MB", target, met)
                print(f"    {status}: {said[:150]}")


if __name__ == "__main__":
    main(*sys.argv[1:2])
