import json
import subprocess
import sys

import pytest

from bot.cli.solve import solve
from engine import solver

QUESTION = {"hands": ["As Qs", "Ks 8s", "9s 7s"], "declarer": 0, "leader": 1, "trump": None, "misere": False}
PROBLEM = "Этюд\nЗапад: ♠ К 8\nВосток: ♠ 9 7\nЮг: ♠ Т Д\nЮг играет без козыря, ход Запада\n"


@pytest.fixture
def run(tmp_path, capsys):
    def command(text, *, as_json=False, encoding="utf-8"):
        (tmp_path / "input").write_bytes(text.encode(encoding))
        try:
            solve(str(tmp_path / "input"), as_json)
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return command


def test_json_gives_one_answer_a_line(run):
    questions = [QUESTION | {"id": "a\u2028b"}, QUESTION | {"leader": 0.0}]
    status, out, _ = run("\r\n\r\n".join(json.dumps(each, ensure_ascii=False) for each in questions), as_json=True)
    answers = [json.loads(line) for line in out.splitlines()]
    assert (status, [answer["tricks"] for answer in answers], list(answers[0])) == (0, [2, 1], ["tricks", "ms"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "is not JSON"),
        ("[]", "object"),
        (json.dumps(QUESTION | {"declarer": True}), "declarer"),
        (json.dumps(QUESTION | {"leader": 3}), "leader: Input should be less"),
        (json.dumps(QUESTION | {"trump": "x"}), "trump"),
        (json.dumps(QUESTION | {"trump": "s", "misere": True}), "no trump"),
        (json.dumps(QUESTION | {"hands": ["As", "Ks", "6s"]}), "'6s' is not a card"),
        (json.dumps(QUESTION | {"hands": ["As", "Ks", "As"]}), "As appears twice"),
        (json.dumps(QUESTION | {"hands": ["", "", ""]}), "empty"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_answered(run, line, cause):
    status, out, err = run(f"{json.dumps(QUESTION)}\n{line}\n", as_json=True)
    assert (status, out) == (2, "")
    assert "line 2" in err and cause in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_problem_is_answered_in_its_language(run, encoding):
    status, out, _ = run(PROBLEM, encoding=encoding)
    assert (status, out.splitlines()[0]) == (0, "Юг играет без козыря, ход Запада. Взяток у Юга: 2")
    assert "Юг: ♠ Т Д ♣ — ♦ — ♥ —" in out


def test_a_fault_is_told_in_the_problem_s_language(run):
    status, _, err = run(PROBLEM.replace("9 7", "9 8"))
    assert (status, err.splitlines()[-1]) == (2, "preferans: карта ♠8 встречается дважды")


@pytest.mark.parametrize("compiled", [True, False])
def test_the_slow_path_says_so_once(run, monkeypatch, compiled):
    monkeypatch.setattr(solver, "COMPILED", compiled)
    _, _, err = run(f"{json.dumps(QUESTION)}\n" * 3, as_json=True)
    assert err.count("not compiled") == (not compiled)


def test_it_starts_without_the_bot_s_heavy_parts():
    code = "import sys, bot.cli.solve; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"PIL", "telegram", "bot.tables", "bot.telegram"} & set(loaded)


def test_lines_are_counted_across_a_long_file(run):
    status, out, err = run(" \r\n" * 10**6 + json.dumps(QUESTION) + "\r\n\r{", as_json=True)
    assert (status, out) == (2, "")
    assert "line 1000003 is not JSON" in err


@pytest.mark.parametrize("length", [10**6, 5 * 10**6])
def test_an_overlong_line_is_refused_unparsed(run, length):
    status, _, err = run("\n" + json.dumps(QUESTION | {"id": "x" * length}), as_json=True)
    assert (status, "line 2 is over the limit" in err) == (2, True)


def test_a_long_text_is_no_problem(run):
    status, _, err = run(PROBLEM + "\n" * 10**7)
    assert (status, "4096" in err) == (2, True)
