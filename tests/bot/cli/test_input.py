import gzip

import pytest

from bot.cli.failure import read_text


def refusal(tmp_path, capsys, data, limit=10**7):
    (tmp_path / "input").write_bytes(data)
    with pytest.raises(SystemExit, match="2"):
        read_text(str(tmp_path / "input"), limit)
    return capsys.readouterr().err


def test_a_compressed_file_is_named_as_one(tmp_path, capsys):
    assert "is compressed" in refusal(tmp_path, capsys, gzip.compress(b"{}"))


def test_a_file_over_the_limit_is_refused(tmp_path, capsys):
    assert "over the limit of 10 bytes" in refusal(tmp_path, capsys, b" " * 11, limit=10)


def test_a_bad_byte_is_found_however_far_in(tmp_path, capsys):
    assert "see byte 3000000" in refusal(tmp_path, capsys, "♠".encode() * 10**6 + b"\xff")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_long_text_is_read_whole(tmp_path, encoding):
    (tmp_path / "input").write_text(text := "♠🃏" * 300_000, encoding=encoding)
    assert read_text(str(tmp_path / "input"), 10**7) == text
