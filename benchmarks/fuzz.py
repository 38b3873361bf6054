"""Coverage-guided fuzzing of what reads input: `python -m benchmarks.fuzz READER [SECONDS]`, with the `fuzz` extra.

A reader may accept an input or refuse it with its own error. Anything else is a finding: libFuzzer then prints the
traceback and leaves the input in a file `crash-…` or `timeout-…`. Keep it as a test beside that reader's others.
"""

import io
import json
import re
import sys
from contextlib import redirect_stderr, suppress
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["engine", "bot"]):
    from bot.cli import failure, solve
    from bot.dialogs.playing.dialog import act
    from bot.display import options, rule_words, typed_rules
    from bot.display.explain import EXPECTED, explain
    from bot.display.i18n import speaking
    from bot.display.problem_faults import fault_text
    from bot.store.backups import BackupError, read_backup
    from bot.study.attempt import Attempt
    from bot.tables.commands import Command
    from bot.tables.model import Tempo
    from bot.tables.options import OptionError
    from bot.telegram.table import button_data
    from engine.errors import NotationError, RecordError
    from engine.problems import ProblemError, language_of, read_problem, write_problem
    from engine.records.record import Record
    from engine.records.replay import replay
    from engine.records.text import read_record, write_record
    from engine.rules import Rules
    from engine.score.sheet import money
    from tests.support.bare_table import BareTable
    from tests.support.long_records import NAMES, random_deals

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "samples"
JSON_WORDS = [
    "null",
    "TRUE",
    "NaN",
    "-Infinity",
    "1e400",
    "1e-400",
    "0.5",
    "-0.0",
    "9" * 30,
    r"\ud800",
    r"\u0000",
    "[]",
]
JSON_VALUES = [*range(-1, 12), 0.5, 1e-20, 1e9, 1e300, float("nan"), None, True, False, [], {}, "", "\ud800", "0e999"]
JSON_VALUES += ["whist", "pass", "half", "misere", "allpass", "6s", "10nt", "classic", "concede", "show 3", "peek 0"]
PROBLEMS = [
    f"West: ♠ A 7 ♥ K\nEast: ♠ K 9 ♥ 7\nSouth: ♠ Q 8 ♥ A{talon}\nSouth plays, hearts are trumps, South leads"
    for talon in ("", " 9 8")
]
TABLES = [
    BareTable(start=False),
    BareTable("classic opening_rounds=0 no_talon_bids"),
    BareTable("concession").move("bid 6s", "pass", "pass"),
    BareTable().declare("6s"),
    BareTable().declare("6s", "whist", "whist", "play Ad"),
]


def text_of(data: bytes) -> str:
    return data.decode(errors="ignore")


def record(data: bytes) -> None:
    try:
        read = read_record(text_of(data))
        scored = replay(read)
    except RecordError as error:
        assert len(str(error)) < 500
        return
    assert sum(scored.results) == sum(money(scored.results, scored.rules.stake)) == 0
    assert replay(read_record(write_record(read))).finished == scored.finished


def problem(data: bytes) -> None:
    with speaking(language_of(text := text_of(data))):
        try:
            read = read_problem(text)
        except ProblemError as error:
            fault_text(error)
            return
    assert read_problem(write_problem(read)).hands == read.hands


def positions(data: bytes) -> None:
    try:
        with redirect_stderr(io.StringIO()):
            for number, line in solve._lines(failure.decoded("-", data)):
                solve._read_position(number, line)
    except SystemExit as refusal:
        assert refusal.code == 2


def backup(data: bytes) -> None:
    """As it is, and again under a true checksum, which no mutation would find."""
    end = {"documents": data.count(b"\n") - 1, "sha256": sha256(data).hexdigest()}
    for file in (data, data + json.dumps(end).encode() + b"\n"):
        with suppress(BackupError):
            assert len(list(read_backup(io.BytesIO(file)))) == file.count(b"\n") - 2


def rules(data: bytes) -> None:
    with speaking("ru" if len(data) % 2 else "en"):
        try:
            typed_rules.read_level(text_of(data))
        except OptionError as error:
            explain(error)
        try:
            chosen = typed_rules.read_rules(text_of(data)).applied(Rules(), Tempo())
        except OptionError as error:
            assert len(explain(error)) < 500
            return
        shown = "\n".join([options.headline(*chosen), *options.difference_lines(*chosen)])
    assert typed_rules.read_rules(shown).applied(Rules(), Tempo()) == chosen, shown


def button(data: bytes) -> None:
    """The first byte chooses a table and who presses. The token is the true one unless the data has its own."""
    token, _colon, words = text_of(data[1:65]).rpartition(":")
    bare, user = TABLES[sum(data[:1]) % len(TABLES)], sum(data[:1]) // len(TABLES) % 4 + 1
    before = bare.table
    try:
        if isinstance(action := button_data.read(token or before.turn.token, words), Command):
            after = bare.do(user, action).table
            type(after).model_validate_json(after.model_dump_json())  # what is stored must open again
    except EXPECTED as error:
        explain(error)
    finally:
        bare.table, bare.events = before, []


def attempt(data: bytes) -> None:
    """The buttons of a problem that is played out, one after another."""
    sitting = Attempt(id="a", chat=1, text=PROBLEMS[sum(data[:1]) % 2], declarer=sum(data[:1]) % 4 < 2)
    for action in text_of(data[1:]).split("\n")[:10]:
        with suppress(NotationError, *EXPECTED):
            act(sitting, action)
            sitting.advance()


def mutated_json(data: bytes, longest: int, seed: int) -> bytes:
    """Changed bytes are seldom JSON, so half of the time one value is dropped, or replaced by another."""
    random = Random(seed)
    with suppress(ValueError, RecursionError, IndexError):
        if random.random() < 0.5:
            places = list(places_in(whole := json.loads(data)))
            (parent, key), (other, other_key) = random.choice(places), random.choice(places)
            parent[key] = deepcopy(random.choice([other[other_key], random.choice(JSON_VALUES)]))
            if random.random() < 0.2:
                del parent[key]
            return json.dumps(whole).encode()[:longest]
    return atheris.Mutate(data, longest)


def places_in(value: object):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places_in(value[key])


def blocks(*pages: str) -> list[str]:
    text = "".join((ROOT / "docs" / page).read_text() for page in pages)
    return re.findall(r"```(?:json)?\n(.*?)```", text, re.DOTALL) + re.findall(r"(?<!`)`([^`\n]+)`", text)


def records() -> list[str]:
    seeds = [(SAMPLES / "record-1.json").read_text(), *blocks("records.md")]
    for players in (2, 3, 4):
        for convention in ("sochi", "leningrad", "rostov", "classic"):
            played = Rules(convention=convention, target=2, opening_rounds=0, concession=True, talon_bonus=True)
            for seed in range(3):
                (deal,) = random_deals(played, players, 1, seed)
                summary = deal.model_copy(update=dict.fromkeys(("moves", "entries", "hash", "salt", "hands", "dummy")))
                whole = Record(rules=played, players=tuple("ABCD"[:players]), deals=(deal,))
                seeds += [write_record(whole), write_record(whole.model_copy(update={"deals": (summary,)}))]
    start = {"pool": [1, 0], "mountain": [0.5, 0], "whists": [[0, 4], [2, 0]]}
    return [*seeds, json.dumps({"players": NAMES[:2], "start": start, "targets": [{"from_deal": 1, "target": 30}]})]


def problems() -> list[str]:
    from tests.engine.problems.test_reading import FORMS

    return [*blocks("problems.md", "problems.ru.md"), *(form for form in FORMS.values() if isinstance(form, str))]


def backups() -> list[str]:
    header, *lines = (SAMPLES / "store-1.backup").read_text().splitlines(keepends=True)
    return [header + line for line in lines if len(line) < 1500]


def typed_forms() -> list[str]:
    said = [*rule_words._NAMES.values(), *rule_words._VALUES.values(), *options.titles().values()]
    return [*blocks("rules.md", "rules.ru.md"), *", ".join(said).split(", ")]


def buttons() -> list[str]:
    released = re.findall(r'"t:[^:"]*:[^:"]*:([^"]*)"', (SAMPLES / "format-1" / "chats.json").read_text())
    others = ["set stake=0.5", "set allpass_prices=1,2", "offer 6 2 2", "target 30", "standin 1", "addbot easy 0"]
    others += ["skip", "confirm", "key 1", "say", "undo"]
    return [chr(table) + words for words in {*released, *others, *blocks("records.md")} for table in range(5)]


ATTEMPTS = [
    "play Qs\nvalues\nhide\nwhy Ah\nback",
    "pick 8h\nunpick 8h\ndiscard 8s Qs\nplay Ah\nagain",
    "play As\nplay 9s",
]
READERS = {
    "records": (record, records),
    "problems": (problem, problems),
    "positions": (positions, lambda: blocks("solver.md", "problems.md")),
    "backups": (backup, backups),
    "rules": (rules, typed_forms),
    "buttons": (button, buttons),
    "attempts": (attempt, lambda: [f"{side}{actions}" for side in "0123" for actions in ATTEMPTS]),
}


def main(reader: str, seconds: str = "180") -> None:
    target, make_seeds = READERS[reader]
    seeds = make_seeds()
    words = {word for seed in seeds for word in re.findall(r'"[\w ]{1,20}"|[^\W\d]{2,20}|[^\w\s]', seed)}
    with TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_text(seed)
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words) + JSON_WORDS)
        (dictionary := Path(folder, "words")).write_text("".join(f'"{word}"\n' for word in escaped))
        limits = [f"-max_total_time={seconds}", "-timeout=5", "-rss_limit_mb=600", "-max_len=8192"]
        flags = [sys.argv[0], str(corpus), f"-dict={dictionary}", "-print_final_stats=1", *limits]
        atheris.Setup(flags, target, **({"custom_mutator": mutated_json} if reader in ("records", "positions") else {}))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:3])
