import doctest
import re
from pathlib import Path

import pytest

from bot.telegram.inbound.routes import COMMANDS
from engine import Rules, score_record

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_librarys_examples_run():
    outcome = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 10) == (0, True)


def test_the_example_record_scores():
    assert score_record(re.search(r"```json(.*?)```", read("records.md"), re.DOTALL)[1]).sheet.pool == (0, 2, 0)


@pytest.mark.parametrize("suffix", [".md", ".ru.md"])
def test_the_manual_names_every_option_and_command(suffix):
    assert [name for name in Rules.model_fields if f"`{name}`" not in read("rules" + suffix)] == ["convention"]
    assert not [name for name in COMMANDS if f"`/{name}" not in read("playing" + suffix)]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert not [link for link in links if not (page.parent / link).exists()]
