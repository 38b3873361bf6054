import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("ci", "summary"), [("", "3 skipped"), ("true", "1 failed, 2 errors")])
def test_a_skip_of_any_kind_fails_only_in_ci(tmp_path, ci, summary):
    (tmp_path / "test_whole.py").write_text("import pytest\npytest.importorskip('no_such_module')")
    (tmp_path / "test_each.py").write_text("import pytest\ndef test_a(chromium): ...\ndef test_b(): pytest.skip('no')")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "xdist", "-p", "tests.conftest", "-n", "1"],
        cwd=tmp_path,
        env=os.environ
        | {"CI": ci, "PATH": "", "PYTHONPATH": str(Path(__file__).parents[1]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert summary in done.stdout
    assert bool(done.returncode) == bool(ci)
