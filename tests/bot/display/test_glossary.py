import re
from html import escape

import pytest

from bot.display.glossary import glossary
from bot.display.i18n import speaking
from bot.display.term_search import term_forms, terms_in, with_term_links


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_term_is_found_by_its_own_title(language):
    with speaking(language):
        assert {key for _form, key in term_forms()} == set(glossary())
        assert [key for key, term in glossary().items() if key not in terms_in(term.title)] == []


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        ("en", "All-pass price: 2. Anna: pass, Boris: half-whist", ["allpass", "pass", "half"]),
        ("en", "A whister writes 12 whists; see /help and /pulka", ["whist", "whists"]),
        ("en", "Spool, trumpet2, surpass", ["trump"]),
        ("ru", "Вера вистует, 8 вистов, 2 в гору. Горячо!", ["whist", "whists", "mountain"]),
        ("ru", "Распасы: без взяток 1 в пулю, пулька до 10", ["allpass", "trick", "pool", "pulka"]),
    ],
)
def test_a_term_is_a_whole_word_in_any_form(language, text, found):
    with speaking(language):
        assert terms_in(text) == found


def test_links_change_no_text_and_keep_out_of_other_links_and_of_cards():
    name = escape('<a href="x">talon</a> & pool')
    html = f'<b>Trick</b> trick <a href="tg://user?id=1">Talon</a> <code>pass</code> {name}'
    linked = with_term_links(html, "L")
    assert re.sub(r'<a href="L\w+">(.*?)</a>', r"\1", linked) == html
    assert re.findall(r'href="L(\w+)"', linked) == ["trick", "talon", "pool"]
    assert linked.startswith("<b>Trick</b> <a")
