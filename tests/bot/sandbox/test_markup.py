import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sandbox.markup import Entity, parse_html
from bot.sandbox.wire import ApiError


def test_entities_count_utf16_units_after_trimming():
    parsed = parse_html("\n 🃏<b>a<i>б</i></b><blockquote expandable>c </blockquote>")
    assert parsed.text == "🃏aбc"
    assert parsed.entities == (Entity("bold", 2, 2), Entity("italic", 3, 1), Entity("expandable_blockquote", 4, 1))


def test_only_four_named_references_are_known():
    assert parse_html("&lt;&gt;&amp;&quot;&#x27;&#9824; &nbsp; & >").text == "<>&\"'♠ &nbsp; & >"


def test_a_link_with_a_bad_address_is_plain_text():
    parsed = parse_html("<a href='tg://user?id=5'>a</a><a href=\"javascript:x\">b</a>")
    assert parsed == ("ab", (Entity("text_link", 0, 1, "tg://user?id=5"),))


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("я<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b><i>x</b></i>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'),
        ('<a href="x>y</a>', "Unclosed start tag at byte offset 0"),
        ("<b>x</b", "Unclosed end tag at byte offset 4"),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
def test_bad_html(source, error):
    with pytest.raises(ApiError) as refusal:
        parse_html(source)
    assert refusal.value.description == f"Bad Request: can't parse entities: {error}"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("<>&;#'\"bamplt/ я🃏"))
def test_any_escaped_name_shows_as_typed(name):
    assert parse_html(f"<b>[{html.escape(name)}]</b>").text == f"[{name}]"
