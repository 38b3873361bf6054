import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    sources = (path.read_text(encoding="utf-8") for top in ("bot", "engine") for path in (ROOT / top).rglob("*.py"))
    names = Counter(node.name for text in sources for node in ast.parse(text).body if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
